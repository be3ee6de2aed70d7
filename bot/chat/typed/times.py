"""Makes sense of typed quiet hours and dates."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo

from babel.dates import format_date

from bot.chat.typed.spelling import meanings
from bot.chat.typed.unclear import Guess, Offer, Unclear, could_be, one_of, quoted
from bot.tables.model import DAY, HOUR
from engine.words.language import mark

RETURN_TIME = time(9)
LONGEST_QUIET = 16
"""In hours. Someone who types `11-7` means the night, and must not be silenced all day."""

_CLOCK = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?\s*(am|pm)?"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_WORDS = {name: name for name in (*_WEEKDAYS, "tomorrow")}
_WHOLE_DAY = 24 * 60
_HALF_DAY = 12 * 60


def find_quiet_hours(text: str) -> tuple[int, int] | None:
    typed = text.strip().casefold()
    if typed in ("off", "none", "no", "never"):
        return None
    if match := re.fullmatch(rf"(?:from )?{_CLOCK}\s*(?:[–—-]|to|until|till)\s*{_CLOCK}", typed):
        clocks = match.groups()[:3], match.groups()[3:]
        start, end = _minutes(*clocks[0]), _minutes(*clocks[1])
        if start is not None and end is not None:
            others = _other_halves(start, end, clocks)
            if others and not 0 < (end - start) % _WHOLE_DAY <= _HALF_DAY:
                raise _which_hours(text, (start, end), others)
            if _may_be_quiet((start, end)):
                return start, end
    raise Unclear(
        mark("Give quiet hours of up to {n} hours, like `23-8` or `10:30pm to 7am`, or `off`."),
        n=LONGEST_QUIET,
    )


def clock_span(quiet: tuple[int, int]) -> str:
    return "–".join(f"{minutes // 60:02}:{minutes % 60:02}" for minutes in quiet)


def find_return(text: str, now: float, zone: tzinfo) -> float:
    """When someone is back: after a length of time, or on the morning of a day."""
    typed = " ".join(text.casefold().replace(",", " ").split())
    if match := re.fullmatch(
        r"(?:in |for )?(?:([0-9]{1,3}) ?|an? |next )(h|d|w)(?:ours?|ays?|eeks?)?", typed
    ):
        return now + int(match[1] or 1) * {"h": HOUR, "d": DAY, "w": 7 * DAY}[match[2]]
    days = _days(re.sub(r"^(until |till |on )", "", typed), datetime.fromtimestamp(now, zone).date())
    if len(days) > 1:
        raise could_be(text, list(map(_date_offer, days)))
    if not days:
        raise Unclear(
            mark("I can't read {text} as a date. Try `3 days`, `monday`, `5 jan` or `2027-01-05`."),
            text=quoted(text),
        )
    return datetime.combine(days[0], RETURN_TIME, zone).timestamp()


def _days(typed: str, today: date) -> list[date]:
    """Every day that the text could mean."""
    if match := re.fullmatch(r"([0-9]{1,2})[/.]([0-9]{1,2})\.?", typed):
        orders = (f"{match[1]} {match[2]}", f"{match[2]} {match[1]}")
        return sorted({day for each in orders if (day := _coming(each, today, ("%d %m",)))})
    bare = typed.removeprefix("next ")
    if named := meanings(bare, _DAY_WORDS) if bare.isalpha() else []:
        days = [_named_day(name, today) for name in named]
        # On a Monday, "next Friday" is this week's to some and next week's to others.
        if bare != typed and days[0].weekday() > today.weekday():
            days.append(days[0] + timedelta(7))
        return days
    return [day] if (day := _day(bare, today)) else []


def _named_day(name: str, today: date) -> date:
    ahead = (_WEEKDAYS.index(name) - today.weekday() - 1) % 7 + 1 if name in _WEEKDAYS else 1
    return today + timedelta(ahead)


def _date_offer(day: date) -> Offer:
    return Offer(lambda language: format_date(day, "EEEE d MMMM", language.code), day.isoformat())


def _day(typed: str, today: date) -> date | None:
    with suppress(ValueError):
        if abs((day := date.fromisoformat(typed)).year - today.year) < 100:
            return day
    return _coming(typed, today, ("%d %b", "%d %B", "%b %d", "%B %d"))


def _coming(typed: str, today: date, forms: tuple[str, ...]) -> date | None:
    bare = re.sub(r"(?<=[0-9])(st|nd|rd|th)", "", typed)
    bare, stated = re.subn(rf" ({today.year}|{today.year + 1})$", "", bare)
    for year in [int(typed[-4:])] if stated else [today.year, today.year + 1]:
        for form in forms:
            with suppress(ValueError):
                if (day := datetime.strptime(f"{bare} {year} +0000", f"{form} %Y %z").date()) > today:
                    return day
    return None


def _other_halves(start: int, end: int, clocks: tuple[tuple[str, ...], ...]) -> list[tuple[int, int]]:
    """The other hours that `11-7` could be, on a clock of twelve."""
    bare = [hour for hour, _, half in clocks if not half]
    if any(hour.startswith("0") or int(hour) > 12 for hour in bare):
        return []
    readings = [((start + _HALF_DAY) % _WHOLE_DAY, end), (start, (end + _HALF_DAY) % _WHOLE_DAY)]
    return [
        reading
        for reading, (_, _, half) in zip(readings, clocks, strict=True)
        if not half and _may_be_quiet(reading)
    ]


def _may_be_quiet(span: tuple[int, int]) -> bool:
    return 0 < (span[1] - span[0]) % _WHOLE_DAY <= LONGEST_QUIET * 60


def _which_hours(text: str, literal: tuple[int, int], others: list[tuple[int, int]]) -> Guess:
    spans = list(map(clock_span, filter(_may_be_quiet, [*others, literal])))
    if _may_be_quiet(literal):
        message = mark("I read {text} as {span}, which is most of the day. Did you mean {spans}?")
    else:
        message = mark(
            "I read {text} as {span}, but quiet hours last {n} hours at most. Did you mean {spans}?"
        )
    offers = [Offer(span, span.replace(":", "").replace("–", "-")) for span in spans]
    return Guess(
        text,
        offers,
        message,
        text=quoted(text),
        span=clock_span(literal),
        spans=one_of(spans),
        n=LONGEST_QUIET,
    )


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        return None
    if half:
        hours = hours % 12 + (12 if half == "pm" else 0)
    return hours % 24 * 60 + minutes
