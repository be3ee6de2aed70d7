"""Makes sense of typed cities, routes, cards and ticket letters, forgiving what people get wrong."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.chat.wording.text import escaped, listed
from engine.boards.board import Board, Route
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD, GRAY, KINDS, LOCOMOTIVE, Card, Cards

_LINKS = {"to", "and", "from", "the"}
_WILD = ("loco", "wild", "joker", "rainbow")
_CARD_WORDS = CARD_BY_WORD | {"purple": Card.PINK} | dict.fromkeys(_WILD, LOCOMOTIVE)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FILLERS = ("x", "a", "an", "and", "or", "plus", "with", "card", "cards", "pay")
_MOST_WORDS = 14

ASIDE = " · "
"""In a suggestion, it parts the text to type from a remark about it."""


class Unclear(Exception):
    """Typed text that names nothing, or more than one thing. The message is the answer to give."""


def without_aside(text: str) -> str:
    """Discord can send a suggestion's label in place of its value, as when a command is edited or pasted."""
    return text.partition(ASIDE)[0]


def words(text: str) -> list[str]:
    parts = re.split(r"[\W_]+", unicodedata.normalize("NFC", text))
    return [folded for part in parts if (folded := fold(part))][:_MOST_WORDS]


def find_city(board: Board, text: str) -> str:
    matches = _cities(board, fold(text))
    best = sorted(city for city, misses in matches.items() if misses == min(matches.values()))
    if len(best) == 1:
        return best[0]
    if best:
        raise Unclear(f"{quoted(text)} could be {listed(best[:10], 'or')}. Type a little more of the name.")
    near = process.extract(fold(text), list(board.spellings), limit=3)
    guesses = dict.fromkeys(board.spellings[spelling] for spelling, _, _ in near)
    raise Unclear(f"There is no city {quoted(text)} on this board. The nearest names: {listed(guesses)}.")


def find_routes(board: Board, text: str) -> list[Route]:
    """The route that `text` names: both halves of a double, unless it ends in the colour of one."""
    parts = [word for word in words(text) if word not in _LINKS]
    color = None
    if len(parts) > 2 and (parts[-1] in (GRAY, "grey") or parts[-1] in _CARD_WORDS):
        word = parts.pop()
        color = _CARD_WORDS[word].word if word in _CARD_WORDS else GRAY
    pairs: dict[tuple[str, str], float] = {}
    for split in range(1, len(parts)):
        for a, first in _cities(board, "".join(parts[:split])).items():
            for b, second in _cities(board, "".join(parts[split:])).items():
                pair = (min(a, b), max(a, b))
                pairs[pair] = min(first + second, pairs.get(pair, first + second))
    if not pairs:
        raise _no_pair(board, text, parts)
    # Two names spelled exactly are never taken for a slip, even when no route joins them.
    exact = [pair for pair, misses in pairs.items() if not misses]
    joined = {pair: pairs[pair] for pair in exact or pairs if board.between(*pair)}
    best = sorted(pair for pair, misses in joined.items() if misses == min(joined.values()))
    if not best:
        a, b = min(pairs, key=pairs.__getitem__)
        raise Unclear(f"No route joins {a} and {b}. {_leads_to(board, a)}")
    if len(best) > 1:
        raise Unclear(f"{quoted(text)} could be {listed(['–'.join(pair) for pair in best[:10]], 'or')}.")
    routes = board.between(*best[0])
    if color and all(route.color_word != color for route in routes):
        colors = listed(dict.fromkeys(route.color_word for route in routes), "or")
        raise Unclear(f"{routes[0].name} is {colors}, not {color}. Name your cards in `pay`.")
    return [route for route in routes if color in (None, route.color_word)]


def search(board: Board, routes: Sequence[Route], text: str) -> list[Route]:
    """Those of `routes` that half-typed `text` could become, in the same order."""
    typed = [word for word in words(text) if word not in _LINKS]
    spelled: dict[str, str] = {}
    for spelling, place in board.spellings.items():
        for city in board.places[place]:
            spelled[city] = f"{spelled.get(city, '')} {spelling}"
    found = [r for r in routes if all(w in f"{spelled[r.a]}{spelled[r.b]} {r.color_word}" for w in typed)]
    try:
        return found or [route for route in find_routes(board, text) if route in routes]
    except Unclear:
        return []


def search_cities(board: Board, cities: Sequence[str], text: str) -> list[str]:
    typed = fold(text)
    matches = {place for spelling, place in board.spellings.items() if typed in spelling}
    return [city for city in cities if city in matches or city in _cities(board, typed)]


