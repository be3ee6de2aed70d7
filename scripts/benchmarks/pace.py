"""How many days four friends in four time zones take over a game, with and without queued moves."""

import asyncio
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.tables.manager import Tables
from bot.tables.model import DAY, HOUR, Home, Options, Pace, Status
from bot.tables.orders import ClaimRoute, CollectForPlan, FollowPlan, Order, can_follow
from bot.tables.person import Person
from engine import legal
from engine.ai import advice, choose
from engine.views import SeatView

ZONES = ("America/Los_Angeles", "America/New_York", "Europe/London", "Europe/Berlin")
ASLEEP = (23 * 60, 8 * 60)
MEAN_REPLY = HOUR
START = datetime(2027, 1, 9, 18, tzinfo=UTC).timestamp()
"""A Saturday when all four are up."""

Habit = Callable[[SeatView, advice.Plan], Order | None]
"""What a player queues after a turn of their own. They never look in between turns."""


class Outcome(NamedTuple):
    days: float
    turns: int
    by_hand: int
    mean_score: float


def run(games: int = 21) -> dict[str, object]:
    """The same deals and seating are played with each habit."""
    habits: dict[str, Habit] = {"without": nothing, "collect_only": collect, "with": follow}
    outcomes = {name: [asyncio.run(play(habit, n)) for n in range(games)] for name, habit in habits.items()}
    days = {name: median(game.days for game in played) for name, played in outcomes.items()}
    return {
        "games_each": games,
        "median_days_without_queue": round(days["without"], 1),
        "median_days_with_queue": round(days["with"], 1),
        "ratio": round(days["with"] / days["without"], 2),
        "detail": {name: _summary(played) for name, played in outcomes.items()},
    }


def nothing(_view: SeatView, _plan: advice.Plan) -> None:
    return None


def collect(view: SeatView, plan: advice.Plan) -> Order | None:
    """One tap on Collect for my plan, when the panel offers it."""
    return CollectForPlan() if plan.shortfall.cards else None


def follow(view: SeatView, plan: advice.Plan) -> Order | None:
    """One tap on Follow my plan. With no plan left, two taps for the first route that Queue a move lists."""
    if can_follow(view, plan):
        return FollowPlan()
    claimable = legal.claimable(view)
    routes = view.board.routes_in(legal.open_routes(view.public, view.seat))
    first = min(routes, key=lambda route: (not route.bit & claimable, -route.length), default=None)
    return None if first is None else ClaimRoute(first.key)


async def play(habit: Habit, seed: int) -> Outcome:
    """One game on the USA board. A turn played by hand is the `normal` computer's choice."""
    now, replies = START, Random(f"replies {seed}")
    people = {user: Person(zone, ASLEEP) for user, zone in enumerate(ZONES, 1)}
    with TemporaryDirectory() as folder:
        tables = Tables(Path(folder), lambda: now, Random(seed))
        await tables.open()
        try:
            await tables.clock.start()
            table_id = await _deal(tables, people)
            by_hand = 0
            due: dict[int, float] = {}
            while (table_view := await tables.look(table_id)).table.status is Status.PLAYING:
                for seat in table_view.table.seats:
                    if seat.wait and seat.user_id and seat.user_id not in due:
                        delay = replies.expovariate(1 / MEAN_REPLY)
                        due[seat.user_id] = people[seat.user_id].after_waking(now, delay)
                user = min(due, key=due.__getitem__)
                now = due.pop(user)
                await _take_turn(tables, table_id, user, habit)
                by_hand += 1
        finally:
            await tables.close()
    assert table_view.public is not None
    assert table_view.result is not None
    scores = [player.total for player in table_view.result.players]
    return Outcome((now - START) / DAY, table_view.public.turns_played, by_hand - len(people), fmean(scores))


async def _deal(tables: Tables, people: dict[int, Person]) -> int:
    for user, person in people.items():
        await tables.people.update(user, zone=person.zone, quiet=person.quiet)
    host, *guests = people
    options = Options("usa", "base", pace=Pace.ASYNC, deadline=Pace.ASYNC.usual_deadline)
    table_id = await tables.create(Home(1, 1, "#games"), host, "Host", options)
    for user in guests:
        await tables.join(table_id, user, "Guest")
    await tables.begin(table_id, host)
    return table_id


async def _take_turn(tables: Tables, table_id: int, user: int, habit: Habit) -> None:
    table_view = await tables.look(table_id, user)
    assert table_view.view is not None
    view, began = table_view.view, table_view.view.public.turns_played
    while True:
        opening = bool(view.offer) and not view.tickets
        await tables.act(table_id, user, choose("normal", view, (), table_view.table.version))
        # Queued turns take no time, so they are over before the player has found the button.
        await tables.tasks.drain()
        table_view = await tables.look(table_id, user)
        assert table_view.view is not None
        view = table_view.view
        if opening or view.public.turns_played > began:
            break
    # Nobody queues on their own turn: if it has come straight round, they are waited for afresh.
    if (
        table_view.table.running
        and not view.to_move
        and view.public.turns_left is None
        and table_view.plan
        and (order := habit(view, table_view.plan))
    ):
        await tables.queue(table_id, user, order)


def _summary(games: list[Outcome]) -> dict[str, float]:
    return {
        "median_days": round(median(game.days for game in games), 1),
        "longest_days": round(max(game.days for game in games), 1),
        "median_turns": median(game.turns for game in games),
        "median_turns_by_hand": median(game.by_hand for game in games),
        "mean_score": round(fmean(game.mean_score for game in games), 1),
    }
