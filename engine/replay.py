"""Cuts a game's events into turns, and rebuilds the board after each."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine import events as ev
from engine.boards.board import Route
from engine.cards import NO_CARDS, Card
from engine.depots import DEPOTS
from engine.phases import Finished, TurnStart
from engine.piles import ROW_SIZE
from engine.setup import Setup
from engine.views import PublicView, players_holding


class Frame(Struct, frozen=True):
    view: PublicView
    """Events do not tell deck from discards, so `deck_size` counts both."""
    events: tuple[ev.Event, ...]
    """The turn that led to it, as an onlooker saw it."""


def turns(events: Iterable[ev.Event]) -> list[list[ev.Event]]:
    """The events of a game in runs: the set-up with the opening tickets and depots, then one run a turn."""
    runs: list[list[ev.Event]] = [[]]
    has_chosen: set[int] = set()
    has_placed: set[int] = set()
    mover = None
    for event in events:
        if not isinstance(event, ev.RowChanged):
            if len(runs) == 1 and event.seat not in has_chosen and _is_opening(event):
                if isinstance(event, ev.Kept | ev.UnseenKeep):
                    has_chosen.add(event.seat)
            elif len(runs) == 1 and event.seat not in has_placed and isinstance(event, ev.DepotPlaced):
                has_placed.add(event.seat)
            elif event.seat != mover:
                mover = event.seat
                runs.append([])
        runs[-1].append(event)
    return runs


def frames(setup: Setup, players: int, events: Iterable[ev.Event]) -> list[Frame]:
    """The board after the set-up and after each turn of a whole game."""
    routes: list[list[Route]] = [[] for _ in range(players)]
    stations: list[list[str]] = [[] for _ in range(players)]
    cards, tickets = [0] * players, [0] * players
    depots: list[list[str]] = [[] for _ in range(players)]
    depots_left, warehouses = [DEPOTS if setup.has_depots else 0] * players, [0] * players
    row: tuple[Card | None, ...] = (None,) * ROW_SIZE
    ticket_deck = sum(not ticket.long for ticket in setup.tickets)
    rules = setup.board.rules
    turns_left = None
    runs = turns(ev.seen_by(events, None))
    made = []
    for played, run in enumerate(runs):
        turns_left = turns_left - 1 if turns_left else None
        fate = rules.unkept_tickets if played else rules.unkept_opening_tickets
        for event in run:
            match event:
                case ev.RowChanged():
                    row = event.cards
                case ev.UnseenDeal(seat, count) | ev.UnseenDraw(seat, count):
                    cards[seat] += count
                case ev.TookFromRow(seat):
                    cards[seat] += 1
                case ev.UnseenOffer(_, count) if fate == "out":
                    ticket_deck -= count if played else setup.deck.deal
                case ev.UnseenKeep(seat, count):
                    tickets[seat] += count
                    ticket_deck -= count if fate == "under" else 0
                case ev.Claimed(seat, route, paid):
                    routes[seat].append(route)
                    cards[seat] -= sum(paid)
                case ev.StationBuilt(seat, city, paid):
                    stations[seat].append(city)
                    cards[seat] -= sum(paid)
                case ev.DepotPlaced(seat, city):
                    depots[seat].append(city)
                    depots_left[seat] -= 1
                case ev.UnseenStore(_, count, warehouse):
                    warehouses[warehouse] += count
                case ev.UnseenCollect(seat, count, warehouse):
                    cards[seat] += count
                    depots_left[seat] -= 1
                    warehouses[warehouse] = 0
                case ev.Restocked():
                    warehouses = [0] * players
                case ev.LastRound():
                    turns_left = players
        holding = players_holding(setup.board, routes, stations)
        out_of_deck = sum(cards) + sum(warehouses) + sum(card is not None for card in row)
        view = PublicView(
            setup,
            tuple(
                replace(
                    each,
                    cards=cards[seat],
                    tickets=tickets[seat],
                    depots=tuple(depots[seat]),
                    depots_left=depots_left[seat],
                    warehouse=warehouses[seat],
                )
                for seat, each in enumerate(holding)
            ),
            row,
            deck_size=sum(setup.board.train_cards) - out_of_deck,
            discards=NO_CARDS,
            ticket_deck_size=ticket_deck,
            phase=Finished() if played == len(runs) - 1 else TurnStart(),
            turn=played % players,
            turns_played=played,
            turns_left=turns_left,
        )
        made.append(Frame(view, tuple(run)))
    return made


def scores_by_turn(replay: Sequence[Frame]) -> list[list[int]]:
    return [[player.score for player in frame.view.players] for frame in replay]


def _is_opening(event: ev.Event) -> bool:
    return isinstance(event, ev.Dealt | ev.UnseenDeal | ev.Offered | ev.UnseenOffer | ev.Kept | ev.UnseenKeep)
