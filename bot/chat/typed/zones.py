"""Makes sense of a typed time zone: a city, a country, an abbreviation or an offset."""

import csv
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from rapidfuzz import fuzz, process
from rapidfuzz.distance import DamerauLevenshtein

from bot.chat.typed.spelling import spellings
from bot.chat.typed.unclear import Guess, Offer, Unclear, one_of, quoted
from bot.chat.typed.vocabulary import reading_order, remembered
from engine.boards.names import fold
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark

MOST_OFFERED = 10

_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+−-])\s*([0-9]{1,2})(?::?([0-9]{2})|[.,](5|75))?")
_WEEKS = [datetime(2040, 1, 1, tzinfo=UTC) + timedelta(weeks=week) for week in range(52)]
"""Far enough ahead that only a zone's standing rules apply."""
_AREAS = ("Africa", "America", "Asia", "Europe", "Pacific", "US")
"""Where tzdata's old names are those of places (`Asia/Calcutta`), and not of parts (`Brazil/West`)."""
_COUNTRY_NAMES = (("US", "USA"), ("US", "US"), ("US", "America"), ("NZ", "NZ"))
_OVERSHADOWS = 5
"""A city this many times the size of its namesake is what the name means."""
_LONG_NAME = 10
"""One slip in a name this long is no other place. In a shorter one it may be a town that is not listed."""


class Place(NamedTuple):
    name: str
    zones: tuple[str, ...]
    """Each keeps a different time, and the likeliest is first."""


def find_zone(text: str, language: Language = ENGLISH) -> str:
    typed = fold(text)
    places = _places_for(typed, language)
    if offset := _offset(text):
        return offset
    if typed not in places and len(typed) >= _LONG_NAME:
        near = process.extract(typed, list(places), scorer=DamerauLevenshtein.distance, score_cutoff=1)
        typed = near[0][0] if len(near) == 1 else typed
    if typed in places:
        zones = places[typed].zones[:MOST_OFFERED]
        if len(zones) == 1:
            return zones[0]
        offers = [Offer(zone_city(zone, language), zone) for zone in zones]
        message = mark("{text} has more than one time. Which of these is yours: {names}?")
    elif typed and (choices := zone_choices(text, language)[:5]):
        offers = [Offer(name, zone) for zone, name in choices]
        message = mark("I don't know the zone {text}. Did you mean {names}? Else try a big city near you.")
    else:
        raise Unclear(
            mark("I don't know the zone {text}. Try your country, a big city, or an offset like `UTC+2`."),
            text=quoted(text),
        )
    raise Guess(text, offers, message, text=quoted(text), names=one_of(str(each.label) for each in offers))


def zone_choices(text: str, language: Language = ENGLISH) -> list[tuple[str, str]]:
    """The zones that half-typed text could mean, likeliest first, each with the name that matched."""
    if any(map(str.isdigit, text)):
        # A mistyped offset must not pass for a near miss of "UTC".
        return [(offset, offset)] if (offset := _offset(text)) else []
    typed = fold(text)
    places = _places_for(typed, language)
    if not typed:
        return [(zone, zone_city(zone, language)) for zone in _other_names()]
    names = sorted(
        (name for name in places if typed in name),
        key=lambda name: (
            name != typed,
            not name.startswith(typed),
            -_people()[places[name].zones[0]],
            len(name),
        ),
    )
    if not names:
        names = [
            name for name, _, _ in process.extract(typed, list(places), scorer=fuzz.ratio, score_cutoff=75)
        ]
    found: dict[str, str] = {}
    for place in map(places.__getitem__, names):
        for zone in place.zones:
            found.setdefault(
                zone, place.name if len(place.zones) == 1 else f"{place.name} ({zone_city(zone, language)})"
            )
    return list(found.items())


def zone_city(zone: str, language: Language = ENGLISH) -> str:
    if language != ENGLISH and (city := language.locale.time_zones.get(zone, {}).get("city")):
        return str(city)
    return zone.rpartition("/")[2].replace("_", " ")


def _places_for(typed: str, language: Language) -> Mapping[str, Place]:
    """The names in the person's language and in English, and those in the others if these have no match."""
    own, *others = (_translated(each) for each in reading_order(language))
    familiar = _places() | own
    if typed in familiar:
        return familiar
    foreign = _by_name(
        (each[typed].name, zone) for each in others if typed in each for zone in each[typed].zones
    )
    if foreign or not any(typed in name for name in familiar):
        begun = {name: place for names in others for name, place in names.items() if name.startswith(typed)}
        return begun | foreign | familiar
    return familiar


