"""Makes sense of typed cities, routes and decks, forgiving what people get wrong."""

import re
from collections.abc import Sequence
from math import inf

from rapidfuzz import process

from bot.chat.typed.cards import CARD_WORDS
from bot.chat.typed.spelling import meanings, slips, words
from bot.chat.typed.unclear import Guess, Offer, Unclear, Wording, all_of, could_be, quoted
from engine.boards.board import Board, Route
from engine.boards.names import fold
from engine.cards import GRAY, Card
from engine.words import terms
from engine.words.language import mark

_Pair = tuple[str, str]

_MOST_OFFERED = 10
_TELLING = 5
"""With fewer letters than this, a slip could begin almost any name."""
_LINKS = {"to", "and", "from", "the"}
_ROUTE_COLORS: dict[str, Card | None] = {**CARD_WORDS, GRAY: None, "grey": None}


def find_city(board: Board, text: str) -> str:
    matches = _cities(board, fold(text))
    if len(matches) == 1:
        return next(iter(matches))
    if matches:
        likeliest = sorted(matches, key=lambda city: (matches[city], city))[:_MOST_OFFERED]
        raise could_be(text, [Offer(city, city) for city in likeliest])
    near = process.extract(fold(text), list(board.spellings), limit=3)
    guesses = dict.fromkeys(board.spellings[spelling] for spelling, _, _ in near)
    raise Guess(
        text,
        [Offer(place, place) for place in guesses],
        mark("There is no city {text} on this board. The nearest names: {names}."),
        text=quoted(text),
        names=all_of(guesses),
    )


def find_routes(board: Board, text: str) -> list[Route]:
    """The route that `text` names: both halves of a double, unless it ends in the colour of one.

    A half is also named by its mountains, in any language: `(1 mountain)`.
    """
    text, mountains = _without_mountains(board, text)
    parts, color = _without_color(board, _naming_words(board, text))
    pairs = _pairs(board, parts)
    if not pairs:
        raise _no_pair(board, text, parts)
    joined = _joined(board, pairs)
    if not joined:
        a, b = min(pairs, key=pairs.__getitem__)
        raise Unclear(
            mark("No route joins {a} and {b}. From {a}, routes lead to {others}."),
            a=a,
            b=b,
            others=_neighbours(board, a),
        )
    # A route is also only a guess when the names are closer to two cities that no route joins.
    if len(joined) > 1 or pairs[joined[0]] > min(pairs.values()):
        names = map("–".join, joined[:_MOST_OFFERED])
        raise could_be(text, [Offer(name, f"{name} {color}".strip()) for name in names])
    routes = board.between(*joined[0])
    routes = tuple(route for route in routes if route.mountains == mountains) or routes
    return _of_color(routes, _ROUTE_COLORS[color]) if color else list(routes)


def search(board: Board, routes: Sequence[Route], text: str) -> list[Route]:
    """Those of `routes` that half-typed `text` could become, in the same order."""
    typed = _naming_words(board, _without_mountains(board, text)[0])
    spelled: dict[str, str] = {}
    for spelling, place in board.spellings.items():
        for city in board.places[place]:
            spelled[city] = f"{spelled.get(city, '')} {spelling}"
    found = [r for r in routes if all(w in f"{spelled[r.a]}{spelled[r.b]} {r.color_word}" for w in typed)]
    if found:
        return found
    parts, color = _without_color(board, typed)
    named = [route for pair in _joined(board, _pairs(board, parts)) for route in board.between(*pair)]
    if named:
        return [r for r in routes if r in named and (not color or r.color == _ROUTE_COLORS[color])]
    # One end with a slip in it, and as much of the other as has been typed.
    for split in range(1, len(parts) + 1):
        ends, rest = _begun(board, "".join(parts[:split])), "".join(parts[split:])
        others = _begun(board, rest)
        if found := [r for r in routes if (r.a in ends and r.b in others) or (r.b in ends and r.a in others)]:
            return found
    return []


def search_cities(board: Board, cities: Sequence[str], text: str) -> list[str]:
    typed = fold(text)
    matches = {place for spelling, place in board.spellings.items() if typed in spelling}
    matches |= _cities(board, typed).keys()
    matches = matches or _begun(board, typed)
    return [city for city in cities if city in matches]


def find_deck(board: Board, text: str) -> str:
    for name, deck in board.decks.items():
        if fold(text) in (fold(name), fold(deck.title)):
            return name
    raise Unclear(
        mark("{board} has no deck {text}. Choose {decks}, or another `board`."),
        board=lambda language: language.say(board.title),
        text=quoted(text),
        decks=lambda language: language.one_of(language.say(deck.title) for deck in board.decks.values()),
    )


