"""Reads a board's folder, and names the file, row and cause when it is faulty."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import Annotated

import msgspec

from engine.boards.board import ROUTE_POINTS, Board, City, Deck, Route, Rules, Ticket
from engine.boards.names import fold
from engine.cards import COLORS, GRAY
from engine.payments import Cost

MANIFEST = "board.toml"
_ROUTE_COLORS = {color.word: color for color in COLORS} | {GRAY: None}
_Row = Mapping[str, str]


class BoardError(ValueError):
    """An unknown board, or a fault in its folder."""


class Manifest(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    description: Annotated[str, msgspec.Meta(max_length=100)]
    decks: Annotated[dict[str, Deck], msgspec.Meta(min_length=1)]
    order: int = 100
    upright: bool = False
    rules: Rules = Rules()
    country_aliases: dict[str, tuple[str, ...]] = {}


def read_board(folder: Traversable) -> Board:
    manifest = read_manifest(folder)
    cities = _read_cities(folder)
    board = Board(
        key=folder.name,
        title=manifest.title,
        description=manifest.description,
        order=manifest.order,
        upright=manifest.upright,
        rules=manifest.rules,
        cities=cities,
        routes=_read_routes(folder, cities, manifest.rules),
        decks=manifest.decks,
        tickets={},
        country_aliases=manifest.country_aliases,
    )
    board = replace(board, tickets=_read_tickets(folder, board))
    with _blame(folder, MANIFEST):
        _check_manifest(board)
        _check_country_aliases(board)
    return board


@contextmanager
def _blame(folder: Traversable, file: str, row: int | None = None) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError, csv.Error, msgspec.MsgspecError) as fault:
        cause = "the file is missing" if isinstance(fault, FileNotFoundError) else fault
        raise BoardError(f"{folder.name}/{file}{f', row {row}' if row else ''}: {cause}") from None


def read_manifest(folder: Traversable) -> Manifest:
    with _blame(folder, MANIFEST):
        return msgspec.toml.decode((folder / MANIFEST).read_text("utf-8-sig"), type=Manifest)


def _rows(folder: Traversable, file: str, *columns: str) -> list[tuple[int, _Row]]:
    """The rows of a CSV file with their numbers, the header being row 1."""
    with _blame(folder, file):
        reader = csv.DictReader(io.StringIO((folder / file).read_text("utf-8-sig")), restval="")
        if missing := [column for column in columns if column not in (reader.fieldnames or ())]:
            raise ValueError(f"row 1 has no column {missing[0]!r}")
        return [(reader.line_num, {k: v.strip() for k, v in row.items() if k}) for row in reader]


def _whole(text: str, column: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"{column} must be a whole number, not {text!r}")
    return int(text)


def _between(row: _Row, column: str, low: float, high: float) -> float:
    try:
        if low <= (value := float(row[column])) <= high:
            return value
    except ValueError:
        pass
    raise ValueError(f"{column} must be a number from {low} to {high}, not {row[column]!r}")


def _cells(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split("|") if part.strip())


def _known(name: str, names: Mapping[str, object], kind: str) -> str:
    if name not in names:
        raise ValueError(f"unknown {kind} {name!r}")
    return name


def _read_cities(folder: Traversable) -> dict[str, City]:
    cities: dict[str, City] = {}
    spellings: dict[str, str] = {}
    for number, row in _rows(folder, "cities.csv", "name", "lat", "lon", "x", "y"):
        with _blame(folder, "cities.csv", number):
            name = row["name"]
            if not fold(name):
                raise ValueError("a city needs a name")
            if name in cities:
                raise ValueError(f"{name} is listed twice")
            aliases = _cells(row.get("aliases", ""))
            for spelling in (name, *aliases):
                if (meant := spellings.setdefault(fold(spelling), name)) != name:
                    raise ValueError(f"{spelling} already means {meant}")
            cities[name] = City(
                name,
                aliases=aliases,
                lat=_between(row, "lat", -90, 90),
                lon=_between(row, "lon", -180, 180),
                x=_between(row, "x", 0, 1),
                y=_between(row, "y", 0, 1),
                country=row.get("country") or None,
            )
    return cities


def _read_routes(folder: Traversable, cities: Mapping[str, City], rules: Rules) -> tuple[Route, ...]:
    routes: list[Route] = []
    for number, row in _rows(folder, "routes.csv", "a", "b", "length", "color"):
        with _blame(folder, "routes.csv", number):
            route = _route(row, len(routes), cities, rules)
            twins = [other for other in routes if {other.a, other.b} == {route.a, route.b}]
            if len(twins) > 1:
                raise ValueError(f"a third route joins {route.a} and {route.b}")
            for twin in twins:
                routes[twin.index] = replace(twin, twin_bit=route.bit)
                key = f"{route.key}/2" if twin.key == route.key else route.key
                route = replace(route, key=key, twin_bit=twin.bit)
            routes.append(route)
    return tuple(routes)


def _route(row: _Row, index: int, cities: Mapping[str, City], rules: Rules) -> Route:
    a, b = _known(row["a"], cities, "city"), _known(row["b"], cities, "city")
    color = _ROUTE_COLORS[_known(row["color"], _ROUTE_COLORS, "colour")]
    length = _whole(row["length"], "length")
    tunnel = bool(_whole(row.get("tunnel") or "0", "tunnel"))
    locomotives = _whole(row.get("locomotives") or "0", "locomotives")
    stand_in = next((each.cards for each in rules.stand_ins if {each.a, each.b} == {a, b}), 0)
    if locomotives:
        stand_in = stand_in or rules.ferry_stand_in or 0
    if a == b:
        raise ValueError(f"the route joins {a} to itself")
    if length not in ROUTE_POINTS:
        raise ValueError(f"length must be one of {', '.join(map(str, ROUTE_POINTS))}, not {length}")
    if locomotives > length:
        raise ValueError(f"{locomotives} locomotives do not fit a route of {length}")
    if tunnel and (locomotives or stand_in):
        raise ValueError("a tunnel cannot be a ferry or take stand-ins")
    kind = "tunnel" if tunnel else "ferry" if locomotives else "plain"
    return Route(
        key=f"{a}/{b}/{row['color']}",
        index=index,
        bit=1 << index,
        twin_bit=0,
        a=a,
        b=b,
        length=length,
        color=color,
        tunnel=tunnel,
        locomotives=locomotives,
        points=ROUTE_POINTS[length],
        cost=Cost(length, color, locomotives, kind in rules.locomotives_pay_for, stand_in),
    )


def _read_tickets(folder: Traversable, board: Board) -> dict[str, tuple[Ticket, ...]]:
    tickets: dict[str, list[Ticket]] = {name: [] for name in board.decks}
    for number, row in _rows(folder, "tickets.csv", "a", "b", "points", "decks"):
        with _blame(folder, "tickets.csv", number):
            origin = _known(row["a"], board.places, "city")
            targets = tuple(_known(name, board.places, "city") for name in _cells(row["b"]))
            if origin in targets:
                raise ValueError(f"the ticket joins {origin} to itself")
            if not _cells(row["decks"]):
                raise ValueError("the ticket is in no deck")
            for name in _cells(row["decks"]):
                deck = board.decks[_known(name, board.decks, "deck")]
                points = (deck.revised_points and row.get("revised_points")) or row["points"]
                values = tuple(_whole(value, "points") for value in _cells(points))
                if not targets or len(values) != len(targets):
                    raise ValueError("points must give one value for each target in b")
                if not all(values):
                    raise ValueError("a ticket is worth at least 1 point")
                long = bool(deck.deal_long and _whole(row.get("long") or "0", "long"))
                copies = _whole(row.get("copies") or "1", "copies")
                tickets[name] += [Ticket(origin, targets, values, long)] * copies
    return {name: tuple(pile) for name, pile in tickets.items()}


def _check_manifest(board: Board) -> None:
    rules = board.rules
    if rules.min_players > rules.max_players:
        raise ValueError("min_players is above max_players")
    for each in rules.stand_ins:
        if not board.between(each.a, each.b):
            raise ValueError(f"stand_ins names no route: {each.a}–{each.b}")
    for name, deck in board.decks.items():
        piles = Counter(ticket.long for ticket in board.tickets[name])
        if piles[False] < deck.deal * rules.max_players or piles[True] < deck.deal_long * rules.max_players:
            raise ValueError(f"deck {name} has too few tickets to deal to {rules.max_players} players")
        if deck.deal_long and rules.unkept_opening_tickets == "under":
            raise ValueError(f'deck {name} deals long tickets, so unkept_opening_tickets must be "out"')
        keepable = deck.deal + (deck.deal_long if deck.keep_long is None else deck.keep_long)
        if deck.keep > keepable:
            raise ValueError(f"deck {name} must keep {deck.keep} tickets but can keep only {keepable}")


def _check_country_aliases(board: Board) -> None:
    countries = {city.country: city for city in board.cities.values() if city.country}
    meanings = dict(replace(board, country_aliases={}).spellings)
    for country, aliases in board.country_aliases.items():
        _known(country, countries, "country")
        for alias in aliases:
            if (meant := meanings.setdefault(fold(alias), country)) != country:
                raise ValueError(f"{alias} already means {meant}")
