"""Makes sense of typed time zones, quiet hours and dates."""

import re
import tomllib
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import available_timezones

from rapidfuzz import fuzz, process

from bot.chat.typed.unclear import Unclear, one_of, quoted
from bot.tables.model import DAY, HOUR
from engine.boards.names import fold
from engine.words.language import mark

RETURN_TIME = time(9)
LONGEST_QUIET = 16
"""In hours. Someone who types `11-7` means the night, and must not be silenced all day."""

_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+−-])\s*([0-9]{1,2})(?::?([0-9]{2})|\.(5|75))?")
_CLOCK = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?\s*(am|pm)?"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@cache
def _other_names() -> dict[str, list[str]]:
    return tomllib.loads((files("data") / "time_zones.toml").read_text("utf-8"))


@cache
def _zones() -> dict[str, str]:
    regions = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    by_city = {fold(zone.rpartition("/")[2]): zone for zone in regions}
    also = {fold(name): zone for zone, names in _other_names().items() for name in (zone, *names)}
    return by_city | also | {fold(zone): zone for zone in regions}


def zone_choices(text: str) -> list[str]:
    """The zones that half-typed text could mean, likeliest first."""
    if any(map(str.isdigit, text)):
        # A mistyped offset must not pass for a near miss of "UTC".
        return [offset] if (offset := _offset(text)) else []
    typed, zones = fold(text), _zones()
    if not typed:
        return list(_other_names())
    names = sorted((name for name in zones if typed in name), key=lambda n: (not n.startswith(typed), len(n)))
    near = process.extract(typed, list(zones), scorer=fuzz.ratio, score_cutoff=75)
    return list(dict.fromkeys(zones[name] for name in names or [name for name, _, _ in near]))


def find_zone(text: str) -> str:
    choices = zone_choices(text) if fold(text) else []
    if len(choices) == 1 or (choices and fold(text) in _zones()):
        return choices[0]
    if choices:
        raise Unclear(mark("{text} could be {names}."), text=quoted(text), names=one_of(choices[:6]))
    raise Unclear(
        mark("I don't know the zone {text}. Try a big city near you, or an offset like `UTC+2`."),
        text=quoted(text),
    )


def find_quiet_hours(text: str) -> tuple[int, int] | None:
    typed = text.strip().casefold()
    if typed in ("off", "none", "no", "never"):
        return None
    if match := re.fullmatch(rf"{_CLOCK}\s*(?:[–—-]|to|until)\s*{_CLOCK}", typed):
        start, end = _minutes(*match.groups()[:3]), _minutes(*match.groups()[3:])
        if start is not None and end is not None and 0 < (end - start) % 1440 <= LONGEST_QUIET * 60:
            return start, end
    raise Unclear(
        mark("Give quiet hours of up to {n} hours, like `23-8` or `10:30pm to 7am`, or `off`."),
        n=LONGEST_QUIET,
    )


def find_return(text: str, now: float, zone: tzinfo) -> float:
    """When someone is back: after a length of time, or on the morning of a day."""
    typed = " ".join(text.casefold().replace(",", " ").split())
    if match := re.fullmatch(
        r"(?:in |for )?(?:([0-9]{1,3}) ?|an? |next )(h|d|w)(?:ours?|ays?|eeks?)?", typed
    ):
        return now + int(match[1] or 1) * {"h": HOUR, "d": DAY, "w": 7 * DAY}[match[2]]
    typed = re.sub(r"^(until |till |on )?(next )?", "", typed)
    day = _day(typed, datetime.fromtimestamp(now, zone).date())
    if day is None:
        raise Unclear(
            mark("I can't read {text} as a date. Try `3 days`, `monday`, `5 jan` or `2027-01-05`."),
            text=quoted(text),
        )
    return datetime.combine(day, RETURN_TIME, zone).timestamp()


def _day(typed: str, today: date) -> date | None:
    if typed == "tomorrow":
        return today + timedelta(1)
    for weekday, name in enumerate(_WEEKDAYS):
        if len(typed) > 2 and name.startswith(typed):
            return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    with suppress(ValueError):
        if abs((day := date.fromisoformat(typed)).year - today.year) < 100:
            return day
    bare = re.sub(r"(?<=[0-9])(st|nd|rd|th)", "", typed)
    bare, stated = re.subn(rf" ({today.year}|{today.year + 1})$", "", bare)
    for year in [int(typed[-4:])] if stated else [today.year, today.year + 1]:
        for form in ("%d %b", "%d %B", "%b %d", "%B %d"):
            with suppress(ValueError):
                if (day := datetime.strptime(f"{bare} {year} +0000", f"{form} %Y %z").date()) > today:
                    return day
    return None


def _offset(text: str) -> str | None:
    match = _OFFSET.fullmatch(text.strip().casefold())
    if match is None:
        return None
    hours, minutes = int(match[2]), int(match[3] or {"5": 30, "75": 45}.get(match[4], 0))
    if hours > 14 or minutes > 59:
        return None
    return f"UTC{'+' if match[1] == '+' else '-'}{hours:02}:{minutes:02}"


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        return None
    if half:
        hours = hours % 12 + (12 if half == "pm" else 0)
    return hours % 24 * 60 + minutes
