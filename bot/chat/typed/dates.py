"""Makes sense of when someone is back: a length of time, a weekday or a date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import product
from typing import NamedTuple

from bot.chat.typed import keywords
from bot.chat.typed.months import month_names
from bot.chat.typed.unclear import Offer, Unclear, could_be, quoted
from bot.chat.typed.vocabulary import Vocabulary, listed, remembered
from bot.tables.model import DAY, HOUR
from engine.words.language import ENGLISH, Language, mark

RETURN_TIME = time(9)

_TOKEN = re.compile(r"[0-9]+(?:[/.-][0-9]+)*|[^\W0-9_]+")
_MOST_WORDS = 6


class _Word(NamedTuple):
    kind: str
    value: int = 0
    figures: str = ""


_FILLER, _NEXT = _Word("filler"), _Word("next")
_SMALL_WORDS = listed(
    [
        *((synonyms, _Word("count", n)) for n, synonyms in enumerate(keywords.NUMBERS)),
        (keywords.HOURS, _Word("unit", HOUR)),
        (keywords.DAYS, _Word("unit", DAY)),
        (keywords.WEEKS, _Word("unit", 7 * DAY)),
        (keywords.NEXT, _NEXT),
    ]
)
_Reading = timedelta | date


def find_return(text: str, now: float, zone: tzinfo, language: Language = ENGLISH) -> float:
    """When someone is back: after a length of time, or on the morning of a day."""
    today = datetime.fromtimestamp(now, zone).date()
    readings = _readings(text, today, language)
    days = [each for each in readings if isinstance(each, date)]
    if len(days) > 1:
        raise could_be(text, list(map(_offer, days)))
    if len(readings) != 1:
        raise Unclear(
            mark("I can't read {text} as a date. Try `3 days`, `monday`, `5 jan` or `2027-01-05`."),
            text=quoted(text),
        )
    if isinstance(readings[0], timedelta):
        return now + readings[0].total_seconds()
    return datetime.combine(readings[0], RETURN_TIME, zone).timestamp()


def _readings(text: str, today: date, language: Language) -> list[_Reading]:
    """A word's place tells its senses apart: `sept` is a month in `5 sept`, and seven in `sept jours`."""
    vocabulary = _vocabulary(language)
    # A decimal comma, and the spaces in `5. 1. 2027`.
    tidied = re.sub(r"(?<=[0-9])(?:,(?=[0-9]{1,2}(?![0-9]))|\. (?=[0-9]))", ".", text)
    words = vocabulary.split(tidied, _TOKEN)
    if _names_an_hour(text, language):
        return []
    for look_up in (vocabulary.meanings, vocabulary.anywhere):
        senses = [
            [_Word("figures", figures=word)] if word[0] in "0123456789" else look_up(word) for word in words
        ]
        senses = [each for each in senses if each != [_FILLER]]
        if len(senses) > _MOST_WORDS:
            break
        phrases = ([word for word in phrase if word != _FILLER] for phrase in product(*senses))
        found = [each for phrase in phrases if (each := _meant(phrase, today, language)) is not None]
        if found:
            return list(dict.fromkeys(reading for each in found for reading in each))
    return []


def _names_an_hour(text: str, language: Language) -> bool:
    """`jusqu'à 20h` is a time of day, and must not pass for twenty hours."""
    vocabulary = Vocabulary(language, small_words=listed([(keywords.TO_TIME, "to"), (keywords.O_CLOCK, "h")]))
    words = vocabulary.split(text)
    if len(words) != 3 or not words[1].isdecimal():
        return False
    return (vocabulary.exact(words[0]), vocabulary.exact(words[2])) == (["to"], ["h"])


@remembered
def _vocabulary(language: Language) -> Vocabulary[_Word]:
    return Vocabulary(language, _day_names, _small_words, listed([(keywords.AROUND_A_DATE, _FILLER)]))


def _day_names(language: Language) -> Iterator[tuple[str, _Word]]:
    for weekday, name in language.locale.days["format"]["wide"].items():
        yield name, _Word("weekday", weekday)
    yield language.say(keywords.TOMORROW), _Word("ahead", 1)
    yield language.say(keywords.DAY_AFTER_TOMORROW), _Word("ahead", 2)


