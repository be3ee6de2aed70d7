"""Plays one automatic move: it thinks without the table's lock, then moves if nothing has changed."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from bot.tables.automatic.queued_turn import play_turn
from bot.tables.automatic.thinker import Thinker
from bot.tables.changes import moves, queueing
from bot.tables.draft import Draft
from bot.tables.model import Holder
from bot.tables.storage.table_store import Store
from bot.tables.timing.schedule import automatic_seat
from engine.ai import PLAYERS
from engine.events import seen_by

Editing = Callable[[int], AbstractAsyncContextManager[Draft]]


class AutomaticTurns:
    def __init__(self, store: Store, editing: Editing) -> None:
        self._store = store
        self._editing = editing
        self._thinker = Thinker()

    def close(self) -> None:
        self._thinker.close()

    async def play(self, seen: Draft, seat: int) -> None:
        occupant = seen.table.seats[seat]
        if occupant.attended and not occupant.covered:
            await self._play_queue(seen, seat)
        else:
            await self._play_computer(seen, seat)

    async def _play_queue(self, seen: Draft, seat: int) -> None:
        actions, rest = await asyncio.to_thread(
            play_turn,
            seen.game,
            seat,
            seen.queues[seat],
            seen.plans.get(seat),
            planner=seen.table.options.planner,
        )
        async with self._editing(seen.table.id) as draft:
            if _unchanged(seen, draft, seat):
                queueing.set_queue(draft, seat, rest)
                if actions:
                    moves.play(draft, seat, actions, by_computer=False)

    async def _play_computer(self, seen: Draft, seat: int) -> None:
        table, view = seen.table, seen.game.view(seat)
        occupant = table.seats[seat]
        reads_history = PLAYERS[occupant.level].reads_history
        history = await self._store.events(table.id, view.public) if reads_history else []
        action = await self._thinker.choose(
            occupant.level,
            view,
            seen_by(history, seat),
            table.id + table.version,
            new_tickets=occupant.holder is not Holder.PERSON,
        )
        async with self._editing(table.id) as draft:
            if _unchanged(seen, draft, seat):
                moves.play(draft, seat, [action], by_computer=True)


def _unchanged(seen: Draft, draft: Draft, seat: int) -> bool:
    return (
        draft.table.version == seen.table.version
        and automatic_seat(draft) == seat
        and draft.queues.get(seat) == seen.queues.get(seat)
        and draft.plans.get(seat) == seen.plans.get(seat)
    )
