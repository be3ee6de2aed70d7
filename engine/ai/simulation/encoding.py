"""A board, its rules and its moves as the whole numbers that the kernel reads. It knows no board by name."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from engine import actions as act
from engine.ai.opponents.inference import EVIDENCE
from engine.ai.planning.graph import graph_of
from engine.bits import bits_in
from engine.boards.board import Route, Ticket
from engine.cards import KINDS, NO_CARDS, Cards, plus
from engine.depots import DEPOTS, MOST_DEPOTS_POINTS, stores_card
from engine.phases import LAST_ROUND_TRAINS, Tunnel
from engine.scoring.final import UNBUILT_STATION_POINTS
from engine.setup import HouseRule, Setup
from engine.views import SeatView

MOVE_SIZE = 4 + len(KINDS)
_GRAY = 8
_MOST_CITIES, _MOST_LINKS, _MOST_TICKETS, _MOST_CARDS = 64, 128, 128, 256


class _Kind(IntEnum):
    PASS = 0
    BLIND = 1
    TAKE = 2
    CLAIM = 3
    SETTLED_CLAIM = 4
    STATION = 5
    DRAW_TICKETS = 6
    KEEP = 7
    DEPOT = 8


def listed(items: Iterable[int]) -> list[int]:
    numbers = list(items)
    return [len(numbers), *numbers]


class Encoding:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.graph = graph_of(setup.board)
        alike: dict[tuple[int, ...], list[Route]] = {}
        for route in sorted(setup.board.routes, key=lambda route: -route.length):
            alike.setdefault((route.bit | route.twin_bit, *_terms(route)), []).append(route)
        self.links = list(alike.values())
        """The longest first. The halves of a double route share one if they differ only in colour."""
        self.places = {
            route: (link, half) for link, routes in enumerate(self.links) for half, route in enumerate(routes)
        }
        deck = setup.deck
        self.fits = (
            len(self.graph.names) <= _MOST_CITIES
            and len(self.links) <= _MOST_LINKS
            and len(setup.tickets) <= _MOST_TICKETS
            and sum(setup.board.train_cards) <= _MOST_CARDS
            and max(deck.deal + deck.deal_long, deck.draw) <= len(KINDS)
        )
        self.board = [len(self.graph.names), *self._links(), *self._tickets(), *self._rules()]
        self.board += listed(round(1000 * weight) for weight in EVIDENCE)

    def number_tickets(self, tickets: Sequence[Ticket], used: set[int]) -> list[int]:
        """Their places in the deck. A deck can hold a ticket twice, so those `used` are passed over."""
        numbers = []
        for ticket in tickets:
            places = (k for k, each in enumerate(self.setup.tickets) if k not in used and each == ticket)
            if (number := next(places, None)) is None:
                raise ValueError("a ticket is not in this deck")
            used.add(number)
            numbers.append(number)
        return numbers

    def write_move(self, view: SeatView, move: act.Action) -> list[int]:
        phase = view.public.phase
        match move:
            case act.DrawCard(slot, warehouse):
                kind = _Kind.BLIND if slot is None else _Kind.TAKE
                return _move(kind, slot or 0, warehouse=view.seat if warehouse is None else warehouse)
            case act.Claim(route, payment, collect):
                return _move(_Kind.CLAIM, *self.places[route], payment, _mask(collect))
            case act.PlaceDepot(city):
                return _move(_Kind.DEPOT, self.graph.numbers[city])
            case act.PaySurcharge(payment) if isinstance(phase, Tunnel):
                paid = plus(phase.laid, payment)
                return _move(_Kind.SETTLED_CLAIM, *self.places[phase.route], paid, _mask(phase.collect))
            case act.BuildStation(city, payment):
                return _move(_Kind.STATION, self.graph.numbers[city], 0, payment)
            case act.DrawTickets():
                return _move(_Kind.DRAW_TICKETS)
            case act.KeepTickets(chosen):
                offer = self._offer(view)
                kept = (*(offer[index] for index in chosen), *NO_CARDS[len(chosen) :])
                return _move(_Kind.KEEP, len(chosen), 0, kept)
        return _move(_Kind.PASS)

    def read_move(self, view: SeatView, numbers: Sequence[float]) -> act.Action:
        kind, place, half, warehouse, *cards = map(int, numbers)
        filled = warehouse if stores_card(view.public) and warehouse != view.seat else None
        match kind:
            case _Kind.BLIND:
                return act.DrawCard(None, filled)
            case _Kind.TAKE:
                return act.DrawCard(place, filled)
            case _Kind.CLAIM:
                return act.Claim(self.links[place][half], tuple(cards), tuple(bits_in(warehouse)))
            case _Kind.DEPOT:
                return act.PlaceDepot(self.graph.names[place])
            case _Kind.STATION:
                return act.BuildStation(self.graph.names[place], tuple(cards))
            case _Kind.DRAW_TICKETS:
                return act.DrawTickets()
            case _Kind.KEEP:
                return act.KeepTickets(tuple(sorted(map(self._offer(view).index, cards[:place]))))
        return act.Pass()

    def _offer(self, view: SeatView) -> list[int]:
        return self.number_tickets((*view.tickets, *view.offer), set())[len(view.tickets) :]

    def _links(self) -> list[int]:
        numbers = [len(self.links)]
        for routes in self.links:
            first, twin = routes[0], self.setup.board.twin(routes[0])
            numbers += [self.graph.numbers[first.a], self.graph.numbers[first.b], *_terms(first), len(routes)]
            numbers += [_GRAY if route.color is None else route.color for route in (first, routes[-1])]
            numbers += listed([self.places[twin][0]] if twin and twin not in routes else [])
        return numbers

    def _tickets(self) -> list[int]:
        graph, places = self.graph, self.setup.board.places
        numbers = [len(self.setup.tickets)]
        for ticket in self.setup.tickets:
            goal = graph.goal(ticket)
            numbers += [*listed(goal.origins), len(ticket.targets)]
            for value, target in sorted(zip(ticket.values, ticket.targets, strict=True), reverse=True):
                numbers += [*listed(graph.numbers[city] for city in places[target]), value]
            _, *pair = min((graph.spans[a][b], a, b) for a in goal.origins for b, _ in goal.targets)
            numbers += [ticket.penalty, ticket.long, *pair]
        return numbers

    def _rules(self) -> list[int]:
        """In the order of `Rules` in kernel/board.rs."""
        board, deck, house_rules = self.setup.board, self.setup.deck, self.setup.house_rules
        rules = board.rules
        return [
            rules.trains,
            LAST_ROUND_TRAINS,
            rules.opening_hand,
            rules.doubles_from,
            rules.stations,
            UNBUILT_STATION_POINTS,
            rules.face_up_locomotive_is_two_cards,
            HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW in house_rules,
            HouseRule.TUNNELS_IGNORE_LOCOMOTIVES in house_rules,
            rules.locomotives_reset_row,
            rules.unkept_opening_tickets == "under",
            rules.unkept_tickets == "under",
            deck.deal,
            deck.deal_long,
            deck.keep,
            deck.deal_long if deck.keep_long is None else deck.keep_long,
            deck.draw,
            deck.longest_path,
            deck.most_tickets,
            *listed(deck.mandala),
            *board.train_cards,
            deck.most_cities,
            rules.longer_path_breaks_ties,
            *self._scoring([([city], points) for city, points in board.attractions.items()]),
            *self._scoring([(cities, number) for number, cities in board.districts.items()]),
            DEPOTS if self.setup.has_depots else 0,
            MOST_DEPOTS_POINTS,
            *self.cities(name for name, city in board.cities.items() if not city.country),
        ]

    def cities(self, names: Iterable[str]) -> list[int]:
        return listed(self.graph.numbers[name] for name in names)

    def _scoring(self, groups: Sequence[tuple[Sequence[str], int]]) -> list[int]:
        return [
            len(groups),
            *(number for names, points in groups for number in (*self.cities(names), points)),
        ]


def _terms(route: Route) -> tuple[int, ...]:
    cost = route.cost
    return route.length, route.trains, route.points, route.tunnel, route.locomotives, cost.wild, cost.stand_in


def _move(
    kind: _Kind, place: int = 0, half: int = 0, cards: Cards = NO_CARDS, warehouse: int = 0
) -> list[int]:
    """`warehouse` is the seat whose warehouse a draw fills, or a mask of those that a claim empties."""
    return [kind, place, half, warehouse, *cards]


def _mask(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


@lru_cache(maxsize=16)
def encoding_of(setup: Setup) -> Encoding:
    return Encoding(setup)