def _without_mountains(board: Board, text: str) -> tuple[str, int | None]:
    counted = re.search(r"\(([0-9]) [^()]*\)\s*$", text) if board.has_mountains else None
    return (text[: counted.start()], int(counted[1])) if counted else (text, None)


def _naming_words(board: Board, text: str) -> list[str]:
    """Without `to` and its like, unless they are in a name. `Rose and Crown` or `Wood Green` is one word."""
    rest, found = words(text), []
    while rest:
        size = next((n for n in range(len(rest), 1, -1) if _is_deceptive_name(board, rest[:n])), 1)
        word, rest = "".join(rest[:size]), rest[size:]
        if word not in _LINKS or word in board.spellings:
            found.append(word)
    return found


def _is_deceptive_name(board: Board, parts: list[str]) -> bool:
    return "".join(parts) in board.spellings and any(p in _LINKS or p in _ROUTE_COLORS for p in parts)


def _cities(board: Board, typed: str) -> dict[str, float]:
    """The cities that folded text could mean, with how far off it is from each."""
    if typed in board.spellings:
        return dict.fromkeys(board.places[board.spellings[typed]], 0)
    found: dict[str, float] = {}
    for spelling, place in board.spellings.items():
        misses = 0.5 if len(typed) > 1 and spelling.startswith(typed) else slips(typed, spelling)
        if misses is not None:
            for city in board.places[place]:
                found[city] = min(misses, found.get(city, misses))
    return found


def _begun(board: Board, typed: str) -> set[str]:
    """The cities whose names folded text could be the start of, slips and all."""
    starts = [
        place
        for name, place in board.spellings.items()
        if name.startswith(typed)
        or (len(typed) >= _TELLING and any(slips(typed, name[: len(typed) + n]) is not None for n in (0, 1)))
    ]
    return {*_cities(board, typed), *(city for place in starts for city in board.places[place])}


def _pairs(board: Board, parts: list[str]) -> dict[_Pair, float]:
    """The two cities that the words could name, with how far off they are from each pair."""
    pairs: dict[_Pair, float] = {}
    for split in range(1, len(parts)):
        seconds = _cities(board, "".join(parts[split:]))
        for a, first in _cities(board, "".join(parts[:split])).items():
            for b, second in seconds.items():
                pair = (min(a, b), max(a, b))
                pairs[pair] = min(first + second, pairs.get(pair, first + second))
    return pairs


def _joined(board: Board, pairs: dict[_Pair, float]) -> list[_Pair]:
    # Two names spelled exactly are never taken for a slip, even when no route joins them.
    exact = [pair for pair, misses in pairs.items() if not misses]
    return sorted((pair for pair in exact or pairs if board.between(*pair)), key=lambda p: (pairs[p], p))


def _without_color(board: Board, parts: list[str]) -> tuple[list[str], str]:
    """The words that name cities, and the colour that follows them, if any."""
    colors = meanings(parts[-1], _ROUTE_COLORS) if len(parts) > 2 else []
    if len(colors) != 1:
        return parts, ""
    if parts[-1] not in _ROUTE_COLORS:
        as_city, as_color = (min(_pairs(board, each).values(), default=inf) for each in (parts, parts[:-1]))
        if as_city <= as_color:
            return parts, ""
    return parts[:-1], GRAY if colors[0] is None else colors[0].word


def _neighbours(board: Board, city: str) -> Wording:
    return all_of(sorted({route.other(city) for route in board.routes_at[city]}))


def _of_color(routes: Sequence[Route], color: Card | None) -> list[Route]:
    if matching := [route for route in routes if route.color == color]:
        return matching
    printed = dict.fromkeys(route.color for route in routes)
    raise Unclear(
        mark("{route} is {colors}, not {typed}. Name your cards in `pay`."),
        route=routes[0].name,
        colors=lambda language: language.one_of(terms.route_color(language, each) for each in printed),
        typed=lambda language: terms.route_color(language, color),
    )


def _no_pair(board: Board, text: str, parts: list[str]) -> Unclear:
    for size in range(len(parts), 0, -1):
        for known, rest in ((parts[:size], parts[size:]), (parts[-size:], parts[:-size])):
            if len(cities := _cities(board, "".join(known))) != 1:
                continue
            [city] = cities
            if rest:
                message = mark("There is no city {text} here. From {city}, routes lead to {others}.")
            else:
                message = mark("Name both ends. From {city}, routes lead to {others}.")
            return Unclear(message, text=quoted(" ".join(rest)), city=city, others=_neighbours(board, city))
    return Unclear(
        mark("I can't find two cities in {text}. Name both ends, like `{example}`."),
        text=quoted(text),
        example=f"{board.routes[0].a} {board.routes[0].b}",
    )
