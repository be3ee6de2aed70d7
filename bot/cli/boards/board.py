"""`ttr board add`, `list` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.errors import BadInput
from bot.cli.host.settings import data_folder
from bot.cli.terminal import plain
from engine.boards.board import Board
from engine.boards.catalog import load_board, shipped_names, why_not_offered
from engine.boards.names import fold
from engine.boards.shelf import Shelf

board = typer.Typer(help="Add, list and remove your own boards.")


@board.command()
def add(
    folder: Annotated[Path, typer.Argument(help="Holds cities.csv, routes.csv and tickets.csv.")],
    check: Annotated[bool, typer.Option("--check", help="Only read the files, and install nothing.")] = False,
) -> None:
    """Check, bake and install a board, named after its folder. Adding it again replaces it."""
    from bot.cli.boards.adding import add_board

    add_board(folder, data_folder(), only_check=check)


@board.command("list")
def list_boards() -> None:
    """Show every board, and why any of yours is not on offer."""
    shelf = Shelf(data_folder())
    lines = [(name, f"built in  {summary(load_board(name))}") for name in shipped_names()]
    for name in shelf.names():
        if shelf.current(name) is not None:
            reason = why_not_offered(shelf, name)
            lines.append(
                (name, f"yours     {f'Not on offer: {reason}' if reason else summary(load_board(name))}")
            )
    width = max(len(name) for name, _ in lines)
    for name, about in lines:
        print(f"{name:<{width}}  {about}")


@board.command()
def remove(name: Annotated[str, typer.Argument(help="As `ttr board list` shows it.")]) -> None:
    """Stop offering one of your boards. Its games and records stay as they are."""
    shelf = Shelf(data_folder())
    own = [each for each in shelf.names() if shelf.current(each) is not None]
    found = next((each for each in own if fold(each) == fold(name)), None)
    if found is None and fold(name) in map(fold, shipped_names()):
        raise BadInput(f"{name} is built in, and cannot be removed")
    if found is None:
        raise BadInput(f"you have no board {name!r}; yours are: {', '.join(own) or 'none'}")
    try:
        shelf.withdraw(found)
    except OSError as fault:
        raise BadInput(f"cannot change {shelf.folder}: {fault.strerror}") from None
    print(plain(f"Removed {found}. Tables that are on it play on, and its records stay."))
    print("A running bot stops offering it at once. Restart the bot to drop it from slash commands' lists.")


def summary(board: Board) -> str:
    rules, tickets = board.rules, len(next(iter(board.tickets.values())))
    seats = f"{rules.min_players} to {rules.max_players}" if rules.max_players > rules.min_players else ""
    return (
        f"{board.title}: {len(board.cities)} cities, {len(board.routes)} routes, {tickets} tickets; "
        f"{seats or rules.max_players} players with {rules.trains} trains each"
    )
