"""The names that a board's cities and countries go by, in every installed language."""

from collections.abc import Iterator

from bot.chat.typed.spelling import slips
from bot.chat.typed.vocabulary import first_of, reading_order, remembered, synonyms
from engine.boards.board import Board
from engine.boards.names import fold
from engine.words import terms
from engine.words.language import ENGLISH, Language

Spellings = dict[str, tuple[str, ...]]
"""Folded names, and the cities that each stands for."""

_TELLING = 5
"""With fewer letters than this, a slip could begin almost any name."""


class PlaceNames:
    """A printed name always means its own place. Next come the person's language, the board's aliases and the
    other languages, which are searched for a slip only if those find nothing.
    """

    def __init__(self, board: Board, language: Language) -> None:
        self.board = board
        own, *others = reading_order(language)
        printed = {fold(place): cities for place, cities in board.places.items()}
        aliases = {spelling: board.places[place] for spelling, place in board.spellings.items()}
        self.familiar: Spellings = aliases | _translated(board, [own]) | printed
        self.every: Spellings = _translated(board, others) | self.familiar

    def cities(self, typed: str) -> dict[str, float]:
        """The cities that folded text could mean, with how far off it is from each."""
        if typed in self.every:
            return dict.fromkeys(self.every[typed], 0)
        return _close(self.familiar, typed) or (_close(self.every, typed) if len(typed) > 3 else {})

    def begun(self, typed: str) -> set[str]:
        """The cities whose names folded text could be the start of, slips and all."""
        return {*self.cities(typed), *(_begun(self.familiar, typed) or _begun(self.every, typed))}


@remembered
def place_names(board: Board, language: Language) -> PlaceNames:
    return PlaceNames(board, language)


def local_name(language: Language, city: str) -> str | None:
    """`Vienne` for Wien, or None where the printed name will do."""
    name = first_of(terms.place_name(language, city))
    return None if fold(name) == fold(city) else name


def _translated(board: Board, languages: list[Language]) -> Spellings:
    found: Spellings = {}
    for language in languages:
        for spelling, cities in _names(board, language) if language != ENGLISH else ():
            found[spelling] = tuple(dict.fromkeys((*found.get(spelling, ()), *cities)))
    return found


def _names(board: Board, language: Language) -> Iterator[tuple[str, tuple[str, ...]]]:
    for place, cities in board.places.items():
        for name in map("".join, synonyms(terms.place_name(language, place))):
            yield name, cities
            # A border end that is named after its country answers to the country's other names too.
            for city in cities:
                if city != place and city.startswith(place):
                    yield name + fold(city.removeprefix(place)), (city,)


def _close(spellings: Spellings, typed: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for spelling, cities in spellings.items():
        misses = 0.5 if len(typed) > 1 and spelling.startswith(typed) else slips(typed, spelling)
        if misses is not None:
            for city in cities:
                found[city] = min(misses, found.get(city, misses))
    return found


def _begun(spellings: Spellings, typed: str) -> list[str]:
    return [
        city
        for name, cities in spellings.items()
        if name.startswith(typed)
        or (len(typed) >= _TELLING and any(slips(typed, name[: len(typed) + n]) is not None for n in (0, 1)))
        for city in cities
    ]
