"""Makes sense of typed cities, routes and decks, forgiving what people get wrong."""

import re
from collections.abc import Iterator, Sequence
from math import inf

from rapidfuzz import process

from bot.chat.typed import keywords
from bot.chat.typed.cards import card_names
from bot.chat.typed.place_names import PlaceNames, Spellings, place_names
from bot.chat.typed.spelling import words
from bot.chat.typed.unclear import Guess, Offer, Unclear, Wording, all_of, could_be, quoted
from bot.chat.typed.vocabulary import Vocabulary, reading_order, remembered, synonyms
from engine.boards.board import Board, Route
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD, COLORS, GRAY, Card
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark

_Pair = tuple[str, str]

_MOST_OFFERED = 10


def find_city(board: Board, text: str, language: Language = ENGLISH) -> str:
    names = place_names(board, language)
    matches = names.cities(fold(text))
    if len(matches) == 1:
        return next(iter(matches))
    if matches:
        likeliest = sorted(matches, key=lambda city: (matches[city], city))[:_MOST_OFFERED]
        raise could_be(text, [Offer(city, city) for city in likeliest])
    near = process.extract(fold(text), list(names.familiar), limit=3)
    guesses = dict.fromkeys(_place_of(board, names.familiar[spelling]) for spelling, _, _ in near)
    raise Guess(
        text,
        [Offer(place, place) for place in guesses],
        mark("There is no city {text} on this board. The nearest names: {names}."),
        text=quoted(text),
        names=all_of(guesses),
    )


def find_routes(board: Board, text: str, language: Language = ENGLISH) -> list[Route]:
    """The route that `text` names: both halves of a double, unless it ends in the colour of one.

    A half is also named by its mountains, in any language: `(1 mountain)`.
    """
    text, mountains = _without_mountains(board, text)
    names = place_names(board, language)
    readings = [_without_color(names, each, language) for each in _wordings(names, text, language)]
    parts, color = min(readings, key=lambda reading: _misses(names, reading[0]))
    pairs = _pairs(names, parts)
    if not pairs:
        raise _no_pair(names, text, readings[-1][0])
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
        offered = map("–".join, joined[:_MOST_OFFERED])
        raise could_be(text, [Offer(name, f"{name} {color}".strip()) for name in offered])
    routes = board.between(*joined[0])
    routes = tuple(route for route in routes if route.mountains == mountains) or routes
    return _of_color(routes, CARD_BY_WORD.get(color)) if color else list(routes)


def search(board: Board, routes: Sequence[Route], text: str, language: Language = ENGLISH) -> list[Route]:
    """Those of `routes` that half-typed `text` could become, in the same order."""
    names = place_names(board, language)
    wordings = _wordings(names, _without_mountains(board, text)[0], language)
    if language != ENGLISH:
        # Or the `de` of `de Londres` would be looked for inside the names.
        wordings.reverse()
    searches = [(names.familiar, [language, ENGLISH]), (names.every, reading_order(language))]
    for spellings, languages in searches:
        for typed in wordings:
            if found := _containing(routes, typed, spellings, languages):
                return found
    return next(filter(None, (_through_slips(names, routes, typed, language) for typed in wordings)), [])


def search_cities(board: Board, cities: Sequence[str], text: str, language: Language = ENGLISH) -> list[str]:
    typed, names = fold(text), place_names(board, language)
    matches = {city for spelling, named in names.familiar.items() if typed in spelling for city in named}
    matches |= names.cities(typed).keys()
    matches = matches or names.begun(typed)
    return [city for city in cities if city in matches]


def find_deck(board: Board, text: str, language: Language = ENGLISH) -> str:
    # Suggestions send a deck's name, so no title comes before it.
    titles = [
        (each.say(deck.title), name) for each in reading_order(language) for name, deck in board.decks.items()
    ]
    for title, name in [*zip(board.decks, board.decks, strict=True), *titles]:
        if fold(text) == fold(title):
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


def _place_of(board: Board, cities: tuple[str, ...]) -> str:
    return cities[0] if len(cities) == 1 else board.cities[cities[0]].country or cities[0]


