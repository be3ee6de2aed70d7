"""Makes sense of typed cards, and of the letters of tickets on offer."""

import re
import unicodedata
from string import ascii_uppercase

from bot.chat.typed.spelling import slips, words
from bot.chat.typed.unclear import Unclear, all_of, quoted
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD, KINDS, LOCOMOTIVE, Card, Cards
from engine.words import terms
from engine.words.language import Language, mark

_WILD = ("loco", "wild", "joker", "rainbow")
CARD_WORDS = CARD_BY_WORD | {"purple": Card.PINK} | dict.fromkeys(_WILD, LOCOMOTIVE)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FILLERS = ("x", "a", "an", "and", "or", "plus", "with", "card", "cards", "pay")


def find_card(word: str) -> Card | None:
    word = fold(word)
    if word in CARD_WORDS:
        return CARD_WORDS[word]
    near = {
        card
        for name, card in CARD_WORDS.items()
        if (len(word) > 2 and name.startswith(word)) or word == f"{name}s" or slips(word, name) is not None
    }
    return near.pop() if len(near) == 1 else None


def find_cards(text: str) -> tuple[Cards, bool]:
    """The cards in `3 red + 1 locomotive` or `red, black`, and whether any had a number."""
    counts, numbered = [0] * len(KINDS), False
    unreadable = Unclear(
        mark("I can't read {text} as cards. Write them like `3 red + 1 locomotive`."), text=quoted(text)
    )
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
    """The indices of the tickets in `A + C`, `ac`, `1 3` or `all`."""
    letters = ascii_uppercase[:size]
    typed = "".join(word for word in words(text) if word not in ("and", "keep")).upper()
    if typed == "ALL":
        return tuple(range(size))
    found = {(letters + "123456789"[:size]).find(letter) for letter in typed}
    if not found or -1 in found:
        raise Unclear(
            mark("The tickets on offer are {letters}. Name those to keep, like `A B`, or `all`."),
            letters=all_of(letters),
        )
    return tuple(sorted({index % size for index in found}))


def _card_or_number(word: str) -> Card | int:
    if word.isascii() and word.isdecimal():
        return int(word)
    if word in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word)
    if (card := find_card(word)) is None:
        raise Unclear(mark("{text} is not a card. They are {cards}."), text=quoted(word), cards=_every_card)
    return card


def _every_card(language: Language) -> str:
    return language.all_of(terms.card_name(language, card) for card in KINDS)
