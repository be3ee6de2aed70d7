"""Makes sense of typed cards, and of the letters of tickets on offer."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from string import ascii_uppercase

from bot.chat.typed import keywords
from bot.chat.typed.spelling import words
from bot.chat.typed.unclear import Guess, Offer, Unclear, all_of, could_be, quoted
from bot.chat.typed.vocabulary import Vocabulary, listed, remembered
from engine.boards.names import fold
from engine.cards import KINDS, LOCOMOTIVE, Card, Cards
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark

_TWO_BLIND = Offer(lambda language: language.say("Draw 2 blind"), "2 blind")
WITHDRAW = "withdraw"
_WORD = re.compile(r"[^\W0-9_]+")
_LETTERS = set("abcdef")
"""A word of these alone names tickets, whatever else it may mean."""


class _Word(Enum):
    FILLER = auto()
    BLIND = auto()
    BOTH = auto()
    WITHDRAW = auto()
    ALL = auto()


_OTHERS = {_Word.BLIND: keywords.BLIND, _Word.WITHDRAW: keywords.WITHDRAW}
_Meaning = Card | _Word | str
"""A number is a string of digits, since a card is an `int`."""


def card_names(language: Language) -> Iterator[tuple[str, Card]]:
    """Whatever a screen calls a card can be typed, as can its synonyms."""
    for card, synonyms in keywords.CARDS.items():
        yield language.say(synonyms), card
        yield terms.card_name(language, card), card
        if language != ENGLISH:
            for n in (1, 2):
                yield terms.amount(language, card, n).replace(str(n), ""), card


def find_draw(text: str, language: Language = ENGLISH) -> tuple[Card | None, ...]:
    """One face-up card, or one or two from the deck, each of which is None. Empty if it names no card."""
    vocabulary = _vocabulary(language, _Word.BLIND, (keywords.AMONG_CARDS, keywords.AROUND_A_DRAW))
    both = Vocabulary(language, listed((each, _Word.BOTH) for each in (keywords.BOTH, keywords.NUMBERS[2])))
    if both.exact(text):
        return (None, None)
    numbers: list[int] = []
    sources: list[Card | None] = []
    for word in vocabulary.split(text):
        match [word] if _is_number(word) else vocabulary.meanings(word):
            case [_Word.FILLER]:
                pass
            case [str(number)]:
                numbers.append(int(number))
            case [_Word.BLIND]:
                sources.append(None)
            case [Card() as card]:
                sources.append(card)
            case found:
                _ask_which(text, word, found)
                return ()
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


def find_cards(text: str, kinds: Sequence[Card] = KINDS, language: Language = ENGLISH) -> tuple[Cards, bool]:
    """The cards in `3 red + 1 locomotive` or `red, black`, and whether any had a number.

    `kinds` are those to list if a word is no card.
    """
    counts, numbered = [0] * len(KINDS), False
    unreadable = Unclear(
        mark("I can't read {text} as cards. Write them like `3 blue + 1 locomotive`."), text=quoted(text)
    )
    vocabulary = _vocabulary(language, None, (keywords.AMONG_CARDS,))
    for part in re.split("[,;+&]", unicodedata.normalize("NFKC", text)):
        tokens = list(_cards_and_numbers(vocabulary, text, part, kinds))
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


def means_withdraw(text: str, language: Language = ENGLISH) -> bool:
    """Whether the answer to a tunnel's surcharge is to take the cards back."""
    found = _vocabulary(language, _Word.WITHDRAW, ()).meanings(text)
    cards = [each for each in found if isinstance(each, Card)]
    if _Word.WITHDRAW in found and cards:
        withdraw = Offer(lambda language: language.say("Take my cards back"), WITHDRAW)
        raise could_be(text, [*map(_card_offer, cards), withdraw])
    return found == [_Word.WITHDRAW]


def find_letters(text: str, size: int, language: Language = ENGLISH) -> tuple[int, ...]:
    """The indices of the tickets in `A + C`, `ac`, `1 3` or `all`."""
    letters = ascii_uppercase[:size]
    vocabulary = Vocabulary(
        language,
        small_words=listed([(keywords.ALL_TICKETS, _Word.ALL)]),
        fillers=listed([(keywords.AMONG_TICKETS, _Word.FILLER)]),
    )
    typed = "".join(
        word
        for word in vocabulary.split(" ".join(words(text)))
        if set(word) <= _LETTERS or vocabulary.exact(word) != [_Word.FILLER]
    ).upper()
    if vocabulary.exact(typed) == [_Word.ALL]:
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


@remembered
def _vocabulary(language: Language, other: _Word | None, fillers: tuple[str, ...]) -> Vocabulary[_Meaning]:
    """Cards and numbers, and the `other` word that an option takes."""
    others = [(_OTHERS[other], other)] if other else []
    numbers = [(synonyms, str(n)) for n, synonyms in enumerate(keywords.NUMBERS)]
    small_words: list[tuple[str, _Meaning]] = [*numbers, (keywords.VEHICLES, LOCOMOTIVE)]
    return Vocabulary[_Meaning](
        language,
        lambda each: [*card_names(each), *listed(others)(each)],
        listed(small_words),
        listed((synonyms, _Word.FILLER) for synonyms in fillers),
    )


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal()


def _cards_and_numbers(
    vocabulary: Vocabulary[_Meaning], text: str, part: str, kinds: Sequence[Card]
) -> Iterator[Card | int]:
    for word in vocabulary.split(part):
        match [word] if _is_number(word) else vocabulary.meanings(word):
            case [_Word.FILLER]:
                pass
            case [str(number)]:
                yield int(number)
            case [Card() as card]:
                yield card
            case found:
                _ask_which(text, word, found)
                raise Unclear(
                    mark("{text} is not a card. They are {cards}."),
                    text=quoted(word),
                    cards=partial(_every_card, kinds),
                )


def _ask_which(text: str, word: str, found: Sequence[_Meaning]) -> None:
    """Where `word` could be several cards, offers `text` again with the English for each in its place."""
    cards = [each for each in found if isinstance(each, Card)]
    if len(cards) > 1 and word in map(fold, _WORD.findall(unicodedata.normalize("NFKC", text))):
        offers = [_card_offer(card)._replace(text=_with_word(text, word, card.word)) for card in cards]
        raise could_be(text, offers, about=word)


def _with_word(text: str, old: str, new: str) -> str:
    composed = unicodedata.normalize("NFKC", text)
    return _WORD.sub(lambda word: new if fold(word[0]) == old else word[0], composed)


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
