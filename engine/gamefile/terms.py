"""Finds the cities, routes, tickets and cards that a game file names."""

from difflib import get_close_matches

from engine.boards.board import MOST_CARDS, Board, Route, Ticket
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD, GRAY, Card
from engine.gamefile.nodes import Node
from engine.setup import Setup

MAX_TICKETS = 200
MAX_POINTS = 999
_MAX_TARGETS = 20
_OTHER_WORDS = {"grey": GRAY, "purple": Card.PINK.word, "wild": Card.LOCOMOTIVE.word}


def read_place(node: Node, board: Board) -> str:
    """The printed name of a city or a country."""
    typed = fold(node.text("a city"))
    if typed not in board.spellings:
        near = get_close_matches(typed[:50], board.spellings, n=1, cutoff=0.75)
        hint = f"; did you mean {board.spellings[near[0]]}?" if near else ""
        node.refuse(f"unknown city {node.shown} on the {board.key} board{hint}")
    return board.spellings[typed]


def read_city(node: Node, board: Board) -> str:
    place = read_place(node, board)
    if place not in board.cities:
        node.refuse(f"{place} is a country, not a city")
    return place


def read_route(node: Node, board: Board) -> tuple[Route, ...]:
    """The routes that `[a, b]`, `[a, b, colour]` or `[a, b, colour, mountains]` can mean. All score alike."""
    shape = "a route such as [city, city] or [city, city, colour]"
    first, second, (color, mountains) = _ends_and_extras(node, shape, 2)
    a, b = read_place(first, board), read_place(second, board)
    routes = [route for x in board.places[a] for y in board.places[b] for route in board.between(x, y)]
    if not routes:
        node.refuse(f"unknown route: none joins {a} and {b}")
    printed = " or ".join(dict.fromkeys(route.color_word for route in routes))
    if color is not None:
        routes = [route for route in routes if route.color_word == _word(color, "a colour")]
        if not routes:
            node.refuse(f"unknown route: {a}–{b} is {printed}, not {color.shown}")
    crossed = " or ".join(map(str, sorted({route.mountains for route in routes})))
    if mountains is not None:
        routes = [route for route in routes if route.mountains == mountains.whole(0, MAX_POINTS)]
        if not routes:
            node.refuse(f"unknown route: the mountains on {a}–{b} number {crossed}, not {mountains.shown}")
    if len({route.length for route in routes}) > 1:
        node.refuse(f"the halves of {a}–{b} differ in length; add the colour, {printed}")
    if len({route.mountains for route in routes}) > 1:
        if len({route.color for route in routes}) > 1:
            node.refuse(f"the halves of {a}–{b} differ in mountains; add the colour, {printed}")
        node.refuse(
            f"the halves of {a}–{b} differ in mountains; add their number after the colour, {crossed}"
        )
    return tuple(routes)


def read_tickets(node: Node, setup: Setup) -> tuple[Ticket, ...]:
    return tuple(_read_ticket(each, setup) for each in node.items(MAX_TICKETS))


def read_card(node: Node) -> Card:
    card = CARD_BY_WORD.get(_word(node, "a card"))
    if card is None:
        node.refuse(f"unknown card {node.shown}")
    return card


def read_cards(node: Node, most: int = MOST_CARDS) -> tuple[Card, ...]:
    return tuple(map(read_card, node.items(most)))


def _read_ticket(node: Node, setup: Setup) -> Ticket:
    """The deck's own ticket where one fits, else a new one with the points given."""
    shape = "a ticket such as [city, city] or [city, city, points]"
    first, second, (points,) = _ends_and_extras(node, shape, 1)
    if isinstance(first.value, list):
        first, second = second, first
    origin = read_place(first, setup.board)
    targets = tuple(read_place(each, setup.board) for each in _one_or_many(second))
    if not targets or len({origin, *targets}) != 1 + len(targets):
        node.refuse("a ticket must join different places")
    printed = [ticket for ticket in setup.tickets if _joins(ticket, origin, targets)]
    name = f"{origin}–{'/'.join(targets)}"
    if points is None:
        if not printed:
            node.refuse(f"the {setup.deck_name} deck has no ticket {name}; add its points, or name its deck")
        if len({ticket.values for ticket in printed}) > 1:
            node.refuse(f"the {setup.deck_name} deck has {name} tickets of different values; add its points")
        return printed[0]
    values = tuple(each.whole(1, MAX_POINTS) for each in _one_or_many(points))
    if len(values) != len(targets):
        node.refuse(f"{name} needs one value for each of its {len(targets)} targets, not {len(values)}")
    given = Ticket(origin, targets, values)
    return next((ticket for ticket in printed if _legs(ticket) == _legs(given)), given)


def _joins(ticket: Ticket, origin: str, targets: tuple[str, ...]) -> bool:
    if ticket.origin == origin:
        return set(ticket.targets) == set(targets)
    return ticket.targets == (origin,) and targets == (ticket.origin,)


def _legs(ticket: Ticket) -> dict[frozenset[str], int]:
    return {frozenset((ticket.origin, t)): v for t, v in zip(ticket.targets, ticket.values, strict=True)}


def _ends_and_extras(node: Node, shape: str, extras: int) -> tuple[Node, Node, list[Node | None]]:
    """An extra that is left out or blank is None."""
    if not isinstance(node.value, list) or not 2 <= len(node.value) <= 2 + extras:
        node.expected(shape)
    first, second, *rest = node.items()
    given = [None if each.blank else each for each in rest]
    return first, second, given + [None] * (extras - len(given))


def _one_or_many(node: Node) -> list[Node]:
    return node.items(_MAX_TARGETS) if isinstance(node.value, list) else [node]


def _word(node: Node, what: str) -> str:
    word = fold(node.text(what))
    return _OTHER_WORDS.get(word, word)