def _containing(
    routes: Sequence[Route], typed: list[str], spellings: Spellings, languages: list[Language]
) -> list[Route]:
    """The routes that have each of the words somewhere in their names or their colour."""
    spelled: dict[str, str] = {}
    for spelling, cities in spellings.items():
        for city in cities:
            spelled[city] = f"{spelled.get(city, '')} {spelling}"
    colors = {c: " ".join(fold(terms.route_color(each, c)) for each in languages) for c in (*COLORS, None)}
    return [r for r in routes if all(w in f"{spelled[r.a]}{spelled[r.b]} {colors[r.color]}" for w in typed)]


def _through_slips(
    names: PlaceNames, routes: Sequence[Route], typed: list[str], language: Language
) -> list[Route]:
    parts, color = _without_color(names, typed, language)
    board = names.board
    named = [route for pair in _joined(board, _pairs(names, parts)) for route in board.between(*pair)]
    if named:
        return [r for r in routes if r in named and (not color or r.color_word == color)]
    # One end with a slip in it, and as much of the other as has been typed.
    for split in range(1, len(parts) + 1):
        ends, others = names.begun("".join(parts[:split])), names.begun("".join(parts[split:]))
        if found := [r for r in routes if (r.a in ends and r.b in others) or (r.b in ends and r.a in others)]:
            return found
    return []


def _color_names(language: Language) -> Iterator[tuple[str, str]]:
    for name, card in card_names(language):
        yield name, card.word
    for color in COLORS:
        yield terms.route_color(language, color), color.word
    yield terms.route_color(language, None), GRAY
    yield language.say(keywords.GRAY), GRAY


@remembered
def _colors(language: Language) -> Vocabulary[str]:
    return Vocabulary(language, _color_names)


def _wordings(names: PlaceNames, text: str, language: Language) -> list[list[str]]:
    """The words without `to` and its like: first only the English ones, as `el` or `de` may begin a name."""
    found = []
    for languages in ([ENGLISH], reading_order(language)):
        links = {
            word for each in languages for link in synonyms(each.say(keywords.AMONG_CITIES)) for word in link
        }
        if (wording := _naming_words(names, text, links)) not in found:
            found.append(wording)
    return found


def _naming_words(names: PlaceNames, text: str, links: set[str]) -> list[str]:
    """Without the `links`, unless they are in a name. `Rose and Crown` or `Wood Green` is one word."""
    colors = _colors(ENGLISH)

    def is_one_word(parts: list[str]) -> bool:
        return "".join(parts) in names.every and any(p in links or colors.familiar(p) for p in parts)

    rest, found = words(text), []
    while rest:
        size = next((n for n in range(len(rest), 1, -1) if is_one_word(rest[:n])), 1)
        word, rest = "".join(rest[:size]), rest[size:]
        if word not in links or word in names.every:
            found.append(word)
    return found


def _pairs(names: PlaceNames, parts: list[str]) -> dict[_Pair, float]:
    """The two cities that the words could name, with how far off they are from each pair."""
    pairs: dict[_Pair, float] = {}
    for split in range(1, len(parts)):
        seconds = names.cities("".join(parts[split:]))
        for a, first in names.cities("".join(parts[:split])).items() if seconds else ():
            for b, second in seconds.items():
                pair = (min(a, b), max(a, b))
                pairs[pair] = min(first + second, pairs.get(pair, first + second))
    return pairs


def _misses(names: PlaceNames, parts: list[str]) -> float:
    return min(_pairs(names, parts).values(), default=inf)


def _joined(board: Board, pairs: dict[_Pair, float]) -> list[_Pair]:
    # Two names spelled exactly are never taken for a slip, even when no route joins them.
    exact = [pair for pair, misses in pairs.items() if not misses]
    return sorted((pair for pair in exact or pairs if board.between(*pair)), key=lambda p: (pairs[p], p))


def _without_color(names: PlaceNames, parts: list[str], language: Language) -> tuple[list[str], str]:
    """The words that name cities, and the English for the colour that follows them, if any."""
    colors = _colors(language).meanings(parts[-1]) if len(parts) > 2 else []
    if len(colors) != 1:
        return parts, ""
    if parts[-1] != colors[0] and _misses(names, parts) <= _misses(names, parts[:-1]):
        return parts, ""
    return parts[:-1], colors[0]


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


def _no_pair(names: PlaceNames, text: str, parts: list[str]) -> Unclear:
    board = names.board
    for size in range(len(parts), 0, -1):
        for known, rest in ((parts[:size], parts[size:]), (parts[-size:], parts[:-size])):
            if len(cities := names.cities("".join(known))) != 1:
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
