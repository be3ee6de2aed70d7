"""Reads board.toml, fills in what it leaves out, and checks it against the board."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources.abc import Traversable
from typing import Any

import msgspec

from engine.boards.board import MOST_CARDS, Board, Deck
from engine.boards.design import Link, Manifest
from engine.boards.faults import Findings, quoted
from engine.boards.names import check_text, fold
from engine.boards.scale import CLASSIC, seats_for, spaces, trains_for
from engine.boards.sheets import find_file, read_text
from engine.cards import COLORS
from engine.payments import can_pay
from engine.piles import ROW_SIZE

MANIFEST = "board.toml"
MOST_DECKS = 10
MOST_TRAINS = 60
MOST_ON_OFFER = 7
LONGEST_TITLE = 40

Options = dict[str, Any]
_DECK_NAME = re.compile(r"\w[\w -]{0,19}")
_ANY_DECK = {"title": "", "description": "", "deal": 1}


def read_options(folder: Traversable, findings: Findings) -> Options:
    """The sound options in board.toml, if there is one."""
    options: Options = {}
    if find_file(folder, MANIFEST).is_file():
        with findings.blaming(MANIFEST):
            options = tomllib.loads(read_text(folder, MANIFEST, findings))
    # One at a time, since msgspec stops at the first fault.
    for table, name, alone in list(_each_alone(options)):
        try:
            msgspec.convert({"title": "", "description": "", "decks": {"": _ANY_DECK}} | alone, Manifest)
        except msgspec.ValidationError as fault:
            findings.fault(MANIFEST, None, str(fault))
            del table[name]
    return options


def _each_alone(options: Options) -> Iterator[tuple[Options, str, Options]]:
    """Each option's table and name, and a manifest with nothing else set."""
    for name, value in options.items():
        if name == "rules" and isinstance(value, dict):
            yield from ((value, rule, {"rules": {rule: value[rule]}}) for rule in value)
        elif name == "decks" and isinstance(value, dict) and all(isinstance(d, dict) for d in value.values()):
            for key, deck in value.items():
                yield from ((deck, each, {"decks": {key: _ANY_DECK | {each: deck[each]}}}) for each in deck)
        else:
            yield options, name, {name: value}


