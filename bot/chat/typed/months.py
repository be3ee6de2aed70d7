"""Makes sense of a typed month."""

import re
from datetime import date, timedelta
from functools import cache

from bot.chat.typed import keywords
from bot.chat.typed.unclear import Offer, Unclear, could_be
from bot.chat.typed.vocabulary import Vocabulary, listed
from bot.tables.servers.ladders import month_of
from engine.words.language import Language, mark

_YEAR, _MONTH = "(?P<year>2[0-9]{3})", "(?P<month>0?[1-9]|1[0-2])"


def recent_months(now: float, count: int) -> list[date]:
    """The first day of each, the present one first."""
    months = [month_of(now)]
    while len(months) < count:
        months.append((months[-1] - timedelta(1)).replace(day=1))
    return months


def month_name(language: Language, month: date) -> str:
    return language.date(month, "yMMMM")


@cache
def month_names(language: Language) -> tuple[tuple[str, int], ...]:
    """Each month's names, and their starts of three letters or more, with its number."""
    forms = language.locale.months
    return tuple(
        (", ".join([forms[use]["abbreviated"][month], *(name[:n] for n in range(3, len(name))), name]), month)
        for use in ("format", "stand-alone")
        for month, name in forms[use]["wide"].items()
    )


def find_month(language: Language, text: str, now: float) -> date:
    """As `2026-03` or `3/2026`, or by its name, which without a year means the latest."""
    figures = text.strip()
    for form in (rf"{_YEAR}-{_MONTH}", rf"{_MONTH}[/.-]{_YEAR}"):
        if match := re.fullmatch(form, figures):
            return date(int(match["year"]), int(match["month"]), 1)
    vocabulary = Vocabulary(language, small_words=month_names, fillers=listed([(keywords.AROUND_A_DATE, 0)]))
    words = [word for word in vocabulary.split(text) if vocabulary.exact(word) != [0]]
    year, found = "".join(words[1:]), []
    for number in vocabulary.exact(words[0]) if words else ():
        months = (each for each in recent_months(now, 120) if each.month == number)
        found += [each for each in months if str(each.year).startswith(year)][:1]
    if len(found) > 1:
        raise could_be(text, [Offer(month_name(language, each), f"{each:%Y-%m}") for each in found])
    if found:
        return found[0]
    raise Unclear(
        mark("I don't know that month. Choose one from the list, or write it like `{example}`."),
        example=f"{month_of(now):%Y-%m}",
    )
