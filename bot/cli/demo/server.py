"""Runs the bot in simcord, deals a game, and serves simcord's clickable page of the channel."""

import asyncio
import signal
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from bot.app import Bot, create_bot
from bot.cli.demo.page import restyled
from render import card_emoji

_PATIENCE = 45
"""Seconds that the simulator waits for the bot: a replay, or several hard computers, on a slow machine."""


async def serve(board: str, levels: Sequence[str], port: int, *, open_browser: bool) -> None:
    async with dealt_game(board, levels, port) as preview:
        print(f"Your game is ready at {preview.url}", flush=True)
        print("It is a Discord look-alike on this machine. Type / there for commands. Ctrl-C here stops it.")
        with suppress(NotImplementedError):
            task = asyncio.current_task()
            assert task is not None
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        with suppress(asyncio.CancelledError):
            await preview.wait_closed()


@asynccontextmanager
async def dealt_game(board: str, levels: Sequence[str], port: int = 0) -> AsyncIterator[Preview]:
    """A page on which the player's opening tickets are waiting. Nothing is kept afterwards."""
    with tempfile.TemporaryDirectory(prefix="ttr-demo-") as folder, restyled():
        bot = create_bot(Path(folder))
        try:
            async with simcord.run(bot, settle_timeout=_PATIENCE, check_errors=False) as env:
                env.backend.bot_user.name = "Ticket to Ride"
                guild = env.create_guild("Demo")
                channel = guild.create_text_channel("ticket-to-ride")
                player = guild.add_member(env.create_user("Traveller"))
                # The page shows one channel, so DMs would be drawn for nobody.
                await bot.tables.people.update(player.id, dms=False)
                await player.slash(channel, "ttr new", board=board, pace="live")
                for level in levels:
                    seated = await player.slash(channel, "ttr table computer", level=level)
                    if seated.response:
                        env.backend.delete_message(channel.id, seated.response.id)
                await player.click(channel.history()[0], label="Start")
                await player.click(channel.history()[-1], label="Play")
                async with env.preview(
                    channel, viewers=[player], layout="channel", port=port or None, assets=_emoji_images(bot)
                ) as preview:
                    yield preview
        finally:
            await bot.services.close()


def _emoji_images(bot: Bot) -> dict[str, tuple[str, bytes]]:
    """The simulator keeps an uploaded emoji's name but not its picture, so the page is given those."""
    return {
        f"{CDN_BASE}/emojis/{discord.PartialEmoji.from_str(emoji).id}.png": ("card.png", card_emoji(card))
        for card, emoji in bot.services.symbols.emojis.items()
    }
