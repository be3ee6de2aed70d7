"""States and events as versioned JSON for the store, naming routes and cities by their stable keys."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec.structs import astuple, fields, replace

from engine import events as ev
from engine import phases
from engine.boards.board import Board, Route, Ticket
from engine.cards import NO_CARDS, Card, Cards
from engine.setup import make_setup
from engine.state import Secrets, State
from engine.views import PublicView, players_holding

VERSION = 1

# A phase or an event is stored as its tag, then its fields in order. New fields go last, with a default.
_TAGS: dict[type, str] = {
    phases.Opening: "opening",
    phases.OpeningDepot: "opening_depot",
    phases.TurnStart: "turn",
    phases.SecondCard: "second_card",
    phases.Tunnel: "surcharge",
    phases.TicketChoice: "ticket_choice",
    phases.Finished: "finished",
    ev.Dealt: "deal",
    ev.RowChanged: "row",
    ev.Offered: "offer",
    ev.Kept: "keep",
    ev.DrewBlind: "blind",
    ev.TookFromRow: "take",
    ev.TunnelTried: "tunnel",
    ev.Claimed: "claim",
    ev.Withdrew: "withdraw",
    ev.StationBuilt: "station",
    ev.DepotPlaced: "depot",
    ev.Stored: "store",
    ev.Collected: "collect",
    ev.Restocked: "restock",
    ev.Passed: "pass",
    ev.LastRound: "last_round",
}
_KINDS = {
    _TAGS[kind]: (kind, [field.type for field in fields(kind)])
    for kind in (*get_args(phases.Phase), *get_args(ev.Secret), *get_args(ev.Open))
}


class SnapshotError(ValueError):
    """Stored data that this version cannot read. The message quotes none of it."""


class _Seat(msgspec.Struct, omit_defaults=True):
    routes: list[str]
    stations: tuple[str, ...]
    hand: Cards
    tickets: tuple[Ticket, ...]
    offer: tuple[Ticket, ...]
    set_aside: int = 0
    depots: tuple[str, ...] = ()
    depots_left: int = 0


class _Snapshot(msgspec.Struct, omit_defaults=True):
    version: int
    board: str
    deck: str
    house_rules: list[str]
    seats: list[_Seat]
    row: tuple[Card | None, ...]
    cards: tuple[Card, ...]
    discards: Cards
    tickets: tuple[Ticket, ...]
    phase: list[Any]
    turn: int
    turns_played: int
    turns_left: int | None
    passes: int
    seed: str
    shuffles: int
    variants: tuple[str, ...] = ()
    warehouses: tuple[Cards, ...] = ()


class _Log(msgspec.Struct, array_like=True):
    version: int
    events: list[list[Any]]


_FAULTS = (msgspec.MsgspecError, ValueError, LookupError, TypeError)


def dump_state(state: State) -> bytes:
    public, setup = state.public, state.public.setup
    return msgspec.json.encode(
        _Snapshot(
            version=VERSION,
            board=setup.board.key,
            deck=setup.deck_name,
            house_rules=sorted(setup.house_rules),
            seats=[
                _Seat(
                    [route.key for route in player.routes],
                    player.stations,
                    own.hand,
                    own.tickets,
                    own.offer,
                    player.set_aside,
                    player.depots,
                    player.depots_left,
                )
                for player, own in zip(public.players, state.secrets, strict=True)
            ],
            row=public.row,
            cards=state.deck,
            discards=public.discards,
            tickets=state.ticket_deck,
            phase=_flatten(public.phase),
            turn=public.turn,
            turns_played=public.turns_played,
            turns_left=public.turns_left,
            passes=public.passes,
            seed=str(state.seed),
            shuffles=state.shuffles,
            variants=tuple(sorted(setup.variants)),
            warehouses=state.warehouses,
        )
    )


def load_state(data: bytes) -> State:
    try:
        saved = msgspec.json.decode(data, type=_Snapshot)
        _check_version(saved.version)
        setup = make_setup(saved.board, saved.deck, saved.house_rules, saved.variants)
        board, seats = setup.board, saved.seats
        routes = [[board.route_by_key[key] for key in seat.routes] for seat in seats]
        holding = players_holding(board, routes, [seat.stations for seat in seats])
        warehouses = saved.warehouses if setup.has_depots else (NO_CARDS,) * len(seats)
        public = PublicView(
            setup=setup,
            players=tuple(
                replace(
                    player,
                    trains=player.trains - seat.set_aside,
                    cards=sum(seat.hand),
                    tickets=len(seat.tickets),
                    offered=len(seat.offer),
                    set_aside=seat.set_aside,
                    depots=seat.depots,
                    depots_left=seat.depots_left,
                    warehouse=sum(stored),
                )
                for player, seat, stored in zip(holding, seats, warehouses, strict=True)
            ),
            row=saved.row,
            deck_size=len(saved.cards),
            discards=saved.discards,
            ticket_deck_size=len(saved.tickets),
            phase=_inflate(board, saved.phase),
            turn=saved.turn,
            turns_played=saved.turns_played,
            turns_left=saved.turns_left,
            passes=saved.passes,
        )
        secrets = tuple(Secrets(seat.hand, seat.tickets, seat.offer) for seat in seats)
        return State(
            public, secrets, saved.cards, saved.tickets, int(saved.seed), saved.shuffles, saved.warehouses
        )
    except _FAULTS as fault:
        raise SnapshotError(f"unreadable game ({type(fault).__name__})") from None


def dump_events(events: Iterable[ev.Event]) -> bytes:
    return msgspec.json.encode(_Log(VERSION, [_flatten(event) for event in events]))


def load_events(board: Board, data: bytes) -> tuple[ev.Event, ...]:
    try:
        log = msgspec.json.decode(data, type=_Log)
        _check_version(log.version)
        return tuple(_inflate(board, each) for each in log.events)
    except _FAULTS as fault:
        raise SnapshotError(f"unreadable events ({type(fault).__name__})") from None


def _check_version(version: int) -> None:
    if version != VERSION:
        raise ValueError(version)


def _flatten(item: msgspec.Struct) -> list[Any]:
    return [_TAGS[type(item)], *(v.key if isinstance(v, Route) else v for v in astuple(item))]


def _inflate(board: Board, flat: list[Any]) -> Any:
    kind, types = _KINDS[flat[0]]
    return kind(
        *(
            board.route_by_key[value] if wanted is Route else msgspec.convert(value, wanted)
            for wanted, value in zip(types, flat[1:], strict=False)
        )
    )