def completed(
    options: Options, defaults: Options, links: Sequence[Link], piles: Mapping[str, int], longest_ticket: int
) -> Manifest:
    """`piles` is the number of tickets in each deck."""
    rules = dict(options.get("rules", {}))
    classic_needs = rules.get("trains", CLASSIC.trains) * rules.get("max_players", CLASSIC.max_players)
    if not options or classic_needs > spaces(links):
        seats = seats_for(links, min(piles.values()), max(longest_ticket, rules.get("trains", 0)))
        rules.setdefault("max_players", max(seats, rules.get("min_players", 2)))
        doubles_from = rules.get("doubles_from", CLASSIC.doubles_from)
        rules.setdefault("trains", trains_for(links, rules["max_players"], doubles_from))
    decks = {}
    for name, tickets in piles.items():
        given = options.get("decks", {}).get(name)
        deal = max(1, min(3, tickets // rules.get("max_players", CLASSIC.max_players)))
        title = "Classic" if name == "base" else title_of(name)
        deck: Options = {"title": title, "description": f"{tickets} tickets.", "deal": deal}
        if given is None:
            deck |= {"longest_path": 10, "description": f"{tickets} tickets. Longest path scores 10."}
        if "deal" not in (given or {}):
            deck["keep"] = max(1, deal - 1)
        decks[name] = deck | (given or {})
    return msgspec.convert(defaults | options | {"rules": rules, "decks": decks}, Manifest)


def title_of(name: str) -> str:
    words = re.findall(r"[^\W_]+", name)
    return " ".join(word[0].upper() + word[1:] for word in words)[:LONGEST_TITLE].strip()


def check_deck_name(name: str) -> None:
    if not _DECK_NAME.fullmatch(name) or not fold(name):
        raise ValueError(f"a deck's name is up to 20 letters, digits, spaces, - and _, not {quoted(name)}")


def faults_in(board: Board, *, routes_known: bool, tickets_known: bool) -> Iterator[str]:
    """A check that rests on a file with faults of its own is left for the next try."""
    rules = board.rules
    if rules.min_players > rules.max_players:
        yield "min_players is above max_players"
    if rules.trains > MOST_TRAINS:
        yield f"trains is past the limit of {MOST_TRAINS}"
    if len(board.decks) > MOST_DECKS:
        yield f"there are {len(board.decks)} decks, and the limit is {MOST_DECKS}"
    if len({fold(name) for name in board.decks}) < len(board.decks):
        yield "two decks have names that differ only in case or punctuation"
    for each in rules.stand_ins if routes_known else ():
        if not (routes := board.between(each.a, each.b)):
            yield f"stand_ins names no route: {each.a}–{each.b}"
        if any(route.tunnel for route in routes):
            yield f"a tunnel cannot take stand-ins: {each.a}–{each.b}"
    yield from _card_faults(board, routes_known)
    for name, deck in board.decks.items():
        yield from _deck_faults(board, name, deck, tickets_known)
    worded: list[Board | Deck] = [board, *board.decks.values()]
    for part in worded:
        if not part.title.strip():
            yield "a title cannot be empty"
        for text, what, limit in (
            (part.title, "title", LONGEST_TITLE),
            (part.description, "description", 100),
        ):
            try:
                check_text(text, f"the {what}", limit)
            except ValueError as fault:
                yield str(fault)
    yield from _alias_faults(board)


def _card_faults(board: Board, routes_known: bool) -> Iterator[str]:
    rules, cards, words = board.rules, sum(board.train_cards), [color.word for color in COLORS]
    if unknown := [color for color in rules.colors if color not in words]:
        yield f"colors has the unknown colour {quoted(unknown[0])}; the colours are {', '.join(words)}"
    elif not rules.colors or len(set(rules.colors)) < len(rules.colors):
        yield "colors must name at least one colour, and none twice"
    elif cards > MOST_CARDS:
        yield f"there are {cards} train cards, and the limit is {MOST_CARDS}"
    elif cards <= rules.opening_hand * rules.max_players + ROW_SIZE:
        yield f"{cards} train cards are too few to deal to {rules.max_players} players and draw from"
    elif routes_known:
        for route in board.routes:
            if route.color is not None and route.color not in board.colors:
                yield f"colors leaves out {route.color_word}, the colour of {route.name}"
            elif not can_pay(route.cost, board.train_cards):
                yield f"all the train cards together cannot pay for {route.name}"


def _deck_faults(board: Board, name: str, deck: Deck, tickets_known: bool) -> Iterator[str]:
    rules, piles = board.rules, Counter(ticket.long for ticket in board.tickets[name])
    short = piles[False] < deck.deal * rules.max_players or piles[True] < deck.deal_long * rules.max_players
    if short and tickets_known:
        yield f"deck {name} has too few tickets to deal to {rules.max_players} players"
    if deck.deal_long and rules.unkept_opening_tickets == "under":
        yield f'deck {name} deals long tickets, so unkept_opening_tickets must be "out"'
    keepable = deck.deal + (deck.deal_long if deck.keep_long is None else min(deck.keep_long, deck.deal_long))
    if deck.keep > keepable:
        yield f"deck {name} must keep {deck.keep} tickets but can keep only {keepable}"
    if max(deck.deal + deck.deal_long, deck.draw) > MOST_ON_OFFER:
        yield f"deck {name} is past the limit of {MOST_ON_OFFER} tickets dealt or drawn at once"


def _alias_faults(board: Board) -> Iterator[str]:
    if not board.country_aliases or not board.cities:
        return
    countries = {city.country for city in board.cities.values()}
    meanings = dict(replace(board, country_aliases={}).spellings)
    for country, aliases in board.country_aliases.items():
        if country not in countries:
            yield f"unknown country {country!r}"
        for alias in aliases:
            if (meant := meanings.setdefault(fold(alias), country)) != country:
                yield f"{alias} already means {meant}"