@remembered
def _translated(language: Language) -> dict[str, Place]:
    """A name that is another place's in English, as Granada is, stands for both."""
    if language == ENGLISH:
        return {}
    english, locale = _places(), language.locale
    names = [
        *((zone_city(zone, language), zone) for zone in map(str, locale.time_zones) if fold(zone) in english),
        *_countries(locale.territories.items()),
        *_short_names(locale),
    ]
    for place in english.values():
        if (translated := terms.place_name(language, place.name)) != place.name:
            names += [(name.strip(), zone) for name in translated.split(",") for zone in place.zones]
    places = _by_name(names)
    for key in places.keys() & english.keys():
        places[key] = Place(places[key].name, _one_of_each_time([*english[key].zones, *places[key].zones]))
    return places


def _short_names(locale: Locale) -> Iterator[tuple[str, str]]:
    """A language's own abbreviations, like MEZ."""
    for zone in _by_people(_other_names()):
        names = locale.meta_zones.get(get_global("meta_zones").get(zone), {}).get("short", {})
        yield from ((name, zone) for name in names.values() if name.isalpha() and fold(name) not in _places())


@cache
def _places() -> dict[str, Place]:
    """By folded name. Of the sources, a later one overrules an earlier."""
    regions = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    current = [zone for _, zone in _tzdata("zone.tab", 2)]
    seats = [zone for zone in regions if zone in current or zone.startswith(_AREAS)]
    sources = [
        _abbreviations(current),
        ((zone_city(zone), zone) for zone in sorted(seats, key=lambda zone: zone not in current)),
        _cities(),
        _countries([*_tzdata("iso3166.tab", 1), *Locale("en").territories.items(), *_COUNTRY_NAMES]),
        ((name, zone) for zone, names in _other_names().items() for name in names),
        ((zone, zone) for zone in [*regions, "UTC"]),
    ]
    places: dict[str, Place] = {}
    for source in sources:
        places |= _by_name(source)
    return places


def _by_name(zones: Iterable[tuple[str, str]]) -> dict[str, Place]:
    named: dict[str, list[tuple[str, str]]] = {}
    for name, zone in zones:
        for key in dict.fromkeys(map(fold, spellings(name))):
            named.setdefault(key, []).append((name, zone))
    return {
        key: Place(pairs[0][0], _one_of_each_time([zone for _, zone in pairs]))
        for key, pairs in named.items()
    }


def _abbreviations(zones: Iterable[str]) -> Iterator[tuple[str, str]]:
    for zone in _by_people(zones):
        for season in _WEEKS[::26]:
            if (name := season.astimezone(ZoneInfo(zone)).tzname()) and name.isalpha():
                yield name, zone


def _cities() -> Iterator[tuple[str, str]]:
    largest: dict[str, int] = {}
    for name, zone, thousands in _large_cities():
        if thousands * _OVERSHADOWS > largest.setdefault(fold(name), thousands):
            yield name, zone


def _countries(names: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """`names` are by country code."""
    zones: dict[str, list[str]] = {}
    for code, zone in _tzdata("zone.tab", 2):
        zones.setdefault(code, []).append(zone)
    for code, name in names:
        for zone in _by_people(zones.get(code, ())):
            yield name, zone


def _one_of_each_time(zones: list[str]) -> tuple[str, ...]:
    if len(zones) == 1:
        return tuple(zones)
    first: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        first.setdefault(_offsets(zone), zone)
    return tuple(first.values())


@cache
def _offsets(zone: str) -> tuple[timedelta | None, ...]:
    return tuple(week.astimezone(ZoneInfo(zone)).utcoffset() for week in _WEEKS)


def _by_people(zones: Iterable[str]) -> list[str]:
    return sorted(zones, key=lambda zone: -_people()[zone])


@cache
def _people() -> Counter[str]:
    people: Counter[str] = Counter()
    for _, zone, thousands in _large_cities():
        people[zone] += thousands
    return people


def _large_cities() -> list[tuple[str, str, int]]:
    """The largest first."""
    _, *rows = csv.reader((files("data") / "large_cities.csv").read_text("utf-8").splitlines())
    known = available_timezones()
    cities = [(name, zone, int(thousands)) for name, zone, thousands in rows if zone in known]
    return sorted(cities, key=lambda city: -city[2])


@cache
def _other_names() -> dict[str, list[str]]:
    return tomllib.loads((files("data") / "time_zones.toml").read_text("utf-8"))


def _tzdata(table: str, column: int) -> list[tuple[str, str]]:
    """Country codes, each with a column of its row in one of tzdata's tables."""
    lines = (files("tzdata") / "zoneinfo" / table).read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [(row[0], row[column]) for row in rows]


def _offset(text: str) -> str | None:
    match = _OFFSET.fullmatch(text.strip().casefold())
    if match is None:
        return None
    hours, minutes = int(match[2]), int(match[3] or {"5": 30, "75": 45}.get(match[4], 0))
    if hours > 14 or minutes > 59:
        return None
    return f"UTC{'+' if match[1] == '+' else '-'}{hours:02}:{minutes:02}"
