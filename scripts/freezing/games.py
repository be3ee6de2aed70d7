"""Plays a table into each phase that a saved game can be in, and notes what each must read back as."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from bot.tables.changes import absence, administration, lobby, moves
from bot.tables.mail import CHANNEL, Post
from bot.tables.manager import Tables
from bot.tables.model import Home, Pace
from bot.tables.orders import ClaimRoute, TakeColors
from bot.tables.storage.outbox import Lane, Receipt
from bot.tables.view import TableView
from engine import legal
from engine.actions import BuildStation, DrawTickets
from engine.ai import choose
from engine.cards import Card
from engine.payments import payments
from engine.phases import SecondCard, Tunnel, TurnStart
from engine.setup import HouseRule
from engine.state import State

GUILD = 1000
PEOPLE = {3001: "Ada", 3002: "Björn", 3003: "Chiara"}
_MID_GAME = 24


class Facts(Struct):
    """A table in plain values, which no change of format can alter."""

    id: int
    channel: int
    setup: str
    status: str
    paused: bool
    seats: list[str]
    phase: str = ""
    turns_played: int = 0
    scores: list[int] = []
    hands: list[list[int]] = []
    tickets: list[list[str]] = []
    queued: int = 0


async def facts_of(tables: Tables, table_id: int) -> Facts:
    draft, _ = await tables.store.load(table_id)
    table, options = draft.table, draft.table.options
    setup = " ".join([options.board, options.deck, options.pace, *options.house_rules])
    seats = [f"{seat.name} {seat.color} {seat.user_id or seat.level}" for seat in table.seats]
    facts = Facts(table.id, table.channel_id, setup, table.status.value, table.paused, seats)
    if state := draft.state:
        facts.phase, facts.turns_played = type(state.public.phase).__name__, state.public.turns_played
        facts.scores = [player.score for player in state.public.players]
        facts.hands = [list(own.hand) for own in state.secrets]
        facts.tickets = [[ticket.name for ticket in (*own.tickets, *own.offer)] for own in state.secrets]
        facts.queued = sum(len(queue.orders) for queue in draft.queues.values())
    return facts


async def play_games(tables: Tables) -> dict[str, int]:
    """The id of the table stopped in each phase."""
    ada, bjorn, chiara = PEOPLE
    await tables.people.update(
        ada, zone="Asia/Tokyo", quiet=(23 * 60, 8 * 60), tips_seen=frozenset({"ferry"})
    )
    await tables.people.update(bjorn, prefers_mention=True)
    games: dict[str, int] = {}

    async def open_table(name: str, board: str, deck: str | None = None, *computers: str) -> _Game:
        pace = list(Pace)[len(games) % 2]
        rules = list(HouseRule) if deck else None
        options = lobby.revised(lobby.default_options(), board=board, deck=deck, house_rules=rules, pace=pace)
        home = Home(GUILD, 2001 + len(games), f"#{name.replace(' ', '-')}")
        games[name] = await tables.create(home, ada, PEOPLE[ada], options, computers)
        await tables.join(games[name], bjorn, PEOPLE[bjorn])
        return _Game(tables, games[name])

    await open_table("lobby", "usa", "big_cities", "easy")
    game = await open_table("opening", "europe", "mega")
    await game.play_until(lambda state: len(state.public.waiting_on) == 1)
    game = await open_table("turn", "europe")
    await game.play_until(lambda state: _mid_game(state) and _can_claim(state))
    await game.build_station()
    await game.play_until(_can_claim)
    game = await open_table("second card", "india", None, "easy")
    await game.play_until(lambda state: _mid_game(state, SecondCard), by_person=True)
    game = await open_table("tunnel", "switzerland")
    await game.play_until(lambda state: _mid_game(state, Tunnel))
    game = await open_table("ticket choice", "nordic")
    await game.play_until(_mid_game)
    await tables.act(game.id, await game.mover(), DrawTickets())
    game = await open_table("last round", "switzerland")
    await game.play_until(lambda state: state.public.turns_left is not None)
    game = await open_table("queued moves", "usa", "1910")
    await game.play_until(_mid_game)
    await game.queue_orders()
    game = await open_table("paused", "nordic")
    await tables.join(game.id, chiara, PEOPLE[chiara])
    await game.play_until(_mid_game)
    await tables.change(game.id, chiara, absence.go_away, None, autopilot=True)
    await tables.change(game.id, ada, administration.pause)
    game = await open_table("finished", "nordic")
    await game.play_until(lambda state: state.public.finished)
    return games


def _mid_game(state: State, phase: type = TurnStart) -> bool:
    return state.public.turns_played >= _MID_GAME and isinstance(state.public.phase, phase)


def _can_claim(state: State) -> bool:
    return state.public.phase == TurnStart() and bool(legal.claimable(state.view(state.public.turn)))


class _Game:
    def __init__(self, tables: Tables, table_id: int) -> None:
        self.id = table_id
        self._tables = tables

    async def play_until(self, done: Callable[[State], bool], *, by_person: bool = False) -> None:
        """Play as `easy` would. Only the messages of the last move are left owed."""
        tables = self._tables
        if (await self._sight()).public is None:
            await tables.begin(self.id, next(iter(PEOPLE)))
        while True:
            draft, _ = await tables.store.load(self.id)
            state, seats = draft.game, draft.table.seats
            if done(state) and (not by_person or seats[state.public.turn].user_id):
                return
            await self._deliver()
            place = state.public.waiting_on[0]
            action = choose("easy", state.view(place), (), draft.table.version)
            if user := seats[place].user_id:
                await tables.act(self.id, user, action)
            else:
                async with tables.editing(self.id) as draft:
                    moves.play(draft, place, [action], by_computer=True)

    async def mover(self) -> int:
        table_view = await self._sight()
        assert table_view.public is not None
        return table_view.table.seats[table_view.public.turn].user_id or 0

    async def build_station(self) -> None:
        user = await self.mover()
        view = (await self._sight(user)).view
        assert view is not None
        paid = next(payments(legal.station_cost(view), view.hand))
        await self._tables.act(self.id, user, BuildStation(legal.station_sites(view)[0], paid))

    async def queue_orders(self) -> None:
        mover = await self.mover()
        waiting = next(user for user in (await self._sight()).table.people if user != mover)
        view = (await self._sight(waiting)).view
        assert view is not None
        route = Random(self.id).choice(list(view.board.routes_in(legal.open_routes(view.public, view.seat))))
        await self._tables.queue(self.id, waiting, ClaimRoute(route.key))
        await self._tables.queue(self.id, waiting, TakeColors((Card.RED, Card.BLACK), 2))

    async def _sight(self, user: int | None = None) -> TableView:
        return await self._tables.look(self.id, user)

    async def _deliver(self) -> None:
        """Stand in for Discord, which leaves a record of a post in each lane."""
        table_view = await self._sight()
        for recipient in (CHANNEL, *table_view.table.people):
            lane = Lane(self.id, recipient)
            owed, _ = await self._tables.outbox.pending(lane)
            played = table_view.public.turns_played if table_view.public else 0
            turns = (max(0, played - 1), played) if recipient == CHANNEL else None
            post = Post(recipient or table_view.table.channel_id, 1, table_view.now, turns)
            await self._tables.outbox.sent(lane, owed, Receipt(post))
