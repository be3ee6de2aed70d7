"""Reads what a message's buttons and menus ask for, and picks one as a plain player would.

Only `custom_id`s are read, never labels or places, so the same players can play any release.
"""

from collections import defaultdict
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.chat.taps import Tap, Verb
from scripts.standin.payloads import Json, parts_of

MOVES = frozenset({Verb.DRAW, Verb.PAY, Verb.WITHDRAW, Verb.DRAW_TICKETS, Verb.KEEP, Verb.PASS})
BLIND = "blind"
TWO_BLIND = "two"
OPENING = 1
"""The game's version while first tickets are chosen. Each move or undo after that adds one."""

DOORS = (Verb.BUILD, Verb.MENU)
"""What may open a screen of further moves."""
_LAST_RESORTS = (Verb.PASS, Verb.CITY, Verb.CITIES, Verb.TICKETS, Verb.STATIONS)
# The players share the processor with the bot that they measure.
_parse = lru_cache(maxsize=4096)(Tap.parse)


class Control(NamedTuple):
    custom_id: str
    values: tuple[str, ...] = ()
    """What is chosen, if it is a menu."""

    @property
    def tap(self) -> Tap:
        tap = _parse(self.custom_id)
        return tap._replace(args=tap.args + self.values)


class Controls:
    def __init__(self, message: Json) -> None:
        self.buttons: defaultdict[Verb, list[Control]] = defaultdict(list)
        self.options: defaultdict[Verb, list[Control]] = defaultdict(list)
        self.table = 0
        self.version = -1
        """Of the game, or -1 if no control is for a table."""
        for part in parts_of(message):
            if "custom_id" not in part:
                continue
            custom_id, tap = part["custom_id"], _parse(part["custom_id"])
            if tap.table:
                self.table, self.version = tap.table, max(self.version, tap.version)
            if part.get("disabled"):
                continue
            if "options" in part:
                self.options[tap.verb] += [Control(custom_id, (each["value"],)) for each in part["options"]]
            else:
                self.buttons[tap.verb].append(Control(custom_id))

    def every(self, *verbs: Verb) -> list[Control]:
        return [control for verb in verbs for control in (*self.buttons[verb], *self.options[verb])]

    def first(self, *verbs: Verb) -> Control | None:
        return next(iter(self.every(*verbs)), None)

    def choose(self, chance: Random) -> Control | None:
        """The next tap of a turn: a suggested route if there is one, else mostly cards."""
        if obvious := self.first(Verb.PAY, Verb.WITHDRAW, Verb.KEEP, Verb.DRAW_TICKETS):
            return obvious
        if toggles := self.every(Verb.CHOOSE):
            return max(toggles, key=lambda toggle: len("".join(toggle.tap.args)))
        if suggested := self.buttons[Verb.PRICE]:
            return suggested[0]
        draws, routes = self.every(Verb.DRAW), self.options[Verb.PRICE]
        if routes and (not draws or chance.random() < 0.15):
            return chance.choice(routes)
        if not draws:
            return self.first(*_LAST_RESORTS)
        if chance.random() < 0.03 and (tickets := self.first(Verb.TICKETS, *DOORS)):
            return tickets
        two = [draw for draw in draws if draw.tap.args == (TWO_BLIND,)]
        return chance.choice(two if two and chance.random() < 0.5 else draws)
