"""Reads a message's buttons and menus, and picks one as a plain player would."""

from collections import defaultdict
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.chat.screens.turn.panel import TWO_BLIND
from bot.chat.taps import Tap, Verb
from scripts.standin.payloads import Json

MOVES = frozenset({Verb.DRAW, Verb.PAY, Verb.WITHDRAW, Verb.DRAW_TICKETS, Verb.KEEP, Verb.PASS})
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
        self.version = -1
        self.starts_turn = False
        for item in (item for row in message["components"] for item in row["components"]):
            custom_id, tap = item["custom_id"], _parse(item["custom_id"])
            self.version = tap.version
            self.starts_turn |= tap.verb is Verb.TICKETS
            if "options" in item:
                self.options[tap.verb] += [Control(custom_id, (each["value"],)) for each in item["options"]]
            elif not item.get("disabled"):
                self.buttons[tap.verb].append(Control(custom_id))

    def first(self, *verbs: Verb) -> Control | None:
        return next((self.buttons[verb][0] for verb in verbs if self.buttons[verb]), None)

    def choose(self, chance: Random) -> Control | None:
        """The next tap of a turn: a suggested route if there is one, else mostly cards."""
        if obvious := self.first(Verb.PAY, Verb.WITHDRAW, Verb.KEEP, Verb.DRAW_TICKETS, Verb.PRICE):
            return obvious
        if toggles := self.buttons[Verb.CHOOSE]:
            return max(toggles, key=lambda toggle: len(toggle.custom_id))
        draws, routes = self.buttons[Verb.DRAW], self.options[Verb.PRICE]
        if self.buttons[Verb.TICKETS] and chance.random() < 0.03:
            return self.first(Verb.TICKETS)
        if routes and (not draws or chance.random() < 0.15):
            return chance.choice(routes)
        two = [draw for draw in draws if draw.tap.args == (TWO_BLIND,)]
        if draws:
            return chance.choice(two if two and chance.random() < 0.5 else draws)
        return self.first(Verb.PASS, Verb.TICKETS, Verb.STATIONS)
