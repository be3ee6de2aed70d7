"""`ttr render`: a picture of the position in a game file, or an animation of its events."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.terminal import plain
from bot.cli.tools.game_input import STANDARD_INPUT, GameFileArgument, open_game
from engine.boards.names import fold
from engine.cards import PLAYER_COLORS
from engine.replay import frames
from render import LayoutError, Nameplate, board_picture, replay_picture, results_picture, save_picture

_STILLS = (".png", ".jpg", ".jpeg", ".webp")
_ANIMATIONS = (".gif", ".webp")


def render(
    file: GameFileArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="IMAGE", help="Where to save it; FILE's name in this folder by default."
        ),
    ] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Animate the game, turn by turn.")] = False,
    results: Annotated[bool, typer.Option("--results", help="Draw the final scores.")] = False,
) -> None:
    """Draw the position in a game file."""
    if replay and results:
        raise BadInput("choose one of --replay and --results")
    game = open_game(file)
    if replay and not game.events:
        raise BadInput(f"{file}: {game.events_fault or 'no events to replay; export a finished game'}")
    output = _destination(file, output, _ANIMATIONS if replay else _STILLS)
    plates = [Nameplate(*pair) for pair in zip(game.names, seat_colors(game.names), strict=True)]
    try:
        if replay:
            turns = frames(game.public.setup, len(plates), game.events)
            picture = replay_picture(turns, plates, game.result(), output.suffix.lower()[1:])
        elif results:
            picture = results_picture(game.public, plates, game.result())
        else:
            # Only events tell the row and the hands' sizes, and even they do not tell deck from discards.
            picture = board_picture(game.public, plates, position_only=not game.events, piles=False)
    except LayoutError as fault:
        raise BadInput(str(fault)) from None
    try:
        save_picture(picture, output)
    except OSError as fault:
        raise BadInput(f"cannot write {output}: {fault.strerror or fault}") from None
    print(plain(str(output)))


def seat_colors(names: Sequence[str]) -> list[str]:
    """A colour for each player: their own if they are named after one, else the next that is free."""
    colors: dict[int, str] = {}
    for seat, name in enumerate(map(fold, names)):
        if name in PLAYER_COLORS and name not in colors.values():
            colors[seat] = name
    free = (color for color in PLAYER_COLORS if color not in colors.values())
    return [colors.get(seat) or next(free) for seat in range(len(names))]


def _destination(file: Path, output: Path | None, suffixes: Sequence[str]) -> Path:
    if output is None:
        output = Path(f"{'game' if file == STANDARD_INPUT else file.stem}{suffixes[0]}")
    if output.suffix.lower() not in suffixes:
        raise BadInput(
            f"cannot write {output}: its name must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}"
        )
    return output
