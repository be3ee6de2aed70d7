"""The server's part of `/ttr games`: seats to take, and games to watch."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.blocks import MAX_OPTIONS, Heading, Menu, Option, Part, SmallPrint
from bot.chat.screens.servers import listing
from bot.chat.taps import Tap, Verb
from bot.chat.wording.markup import dotted
from bot.tables.model import Status, Table
from engine.words.language import Language

_MOST_LINES = 4


class Offers(NamedTuple):
    seats: Sequence[Table] = ()
    """Lobbies, and games that want a substitute."""
    to_watch: Sequence[Table] = ()


def sections(language: Language, offers: Offers) -> Part:
    say = language.say
    lobbies = [each for each in offers.seats if each.status is Status.LOBBY]
    games = [each for each in offers.seats if each.status is not Status.LOBBY]
    return [
        _section(language, say("Open seats"), lobbies),
        _section(language, say("Substitutes wanted"), games),
        SmallPrint(say("Substitutes are not rated.")) if games else None,
        _section(language, say("Games to watch"), offers.to_watch),
    ]


def menu(language: Language, offers: Offers) -> Part:
    if not offers.seats:
        return None
    options = [
        Option(
            dotted(listing.terms(language, table), listing.state(language, table)),
            f"{table.id:x}-{table.version}",
            listing.players(language, table),
        )
        for table in offers.seats[:MAX_OPTIONS]
    ]
    return [
        SmallPrint(language.say("Joining sends you your hand by DM. `/ttr settings` turns that off.")),
        Menu(language.say("Take a seat"), Tap(Verb.WHICH, (Verb.SIT,)), options),
    ]


def _section(language: Language, title: str, tables: Sequence[Table]) -> Part:
    if not tables:
        return None
    more = len(tables) - _MOST_LINES
    return [
        Heading(title),
        [listing.line(language, table) for table in tables[:_MOST_LINES]],
        SmallPrint(language.say_plural("And {n} more.", "And {n} more.", more)) if more > 0 else None,
    ]
