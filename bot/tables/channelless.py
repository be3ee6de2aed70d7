"""Opens the tables that have no channel: one person against computers, dealt at once."""

from collections.abc import Sequence

from bot.tables.changes import lobby
from bot.tables.draft import Draft
from bot.tables.manager import Tables
from bot.tables.model import NOWHERE, Holder, Options
from bot.tables.tasks import Locks
from bot.tables.view import TableView
from engine.lesson import deal_lesson, load_lesson


class Channelless:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._locks = Locks()
        """By person, so that a doubled tap opens one table."""

    async def deal(self, user: int, name: str, options: Options, computers: Sequence[str]) -> int:
        """Start a game, or give the one just like it whose tickets the person has yet to choose."""
        tables = self._tables
        async with self._locks[user]:
            await tables.people.update(user, dms_closed=False)
            for table_view in await tables.games_of(user):
                if _is_untouched(table_view, options, computers):
                    return table_view.table.id
            draft = self._seated(user, name, options, computers)
            draft.people[user] = await tables.people.get(user)
            lobby.start(draft, user, tables.chance)
            await tables.add(draft, user)
        return draft.table.id

    async def guide(self, user: int, name: str) -> int:
        """The person's guided game: the one under way, or a new one."""
        tables, lesson = self._tables, load_lesson()
        async with self._locks[user]:
            if under_way := await self._guided(user):
                return under_way[0]
            draft = self._seated(user, name, Options(lesson.board, lesson.deck), [lesson.rival])
            draft.table.guided = True
            lobby.start_from(draft, deal_lesson(lesson, tables.chance.getrandbits(lobby.SEED_BITS)))
            await tables.add(draft, user)
        return draft.table.id

    async def quit_guide(self, user: int) -> None:
        async with self._locks[user]:
            for table_id in await self._guided(user):
                await self._tables.delete(table_id)

    async def _guided(self, user: int) -> list[int]:
        return [each.table.id for each in await self._tables.games_of(user) if each.table.guided]

    def _seated(self, user: int, name: str, options: Options, computers: Sequence[str]) -> Draft:
        draft = self._tables.blank(NOWHERE, options)
        draft.table.listed = False
        lobby.join(draft, user, name)
        for level in computers:
            lobby.add_computer(draft, user, level)
        return draft


def _is_untouched(table_view: TableView, options: Options, computers: Sequence[str]) -> bool:
    table, view = table_view.table, table_view.view
    if table.has_channel or table.guided or view is None or view.tickets or not table.running:
        return False
    levels = [each.level for each in table.seats if each.holder is Holder.COMPUTER]
    return table.options == options and sorted(levels) == sorted(computers)
