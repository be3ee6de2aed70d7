"""`ttr review`: one player's review of the game in a game file."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from bot.cli.errors import BadInput
from bot.cli.terminal import plain
from bot.cli.tools.game_input import GameFileArgument, open_game
from engine.ai.review import making
from engine.ai.review.model import Obstacle, Review, Unreviewable
from engine.ai.review.wording import Teller
from engine.words.language import ENGLISH

_OBSTACLES = {
    Obstacle.NO_EVENTS: "a position with no events cannot be reviewed; export a finished game",
    Obstacle.BROKEN_EVENTS: "its events are not those of this game, played by the rules: see turn {turn}",
    Obstacle.TOO_SHORT: "the game is unfinished, and too short to review",
    Obstacle.LARGE_BOARD: "its board is too large to review",
}


def review(
    file: GameFileArgument,
    seat: Annotated[int, typer.Option("--seat", metavar="N", help="Whose review: 0 moved first.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Accept a game that was resigned or ended early.")
    ] = False,
) -> None:
    """Review one player's game: turning points, costliest decisions and lost tickets."""
    game = open_game(file)
    if not 0 <= seat < len(game.names):
        raise BadInput(f"--seat must be from 0 to {len(game.names) - 1} in this game, not {seat}")
    if game.events_fault:
        raise BadInput(f"{file}: {game.events_fault}")
    try:
        course = making.reviewable(game)
    except Unreviewable as fault:
        raise BadInput(f"{file}: {_OBSTACLES[fault.why].format(turn=fault.turn)}") from None
    if not course.finished and not unfinished:
        raise BadInput(f"{file}: the game is unfinished; --unfinished reviews its {course.turns} turns")
    made = making.review(game, seat)
    teller = Teller(ENGLISH, game.public.board, [plain(name) for name in game.names], seat)
    print(json.dumps(_as_json(made, teller)) if as_json else "\n".join(_lines(made, teller)))


def _as_json(made: Review, teller: Teller) -> dict[str, Any]:
    facts = made.facts
    return {
        "seat": made.seat,
        "moments": [
            {
                # The opening tickets are chosen before any turn, so they go with the seat's first.
                "turn": moment.turn or made.seat + 1,
                "opening": not moment.turn,
                "played": teller.move(moment.played),
                "better": teller.move(moment.better),
                "cost": moment.cost,
                "error": moment.error,
                "reason": teller.reason(moment.reason),
            }
            for moment in made.moments
        ],
        "turning_points": [
            {"turn": point.turn, "text": teller.turning_point(point)} for point in made.turning_points
        ],
        "lost_tickets": [
            {"ticket": lost.ticket.name, "turn": lost.turn, "text": teller.lost_ticket(lost)}
            for lost in (facts.lost if facts else ())
        ],
        "facts": teller.totals(facts) if facts else [],
        "chances": [[percent / 100 for percent in row] for row in made.chances],
    }


def _lines(made: Review, teller: Teller) -> Iterator[str]:
    yield f"Review for {teller.names[made.seat]}, seat {made.seat}"
    yield "\nYour chance to win"
    last = len(made.chances) - 1
    turns = sorted({last * fifth // 5 for fifth in range(6)})
    yield "  " + ", ".join(f"turn {turn}: {made.chances[turn][made.seat]}%" for turn in turns)
    yield from (f"  {teller.turning_point(point)}" for point in made.turning_points)
    yield "\nCostliest decisions"
    for moment in made.moments:
        yield f"  {teller.heading(moment)}"
        yield f"    Played: {teller.move(moment.played)}"
        yield f"    Better: {teller.move(moment.better)}"
        yield f"    {teller.reason(moment.reason)}"
    if not made.moments:
        yield "  No clear mistakes."
    if made.facts:
        yield "\nFacts"
        yield from (f"  {line}" for line in teller.totals(made.facts))
        yield from (f"  {teller.lost_ticket(lost)}" for lost in made.facts.lost)
