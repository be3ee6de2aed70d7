"""Builds panels, and keeps those that are open on someone's screen fresh while their token lasts."""

import asyncio
from dataclasses import dataclass

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.input.reply import Reply
from bot.chat.screens.turn.panel import panel
from bot.chat.wording.story import deeds, mover
from bot.chat.wording.symbols import Symbols
from bot.tables.denials import Denied
from bot.tables.manager import Tables
from bot.tables.model import MINUTE, Pace
from bot.tables.storage.outbox import Lane
from bot.tables.tasks import Locks
from bot.tables.view import TableView

TOKEN_LIFE = 14 * MINUTE


@dataclass
class _Shown:
    message_id: int
    state: object
    """What the message shows, if it is the front page."""
    revision: int
    at: float
    reply: Reply | None
    """The way to edit it, for an ephemeral message."""


class Panels:
    def __init__(self, tables: Tables, symbols: Symbols) -> None:
        self._tables = tables
        self._symbols = symbols
        self._locks = Locks()
        # By table, then by user and whether it is in their DM. The least recently touched table is first.
        self._shown: dict[int, dict[tuple[int, bool], _Shown]] = {}
        self._due: set[tuple[int, int]] = set()
        tables.outbox.listeners.append(self._table_changed)

    def lock(self, table_id: int, user: int, *, in_dm: bool) -> asyncio.Lock:
        """Held while a panel is worked out and sent, so that an older one never lands on a newer."""
        return self._locks[table_id, user, in_dm]

    async def build(self, table_view: TableView, note: str = "") -> Screen:
        context = ScreenContext(table_view, self._symbols)
        seen = table_view.table.seats[context.view.seat].seen
        turns = await self._tables.turns(table_view, max(0, seen - 1))
        # A redrawn panel still says what the player's own last move was: it may hold a blind draw.
        if (last := turns.pop(seen, None)) and not note and mover(last) == table_view.seat:
            note = f"You {deeds(context, last)}"
        return await asyncio.to_thread(panel, context, turns, note)

    def remember(
        self, table_view: TableView, user: int, message_id: int, reply: Reply, screen: Screen
    ) -> None:
        in_dm = reply.in_dm
        before = self._shown.get(table_view.table.id, {}).get((user, in_dm))
        if not screen.is_panel and (before is None or before.message_id != message_id):
            return
        shown = self._shown.pop(table_view.table.id, {})
        state = _state(table_view) if screen.is_panel else None
        shown[user, in_dm] = _Shown(
            message_id, state, table_view.table.revision, table_view.now, None if in_dm else reply
        )
        self._shown[table_view.table.id] = shown
        while all(
            each.at < table_view.now - TOKEN_LIFE for each in next(iter(self._shown.values())).values()
        ):
            del self._shown[next(iter(self._shown))]

    def dm_is_current(self, table_view: TableView, user: int, message_id: int) -> bool:
        """Whether the player's own tap has already brought this DM up to date."""
        shown = self._shown.get(table_view.table.id, {}).pop((user, True), None)
        return shown is not None and (shown.message_id, shown.state) == (message_id, _state(table_view))

    def _table_changed(self, lane: Lane) -> None:
        for (user, _), shown in self._shown.get(lane.table_id, {}).items():
            if shown.reply is not None and (lane.table_id, user) not in self._due:
                self._due.add((lane.table_id, user))
                self._tables.tasks.spawn(self._refresh(lane.table_id, user))

    async def _refresh(self, table_id: int, user: int) -> None:
        async with self.lock(table_id, user, in_dm=False):
            self._due.discard((table_id, user))
            shown = self._shown.get(table_id, {}).get((user, False))
            if shown is None or shown.reply is None:
                return
            try:
                table_view = await self._tables.look(table_id, user)
            except Denied:
                return
            alive = table_view.view is not None and table_view.now < shown.at + TOKEN_LIFE
            if alive and _worth_redrawing(shown, table_view):
                alive = await shown.reply.show(await self.build(table_view)) is not None
                shown.state = _state(table_view)
            if not alive:
                self._shown.get(table_id, {}).pop((user, False), None)


def _state(table_view: TableView) -> object:
    return table_view.table.version, table_view.table.status, table_view.table.running, table_view.my_move


def _worth_redrawing(shown: _Shown, table_view: TableView) -> bool:
    if shown.state is None:
        # The player is deep in some other screen; only their turn arriving should pull them out.
        wait = None if table_view.seat is None else table_view.table.seats[table_view.seat].wait
        return wait is not None and wait.id > shown.revision
    if shown.state == _state(table_view) or table_view.table.untold:
        return False
    return table_view.my_move or table_view.table.is_over or table_view.table.options.pace is Pace.LIVE
