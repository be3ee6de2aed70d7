"""Keeps the panels that are open on someone's screen fresh, while their token lasts."""

import asyncio
from dataclasses import dataclass

from bot.chat.blocks import Screen
from bot.chat.context import ScreenContext
from bot.chat.gather import panel_screen
from bot.chat.outgoing.reply import Reply
from bot.chat.screens.table.results import superseded
from bot.chat.symbols import Symbols
from bot.tables.denials import Denied
from bot.tables.manager import Tables
from bot.tables.model import MINUTE, Pace
from bot.tables.storage.outbox import Lane
from bot.tables.tasks import Locks
from bot.tables.view import TableView
from engine.words.language import Language

TOKEN_LIFE = 14 * MINUTE


@dataclass
class _Shown:
    message_id: int
    position: object
    """What the message shows, if it is the front page."""
    revision: int
    at: float
    language: Language
    reply: Reply | None
    """The way to edit it, for an ephemeral message."""
    is_final_turn: bool


class OpenPanels:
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

    def remember(
        self, context: ScreenContext, user: int, message_id: int, reply: Reply, screen: Screen
    ) -> None:
        table, now, in_dm = context.table, context.table_view.now, reply.in_dm
        before = self._shown.get(table.id, {}).get((user, in_dm))
        if not screen.is_panel and (before is None or before.message_id != message_id):
            return
        if (
            before
            and before.message_id != message_id
            and before.reply
            and before.is_final_turn
            and now - before.at < TOKEN_LIFE
        ):
            # Only the newest is kept fresh, and this one would still call for a last move after the end.
            self._tables.tasks.spawn(_retire(before.reply, context))
        shown = self._shown.pop(table.id, {})
        position = _position(context.table_view) if screen.is_panel else None
        shown[user, in_dm] = _Shown(
            message_id,
            position,
            table.revision,
            now,
            context.language,
            None if in_dm else reply,
            screen.is_panel and _is_final_turn(context.table_view),
        )
        self._shown[table.id] = shown
        if before is None and not table.has_channel:
            # The computer may have moved before there was a panel to keep fresh.
            self._table_changed(Lane(table.id, user))
        while all(each.at < now - TOKEN_LIFE for each in next(iter(self._shown.values())).values()):
            del self._shown[next(iter(self._shown))]

    def dm_is_current(self, table_view: TableView, user: int, message_id: int) -> bool:
        """Whether the player's own tap has already brought this DM up to date."""
        shown = self._shown.get(table_view.table.id, {}).pop((user, True), None)
        return shown is not None and (shown.message_id, shown.position) == (message_id, _position(table_view))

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
                table_view = await self._tables.latest(table_id, user)
            except Denied:
                return
            alive = table_view.view is not None and 0 <= table_view.now - shown.at < TOKEN_LIFE
            if alive and _worth_redrawing(shown, table_view):
                context = ScreenContext(table_view, self._symbols, shown.language)
                alive = await shown.reply.show(await panel_screen(self._tables, context)) is not None
                shown.position, shown.is_final_turn = _position(table_view), _is_final_turn(table_view)
            if not alive:
                self._shown.get(table_id, {}).pop((user, False), None)


async def _retire(reply: Reply, context: ScreenContext) -> None:
    await reply.show(await asyncio.to_thread(superseded, context))


def _position(table_view: TableView) -> object:
    table = table_view.table
    return table.version, table.status, table.running, table_view.my_move


def _is_final_turn(table_view: TableView) -> bool:
    return table_view.my_move and table_view.public is not None and table_view.public.turns_left is not None


def _worth_redrawing(shown: _Shown, table_view: TableView) -> bool:
    table, seat = table_view.table, table_view.seat
    if shown.position is None:
        # The player is deep in some other screen; only their turn arriving should pull them out.
        wait = None if seat is None else table.seats[seat].wait
        return wait is not None and wait.id > shown.revision
    if shown.position == _position(table_view) or table.untold:
        return False
    return table_view.my_move or table.is_over or shown.is_final_turn or table.options.pace is Pace.LIVE
