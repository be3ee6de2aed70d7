"""Reads, merges and writes `.po` files, so that the same sentences always give the same bytes."""

import gettext
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from scripts.translating.checks import entries
from scripts.translating.extraction import ROOT

FOLDER = ROOT / "data" / "translations"
_KEPT_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Undated(Catalog):
    """Its header has no date or tool's version to change on every update."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [header for header in self._get_mime_headers() if header[0] in _KEPT_HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def read(path: Path) -> Catalog:
    """A file that does not exist is a new language."""
    if not path.exists():
        new = Catalog(locale=path.stem, header_comment="")
        new.mime_headers = [("Plural-Forms", _plural_forms(new))]
        return new
    return read_po(path.read_bytes().splitlines(), locale=path.stem, abort_invalid=True)


def _plural_forms(catalog: Catalog) -> str:
    """Babel's, less the third form that French and others have for millions. No count here gets that far."""
    form_for = gettext.c2py(catalog.plural_expr)
    for rule in ("(n != 1)", "(n > 1)"):
        simple = gettext.c2py(rule)
        if all(bool(form_for(n)) == bool(simple(n)) and form_for(n) in (0, form_for(2)) for n in range(1000)):
            return f"nplurals=2; plural={rule};"
    return catalog.plural_forms


def merged(old: Catalog, template: Catalog) -> Catalog:
    """The sentences of `template`, with what `old` has for them. The rest of `old` is dropped."""
    new = _Undated(old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for wanted in entries(template):
        empty = ("",) * new.num_plurals if wanted.pluralizable else ""
        entry = new.add(wanted.id, empty, wanted.locations, (), wanted.auto_comments, context=wanted.context)
        # Babel takes "{n}% of" for a printf format.
        entry.flags.discard("python-format")
        found = old.get(wanted.id, wanted.context)
        if found is not None and found.pluralizable == wanted.pluralizable:
            entry.string, entry.user_comments = found.string, found.user_comments
            if found.fuzzy or (wanted.pluralizable and tuple(found.id) != wanted.id):
                entry.flags.add("fuzzy")
    return new


def write(path: Path, catalog: Catalog) -> None:
    written = BytesIO()
    write_po(written, catalog, width=0, include_lineno=False)
    path.write_bytes(written.getvalue().strip() + b"\n")
