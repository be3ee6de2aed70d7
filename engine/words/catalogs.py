"""The translations in `data/translations/CODE.po`. Each is read when it is first needed."""

import gettext
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

FOLDER = files("data") / "translations"


@dataclass(frozen=True, eq=False)
class Catalog:
    """Whatever it lacks is said in English."""

    forms: Mapping[tuple[str | None, str, bool], tuple[str, ...]] = field(default_factory=dict)
    """By context, English and whether it has a plural."""
    form_for: Callable[[int], int] = lambda n: int(n != 1)

    def singular(self, context: str | None, english: str) -> str:
        return self.forms.get((context, english, False), (english,))[0]

    def plural(self, context: str | None, singular: str, plural: str, n: int) -> str:
        if forms := self.forms.get((context, singular, True)):
            return forms[self.form_for(n)]
        return singular if n == 1 else plural


@cache
def codes() -> tuple[str, ...]:
    names = (file.name for file in FOLDER.iterdir())
    return tuple(sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


def source(code: str) -> bytes:
    return (FOLDER / f"{code}.po").read_bytes()


@cache
def load(code: str) -> Catalog:
    if code not in codes():
        return Catalog()
    from babel.messages.pofile import read_po

    entries, forms = read_po(source(code).splitlines()), {}
    for entry in entries:
        english = entry.id if isinstance(entry.id, str) else entry.id[0]
        translated = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
        if english and all(translated) and not entry.fuzzy:
            forms[entry.context, english, entry.pluralizable] = translated
    return Catalog(forms, gettext.c2py(entries.plural_expr))


@cache
def locale(code: str) -> "Locale":
    from babel import Locale

    return Locale.parse(code)
