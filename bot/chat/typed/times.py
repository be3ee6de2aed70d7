"""Makes sense of typed quiet hours."""

import re

from bot.chat.typed import keywords
from bot.chat.typed.unclear import Guess, Offer, Unclear, one_of, quoted
from bot.chat.typed.vocabulary import Vocabulary, listed
from engine.words.language import ENGLISH, Language, mark

LONGEST_QUIET = 16
"""In hours. Someone who types `11-7` means the night, and must not be silenced all day."""

_TOKEN = re.compile(r"[0-9]+|[ap]m(?=to)|[^\W0-9_]+|[^\s'’]")
_CLOCK = r"([0-9]{1,2})(?:(?: [:.,h])? ?([0-9]{2}))?(?: h)?(?: (am|pm|night))?"
_OFF = "off"
_WORDS = listed(
    [
        (keywords.NO_QUIET_HOURS, _OFF),
        (keywords.TO_TIME, "-"),
        (keywords.O_CLOCK, "h"),
        (keywords.BEFORE_NOON, "am"),
        (keywords.AFTER_NOON, "pm"),
        (keywords.AT_NIGHT, "night"),
        (keywords.NOON, "12 pm"),
        (keywords.MIDNIGHT, "12 am"),
    ]
)
_FILLERS = listed([(keywords.FROM_TIME, ""), (keywords.AROUND_A_DATE, "")])
_WHOLE_DAY = 24 * 60
_HALF_DAY = 12 * 60


def find_quiet_hours(text: str, language: Language = ENGLISH) -> tuple[int, int] | None:
    typed = _in_symbols(text, language)
    if typed == _OFF:
        return None
    if match := re.fullmatch(rf"{_CLOCK} [–—-] {_CLOCK}", typed):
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


def _in_symbols(text: str, language: Language) -> str:
    """`22 h 30 - 7 am` for `de 22h30 à 7 du matin`."""
    vocabulary = Vocabulary(language, small_words=_WORDS, fillers=_FILLERS)
    meant = [vocabulary.exact(word) or [word] for word in vocabulary.split(text, _TOKEN)]
    typed = " ".join(" ".join(each[0] if len(each) == 1 else "?" for each in meant).split())
    # "22 Uhr abends" says it twice.
    return re.sub(r"\b((?:1[3-9]|2[0-3])(?: [:.,h] [0-9]{2})? h(?: [0-9]{2})?) pm", r"\1", typed)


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
    if half == "night":
        half = None if hours > 12 else "pm" if 6 <= hours < 12 else "am"
    if hours > (12 if half else 24) or minutes > 59:
        return None
    if half:
        hours = hours % 12 + (12 if half == "pm" else 0)
    return hours % 24 * 60 + minutes
