"""What is printed on a board and its tickets, and the rule options it uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.bits import bits_in
from engine.boards.names import fold
from engine.cards import ALL_CARDS, COLORS, GRAY, LOCOMOTIVE, Card, Cards
from engine.payments import Cost

MOST_CARDS = sum(ALL_CARDS)
ROUTE_POINTS = {1: 1, 2: 2, 3: 4, 4: 7, 5: 10, 6: 15, 7: 18, 8: 21, 9: 27}
MOUNTAIN_POINTS = 2
EDITION_MARK = "@"

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Players = Annotated[int, Meta(ge=2, le=5)]
Fate = Literal["under", "out"]
"""Where an unkept ticket goes: under the deck, or out of the game."""
Piece = Literal["train", "taxi", "bus"]


def name_in(key: str) -> str:
    return key.partition(EDITION_MARK)[0]


@dataclass(frozen=True, slots=True)
class City:
    name: str
    aliases: tuple[str, ...]
    lat: float | None
    lon: float | None
    x: float
    y: float
    country: str | None = None
    """Set on a border end: a dead end that stands for this country on tickets."""
    attraction: int = 0
    """The points for having a route here at the end."""
    district: int | None = None
    """The number of its district, which is also what joining all of the district's cities scores."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Route:
    """One track between two cities. A double route is two of these. Each is built once, so `is` compares."""

    key: str
    """Names the route in saved games and button ids."""
    index: int
    bit: int
    """`1 << index`: sets of routes are bit masks, which are never stored."""
    twin_bit: int
    """The bit of the other half of a double route, else 0."""
    a: str
    b: str
    length: int
    color: Card | None
    """None is gray."""
    tunnel: bool
    locomotives: int
    """How many a ferry needs."""
    points: int
    """Those for its mountains too."""
    cost: Cost
    mountains: int = 0

    @property
    def trains(self) -> int:
        """What it takes from a player's supply: one for each space, and one for each mountain."""
        return self.length + self.mountains

    @property
    def name(self) -> str:
        return f"{self.a}–{self.b}"

    @property
    def color_word(self) -> str:
        return GRAY if self.color is None else self.color.word

    def is_like(self, other: "Route") -> bool:
        """Whether it makes no difference which of the two a player claims."""
        same_ends = {self.a, self.b} == {other.a, other.b}
        return same_ends and (self.cost, self.tunnel, self.mountains) == (
            other.cost,
            other.tunnel,
            other.mountains,
        )

    def other(self, city: str) -> str:
        return self.b if city == self.a else self.a

    def __repr__(self) -> str:
        return f"<{self.key}>"


