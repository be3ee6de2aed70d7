"""`ttr demo`: a game against the computer in the browser, with no token or account."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from engine.ai import LEVELS
from engine.boards.catalog import board_names
from engine.setup import check_player_count, make_setup


def demo(
    board: Annotated[str | None, typer.Option(help=f"One of {', '.join(board_names())}.")] = None,
    opponents: Annotated[str, typer.Option(help="The computers' levels, like easy,hard.")] = LEVELS[0],
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Serve on this port; 0 takes a free one.")] = 0,
) -> None:
    """Play the real bot in a local Discord look-alike."""
    setup = make_setup(board or board_names()[0])
    levels = [level.strip().lower() for level in opponents.split(",")]
    if unknown := [level for level in levels if level not in LEVELS]:
        raise BadInput(f"unknown opponent {unknown[0]!r}; choose from {', '.join(LEVELS)}")
    check_player_count(setup.board, len(levels) + 1)
    if find_spec("simcord") is None:
        raise BadInput(
            "the demo needs the demo extra: in the project's folder, run `uv run --extra demo ttr demo`"
        )
    from bot.cli.demo.server import serve

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(setup.board.key, levels, port, open_browser=browser))
    except OSError as fault:
        raise BadInput(f"cannot serve the demo on port {port}: {fault.strerror or fault}") from None
