"""Plays a table into each phase that a saved game can be in, and one of each kind of table.

Every later version plays them all to their end, so they are on short boards wherever one will do.
"""

from collections.abc import Callable
from typing import Any

from bot.tables.changes import absence, administration, lobby, opener, warehouses
from bot.tables.channelless import Channelless
from bot.tables.manager import Tables
from bot.tables.model import Home, Options, Pace
from engine import legal
from engine.actions import DrawTickets
from engine.phases import OpeningDepot, SecondCard, Tunnel, TurnStart
from engine.setup import HouseRule
from engine.state import State
from scripts.freezing.cast import ADA, BJORN, CHIARA, GUILD, PEOPLE
from scripts.freezing.driver import Game

OWN_BOARD = "harbour"
_EARLY, _MID_GAME, _LATE = 4, 24, 48


def options_for(board: str, **choices: Any) -> Options:
    return lobby.revised(lobby.default_options(), board=board, **choices)


async def play_games(tables: Tables) -> dict[str, int]:
    """The id of each table, by what it shows."""
    room = _Room(tables)
    await _lobbies(room)
    await _phases(room)
    await _depots(room)
    await _interrupted(room)
    await _results(room)
    await _other_kinds(room)
    return room.games


class _Room:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.games: dict[str, int] = {}

    async def open(self, name: str, board: str, *computers: str, **choices: Any) -> Game:
        options = options_for(board, **{"pace": list(Pace)[len(self.games) % 2], **choices})
        home = Home(GUILD, 2001 + len(self.games), f"#{name.replace(' ', '-')}")
        game = self.keep(name, await self.tables.create(home, ADA, PEOPLE[ADA], options, computers))
        await self.tables.join(game.id, BJORN, PEOPLE[BJORN])
        return game

    def keep(self, name: str, table_id: int) -> Game:
        self.games[name] = table_id
        return Game(self.tables, table_id)


async def _lobbies(room: _Room) -> None:
    await room.open("lobby", "usa", "easy", deck="big_cities", house_rules=list(HouseRule))
    game = await room.open("invitation", "new_york")
    await room.tables.change(game.id, ADA, opener.set_size, 3)
    await room.tables.change(game.id, ADA, opener.invite, [CHIARA])
    await room.tables.change(game.id, ADA, opener.lock, on=True)
    await room.tables.change(game.id, ADA, lobby.choose, rated=False, cover=True)


async def _phases(room: _Room) -> None:
    game = await room.open("opening", "london")
    await game.play_until(lambda state: len(state.public.waiting_on) == 1)
    game = await room.open("turn", "europe", deck="mega", house_rules=list(HouseRule))
    await game.play_until(lambda state: _after(_MID_GAME)(state) and _can_build(state))
    await game.build_station()
    await game.play_until(_can_build)
    await game.change_plan()
    game = await room.open("second card", "legendary_asia", "easy")
    await game.play_until(_after(2 * _LATE, SecondCard), by_person=True)
    game = await room.open("tunnel", "switzerland")
    await game.play_until(_after(_LATE, Tunnel))
    game = await room.open("ticket choice", "new_york")
    await game.play_until(_after(_EARLY))
    await room.tables.act(game.id, await game.mover(), DrawTickets())
    game = await room.open("last round", "india")
    await game.play_until(lambda state: state.public.turns_left is not None)


async def _depots(room: _Room) -> None:
    game = await room.open("first depot", "nordic", variants=["depots"])
    await game.play_until(_after(0, OpeningDepot))
    game = await room.open("depots", "usa", deck="1910", variants=["depots"])
    await game.play_until(lambda state: _after(_LATE)(state) and _can_claim(state) and _has_stores(state))
    for user in (ADA, BJORN):
        await room.tables.change(game.id, user, warehouses.choose, 1)


async def _interrupted(room: _Room) -> None:
    game = await room.open("queued moves", "london")
    await game.play_until(_after(_EARLY))
    await game.queue_orders()
    game = await room.open("paused", "london")
    await room.tables.join(game.id, CHIARA, PEOPLE[CHIARA])
    await game.play_until(_after(_EARLY))
    await room.tables.change(game.id, CHIARA, absence.go_away, None, autopilot=True)
    await room.tables.change(game.id, ADA, administration.pause)


async def _results(room: _Room) -> None:
    game = await room.open("finished", "london")
    game.level = "random"  # So that its review has mistakes to keep.
    await game.finish()
    game = await room.open("resigned", "new_york")
    await game.play_until(_after(_MID_GAME))
    await room.tables.change(game.id, BJORN, absence.resign)


async def _other_kinds(room: _Room) -> None:
    await (await room.open("own board", OWN_BOARD)).play_until(_after(_EARLY))
    game = await room.open("live clock", "new_york", pace=Pace.LIVE)
    await room.tables.change(game.id, ADA, lobby.choose, clock=90)
    await room.tables.change(game.id, ADA, administration.set_language, "de")
    await game.play_until(_after(_EARLY))
    alone, name = Channelless(room.tables), PEOPLE[CHIARA]
    game = room.keep("solo", await alone.deal(CHIARA, name, options_for("london"), ["easy"]))
    await game.play_until(_after(_EARLY), by_person=True)
    game = room.keep("guided", await alone.guide(CHIARA, name))
    await game.play_until(_after(_EARLY), by_person=True)


def _after(turns: int, phase: type = TurnStart) -> Callable[[State], bool]:
    return lambda state: state.public.turns_played >= turns and isinstance(state.public.phase, phase)


def _can_claim(state: State) -> bool:
    return state.public.phase == TurnStart() and bool(legal.claimable(state.view(state.public.turn)))


def _can_build(state: State) -> bool:
    return _can_claim(state) and bool(legal.station_sites(state.view(state.public.turn)))


def _has_stores(state: State) -> bool:
    return any(map(any, state.warehouses)) and state.public.players[state.public.turn].depots_left > 0
