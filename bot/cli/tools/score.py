"""`ttr score`: the final score of the position in a game file."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from bot.cli.terminal import plain
from bot.cli.tools.game_input import GameFileArgument, open_game
from engine.boards.board import Board, Route
from engine.gamefile.writer import GameFile, result_json
from engine.scoring.final import PlayerScore, Result, TicketScore, TieBreak
from engine.scoring.lines import ScoreKind, ScoreLine, score_lines
from engine.words import terms
from engine.words.language import ENGLISH
from engine.words.score import score_line_label

_TIE_BREAKS: dict[TieBreak | None, str] = {
    "tickets": ", on most tickets completed",
    "stations": ", on fewest stations built",
    "longest_path": ", on the longest path",
    "mountains": ", on most mountain routes",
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
    """The lines of the score sheet: the players from first to last, then who won."""
    setup = game.public.setup
    variant = ", with Warehouses & Depots" if setup.has_depots else ""
    yield f"{setup.board.title}, {setup.deck.title} deck{variant}"
    for seat in sorted(range(len(game.names)), key=result.rank):
        yield ""
        yield f"{result.rank(seat)}. {plain(game.names[seat])}"
        yield from _sheet(game, result, seat)
    yield ""
    yield _verdict(game, result)


def _sheet(game: GameFile, result: Result, seat: int) -> Iterator[str]:
    scored = result.players[seat]
    for line in score_lines(game.public, result, seat):
        yield _line(_label(game, seat, line), line.points)
        yield from _details(game.public.board, line, scored)
    yield _line("Total", scored.total)


def _label(game: GameFile, seat: int, line: ScoreLine) -> str:
    """The sheet has room for fuller labels than a phone has. A kind without one takes the usual words."""
    piece = game.public.board.rules.piece
    match line.kind:
        case ScoreKind.ROUTES:
            routes = game.public.players[seat].routes
            laid = terms.trains(ENGLISH, sum(route.length for route in routes), piece)
            if mountains := sum(route.mountains for route in routes):
                return f"Routes: {line.count}, with {laid} and {terms.mountains(ENGLISH, mountains)}"
            return f"Routes: {line.count}, with {laid}"
        case ScoreKind.TICKETS:
            return f"Tickets: {line.count} of {line.out_of} completed"
        case ScoreKind.STATIONS:
            return f"Stations: {line.count} unbuilt"
        case ScoreKind.LONGEST_PATH:
            return f"Longest path: {terms.trains(ENGLISH, line.count, piece)}"
        case ScoreKind.MOST_TICKETS:
            return "Bonus for most tickets"
        case ScoreKind.MANDALAS:
            return f"Mandalas: {line.count}"
        case ScoreKind.ATTRACTIONS:
            return f"Attractions: {line.count} reached"
        case ScoreKind.DISTRICTS:
            return f"Districts: {line.count} joined"
        case ScoreKind.MOST_CITIES:
            return f"Cities in the largest network: {line.count}"
        case ScoreKind.MOST_DEPOTS:
            return f"Depots: {line.count} unused"
    return score_line_label(ENGLISH, line)


def _details(board: Board, line: ScoreLine, scored: PlayerScore) -> Iterator[str]:
    if line.kind is ScoreKind.TICKETS:
        yield from map(_ticket, scored.tickets)
    elif line.kind is ScoreKind.STATIONS:
        for loan in scored.loans:
            yield f"       {loan.station} borrows {loan.route.name if loan.route else 'nothing'}"
    elif line.kind is ScoreKind.LONGEST_PATH and scored.path:
        yield f"       {' – '.join(_stops(scored.path))}"
    elif line.kind is ScoreKind.ATTRACTIONS:
        yield from (_detail(board.attractions[city], city) for city in scored.attractions)
    elif line.kind is ScoreKind.DISTRICTS:
        yield from (_detail(number, ", ".join(board.districts[number])) for number in scored.districts)


def _line(label: str, points: int) -> str:
    return f"   {label:<{_LABEL_WIDTH}}{points:>5}"


def _ticket(scored: TicketScore) -> str:
    ticket = scored.ticket
    name = f"{ticket.origin}–{scored.reached}" if scored.completed else f"{ticket.name}, not completed"
    return _detail(scored.points, name)


def _detail(points: int, text: str) -> str:
    return f"     {points:>+4} {text}"


def _stops(path: Sequence[Route]) -> list[str]:
    first = path[0]
    starts_at_b = len(path) > 1 and first.b not in (path[1].a, path[1].b)
    stops = [first.b if starts_at_b else first.a]
    for route in path:
        stops.append(route.other(stops[-1]))
    return stops


def _verdict(game: GameFile, result: Result) -> str:
    *others, last = (plain(game.names[seat]) for seat in result.winners)
    points = terms.points(ENGLISH, result.players[result.winners[0]].total)
    if others:
        return f"{', '.join(others)} and {last} share the win with {points}."
    return f"{last} wins with {points}{_TIE_BREAKS.get(result.tie_break, '')}."
