"""Makes sense of typed cards, and of the letters of tickets on offer."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial
from string import ascii_uppercase

from bot.chat.typed.spelling import meanings, words
from bot.chat.typed.unclear import Guess, Offer, Unclear, all_of, could_be, quoted
from engine.boards.names import fold
from engine.cards import CARD_BY_WORD, KINDS, LOCOMOTIVE, Card, Cards
from engine.words import terms
from engine.words.language import Language, mark

_WILD = ("loco", "wild", "joker", "rainbow")
CARD_WORDS = CARD_BY_WORD | {"purple": Card.PINK} | dict.fromkeys(_WILD, LOCOMOTIVE)
_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FILLERS = ("x", "a", "an", "and", "or", "plus", "with", "card", "cards", "pay")
_DRAW_FILLERS = (*_FILLERS, "draw", "take", "from", "the", "of", "face", "up", "faceup")
_SOURCES: dict[str, Card | None] = {**CARD_WORDS, "blind": None, "deck": None}
_TWO_BLIND = Offer(lambda language: language.say("Draw 2 blind"), "2 blind")
WITHDRAW = "withdraw"
_WITHDRAWALS = (WITHDRAW, "back", "takeback", "takemycardsback", "no", "none", "nothing", "cancel", "stop")


def find_draw(text: str) -> tuple[Card | None, ...]:
    """One face-up card, or one or two from the deck, each of which is None. Empty if it names no card."""
    if fold(text) in ("two", "both"):
        return (None, None)
    numbers, sources = [], []
    for word in _words_and_numbers(text):
        if word in _DRAW_FILLERS:
            continue
        if (number := _number(word)) is not None:
            numbers.append(number)
            continue
        found = meanings(word, _SOURCES)
        if len(found) != 1:
            return ()
        sources += found
    wanted = numbers[0] if len(numbers) == len(sources) == 1 else len(sources)
    is_plain = not numbers or len(numbers) == len(sources) == 1
    if is_plain and (wanted == 1 or (wanted == 2 and set(sources) == {None})):
        return (sources[0],) * wanted
    if not sources:
        if numbers == [2]:
            raise could_be(text, [_TWO_BLIND])
        return ()
    raise Guess(
        text,
        [_TWO_BLIND if set(sources) == {None} else _draw_offer(sources[0])],
        mark("A turn takes two cards at most, and face-up ones one at a time, since the row refills."),
    )


def find_cards(text: str, kinds: Sequence[Card] = KINDS) -> tuple[Cards, bool]:
    """The cards in `3 red + 1 locomotive` or `red, black`, and whether any had a number.

    `kinds` are those to list if a word is no card.
    """
    counts, numbered = [0] * len(KINDS), False
    unreadable = Unclear(
        mark("I can't read {text} as cards. Write them like `3 blue + 1 locomotive`."), text=quoted(text)
    )
    for part in re.split("[,;+&]", unicodedata.normalize("NFKC", text).casefold()):
        tokens = [_card_or_number(word, kinds) for word in _words_and_numbers(part) if word not in _FILLERS]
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


def means_withdraw(text: str) -> bool:
    """Whether the answer to a tunnel's surcharge is to take the cards back."""
    found = meanings(text, {**CARD_WORDS, **dict.fromkeys(_WITHDRAWALS)})
    if None in found and len(found) > 1:
        withdraw = Offer(lambda language: language.say("Take my cards back"), WITHDRAW)
        raise could_be(text, [withdraw if card is None else _card_offer(card) for card in found])
    return found == [None]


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
    chosen = tuple(sorted({index % size for index in found}))
    # A lone number could be how many to keep, and a dash could be a range.
    if typed.isdecimal() and len(typed) == 1:
        raise could_be(text, [_keep_offer(chosen)])
    if len(chosen) == 2 and chosen[1] - chosen[0] > 1 and re.search("[–—-]", text):
        raise could_be(text, [_keep_offer(chosen), _keep_offer(range(chosen[0], chosen[1] + 1))])
    return chosen


def _words_and_numbers(text: str) -> list[str]:
    return re.findall(r"[0-9]+|[^\W0-9_]+", unicodedata.normalize("NFKC", text).casefold())


def _number(word: str) -> int | None:
    if word.isascii() and word.isdecimal():
        return int(word)
    return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else None


def _card_or_number(word: str, kinds: Sequence[Card]) -> Card | int:
    if (number := _number(word)) is not None:
        return number
    found = meanings(word, CARD_WORDS)
    if len(found) != 1:
        raise Unclear(
            mark("{text} is not a card. They are {cards}."),
            text=quoted(word),
            cards=partial(_every_card, kinds),
        )
    return found[0]


def _card_offer(card: Card) -> Offer:
    return Offer(lambda language: terms.card_name(language, card), card.word)


def _draw_offer(source: Card | None) -> Offer:
    if source is None:
        return Offer(lambda language: language.say("1 blind"), "blind")
    return Offer(
        lambda language: language.say("Take {card}", card=terms.card_name(language, source)), source.word
    )


def _keep_offer(indices: Iterable[int]) -> Offer:
    letters = " + ".join(ascii_uppercase[index] for index in indices)
    return Offer(lambda language: language.say("Keep {letters}", letters=letters), letters)


def _every_card(kinds: Sequence[Card], language: Language) -> str:
    return language.all_of(terms.card_name(language, card) for card in kinds)
