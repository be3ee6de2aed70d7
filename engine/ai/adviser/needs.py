"""Counts the cards that a plan still needs, as a person would."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from engine.ai.planning.card_budget import card_budget_of
from engine.ai.weights import Weights
from engine.boards.board import Board, Route
from engine.cards import COLORS, LOCOMOTIVE, NO_CARDS, Card, Cards
from engine.payments import Cost

_WEIGHTS = Weights()


class Job(Struct, frozen=True):
    """One thing to build: any one of `halves`, or a station that borrows the only one."""

    halves: tuple[Route, ...]
    station: str | None = None
    fee: Cost | None = None
    """The station's."""


class Need(Struct, frozen=True):
    """A job, with cards from the hand set aside for it."""

    job: Job
    route: Route
    """The half that suits the hand."""
    cost: Cost
    color: Card | None
    """The colour set aside. None for a gray route that no pile is left for."""
    short: int
    """The coloured cards lacking, before spare locomotives stand in for any."""
    locomotives_short: int


class Shortfall(Struct, frozen=True):
    cards: int = 0
    """How many are still to draw. If none, `colors` and `gray` are empty too."""
    colors: Cards = NO_CARDS
    """Those lacking in printed colours, and the locomotives that ferries lack."""
    gray: tuple[int, ...] = ()
    """The size of each set of any one colour that the hand does not hold yet."""
    locomotives: int = 0
    """How many of the cards above can be replaced by locomotives in hand. `cards` allows for them."""


def allot(hand: Cards, jobs: Sequence[Job]) -> tuple[tuple[Need, ...], Cards]:
    """Shares a hand out, printed colours first and then the longest gray routes. Gives what is left too."""
    spare = list(hand)
    needs = []
    for job in sorted(jobs, key=_choosiest_first):
        route = min(job.halves, key=lambda half: (_lacking(half.cost, spare), half.mountains))
        cost = job.fee or route.cost
        size = cost.size - cost.locomotives
        color = _pile_for(size, spare) if cost.color is None else cost.color
        held = 0
        if cost.mixed:
            held = _take_any(size, spare)
        elif color is not None:
            held = min(size, spare[color])
            spare[color] -= held
        locomotives = min(cost.locomotives, spare[LOCOMOTIVE])
        spare[LOCOMOTIVE] -= locomotives
        needs.append(Need(job, route, cost, color, size - held, cost.locomotives - locomotives))
    return tuple(needs), tuple(spare)


def shortfall_of(needs: Sequence[Need], spare: Cards) -> Shortfall:
    standing_in = min(spare[LOCOMOTIVE], sum(need.short for need in needs if need.cost.wild))
    cards = sum(need.short + need.locomotives_short for need in needs) - standing_in
    if not cards:
        return Shortfall(locomotives=standing_in)
    colors, gray = list(NO_CARDS), []
    for need in needs:
        colors[LOCOMOTIVE] += need.locomotives_short
        if need.cost.color is not None:
            colors[need.cost.color] += need.short
        elif need.short:
            gray.append(need.cost.size - need.cost.locomotives)
    return Shortfall(cards, tuple(colors), tuple(gray), standing_in)


def by_color(board: Board, needs: Sequence[Need]) -> Cards:
    """The cards lacking, with a colour picked for each gray route."""
    missing = list(NO_CARDS)
    for need in needs:
        color = min(board.colors, key=missing.__getitem__) if need.color is None else need.color
        missing[color] += need.short
        missing[LOCOMOTIVE] += need.locomotives_short
    return tuple(missing)


def difficulty(needs: Sequence[Need]) -> float:
    """The cards lacking, weighted: any colour will do for a gray route, the more so the shorter it is."""
    return sum(
        need.short * (0.5 + 0.05 * need.cost.size if need.cost.color is None else 1.0) for need in needs
    )


def turns_to_build(board: Board, hand: Cards, jobs: Sequence[Job]) -> int:
    """The turns that drawing and building will take with ordinary luck, and never fewer than they must."""
    needs, spare = allot(hand, jobs)
    budget = card_budget_of(hand, _WEIGHTS, board.colors)
    for need in needs:
        budget.set_aside(need.cost, need.route.tunnel and need.job.station is None)
    return max(round(budget.turns()), len(needs) + ceil(shortfall_of(needs, spare).cards / 2))


def _choosiest_first(job: Job) -> tuple[bool, int, bool, int]:
    cost = job.fee or job.halves[0].cost
    if job.fee or any(half.color is None for half in job.halves):
        return True, cost.locomotives - cost.size, cost.wild, 0
    return False, len(job.halves), cost.wild, cost.size


def _lacking(cost: Cost, spare: Sequence[int]) -> int:
    held = max(spare[:LOCOMOTIVE]) if cost.color is None else spare[cost.color]
    return max(0, cost.size - cost.locomotives - held)


def _pile_for(size: int, spare: Sequence[int]) -> Card | None:
    """The smallest pile that covers it, or else the largest."""
    piles = [color for color in COLORS if spare[color]]
    enough = [color for color in piles if spare[color] >= size]
    return min(enough, key=spare.__getitem__) if enough else max(piles, key=spare.__getitem__, default=None)


def _take_any(size: int, spare: list[int]) -> int:
    taken = 0
    while taken < size and (color := _pile_for(1, spare)) is not None:
        spare[color] -= 1
        taken += 1
    return taken
