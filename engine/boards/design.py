"""A board as plain data, which is what its files say and what an installed copy stores."""

from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import Annotated

from msgspec import Meta, Struct, structs

from engine.boards.board import (
    EDITION_MARK,
    MOUNTAIN_POINTS,
    ROUTE_POINTS,
    Board,
    City,
    Deck,
    Route,
    Rules,
    Ticket,
)
from engine.cards import COLORS, GRAY
from engine.payments import Cost
from engine.words.language import as_written

ROUTE_COLORS = {color.word: color for color in COLORS} | {GRAY: None}
# What is left of a button's id beside the table, the version, the verb and a payment.
_LONGEST_KEY = 48


class Manifest(Struct, forbid_unknown_fields=True):
    """A board.toml, with what it leaves out filled in."""

    title: str
    description: Annotated[str, Meta(max_length=100)]
    decks: Annotated[dict[str, Deck], Meta(min_length=1)]
    order: int = 100
    upright: bool = False
    rules: Rules = Rules()
    country_aliases: dict[str, tuple[str, ...]] = {}


class Link(Struct, frozen=True):
    """A row of routes.csv."""

    a: str
    b: str
    length: int
    color: str
    tunnel: bool = False
    locomotives: int = 0
    mountains: int = 0

    @property
    def trains(self) -> int:
        return self.length + self.mountains


class Design(Struct):
    manifest: Manifest
    cities: list[City]
    links: list[Link]
    tickets: dict[str, list[Ticket]]
    """By deck."""
    scenery: str = ""
    """A digest of the files that only the picture is made from."""


def assemble(design: Design, key: str, folder: Traversable | None = None) -> Board:
    manifest = _as_written(design.manifest) if EDITION_MARK in key else design.manifest
    routes: list[Route] = []
    firsts: dict[frozenset[str], Route] = {}
    for index, link in enumerate(design.links):
        route = _route(link, index, manifest.rules)
        if EDITION_MARK in key and (len(route.key) > _LONGEST_KEY or route.key.count("/") > 2):
            # An edition never changes, so a route's place in it is as lasting as its cities.
            route = replace(route, key=f"{link.a[:12]}…{link.b[:12]}…{index}")
        twin = firsts.setdefault(frozenset((link.a, link.b)), route)
        if twin is not route:
            routes[twin.index] = replace(twin, twin_bit=route.bit)
            route = replace(route, key=f"{route.key}/2" if twin.key == route.key else route.key)
            route = replace(route, twin_bit=twin.bit)
        routes.append(route)
    return Board(
        key=key,
        title=manifest.title,
        description=manifest.description,
        order=manifest.order,
        upright=manifest.upright,
        rules=manifest.rules,
        cities={city.name: city for city in design.cities},
        routes=tuple(routes),
        decks=manifest.decks,
        tickets={name: tuple(pile) for name, pile in design.tickets.items()},
        country_aliases=manifest.country_aliases,
        folder=folder,
    )


def _as_written(manifest: Manifest) -> Manifest:
    decks = {
        name: structs.replace(deck, title=as_written(deck.title), description=as_written(deck.description))
        for name, deck in manifest.decks.items()
    }
    return structs.replace(
        manifest, title=as_written(manifest.title), description=as_written(manifest.description), decks=decks
    )


def _route(link: Link, index: int, rules: Rules) -> Route:
    color = ROUTE_COLORS[link.color]
    stand_in = next((each.cards for each in rules.stand_ins if {each.a, each.b} == {link.a, link.b}), 0)
    if link.locomotives:
        stand_in = stand_in or rules.ferry_stand_in or 0
    kind = "tunnel" if link.tunnel else "ferry" if link.locomotives else "plain"
    return Route(
        key=f"{link.a}/{link.b}/{link.color}",
        index=index,
        bit=1 << index,
        twin_bit=0,
        a=link.a,
        b=link.b,
        length=link.length,
        color=color,
        tunnel=link.tunnel,
        locomotives=link.locomotives,
        points=ROUTE_POINTS[link.length] + MOUNTAIN_POINTS * link.mountains,
        cost=Cost(link.length, color, link.locomotives, kind in rules.locomotives_pay_for, stand_in),
        mountains=link.mountains,
    )
