"""Plays one table's moves, with no Discord."""

from collections.abc import Callable
from random import Random

from bot.tables.changes import moves, plans
from bot.tables.mail import CHANNEL, Post
from bot.tables.manager import Tables
from bot.tables.orders import ClaimRoute, TakeColors
from bot.tables.storage.outbox import Lane, Receipt
from bot.tables.view import TableView
from engine import legal
from engine.actions import BuildStation
from engine.ai import choose
from engine.ai.advice import Aim
from engine.cards import Card
from engine.payments import payments
from engine.state import State
from scripts.freezing.cast import ADA


class Game:
    def __init__(self, tables: Tables, table_id: int) -> None:
        self.id = table_id
        self.level = "easy"
        """The computer player whose moves everyone makes."""
        self._tables = tables

    async def play_until(self, done: Callable[[State], bool], *, by_person: bool = False) -> None:
        """Only the messages of the last move are left owed."""
        tables = self._tables
        if (await self._look()).public is None:
            await tables.begin(self.id, ADA)
        while True:
            draft, _ = await tables.store.load(self.id)
            state, seats = draft.game, draft.table.seats
            if done(state) and (not by_person or seats[state.public.turn].user_id):
                return
            if draft.table.is_over:
                raise ValueError(f"the game on {state.public.board.key} ended before it could be stopped")
            await self._deliver()
            place = state.public.waiting_on[0]
            action = choose(self.level, state.view(place), (), draft.table.version)
            if user := seats[place].user_id:
                await tables.act(self.id, user, action)
            else:
                async with tables.editing(self.id) as draft:
                    moves.play(draft, place, [action], by_computer=True)

    async def finish(self) -> None:
        await self.play_until(lambda state: state.public.finished)

    async def mover(self) -> int:
        table_view = await self._look()
        assert table_view.public is not None
        return table_view.table.seats[table_view.public.turn].user_id or 0

    async def build_station(self) -> None:
        user = await self.mover()
        view = (await self._look(user)).view
        assert view is not None
        paid = next(payments(legal.station_cost(view), view.hand))
        await self._tables.act(self.id, user, BuildStation(legal.station_sites(view)[0], paid))

    async def queue_orders(self) -> None:
        mover = await self.mover()
        waiting = next(user for user in (await self._look()).table.people if user != mover)
        view = (await self._look(waiting)).view
        assert view is not None
        route = Random(self.id).choice(list(view.board.routes_in(legal.open_routes(view.public, view.seat))))
        await self._tables.queue(self.id, waiting, ClaimRoute(route.key))
        await self._tables.queue(self.id, waiting, TakeColors((Card.PINK, Card.BLACK), 2))

    async def change_plan(self) -> None:
        user = await self.mover()
        view = (await self._look(user)).view
        assert view is not None
        first, *_, last = view.board.routes_in(legal.open_routes(view.public, view.seat))
        await self._tables.change(self.id, user, plans.set_aim, Aim.MOST_POINTS)
        await self._tables.change(self.id, user, plans.pin, first.key)
        await self._tables.change(self.id, user, plans.avoid, last.key)

    async def _look(self, user: int | None = None) -> TableView:
        return await self._tables.look(self.id, user)

    async def _deliver(self) -> None:
        """Stand in for Discord, which leaves a record of a post in each lane."""
        table_view = await self._look()
        for recipient in (CHANNEL, *table_view.table.people):
            lane = Lane(self.id, recipient)
            owed, _ = await self._tables.outbox.pending(lane)
            played = table_view.public.turns_played if table_view.public else 0
            turns = (max(0, played - 1), played) if recipient == CHANNEL else None
            post = Post(recipient or table_view.table.channel_id, 1, table_view.now, turns)
            await self._tables.outbox.sent(lane, owed, Receipt(post))
