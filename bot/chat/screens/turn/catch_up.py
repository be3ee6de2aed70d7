"""What happened since a player last looked, and what it means for their tickets."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.chat.context import ScreenContext
from bot.chat.wording.story import Turns, flattened, tell_turns
from bot.chat.wording.text import counted, listed
from engine.boards.board import Route
from engine.events import Claimed
from engine.scoring.progress import ticket_progress
from engine.views import players_holding

MOST_TURNS = 6
MOST_CONSEQUENCES = 4


def catch_up(context: ScreenContext, turns: Turns) -> list[str]:
    told = tell_turns(context, turns, MOST_TURNS)
    if not told:
        return []
    lost = {e.route for e in flattened(turns) if isinstance(e, Claimed) and e.seat != context.view.seat}
    warnings = list(_consequences(context, lost))[:MOST_CONSEQUENCES] if lost else []
    return ["**Since you last looked**", *told, *warnings]


def _consequences(context: ScreenContext, lost: set[Route]) -> Iterator[str]:
    view, players = context.view, context.public.players
    routes = [[route for route in player.routes if route not in lost] for player in players]
    earlier = players_holding(view.board, routes, [player.stations for player in players])
    before = ticket_progress(replace(view, public=replace(view.public, players=earlier)))
    for was, now in zip(before, context.progress, strict=True):
        gone = [route.name for route in was.routes if route.bit & view.me.barred]
        if not gone or now.status == "done" or (now.status == "open" and now.trains <= was.trains):
            continue
        cause = f"⚠️ {listed(gone)} {'is' if len(gone) == 1 else 'are'} gone; **{now.ticket.name}**"
        if now.status == "cut off":
            yield f"{cause} is cut off."
        else:
            yield f"{cause} now needs {counted(now.trains - was.trains, 'more train')}."
