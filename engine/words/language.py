"""A language: the one way from a marked English sentence to what a person reads.

A sentence is marked by being the literal first argument of `say`, `say_plural` or `mark`. It is whole, and
takes its variable parts as named placeholders, so that a translator can reorder them.
"""

import gettext
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

DOMAIN = "ttr"


def mark(message: str) -> str:
    """Mark a sentence that is kept in a table or a constant. It is passed to `say` when it is shown."""
    return message


@dataclass(frozen=True)
class Language:
    code: str

    @property
    def catalog(self) -> gettext.NullTranslations:
        return _catalog(self.code)

    def say(self, message: str, /, **values: object) -> str:
        """With no `values`, braces are plain text, so a board's title or description can be passed."""
        translated = self.catalog.gettext(message) if message else ""
        return translated.format_map(values) if values else translated

    def say_plural(self, singular: str, plural: str, n: int, /, **values: object) -> str:
        """The form that suits `n`, which is also the placeholder `{n}`."""
        return self.catalog.ngettext(singular, plural, abs(n)).format(n=n, **values)

    def all_of(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        return self._joined(items, mark("{others} and {last}"))

    def one_of(self, items: Iterable[str]) -> str:
        """`a, b or c`."""
        return self._joined(items, mark("{others} or {last}"))

    def _joined(self, items: Iterable[str], pattern: str) -> str:
        *others, last = list(items) or [""]
        return self.say(pattern, others=", ".join(others), last=last) if others else last


ENGLISH = Language("en")


@cache
def _catalog(code: str) -> gettext.NullTranslations:
    """A language with no catalog is spoken as English."""
    return gettext.translation(DOMAIN, str(files("data") / "translations"), [code], fallback=True)
