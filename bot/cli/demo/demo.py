"""`ttr demo`: a game in the browser, with no token or account."""

import asyncio
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from engine.ai import LEVELS
from engine.boards.catalog import board_names
from engine.setup import Setup, Variant, check_player_count, make_setup
from engine.words.language import Language, languages

MOST_PEOPLE = 12


def demo(
    board: Annotated[str | None, typer.Option(help=f"One of {', '.join(board_names())}.")] = None,
    opponents: Annotated[
        str | None, typer.Option(help=f"The computers' levels, like easy,hard. Alone, you face {LEVELS[0]}.")
    ] = None,
    people: Annotated[int, typer.Option(min=1, max=MOST_PEOPLE, help="How many to switch between.")] = 1,
    deal: Annotated[bool, typer.Option(help="Open on a dealt game, not on an empty channel.")] = True,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
    language: Annotated[
        str,
        typer.Option(help="The language of each person's Discord, like fr,de. The last goes for the rest."),
    ] = "en",
    server_language: Annotated[
        str | None, typer.Option(help="The server's; the first person's by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Serve on this port; 0 takes a free one.")] = 0,
    variant: Annotated[
        list[str] | None, typer.Option(help=f"A variant to play with: {', '.join(Variant)}.")
    ] = None,
) -> None:
    """Play the real bot in a chat page on this machine."""
    if not deal and (board or opponents or variant):
        raise BadInput("--no-deal opens no game, so it takes no --board, --opponents or --variant")
    setup = make_setup(board or board_names()[0], variants=variant or ())
    levels = _levels(opponents, people)
    spoken = [_language(code) for code in language.split(",")]
    in_server = _language(server_language) if server_language else spoken[0]
    seated = max(1, min(people, setup.board.rules.max_players - len(levels)))
    check_player_count(setup.board, seated + len(levels))
    if find_spec("simcord") is None:
        raise BadInput(
            "the demo needs the demo extra: in the project's folder, run `uv run --extra demo ttr demo`"
        )
    with _listen(port) as listener, suppress(KeyboardInterrupt, asyncio.CancelledError):
        game = (setup, seated, levels) if deal else None
        asyncio.run(_serve(listener, people, seed, game, spoken, in_server, open_browser=browser))


def _levels(opponents: str | None, people: int) -> list[str]:
    if opponents is None:
        return [LEVELS[0]] if people == 1 else []
    levels = [level.strip().lower() for level in opponents.split(",")]
    if unknown := [level for level in levels if level not in LEVELS]:
        raise BadInput(f"unknown opponent {unknown[0]!r}; choose from {', '.join(LEVELS)}")
    return levels


def _language(code: str) -> Language:
    known = {each.code.lower(): each for each in languages()}
    if (wanted := code.strip().lower()) not in known:
        raise BadInput(f"unknown language {code!r}; choose from {', '.join(known)}")
    return known[wanted]


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as fault:
        raise BadInput(f"cannot serve the demo on port {port}: {os.strerror(fault.errno or 0)}") from None


async def _serve(
    listener: socket.socket,
    people: int,
    seed: int | None,
    game: tuple[Setup, int, Sequence[str]] | None,
    spoken: Sequence[Language],
    in_server: Language,
    *,
    open_browser: bool,
) -> None:
    # These need simcord, which a hosted bot does not have.
    from bot.cli.demo.feed import Feed
    from bot.cli.demo.opening import deal
    from bot.cli.demo.server import serving
    from bot.cli.demo.world import open_world

    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with open_world(people, seed) as world:
        world.speak(None, in_server)
        for number, person in enumerate(world.people):
            world.speak(person, spoken[min(number, len(spoken) - 1)])
        feed = Feed(world)
        if game:
            await deal(world, feed, *game)
        async with serving(world, feed, listener) as address:
            print(f"Your game is ready at {address}")
            print("It runs on this machine. Type / there for commands. Ctrl-C here stops it.", flush=True)
            if open_browser:
                # Some browsers keep the call waiting until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await asyncio.Event().wait()
