"""The game manager with no Discord, on a wall clock that a test moves by hand."""

from contextlib import asynccontextmanager
from random import Random

import msgspec

from bot.tables.mail import Mail
from bot.tables.manager import Tables
from bot.tables.model import DAY, Home, Options, Pace
from engine.actions import DrawCard
from engine.ai import choose

NOON = 1_767_268_800.0


class Host:
    def __init__(self, data_dir):
        self.data_dir = data_dir
        self.now = NOON
        self.tables = None
        self.equip = lambda tables: None
        """Called on each new manager, before it starts."""

    async def start(self):
        self.tables = Tables(self.data_dir, lambda: self.now, Random(1), watchful=True)
        self.equip(self.tables)
        await self.tables.open()
        await self.tables.start()
        await self.tables.tasks.drain()

    async def restart(self, *, leap=0):
        await self.tables.close()
        self.now += leap
        await self.start()

    async def leap(self, seconds):
        """Move the wall clock at a stroke, and ring the clock's alarm."""
        self.now += seconds
        self.tables.clock.wake()
        await self.tables.tasks.drain()

    async def run_for(self, seconds):
        """Let time pass with the bot running: the alarm rings whenever the clock has asked."""
        end = self.now + seconds
        await self.tables.tasks.drain()
        while self.now < end:
            await self.leap(min(end, self.tables.clock._alarm_at) - self.now)

    async def lobby(self, channel=1, computers=()):
        options = Options("usa", "base", pace=Pace.ASYNC, deadline=DAY)
        return await self.tables.create(Home(1, channel, "#games"), 1, "Host", options, computers)

    async def game(self, people=2, computers=()):
        """A game at its first person's turn. Gives its id, then its people, that one first."""
        table = await self.lobby(computers=computers)
        users = list(range(1, people + 1))
        for user in users[1:]:
            await self.tables.join(table, user, "Guest")
        await self.tables.begin(table, 1)
        for user in users:
            view = (await self.tables.look(table, user)).view
            await self.tables.act(table, user, choose("random", view, (), 1))
        await self.tables.tasks.drain()
        waiting = [user for user in users if (await self.tables.look(table, user)).my_move]
        await self.mail()
        return table, *waiting, *(user for user in users if user not in waiting)

    async def draw(self, table, user):
        await self.tables.act(table, user, DrawCard(None), DrawCard(None))
        await self.tables.tasks.drain()

    async def occupant(self, table, user):
        table_view = await self.tables.look(table, user)
        return table_view.table.seats[table_view.seat]

    async def mail(self):
        """Empty the outbox, giving each recipient and message."""
        rows = await self.tables.database.rows("SELECT recipient, message FROM outbox ORDER BY id")
        await self.tables.database.commit([("DELETE FROM outbox", ())])
        return [(recipient, msgspec.json.decode(message, type=Mail)) for recipient, message in rows]


@asynccontextmanager
async def hosting(data_dir, equip=None):
    host = Host(data_dir)
    host.equip = equip or host.equip
    await host.start()
    try:
        yield host
    finally:
        await host.tables.close()
