"""A server's rules and its bars, for whoever manages it."""

from collections.abc import Sequence
from enum import StrEnum, auto

from bot.chat.blocks import Button, Buttons, Heading, Menu, Option, Pick, Picker, Screen, SmallPrint
from bot.chat.taps import Tap, Verb
from bot.chat.wording.markup import channel, mentions, role
from bot.chat.wording.times import duration
from bot.tables.limits import MAX_TABLES_PER_PERSON, PING_AFTER, PING_EVERY
from bot.tables.servers.rules import ServerRules
from engine.words.language import Language, language_for, languages

MOST_CHANNELS = 25
TABLES_EACH = (1, 2, 3, 5, 10, MAX_TABLES_PER_PERSON)
_MOST_BARS_SHOWN = 50


class Setting(StrEnum):
    """Named as the fields of `ServerRules` are."""

    CHANNELS = auto()
    OPENER_ROLE = auto()
    PING_ROLE = auto()
    TABLES_EACH = auto()
    ALWAYS_THREADS = auto()
    LOCK_LOBBIES = auto()
    LANGUAGE = auto()


def settings(language: Language, rules: ServerRules, note: str = "") -> Screen:
    say, most = language.say, rules.tables_each or MAX_TABLES_PER_PERSON
    limits = [
        Option(
            language.say_plural("{n} table for each person", "{n} tables for each person", n),
            str(n),
            chosen=n == most,
        )
        for n in TABLES_EACH
    ]
    threads = say("Always use threads: on") if rules.always_threads else say("Always use threads: off")
    lock = say("Lock lobbies: on") if rules.lock_lobbies else say("Lock lobbies: off")
    return Screen(
        note,
        Heading(say("This server's tables")),
        _in_words(language, rules),
        SmallPrint(say("In a locked lobby, only its opener changes the choices or starts the game.")),
        SmallPrint(say("Tables that are already open carry on as they are.")),
        Picker(
            say("1. Channels for tables: any"),
            _set(Setting.CHANNELS),
            Pick.CHANNELS,
            rules.channels,
            0,
            MOST_CHANNELS,
        ),
        _role(say("2. Role that may open tables: everyone"), Setting.OPENER_ROLE, rules.opener_role),
        _role(say("3. Role to ping for open seats: none"), Setting.PING_ROLE, rules.ping_role),
        Menu(say("Tables for each person"), _set(Setting.TABLES_EACH), limits),
        Buttons(
            Button(threads, _set(Setting.ALWAYS_THREADS, int(not rules.always_threads))),
            Button(lock, _set(Setting.LOCK_LOBBIES, int(not rules.lock_lobbies))),
        ),
    )


def bars(language: Language, barred: Sequence[int | None], note: str = "") -> Screen:
    known = [user for user in barred if user is not None][:_MOST_BARS_SHOWN]
    others = len(barred) - len(known)
    unnamed = language.say_plural(
        "{n} other is barred but not listed. `/ttr-admin unbar` works for anyone you name.",
        "{n} others are barred but not listed. `/ttr-admin unbar` works for anyone you name.",
        others,
    )
    return Screen(
        note,
        language.say("**Barred** {people}", people=mentions(known)) if known else None,
        unnamed if others else None,
        None if barred else language.say("Nobody is barred in this server."),
    )


def _in_words(language: Language, rules: ServerRules) -> list[str]:
    """A menu with something chosen no longer shows what it is for."""
    say = language.say
    where = say("**1. Where** Tables open in any channel.")
    if rules.channels:
        listed = language.all_of(map(channel, rules.channels))
        where = say("**1. Where** Tables open in {channels}, and in threads there.", channels=listed)
    who = say("**2. Who** Anyone can open one.")
    if rules.opener_role:
        who = say(
            "**2. Who** {role} and managers can open one. Anyone can join.", role=role(rules.opener_role)
        )
    ping = say("**3. Ping** Nobody is pinged for open seats.")
    if rules.ping_role:
        ping = say(
            "**3. Ping** {role} hears of a lobby with seats still free after {delay}, at most once in {gap}.",
            role=role(rules.ping_role),
            delay=duration(language, PING_AFTER),
            gap=duration(language, PING_EVERY),
        )
    lines = [where, who, ping]
    if rules.language:
        name = language_for(rules.language).name
        lines.append(say("**Language** {language}, unless a table chooses its own.", language=name))
    elif len(languages()) > 1:
        lines.append(say("**Language** This server's in Discord. `/ttr-admin language` sets another."))
    return lines


def _role(placeholder: str, setting: Setting, chosen: int | None) -> Picker:
    return Picker(placeholder, _set(setting), Pick.ROLES, [chosen] if chosen else [], least=0)


def _set(setting: Setting, *values: int) -> Tap:
    return Tap(Verb.ADMIN_SET, (setting, *map(str, values)))