def _small_words(language: Language) -> Iterator[tuple[str, _Word]]:
    yield from _SMALL_WORDS(language)
    for weekday, name in language.locale.days["format"]["abbreviated"].items():
        yield name, _Word("weekday", weekday)
    for name, month in month_names(language):
        yield name, _Word("month", month)
    if language == ENGLISH:
        yield "a, an", _Word("count", 1)


def _meant(phrase: list[_Word], today: date, language: Language) -> list[_Reading] | None:
    """None if the words make no phrase, and empty if they make one that is no day, like `31 feb`."""
    is_next = _NEXT in phrase
    match [word for word in phrase if word != _NEXT]:
        case [_Word("unit", seconds)] if is_next:
            return [timedelta(seconds=seconds)]
        case [_Word("count", count), _Word("unit", seconds)]:
            return [timedelta(seconds=count * seconds)]
        case [_Word("figures", _, count), _Word("unit", seconds)]:
            is_number = re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", count)
            return [timedelta(seconds=round(float(count) * seconds))] if is_number else []
        case [_Word("ahead", days)]:
            return [today + timedelta(days)]
        case [_Word("weekday", weekday)]:
            day = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
            # On a Monday, "next Friday" is this week's to some and next week's to others.
            return [day, day + timedelta(7)] if is_next and weekday > today.weekday() else [day]
        case [_Word("weekday", weekday), _Word("figures", _, number)] if number.isdecimal():
            month = (today + timedelta(ahead) for ahead in range(1, 32))
            return [day for day in month if (day.weekday(), day.day) == (weekday, int(number))]
        case [_Word("weekday", weekday), *rest]:
            named = _dates(rest, today, language)
            return None if named is None else [day for day in named if day.weekday() == weekday]
        case words:
            named = _dates(words, today, language)
            return None if named is None else [*named]


def _dates(words: list[_Word], today: date, language: Language) -> list[date] | None:
    match words:
        case [_Word("figures", _, figures)]:
            return _in_figures(figures, today, language)
        case [_Word("figures", _, day), _Word("month", month), *rest] | [
            _Word("month", month),
            _Word("figures", _, day),
            *rest,
        ]:
            if [word.kind for word in rest] in ([], ["figures"]):
                year = rest[0].figures if rest else ""
                # In `5 jan 20`, the last may be an hour.
                return _coming(day, str(month), year, today) if len(year) in (0, 4) else []
    return None


def _in_figures(figures: str, today: date, language: Language) -> list[date]:
    if match := re.fullmatch(
        r"([0-9]{4})(?:[/.-]([0-9]{1,2})[/.-]|([0-9]{2})(?=[0-9]{2}))([0-9]{1,2})", figures
    ):
        return _coming(match[4], match[2] or match[3], match[1], today)
    match = re.fullmatch(r"([0-9]{1,2})([/.-])([0-9]{1,2})(?:\2([0-9]{2}|[0-9]{4}))?", figures)
    # `3-4` is more likely a guess at how long.
    if match is None or (match[2] == "-" and not match[4]):
        return []
    year = f"20{match[4]}"[-4:] if match[4] else ""
    orders = [(match[1], match[3]), (match[3], match[1])]
    if language != ENGLISH:
        # English speakers write either way round, so they are asked.
        pattern = language.locale.date_formats["short"].pattern
        usual = orders[pattern.index("M") < pattern.index("d")]
        orders = [usual] if int(usual[1]) <= 12 else orders
    days = sorted({each for day, month in orders for each in _coming(day, month, year, today)})
    return [day for day in days if day > today] or days[:1]


def _coming(day: str, month: str, year: str, today: date) -> list[date]:
    """The date if there is one, which with no `year` is the next."""
    for each in [year] if year else [today.year, today.year + 1]:
        with suppress(ValueError, OverflowError):
            found = date(int(each), int(month), int(day))
            if abs(found.year - today.year) < 100 and (year or found > today):
                return [found]
    return []


def _offer(day: date) -> Offer:
    return Offer(lambda language: language.date(day, "MMMMEEEEd"), day.isoformat())
