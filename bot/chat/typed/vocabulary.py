"""What a typed word means, in every installed language at once."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Generic, TypeVar, TypeVarTuple

from bot.chat.typed.spelling import almost, near, spellings
from engine.boards.names import fold
from engine.words.language import ENGLISH, Language, languages

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
Lists = Callable[[Language], Iterable[tuple[str, _T]]]
"""A language's lists of synonyms, each parted by commas, with what they mean."""

_WORD_OR_NUMBER = re.compile(r"[0-9]+|[^\W0-9_]+")
_LONGEST_PHRASE = 6


def listed(keywords: Iterable[tuple[str, _T]]) -> Lists[_T]:
    """For lists from `keywords.py`, which the catalogs translate."""
    pairs = list(keywords)
    return lambda language: [(language.say(english), meaning) for english, meaning in pairs]


def remembered(build: Callable[[*_Arguments], _T]) -> Callable[[*_Arguments], _T]:
    """Caches what is built from the catalogs, for as long as they are the same ones."""

    @lru_cache(maxsize=32)
    def cached(_catalogs: Hashable, arguments: tuple[*_Arguments]) -> _T:
        return build(*arguments)

    return lambda *arguments: cached(tuple(each.catalog for each in languages()), arguments)


def reading_order(language: Language) -> list[Language]:
    """A person's own, then English, in which suggestions and offers are sent, then the rest."""
    return list(dict.fromkeys([language, ENGLISH, *languages()]))


def tokens(text: str, pattern: re.Pattern[str] = _WORD_OR_NUMBER) -> list[str]:
    """The words of `text`, folded, and whatever else `pattern` finds, as it is."""
    found = pattern.findall(unicodedata.normalize("NFKC", text))
    return [fold(token) if token.isalpha() else token for token in found]


class Vocabulary(Generic[_T]):
    """The words that one option takes, as a person with `language` would mean them.

    Of `names` a start or a slip is understood. `small_words` must be exact. `fillers` must too, and give way
    to a meaning: `am` is a filler in German, but `12am` is still midnight.
    """

    def __init__(
        self,
        language: Language,
        names: Lists[_T] | None = None,
        small_words: Lists[_T] | None = None,
        fillers: Lists[_T] | None = None,
    ) -> None:
        order = reading_order(language)
        self._familiar = order.index(ENGLISH) + 1
        self._phrases: set[tuple[str, ...]] = set()
        self._names = [self._table(each, names) for each in order]
        self._words = [self._table(each, names, small_words) for each in order]
        self._fillers = [self._table(each, fillers) for each in order]

    def split(self, text: str, pattern: re.Pattern[str] = _WORD_OR_NUMBER) -> list[str]:
        """Its `tokens`, with each known phrase as one word."""
        rest, found = tokens(text, pattern), []
        while rest:
            size = next((n for n in range(_LONGEST_PHRASE, 1, -1) if tuple(rest[:n]) in self._phrases), 1)
            found.append("".join(rest[:size]))
            rest = rest[size:]
        return found

    def familiar(self, word: str) -> list[_T]:
        """What exactly this word means in the person's language, or else in English."""
        tables = [*self._words[: self._familiar], *self._fillers[: self._familiar]]
        return next(filter(None, (_look_up(word, [table]) for table in tables)), [])

    def exact(self, word: str) -> list[_T]:
        """Its `familiar` meanings, or else all that it has in the other languages."""
        return self.familiar(word) or _look_up(word, self._words) or _look_up(word, self._fillers)

    def anywhere(self, word: str) -> list[_T]:
        """What exactly this word means in any language."""
        return _look_up(word, [*self._words, *self._fillers])

    def meanings(self, word: str, *, foreign_slips: bool = True) -> list[_T]:
        """Slips and all. There are several if, say, it is one language's word and a slip in the person's."""
        if found := self.familiar(word):
            return found
        if found := self.exact(word):
            own = [
                each for name, meant in self._names[0].items() if almost(fold(word), name) for each in meant
            ]
            return list(dict.fromkeys([*found, *own]))
        found = _near(word, self._names[: self._familiar])
        return _near(word, self._names) if foreign_slips and not found else found

    def _table(self, language: Language, *sources: Lists[_T] | None) -> dict[str, list[_T]]:
        table: dict[str, list[_T]] = {}
        for source in filter(None, sources):
            for text, meaning in source(language):
                for phrase in synonyms(text):
                    table.setdefault("".join(phrase), []).append(meaning)
                    if len(phrase) > 1:
                        self._phrases.add(phrase)
        return table


@cache
def synonyms(text: str) -> tuple[tuple[str, ...], ...]:
    """The folded words of each spelling of each phrase in a list."""
    phrases = (tuple(tokens(spelling)) for phrase in text.split(",") for spelling in spellings(phrase))
    return tuple(filter(None, dict.fromkeys(phrases)))


def first_of(text: str) -> str:
    """The synonym to show."""
    return text.partition(",")[0].strip()


def _look_up(word: str, tables: Sequence[Mapping[str, list[_T]]]) -> list[_T]:
    folded = fold(word)
    return list(dict.fromkeys(meaning for table in tables for meaning in table.get(folded, ())))


def _near(word: str, tables: Sequence[Mapping[str, list[_T]]]) -> list[_T]:
    found = (meaning for table in tables for name in near(word, table) for meaning in table[name])
    return list(dict.fromkeys(found))