class Ticket(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Join `origin` to one of `targets`, each a city or a country, for the matching one of `values`."""

    origin: str
    targets: tuple[str, ...]
    values: tuple[int, ...]
    long: bool = False

    @property
    def name(self) -> str:
        return f"{self.origin}–{'/'.join(self.targets)}"

    @property
    def points(self) -> int:
        """The most it can score."""
        return max(self.values)

    @property
    def penalty(self) -> int:
        return min(self.values)


class StandIn(Struct, frozen=True, forbid_unknown_fields=True):
    """On the route `a`–`b`, any `cards` cards pay for one space."""

    a: str
    b: str
    cards: Annotated[int, Meta(ge=2)]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[rules]` of a board.toml."""

    min_players: Players = 2
    max_players: Players = 5
    trains: Annotated[int, Meta(ge=3)] = 45
    doubles_from: Positive = 4
    stations: Annotated[int, Meta(ge=0, le=3)] = 0
    locomotives_pay_for: tuple[Literal["plain", "tunnel", "ferry"], ...] = ("plain", "tunnel", "ferry")
    face_up_locomotive_is_two_cards: bool = True
    unkept_opening_tickets: Fate = "under"
    unkept_tickets: Fate = "under"
    ferry_stand_in: Annotated[int, Meta(ge=2)] | None = None
    stand_ins: tuple[StandIn, ...] = ()
    locomotives_reset_row: bool = True
    longer_path_breaks_ties: bool = False
    colors: tuple[str, ...] = tuple(color.word for color in COLORS)
    """As words. `Board.colors` has them as cards."""
    cards_per_color: Positive = ALL_CARDS[COLORS[0]]
    locomotive_cards: Count = ALL_CARDS[LOCOMOTIVE]
    opening_hand: Count = 4
    piece: Piece = "train"
    """What players call their trains."""


class Deck(Struct, frozen=True, forbid_unknown_fields=True):
    """One `[decks.NAME]` of a board.toml: how its tickets are dealt, and the bonuses played with it."""

    title: str
    description: Annotated[str, Meta(max_length=100)]
    deal: Positive
    deal_long: Count = 0
    keep: Positive = 2
    keep_long: Count | None = None
    draw: Positive = 3
    longest_path: Count = 0
    most_tickets: Count = 0
    mandala: tuple[int, ...] = ()
    revised_points: bool = False
    most_cities: Count = 0


@dataclass(frozen=True, eq=False)
class Board:
    key: str
    """Names it in saved games. For a host's own board it is `name@edition`."""
    title: str
    description: str
    order: int
    upright: bool
    rules: Rules = field(repr=False)
    cities: Mapping[str, City] = field(repr=False)
    routes: tuple[Route, ...] = field(repr=False)
    decks: Mapping[str, Deck] = field(repr=False)
    """The first is the default."""
    tickets: Mapping[str, tuple[Ticket, ...]] = field(repr=False)
    """By deck."""
    country_aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    folder: Traversable | None = field(default=None, repr=False)
    """Where its baked picture is."""

    @property
    def name(self) -> str:
        """What commands and records call it, through all its editions."""
        return name_in(self.key)

    @property
    def edition(self) -> str:
        """Empty for a board that ships."""
        return self.key.partition(EDITION_MARK)[2]

    @cached_property
    def route_by_key(self) -> Mapping[str, Route]:
        return {route.key: route for route in self.routes}

    @cached_property
    def routes_at(self) -> Mapping[str, tuple[Route, ...]]:
        return {city: tuple(r for r in self.routes if city in (r.a, r.b)) for city in self.cities}

    @cached_property
    def places(self) -> Mapping[str, tuple[str, ...]]:
        """The cities at which each name on a ticket is reached: a city itself, or a country's border ends."""
        places: dict[str, tuple[str, ...]] = {name: (name,) for name in self.cities}
        for city in self.cities.values():
            if city.country:
                places[city.country] = (*places.get(city.country, ()), city.name)
        return places

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """Each folded name and alias of a place, and the printed name it stands for."""
        aliases = {fold(alias): city.name for city in self.cities.values() for alias in city.aliases}
        for country, others in self.country_aliases.items():
            # A border end that is named after its country answers to the country's other names too.
            for place in (country, *self.places[country]):
                if place.startswith(country):
                    aliases |= {fold(other + place.removeprefix(country)): place for other in others}
        return aliases | {fold(name): name for name in self.places}

    @cached_property
    def has_tunnels(self) -> bool:
        return any(route.tunnel for route in self.routes)

    @cached_property
    def has_ferries(self) -> bool:
        return any(route.locomotives for route in self.routes)

    @cached_property
    def has_mountains(self) -> bool:
        return any(route.mountains for route in self.routes)

    @cached_property
    def colors(self) -> tuple[Card, ...]:
        """The colours in its card deck."""
        return tuple(color for color in COLORS if color.word in self.rules.colors)

    @property
    def card_kinds(self) -> tuple[Card, ...]:
        return (*self.colors, LOCOMOTIVE)

    @cached_property
    def train_cards(self) -> Cards:
        """Its whole card deck."""
        colored = (self.rules.cards_per_color if color in self.colors else 0 for color in COLORS)
        return (*colored, self.rules.locomotive_cards)

    @cached_property
    def attractions(self) -> Mapping[str, int]:
        """The points of each city that has any."""
        return {city.name: city.attraction for city in self.cities.values() if city.attraction}

    @cached_property
    def districts(self) -> Mapping[int, tuple[str, ...]]:
        """The cities of each district, lowest number first."""
        cities = self.cities.values()
        numbers = sorted({city.district for city in cities if city.district})
        return {n: tuple(city.name for city in cities if city.district == n) for n in numbers}

    def between(self, a: str, b: str) -> tuple[Route, ...]:
        return tuple(route for route in self.routes_at.get(a, ()) if route.other(a) == b)

    def twin(self, route: Route) -> Route | None:
        return self.routes[route.twin_bit.bit_length() - 1] if route.twin_bit else None

    def routes_in(self, mask: int) -> Iterator[Route]:
        return map(self.routes.__getitem__, bits_in(mask))
