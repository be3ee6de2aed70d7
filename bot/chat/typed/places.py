"""Makes sense of typed cities, routes and decks, forgiving what people get wrong."""

from collections.abc import Sequence

from rapidfuzz import process

from bot.chat.typed.cards import CARD_WORDS
from bot.chat.typed.spelling import slips, words
from bot.chat.typed.unclear import Unclear, Wording, all_of, one_of, quoted
from engine.boards.board import Board, Route
from engine.boards.names import fold
from engine.cards import GRAY, Card
from engine.words import terms
from engine.words.language import mark

_LINKS = {"to", "and", "from", "the"}
_ROUTE_COLORS: dict[str, Card | None] = {**CARD_WORDS, GRAY: None, "grey": None}


def find_city(board: Board, text: str) -> str:
    matches = _cities(board, fold(text))
    best = sorted(city for city, misses in matches.items() if misses == min(matches.values()))
    if len(best) == 1:
        return best[0]
    if best:
        raise Unclear(
            mark("{text} could be {names}. Type a little more of the name."),
            text=quoted(text),
            names=one_of(best[:10]),
        )
    near = process.extract(fold(text), list(board.spellings), limit=3)
    guesses = dict.fromkeys(board.spellings[spelling] for spelling, _, _ in near)
    raise Unclear(
        mark("There is no city {text} on this board. The nearest names: {names}."),
        text=quoted(text),
        names=all_of(guesses),
    )


def find_routes(board: Board, text: str) -> list[Route]:
    """The route that `text` names: both halves of a double, unless it ends in the colour of one."""
    parts = [word for word in words(text) if word not in _LINKS]
    color = parts.pop() if len(parts) > 2 and parts[-1] in _ROUTE_COLORS else None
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
        raise Unclear(
            mark("No route joins {a} and {b}. From {a}, routes lead to {others}."),
            a=a,
            b=b,
            others=_neighbours(board, a),
        )
    if len(best) > 1:
        raise Unclear(
            mark("{text} could be {names}."), text=quoted(text), names=one_of(map("–".join, best[:10]))
        )
    routes = board.between(*best[0])
    return _of_color(routes, _ROUTE_COLORS[color]) if color else list(routes)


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
    raise Unclear(
        mark("{board} has no deck {text}. Choose {decks}, or another `board`."),
        board=lambda language: language.say(board.title),
        text=quoted(text),
        decks=lambda language: language.one_of(language.say(deck.title) for deck in board.decks.values()),
    )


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


def _neighbours(board: Board, city: str) -> Wording:
    return all_of(sorted({route.other(city) for route in board.routes_at[city]}))


def _of_color(routes: Sequence[Route], color: Card | None) -> list[Route]:
    if matching := [route for route in routes if route.color == color]:
        return matching
    printed = dict.fromkeys(route.color for route in routes)
    raise Unclear(
        mark("{route} is {colors}, not {typed}. Name your cards in `pay`."),
        route=routes[0].name,
        colors=lambda language: language.one_of(terms.card_name(language, each) for each in printed),
        typed=lambda language: terms.card_name(language, color),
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
