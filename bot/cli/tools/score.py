"""`ttr score`: the final score of the position in a game file."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from bot.cli.terminal import plain
from bot.cli.tools.game_input import GameFileArgument, open_game
from engine.boards.board import Route
from engine.gamefile.writer import GameFile, result_json
from engine.scoring.final import PlayerScore, Result, TicketScore, TieBreak

_TIE_BREAKS: dict[TieBreak | None, str] = {
    "tickets": ", on most tickets completed",
    "stations": ", on fewest stations built",
    "longest_path": ", on the longest path",
}
_LABEL_WIDTH = 48


def score(
    file: GameFileArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
) -> None:
    """Score the position in a game file, as if the game ended there."""
    game = open_game(file)
    result = game.result()
    print(json.dumps(result_json(result)) if as_json else "\n".join(breakdown(game, result)))


def breakdown(game: GameFile, result: Result) -> Iterator[str]:
    """The lines of the score sheet: the players from first place to last, then who won."""
    setup = game.public.setup
    yield f"{setup.board.title}, {setup.deck.title} deck"
    for seat in sorted(range(len(game.names)), key=result.place):
        yield ""
        yield f"{result.place(seat)}. {plain(game.names[seat])}"
        yield from _sheet(game, seat, result.players[seat])
    yield ""
    yield _verdict(game, result)


def _sheet(game: GameFile, seat: int, scored: PlayerScore) -> Iterator[str]:
    player, deck, rules = game.public.players[seat], game.public.setup.deck, game.public.board.rules
    trains = _counted(rules.trains - player.trains, "train")
    yield _line(f"Routes: {len(player.routes)}, with {trains}", scored.route_points)
    yield _line(f"Tickets: {scored.completed} of {len(scored.tickets)} completed", scored.ticket_points)
    yield from map(_ticket, scored.tickets)
    if rules.stations:
        yield _line(f"Stations: {rules.stations - len(scored.loans)} unbuilt", scored.station_points)
        for loan in scored.loans:
            yield f"       {loan.station} borrows {loan.route.name if loan.route else 'nothing'}"
    if deck.longest_path:
        yield _line(f"Longest path: {_counted(scored.longest_path, 'train')}", scored.path_bonus)
        if scored.path:
            yield f"       {' – '.join(_stops(scored.path))}"
    if deck.most_tickets:
        yield _line("Bonus for most tickets", scored.most_tickets_bonus)
    if deck.mandala:
        yield _line(f"Mandalas: {scored.mandalas}", scored.mandala_bonus)
    yield _line("Total", scored.total)


def _line(label: str, points: int) -> str:
    return f"   {label:<{_LABEL_WIDTH}}{points:>5}"


def _ticket(scored: TicketScore) -> str:
    ticket = scored.ticket
    name = f"{ticket.origin}–{scored.reached}" if scored.completed else f"{ticket.name}, not completed"
    return f"     {scored.points:>+4} {name}"


def _stops(path: Sequence[Route]) -> list[str]:
    first = path[0]
    starts_at_b = len(path) > 1 and first.b not in (path[1].a, path[1].b)
    stops = [first.b if starts_at_b else first.a]
    for route in path:
        stops.append(route.other(stops[-1]))
    return stops


def _verdict(game: GameFile, result: Result) -> str:
    *others, last = (plain(game.names[seat]) for seat in result.winners)
    points = _counted(result.players[result.winners[0]].total, "point")
    if others:
        return f"{', '.join(others)} and {last} share the win with {points}."
    return f"{last} wins with {points}{_TIE_BREAKS.get(result.tie_break, '')}."


def _counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'' if amount == 1 else 's'}"
