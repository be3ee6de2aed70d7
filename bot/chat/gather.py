"""The screens that need more than a view of the table: fetches the rest, then writes them in a thread."""

import asyncio
from collections.abc import Sequence

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.screens.table.results import results
from bot.chat.screens.turn.panel import panel
from bot.chat.wording.story import Turns, mover
from bot.tables.manager import Tables
from engine.events import Event
from engine.replay import frames, scores_by_turn


async def panel_screen(
    tables: Tables, context: ScreenContext, note: str = "", just_did: Sequence[Event] | None = None
) -> Screen:
    """`note` answers a tap that made no move, and `just_did` holds the events of one that did."""
    seen, mine = context.me.seen, context.view.seat
    turns = await tables.turns(context.table_view, max(0, seen - 1))
    # A redrawn panel still tells the player's own last move, which may hold a blind draw. But not once a
    # queue or autopilot has made a later one.
    own = [number for number, events in turns.items() if mover(events) == mine]
    if just_did or note or own != [seen]:
        turns.pop(seen, None)
    return await asyncio.to_thread(panel, context, turns, note, just_did or ())


async def results_screen(
    tables: Tables, context: ScreenContext, turns: Turns, called: tuple[int, ...] = ()
) -> Screen:
    game = await tables.game_file(context.table.id)

    def write() -> Screen:
        replay = frames(game.public.setup, len(game.names), game.events)
        return results(context, turns, scores_by_turn(replay), called)

    return await asyncio.to_thread(write)
