"""A board, its rules and its moves as the whole numbers that the kernel reads. It knows no board by name."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache

from engine import actions as act
from engine.ai.opponents.inference import EVIDENCE
from engine.ai.planning.graph import graph_of
from engine.boards.board import Route, Ticket
from engine.cards import ALL_CARDS, KINDS, NO_CARDS, Cards, plus
from engine.game import LAST_ROUND_TRAINS, OPENING_HAND
from engine.phases import Tunnel
from engine.scoring.final import UNBUILT_STATION_POINTS
from engine.setup import HouseRule, Setup
from engine.views import SeatView

MOVE_SIZE = 3 + len(KINDS)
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
            and sum(ALL_CARDS) <= _MOST_CARDS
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
            case act.DrawCard(slot):
                return _move(_Kind.BLIND) if slot is None else _move(_Kind.TAKE, slot)
            case act.Claim(route, payment):
                return _move(_Kind.CLAIM, *self.places[route], payment)
            case act.PaySurcharge(payment) if isinstance(phase, Tunnel):
                return _move(_Kind.SETTLED_CLAIM, *self.places[phase.route], plus(phase.laid, payment))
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
        kind, place, half, *cards = map(int, numbers)
        match kind:
            case _Kind.BLIND:
                return act.DrawCard()
            case _Kind.TAKE:
                return act.DrawCard(place)
            case _Kind.CLAIM:
                return act.Claim(self.links[place][half], tuple(cards))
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
        rules, deck, house_rules = self.setup.board.rules, self.setup.deck, self.setup.house_rules
        return [
            rules.trains,
            LAST_ROUND_TRAINS,
            OPENING_HAND,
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
            *ALL_CARDS,
        ]


def _terms(route: Route) -> tuple[int, ...]:
    return route.length, route.points, route.tunnel, route.locomotives, route.cost.wild, route.cost.stand_in


def _move(kind: _Kind, place: int = 0, half: int = 0, cards: Cards = NO_CARDS) -> list[int]:
    return [kind, place, half, *cards]


@lru_cache(maxsize=16)
def encoding_of(setup: Setup) -> Encoding:
    return Encoding(setup)
