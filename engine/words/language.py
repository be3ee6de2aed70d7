"""A language: the one way from a marked English sentence to what a person reads.

A sentence is marked by being the literal first argument of `say`, `say_plural` or `mark`. It is whole, and
takes its variable parts as named placeholders, so that a translator can reorder them. A comment that starts
`# Translators:` on the lines above it is shown to them.

Babel is imported where it is used, so a process that only draws in English never loads it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Literal

from engine.words import catalogs, conjunctions

if TYPE_CHECKING:
    from babel import Locale


def mark(message: str) -> str:
    """Mark a sentence that is kept in a table or a constant. It is passed to `say` when it is shown."""
    return message


def mark_plural(singular: str, plural: str) -> tuple[str, str]:
    """The same, for the two forms that `say_plural` takes."""
    return singular, plural


class _InContext(str):
    context: str


def mark_as(context: str, message: str) -> str:
    """Mark words that have several senses, to be translated for one: `say(mark_as("a route", "free"))`."""
    marked = _InContext(message)
    marked.context = context
    return marked


def as_written(words: str) -> str:
    """A host's own words, which `say` leaves alone even if they happen to be among the bot's."""
    return mark_as("as written", words)


def capital(words: str) -> str:
    """For the start of a label or a line. The other letters stay as they are, as German nouns must."""
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class Language:
    code: str

    @property
    def catalog(self) -> catalogs.Catalog:
        return catalogs.load(self.code)

    @property
    def locale(self) -> "Locale":
        # The bot's English is British: no comma before "and", and the day before the month.
        return catalogs.locale("en_GB" if self == ENGLISH else self.code)

    @property
    def name(self) -> str:
        """What its speakers call it."""
        return capital(catalogs.locale(self.code).get_display_name() or self.code)

    def say(self, message: str, /, **values: object) -> str:
        """With no `values`, braces are plain text, so a board's title or description can be passed."""
        translated = self.catalog.singular(_context(message), str(message))
        return translated.format_map(values) if values else translated

    def say_plural(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """The form that suits `n`, which is also the placeholder `{n}`."""
        return self.catalog.plural(_context(singular), singular, plural, abs(n)).format(n=n, **values)

    def labelled(self, label: str, value: object) -> str:
        """`label: value`, written like a line of the score, since French has a space before its colon."""
        return self.say("{label}: {points}", label=label, points=value)

    def clauses(self, items: Iterable[str]) -> str:
        """`a; b; c`, for items that have commas of their own. French has a space before its semicolon."""
        # Translators: What stands between two long items of a list.
        between = self.say("{first}; {second}", first="", second="")
        return between.join(items)

    def all_of(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        return self._joined(list(items), "standard", "and")

    def one_of(self, items: Iterable[str]) -> str:
        """`a, b or c`."""
        return self._joined(list(items), "or", "or")

    def _joined(self, items: list[str], style: Literal["standard", "or"], english: str) -> str:
        if len(items) < 2:
            return "".join(items)
        if self == ENGLISH:
            return f"{', '.join(items[:-1])} {english} {items[-1]}"
        from babel.lists import format_list

        return conjunctions.suited(self.code, format_list(items, style, self.locale), items[-1])

    def decimal(self, number: float, places: int = 1) -> str:
        """`2.5`, or `2,5`."""
        written = f"{number:.{places}f}"
        if self == ENGLISH:
            return written
        from babel.numbers import get_decimal_symbol

        return written.replace(".", get_decimal_symbol(self.locale))

    def percent(self, share: float) -> str:
        """`25%` for 0.25."""
        if self == ENGLISH:
            return f"{share:.0%}"
        from babel.numbers import format_percent

        return format_percent(round(share * 100) / 100, locale=self.locale)

    def span(self, n: int, unit: Literal["day", "hour", "minute", "second"]) -> str:
        """`3 days`."""
        from babel.units import format_unit

        return format_unit(n, f"duration-{unit}", format="0", locale=self.locale)

    def weekday(self, day: date) -> str:
        return str(self.locale.days["stand-alone"]["wide"][day.weekday()])

    def date(self, day: date, fields: str) -> str:
        """The `fields` of a date, in the language's own order: `MMMMd` is `5 January`, or `5. Januar`."""
        from babel.dates import format_skeleton

        return format_skeleton(fields, day, locale=self.locale)


ENGLISH = Language("en")


def languages() -> tuple[Language, ...]:
    """English, and each language that has a catalog."""
    return ENGLISH, *map(Language, catalogs.codes())


def language_for(locale: str | None) -> Language:
    """For a code of ours or Discord's: `es-419` is Spanish. A language with no catalog gives English."""
    code = (locale or "").replace("-", "_")
    for candidate in (code, code.partition("_")[0]):
        if candidate in catalogs.codes():
            return Language(candidate)
    return ENGLISH


def _context(message: str) -> str | None:
    return message.context if isinstance(message, _InContext) else None
