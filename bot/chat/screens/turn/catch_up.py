"""What happened since a player last looked, and what it means for their tickets."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.chat.context import ScreenContext
from bot.chat.wording.phone import lines_taken
from bot.chat.wording.story import Turns, flattened, mover, tell_briefly, tell_own_move
from engine.ai import advice
from engine.boards.board import Route
from engine.events import (
    Claimed,
    DepotPlaced,
    DrewBlind,
    Event,
    Kept,
    LastRound,
    StationBuilt,
    TunnelTried,
    UnseenKeep,
)
from engine.scoring.progress import ticket_progress
from engine.views import players_holding

MOST_CONSEQUENCES = 2
FEWEST_LINES = 3
_BUILDING = Claimed | StationBuilt | DepotPlaced | LastRound
_NOTABLE = TunnelTried | Kept | UnseenKeep


def catch_up(context: ScreenContext, turns: Turns, room: int) -> list[str]:
    """`turns` in order, in about `room` lines. Those that matter least give way, and are counted."""
    lost = {e.route for e in flattened(turns) if isinstance(e, Claimed) and e.seat != context.view.seat}
    warnings = list(_consequences(context, lost))[:MOST_CONSEQUENCES] if lost else []
    if news := _plan_news(context):
        warnings.append(news)
    room = max(FEWEST_LINES, room) - lines_taken(warnings)
    told = {number: _tell(context, events) for number, events in turns.items() if number}
    by_interest = sorted(told, key=lambda number: (_interest(context, turns[number]), number))
    fitting = len(told)
    if lines_taken(told.values()) > room:
        while fitting > 1 and lines_taken(told[number] for number in by_interest[-fitting:]) >= room:
            fitting -= 1
    if len(told) - fitting < 2:
        # Saying that one turn is left out takes as much room as telling it.
        return [*told.values(), *warnings]
    rest = context.say("…and {n} turns in **History**", n=len(told) - fitting)
    return [*(told[number] for number in sorted(by_interest[-fitting:])), rest, *warnings]


def _interest(context: ScreenContext, events: Sequence[Event]) -> int:
    if any(isinstance(event, _BUILDING) for event in events) and mover(events) != context.view.seat:
        return 3
    if any(isinstance(event, DrewBlind) for event in events):
        return 2
    return 1 if any(isinstance(event, _BUILDING | _NOTABLE) for event in events) else 0


def _tell(context: ScreenContext, events: Sequence[Event]) -> str:
    return (
        tell_own_move(context, events)
        if mover(events) == context.view.seat
        else tell_briefly(context, events)
    )


def _plan_news(context: ScreenContext) -> str | None:
    """A change that the player made themselves is news only until someone else has moved."""
    plan, public = context.plan, context.public
    if plan is None or plan.change is None or plan.change.cause is advice.Cause.LAST_TURN:
        return None
    news = advice.change_news(context.language, context.view, plan)
    if plan.change.cause in (advice.Cause.CUT, advice.Cause.TAKEN_BACK):
        return f"⚠️ {news}"
    return f"🧭 {news}" if public.turns_played == context.me.seen else None


def _consequences(context: ScreenContext, lost: set[Route]) -> Iterator[str]:
    view, players = context.view, context.public.players
    routes = [[route for route in player.routes if route not in lost] for player in players]
    earlier = players_holding(view.board, routes, [player.stations for player in players])
    before = ticket_progress(replace(view, public=replace(view.public, players=earlier)))
    for was, now in zip(before, ticket_progress(view), strict=True):
        gone = [route.name for route in was.routes if route.bit & view.me.barred]
        if not gone or now.status == "done" or (now.status == "open" and now.trains <= was.trains):
            continue
        names = {"routes": context.language.all_of(gone), "ticket": now.ticket.name}
        if now.status == "cut off":
            yield context.say_plural(
                "⚠️ {routes} is gone; **{ticket}** is cut off.",
                "⚠️ {routes} are gone; **{ticket}** is cut off.",
                len(gone),
                **names,
            )
        elif context.plan is None:
            # With a plan, its own news gives the new count.
            yield context.say_plural(
                "⚠️ {routes} is gone; **{ticket}** now needs {trains}.",
                "⚠️ {routes} are gone; **{ticket}** now needs {trains}.",
                len(gone),
                trains=context.more_trains(now.trains - was.trains),
                **names,
            )
