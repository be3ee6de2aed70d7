"""What the rows of cities.csv, routes.csv and tickets.csv mean, and every fault in each."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from engine.boards.board import ROUTE_POINTS, City
from engine.boards.design import ROUTE_COLORS, Link
from engine.boards.faults import Findings, quoted
from engine.boards.names import check_text, fold
from engine.boards.sheets import (
    Columns,
    Row,
    Sheet,
    decimal_mark_of,
    how_many,
    is_doubtful,
    is_no,
    number_in,
    parts,
    whole,
    yes_or_no,
)

CITIES, ROUTES, TICKETS = "cities.csv", "routes.csv", "tickets.csv"
LONGEST_NAME = 32
MOST_ROWS = {CITIES: 75, ROUTES: 150, TICKETS: 200}
MOST_ROUTES_AT_A_CITY = 20
MOST_TARGETS = 4
MOST_MOUNTAINS = 3
MOST_CITY_POINTS = 9

_ENDS = {"from": "a", "to": "b", "citya": "a", "cityb": "b", "city1": "a", "city2": "b"} | {
    "start": "a",
    "end": "b",
    "origin": "a",
    "destination": "b",
}
COLUMNS = {
    CITIES: Columns(
        ("name", "x", "y"),
        ("aliases", "lat", "lon", "country", "attraction", "district"),
        {
            "city": "name",
            "alias": "aliases",
            "latitude": "lat",
            "attractions": "attraction",
            "districts": "district",
        }
        | dict.fromkeys(("longitude", "long", "lng"), "lon"),
    ),
    ROUTES: Columns(
        ("a", "b", "length", "color"),
        ("tunnel", "locomotives", "mountains"),
        _ENDS
        | {"colour": "color", "spaces": "length", "tunnels": "tunnel", "mountain": "mountains"}
        | dict.fromkeys(("locomotive", "locos", "loco", "ferry", "ferries"), "locomotives"),
    ),
    TICKETS: Columns(
        ("a", "b", "points"),
        ("decks", "long", "revised_points", "copies", "set"),
        _ENDS | {"value": "points", "deck": "decks"},
    ),
}
_COLOR_WORDS = {word: word for word in ROUTE_COLORS} | {
    "grey": "gray",
    "any": "gray",
    "purple": "pink",
    "violet": "pink",
}

CheckName = Callable[[str], None]
"""Raises `ValueError` for a name that cannot be used."""


class TicketRow(NamedTuple):
    number: int
    origin: str
    targets: tuple[str, ...]
    values: tuple[int, ...]
    revised_values: tuple[int, ...]
    long: bool
    copies: int


class Names:
    """Finds the name that a cell means, whatever its case, accents or punctuation."""

    def __init__(self, kind: str, spellings: Mapping[str, str]) -> None:
        self._kind, self._spellings = kind, spellings

    @classmethod
    def of_cities(cls, cities: Iterable[City], countries: bool = False) -> "Names":
        spellings: dict[str, str] = {}
        for city in cities:
            spellings |= {fold(each): city.name for each in (city.name, *city.aliases)}
            if countries and city.country:
                spellings[fold(city.country)] = city.country
        return cls("city", spellings)

    def find(self, cell: str) -> str:
        # With cities.csv unreadable, to call every city unknown would bury the faults that matter.
        if not self._spellings:
            return cell
        if found := self._spellings.get(fold(cell)):
            return found
        if not cell:
            raise ValueError(f"a {self._kind} is missing")
        near = get_close_matches(fold(cell)[:50], self._spellings, 1, 0.75)
        hint = f"; did you mean {self._spellings[near[0]]}?" if near else ""
        raise ValueError(f"unknown {self._kind} {quoted(cell)}{hint}")


def read_cities(sheet: Sheet, findings: Findings, check_name: CheckName | None) -> dict[int, City]:
    """By row. A city with a faulty cell is kept, so that its routes are not blamed for it."""
    cities: dict[int, City] = {}
    spellings: dict[str, str] = {}
    taken: dict[tuple[float, float], str] = {}
    mark = decimal_mark_of((row[axis] for row in sheet.rows.values() for axis in "xy"), sheet.separator)
    on_earth = sheet.uses("lat") or sheet.uses("lon")
    for number, row in sheet.rows.items():
        name, aliases, country = row["name"], parts(row["aliases"]), row["country"]
        place: dict[str, float] = {}
        for column in ("x", "y", "lat", "lon") if on_earth else ("x", "y"):
            with findings.blaming(CITIES, number):
                place[column] = _coordinate(row, column, mark)
        attraction = district = 0
        with findings.blaming(CITIES, number):
            attraction = how_many(row["attraction"], "attraction", MOST_CITY_POINTS)
        with findings.blaming(CITIES, number):
            if not is_no(row["district"]):
                district = whole(row["district"], "district", 1, MOST_CITY_POINTS)
        for text in filter(None, (name, country)):
            with findings.blaming(CITIES, number):
                check_text(text, "the name", LONGEST_NAME)
                if check_name:
                    check_name(text)
        with findings.blaming(CITIES, number):
            if not fold(name):
                raise ValueError("a city needs a name")
            if spellings.get(fold(name)) == name:
                raise ValueError(f"{name} is listed twice")
            x, y = place.get("x", 0), place.get("y", 0)
            cities[number] = City(
                name,
                aliases,
                place.get("lat"),
                place.get("lon"),
                x,
                y,
                country or None,
                attraction,
                district or None,
            )
            for spelling in (name, *aliases):
                if (meant := spellings.setdefault(fold(spelling), name)) != name:
                    raise ValueError(f"{spelling} already means {meant}")
            for alias in aliases:
                check_text(alias, "an alias", 2 * LONGEST_NAME)
            if place.keys() >= {"x", "y"} and (other := taken.setdefault((x, y), name)) != name:
                raise ValueError(f"{name} has the same x and y as {other}")
    for number, city in cities.items():
        if city.country and fold(city.country) in spellings:
            findings.fault(CITIES, number, f"the country {city.country} has the name of a city")
    return cities


def _coordinate(row: Row, column: str, mark: str | None) -> float:
    cell = row[column]
    if limit := {"lat": 90, "lon": 180}.get(column):
        value = number_in(cell.removesuffix("°"))
        if value is None or abs(value) > limit:
            raise ValueError(f"{column} must be a number from -{limit} to {limit}, not {quoted(cell)}")
        return value
    if mark is None and is_doubtful(cell):
        thousands = cell.replace(",", "").replace(".", "")
        raise ValueError(
            f"{column} is {cell}, which may be a decimal or thousands. Write {thousands} or {cell}0"
        )
    value = number_in(cell, mark)
    if value is None or abs(value) > 1e12:
        raise ValueError(f"{column} must be a number, not {quoted(cell)}")
    return value


def fitted(cities: Collection[City]) -> list[City]:
    """The cities with x and y from 0 to 1, in the same proportions."""
    if all(0 <= value <= 1 for city in cities for value in (city.x, city.y)):
        return list(cities)
    left, top = min(city.x for city in cities), min(city.y for city in cities)
    side = max(max(city.x - left, city.y - top) for city in cities) or 1
    return [replace(c, x=round((c.x - left) / side, 6), y=round((c.y - top) / side, 6)) for c in cities]


def read_links(sheet: Sheet, cities: Names, findings: Findings) -> list[Link]:
    links = []
    between: Counter[frozenset[str]] = Counter()
    at: Counter[str] = Counter()
    for number, row in sheet.rows.items():
        ends = _places((row["a"], row["b"]), cities, findings, ROUTES, number)
        length, locomotives, mountains, tunnel = 0, 0, 0, False
        with findings.blaming(ROUTES, number):
            length = whole(row["length"], "length", min(ROUTE_POINTS), max(ROUTE_POINTS))
        with findings.blaming(ROUTES, number):
            tunnel = yes_or_no(row["tunnel"], "tunnel")
        with findings.blaming(ROUTES, number):
            if not is_no(row["locomotives"]):
                locomotives = whole(row["locomotives"], "locomotives", 0, max(ROUTE_POINTS))
            if length and locomotives > length:
                raise ValueError(f"{locomotives} locomotives do not fit a route of {length}")
            if tunnel and locomotives:
                raise ValueError("a tunnel cannot be a ferry")
        with findings.blaming(ROUTES, number):
            mountains = how_many(row["mountains"], "mountains", MOST_MOUNTAINS)
        color = _COLOR_WORDS.get(fold(row["color"]))
        if color is None:
            cause = f"unknown colour {quoted(row['color'])}; the colours are {', '.join(ROUTE_COLORS)}"
            findings.fault(ROUTES, number, cause)
        if not ends:
            continue
        a, b = ends
        between[frozenset(ends)] += 1
        at.update(ends)
        if a == b:
            findings.fault(ROUTES, number, f"the route joins {a} to itself")
        elif between[frozenset(ends)] > 2:
            findings.fault(ROUTES, number, f"a third route joins {a} and {b}, and the limit is two")
        for city in ends:
            if at[city] == MOST_ROUTES_AT_A_CITY + 1:
                findings.fault(ROUTES, number, f"{city} is past the limit of {MOST_ROUTES_AT_A_CITY} routes")
        links.append(Link(a, b, length or 1, color or "gray", tunnel, locomotives, mountains))
    return links


def read_tickets(sheet: Sheet, places: Names, findings: Findings) -> list[TicketRow]:
    tickets = []
    for number, row in sheet.rows.items():
        targets = parts(row["b"]) or ("",)
        ends = _places((row["a"], *targets), places, findings, TICKETS, number)
        values: dict[str, tuple[int, ...]] = {}
        long, copies = False, 1
        for column in ("points", "revised_points") if row["revised_points"] else ("points",):
            with findings.blaming(TICKETS, number):
                values[column] = _values(row[column], column, len(targets))
        with findings.blaming(TICKETS, number):
            long = yes_or_no(row["long"], "long")
        with findings.blaming(TICKETS, number):
            copies = whole(row["copies"] or "1", "copies", 0, 10)
        if len(targets) > MOST_TARGETS:
            findings.fault(TICKETS, number, f"the ticket is past the limit of {MOST_TARGETS} targets")
        if ends and ends[0] in ends[1:]:
            findings.fault(TICKETS, number, f"the ticket joins {ends[0]} to itself")
        elif ends:
            points = values.get("points", ())
            revised = values.get("revised_points", points)
            tickets.append(TicketRow(number, ends[0], ends[1:], points, revised, long, copies))
    return tickets


def _values(cell: str, column: str, targets: int) -> tuple[int, ...]:
    if any(number_in(value) == 0 for value in parts(cell)):
        raise ValueError("a ticket is worth at least 1 point")
    values = tuple(whole(value, column, 1, 99) for value in parts(cell) or ("",))
    if len(values) != targets:
        raise ValueError(f"{column} must give one value for each target in b")
    return values


def _places(cells: Sequence[str], names: Names, findings: Findings, file: str, row: int) -> tuple[str, ...]:
    """All of them, or none."""
    found = []
    for cell in cells:
        with findings.blaming(file, row):
            found.append(names.find(cell))
    return tuple(found) if len(found) == len(cells) else ()
