"""What happened since a player last looked, and what it means for their tickets."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.chat.blocks import Part
from bot.chat.context import ScreenContext
from bot.chat.wording.story import Turns, flattened, tell_turns
from engine.boards.board import Route
from engine.events import Claimed
from engine.scoring.progress import ticket_progress
from engine.views import players_holding

MOST_TURNS = 6
MOST_CONSEQUENCES = 4


def catch_up(context: ScreenContext, turns: Turns) -> list[Part]:
    told = tell_turns(context, turns, MOST_TURNS)
    if not told:
        return []
    lost = {e.route for e in flattened(turns) if isinstance(e, Claimed) and e.seat != context.view.seat}
    warnings = list(_consequences(context, lost))[:MOST_CONSEQUENCES] if lost else []
    return [context.say("**Since you last looked**"), *told, *warnings]


def _consequences(context: ScreenContext, lost: set[Route]) -> Iterator[str]:
    view, players = context.view, context.public.players
    routes = [[route for route in player.routes if route not in lost] for player in players]
    earlier = players_holding(view.board, routes, [player.stations for player in players])
    before = ticket_progress(replace(view, public=replace(view.public, players=earlier)))
    for was, now in zip(before, context.progress, strict=True):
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
        else:
            yield context.say_plural(
                "⚠️ {routes} is gone; **{ticket}** now needs {trains}.",
                "⚠️ {routes} are gone; **{ticket}** now needs {trains}.",
                len(gone),
                trains=context.say_plural("{n} more train", "{n} more trains", now.trains - was.trains),
                **names,
            )
