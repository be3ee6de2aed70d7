"""Reads a game file's events, and restores what the format leaves out."""

from collections.abc import Iterator, Sequence

from engine import events as ev
from engine.boards.board import Route
from engine.boards.names import fold
from engine.cards import Card, count
from engine.depots import DEPOTS
from engine.gamefile.depots import NO_VARIANT, read_depot_city
from engine.gamefile.nodes import Node
from engine.gamefile.terms import read_card, read_cards, read_city, read_route, read_tickets
from engine.legal import surcharge_cards
from engine.phases import LAST_ROUND_TRAINS, TUNNEL_REVEAL
from engine.piles import ROW_SIZE
from engine.setup import Setup
from engine.views import Player

MAX_EVENTS = 10_000
_DRAWS: dict[str, type[ev.DrewBlind | ev.TookFromRow]] = {"deck": ev.DrewBlind, "row": ev.TookFromRow}


def read_events(node: Node, setup: Setup, players: Sequence[Player]) -> tuple[ev.Event, ...]:
    """The events of the game that left `players` as they are. Types that are not known are skipped."""
    reader = _Reader(setup, players)
    events = [event for each in node.items(MAX_EVENTS) if (event := reader.read(each))]
    return tuple(_with_last_round(events, [setup.board.rules.trains] * len(players)))


class _Reader:
    def __init__(self, setup: Setup, players: Sequence[Player]) -> None:
        self.setup = setup
        self.players = players
        self.claimed: set[Route] = set()
        self.held = [0] * len(players)
        self.depots_left = [DEPOTS] * len(players)
        self.depots: set[str] = set()

    def read(self, node: Node) -> ev.Event | None:
        setup, field = self.setup, node.field
        match kind := fold(field("type").text("the event's type")):
            case "deal":
                cards = read_cards(field("cards"))
                return ev.Dealt(self._seat(node, gains=len(cards)), count(cards))
            case "row":
                row: tuple[Card | None, ...] = read_cards(field("cards"), ROW_SIZE)
                return ev.RowChanged(row + (None,) * (ROW_SIZE - len(row)))
            case "offer":
                return ev.Offered(self._seat(node), read_tickets(field("tickets"), setup))
            case "keep":
                return ev.Kept(self._seat(node), read_tickets(field("tickets"), setup))
            case "draw":
                return self._draw(node)
            case "tunnel":
                return self._tunnel(node)
            case "claim":
                paid = read_cards(field("paid"))
                seat = self._seat(node, gains=-len(paid))
                self.claimed.add(route := self._route(field("route"), seat))
                return ev.Claimed(seat, route, count(paid))
            case "station":
                city, paid = read_city(field("city"), setup.board), read_cards(field("paid"))
                return ev.StationBuilt(self._seat(node, gains=-len(paid)), city, count(paid))
            case "withdraw":
                return ev.Withdrew(self._seat(node))
            case "pass":
                return ev.Passed(self._seat(node))
            case "depot" | "store" | "collect" | "restock":
                return self._of_depots(kind, node)
        return None

    def _of_depots(self, kind: str, event: Node) -> ev.Event:
        if not self.setup.has_depots:
            event.refuse(NO_VARIANT)
        if kind == "restock":
            most = sum(self.setup.board.train_cards)
            return ev.Restocked(self._seat(event), event.field("count").whole(1, most))
        if kind == "depot":
            city = read_depot_city(event.field("city"), self.setup.board)
            if city in self.depots:
                event.refuse(f"{city} already has a depot")
            self.depots.add(city)
            return ev.DepotPlaced(self._use_depot(event), city)
        warehouse = event.field("warehouse").whole(0, len(self.players) - 1)
        if kind == "store":
            return ev.Stored(self._seat(event), warehouse, read_card(event.field("card")))
        cards = read_cards(event.field("cards"))
        return ev.Collected(self._use_depot(event, gains=len(cards)), warehouse, count(cards))

    def _use_depot(self, event: Node, gains: int = 0) -> int:
        seat = self._seat(event, gains)
        self.depots_left[seat] -= 1
        if self.depots_left[seat] < 0:
            event.refuse(f"seat {seat} uses more than their {DEPOTS} depots")
        return seat

    def _seat(self, event: Node, gains: int = 0) -> int:
        """Whose event it is, keeping count of the cards in their hand."""
        seat = event.field("seat").whole(0, len(self.players) - 1)
        self.held[seat] += gains
        if self.held[seat] < 0:
            event.refuse(f"seat {seat} pays more cards than they hold")
        if sum(self.held) > (most := sum(self.setup.board.train_cards)):
            event.refuse(f"the players hold more than the game's {most} cards")
        return seat

    def _draw(self, event: Node) -> ev.Event:
        seat, card, source = self._seat(event, gains=1), read_card(event.field("card")), event.field("source")
        kind = _DRAWS.get(fold(source.text("deck or row")))
        if kind is None:
            source.expected("deck or row")
        return kind(seat, card)

    def _tunnel(self, event: Node) -> ev.Event:
        seat, laid = self._seat(event), count(read_cards(event.field("laid")))
        revealed = read_cards(event.field("revealed"), TUNNEL_REVEAL)
        surcharge = sum(card in surcharge_cards(self.setup, laid) for card in revealed)
        return ev.TunnelTried(seat, self._route(event.field("route"), seat), laid, revealed, surcharge)

    def _route(self, node: Node, seat: int) -> Route:
        """Of two halves that fit, the one that the seat ends up with."""
        halves = read_route(node, self.setup.board)
        free = [route for route in halves if route not in self.claimed]
        if not free:
            node.refuse(f"{halves[0].name} is already claimed")
        return next((route for route in free if route in self.players[seat].routes), free[0])


def _with_last_round(events: Sequence[ev.Event], trains: list[int]) -> Iterator[ev.Event]:
    """`events`, with `LastRound` at the end of the turn that first leaves a player two trains or fewer."""
    due = None
    for event in events:
        if due and not isinstance(event, ev.Collected | ev.Restocked | ev.RowChanged):
            yield due
            due = None
        yield event
        if isinstance(event, ev.Claimed):
            if trains[event.seat] - event.route.trains <= LAST_ROUND_TRAINS < min(trains):
                due = ev.LastRound(event.seat)
            trains[event.seat] -= event.route.trains
    if due:
        yield due