def find_deck(board: Board, text: str) -> str:
    for name, deck in board.decks.items():
        if fold(text) in (fold(name), fold(deck.title)):
            return name
    titles = listed((deck.title for deck in board.decks.values()), "or")
    raise Unclear(f"{board.title} has no deck {quoted(text)}. Choose {titles}, or another `board`.")


def find_card(word: str) -> Card | None:
    word = fold(word)
    near = {
        card
        for name, card in _CARD_WORDS.items()
        if (len(word) > 2 and name.startswith(word)) or word == f"{name}s" or _slips(word, name) is not None
    }
    return _CARD_WORDS[word] if word in _CARD_WORDS else near.pop() if len(near) == 1 else None


def find_cards(text: str) -> tuple[Cards, bool]:
    """The cards in `3 red + 1 locomotive` or `red, black`, and whether any had a number."""
    counts, numbered = [0] * len(KINDS), False
    unreadable = Unclear(f"I can't read {quoted(text)} as cards. Write them like `3 red + 1 locomotive`.")
    for part in re.split("[,;+&]", unicodedata.normalize("NFKC", text).casefold()):
        tokens = [_card_or_number(t) for t in re.findall(r"[0-9]+|[^\W0-9_]+", part) if t not in _FILLERS]
        if tokens and not isinstance(tokens[-1], Card):
            tokens.reverse()
        # Numbers go all before their cards or all after. A mixture could mean either.
        if not re.fullmatch("(n?c)*", "".join("c" if isinstance(token, Card) else "n" for token in tokens)):
            raise unreadable
        number = 1
        for token in tokens:
            if isinstance(token, Card):
                counts[token] += number
                number = 1
            else:
                number, numbered = token, True
    if not any(counts):
        raise unreadable
    return tuple(counts), numbered


def find_letters(text: str, size: int) -> tuple[int, ...]:
    """The places of the tickets in `A + C`, `ac`, `1 3` or `all`."""
    letters = ascii_uppercase[:size]
    typed = "".join(word for word in words(text) if word not in ("and", "keep")).upper()
    if typed == "ALL":
        return tuple(range(size))
    places = {(letters + "123456789"[:size]).find(letter) for letter in typed}
    if not places or -1 in places:
        raise Unclear(
            f"The tickets on offer are {listed(letters)}. Name those to keep, like `A B`, or `all`."
        )
    return tuple(sorted({place % size for place in places}))


def quoted(text: str) -> str:
    return f"“{escaped(text, 60)}”"


def _card_or_number(word: str) -> Card | int:
    if word.isascii() and word.isdecimal():
        return int(word)
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word)
    if (card := find_card(word)) is None:
        raise Unclear(f"{quoted(word)} is not a card. They are {listed(CARD_BY_WORD)}.")
    return card


def _cities(board: Board, typed: str) -> dict[str, float]:
    """The cities that folded text could mean, with how far off it is from each."""
    if typed in board.spellings:
        return dict.fromkeys(board.places[board.spellings[typed]], 0)
    found: dict[str, float] = {}
    for spelling, place in board.spellings.items():
        misses = 0.5 if len(typed) > 1 and spelling.startswith(typed) else _slips(typed, spelling)
        if misses is not None:
            for city in board.places[place]:
                found[city] = min(misses, found.get(city, misses))
    return found


def _slips(typed: str, name: str) -> int | None:
    """How many typos turn `name` into `typed`, if few enough for its length."""
    allowed = 0 if len(typed) < 4 else 1 if len(typed) < 8 else 2
    slips = DamerauLevenshtein.distance(typed, name, score_cutoff=allowed)
    return slips if slips <= allowed else None


def _leads_to(board: Board, city: str) -> str:
    return f"From {city}, routes lead to {listed(sorted({r.other(city) for r in board.routes_at[city]}))}."


def _no_pair(board: Board, text: str, parts: list[str]) -> Unclear:
    for size in range(len(parts), 0, -1):
        for known, rest in ((parts[:size], parts[size:]), (parts[-size:], parts[:-size])):
            if len(cities := _cities(board, "".join(known))) == 1:
                problem = f"There is no city {quoted(' '.join(rest))} here." if rest else "Name both ends."
                return Unclear(f"{problem} {_leads_to(board, next(iter(cities)))}")
    example = board.routes[0]
    return Unclear(
        f"I can't find two cities in {quoted(text)}. Name both ends, like `{example.a} {example.b}`."
    )
