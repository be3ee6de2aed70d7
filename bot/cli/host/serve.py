"""Bare `ttr`: runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.app import Bot, create_bot
from bot.cli.errors import BadInput
from bot.cli.host.backoff import Backoff, wait_to_connect
from bot.cli.host.first_run import ask_for_token, has_terminal
from bot.cli.host.folder import claimed
from bot.cli.host.health import NOT_CONNECTED, PULSE_SECONDS, clear_pulse, record_pulse
from bot.cli.host.login import WrongToken, explained, look_up
from bot.cli.host.logs import start_logging
from bot.cli.host.settings import data_folder
from bot.cli.host.tokens import NO_TOKEN, Token, find_token
from bot.tables.storage.database import StoreError, migrate

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Two outrun the requests that Discord allows a bot, and each more would hold its own copy of the maps.
_PAINTERS = min(2, os.cpu_count() or 1)


def serve() -> None:
    data_dir = data_folder()
    token = find_token(data_dir)
    if token is None and not has_terminal():
        raise BadInput(NO_TOKEN)
    with claimed(data_dir, "Stop that one first, or set TTR_DATA_DIR to another folder"):
        clear_pulse(data_dir)
        try:
            migrate(data_dir)
            _serve(data_dir, token or ask_for_token(data_dir))
        except StoreError as fault:
            raise BadInput(str(fault)) from None
        finally:
            clear_pulse(data_dir)


def _serve(data_dir: Path, token: Token) -> None:
    start_logging(token.secret)
    try:
        asyncio.run(_until_stopped(data_dir, token))
    except WrongToken:
        if not (token.stored and has_terminal()):
            raise
        print("Discord no longer accepts the saved token.\n")
        _serve(data_dir, ask_for_token(data_dir))


async def _until_stopped(data_dir: Path, token: Token) -> None:
    bot = create_bot(data_dir, shard_count=None, painters=_PAINTERS)
    # Modules and boards stay for good, and going through them would pause the loop at each full collection.
    gc.freeze()
    stop = asyncio.Event()
    async with bot:
        running = asyncio.create_task(_run(bot, data_dir, token))
        running.add_done_callback(lambda _: stop.set())
        restore_signals = _on_signal(stop.set)
        await stop.wait()
        # From here a second signal ends the process at once, which loses nothing that was confirmed.
        restore_signals()
        if not running.done():
            log.info("Stopping: finishing the moves in flight")
            if bot.shards:
                await bot.close()
            running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped. Every game is saved")


def _on_signal(callback: Callable[[], None]) -> Callable[[], None]:
    """Gives the way to undo it. Windows has no `loop.add_signal_handler`."""
    loop = asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
        for number in _STOP_SIGNALS
    }

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    return restore


async def _run(bot: Bot, data_dir: Path, token: Token) -> None:
    backoff = Backoff(data_dir, token)
    await _wait(backoff.wait(time.time()), "the last logins failed")
    try:
        application = await look_up(token)
        await _wait(wait_to_connect(application.allowance), "the bot has connected unusually often today")
        with explained(token):
            await bot.login(token.secret)
    except BadInput:
        backoff.failed(time.time())
        raise
    backoff.succeeded()
    for fault in application.faults:
        log.warning("%s", fault[0].upper() + fault[1:])
    print(f"To add {application.name} to a server, open:\n\n  {application.invite}\n", flush=True)
    pulse = asyncio.create_task(_keep_pulse(bot, data_dir))
    try:
        with explained(token):
            await bot.connect()
    finally:
        pulse.cancel()


async def _wait(seconds: float, reason: str) -> None:
    if seconds > 0:
        log.warning("Waiting %.0f s before logging in, because %s", seconds, reason)
        await asyncio.sleep(seconds)


async def _keep_pulse(bot: Bot, data_dir: Path) -> None:
    await bot.wait_for("connect")
    log.info("Connected. Type /ttr new in a channel to play; Ctrl-C stops the bot. Games are in %s", data_dir)
    checkup = bot.checkup()
    known: list[str] = []
    while True:
        troubles = await checkup.troubles()
        if any(shard.is_closed() for shard in bot.shards.values()):
            # discord.py logs this itself, and the rest follow from it.
            record_pulse(data_dir, [NOT_CONNECTED])
        else:
            record_pulse(data_dir, troubles)
            if troubles and troubles != known:
                log.warning("The bot is running, but %s", "; ".join(troubles))
            known = troubles
        await asyncio.sleep(PULSE_SECONDS)
