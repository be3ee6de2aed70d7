"""Makes sense of a typed month."""

import re
from datetime import date, timedelta

from babel.dates import format_date

from bot.chat.typed.unclear import Unclear
from bot.tables.servers.ladders import month_of
from engine.words.language import Language, mark


def recent_months(now: float, count: int) -> list[date]:
    """The first day of each, the present one first."""
    months = [month_of(now)]
    while len(months) < count:
        months.append((months[-1] - timedelta(1)).replace(day=1))
    return months


def month_name(language: Language, month: date) -> str:
    return format_date(month, "LLLL y", language.code)


def find_month(language: Language, text: str, now: float) -> date:
    """As `2026-03`, or by its name, which without a year means the latest."""
    text = " ".join(text.casefold().split())
    if match := re.fullmatch(r"(2[0-9]{3})-(0?[1-9]|1[0-2])", text):
        return date(int(match[1]), int(match[2]), 1)
    for month in recent_months(now, 120):
        if len(text) >= 3 and month_name(language, month).casefold().startswith(text):
            return month
    raise Unclear(
        mark("I don't know that month. Choose one from the list, or write it like `{example}`."),
        example=f"{month_of(now):%Y-%m}",
    )
