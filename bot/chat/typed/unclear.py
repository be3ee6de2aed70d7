"""Typed text that names nothing, or more than one thing, and the answer to give."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bot.chat.user_text import escaped
from engine.words.language import ENGLISH, Language, mark

Wording = Callable[[Language], str]


class Unclear(Exception):
    def __init__(self, message: str, /, **values: object) -> None:
        """`message` is a marked sentence. A value that depends on the language is a `Wording`."""
        super().__init__()
        self._message = message
        self._values = values

    def in_words(self, language: Language) -> str:
        values = {name: value(language) if callable(value) else value for name, value in self._values.items()}
        return language.say(self._message, **values)

    def __str__(self) -> str:
        return self.in_words(ENGLISH)


class Offer(NamedTuple):
    label: str | Wording
    text: str
    """What to type to mean this and nothing else."""

    def label_in(self, language: Language) -> str:
        return self.label(language) if callable(self.label) else self.label


class Guess(Unclear):
    """What was typed may mean one of `offers`. They are shown as buttons, and none is acted on."""

    def __init__(self, typed: str, offers: Sequence[Offer], message: str, /, **values: object) -> None:
        super().__init__(message, **values)
        self.typed = typed
        self.offers = tuple(offers)


def could_be(text: str, offers: Sequence[Offer], about: str = "") -> Guess:
    """`about` is the part of `text` in doubt, if not all of it."""
    if len(offers) == 1:
        message = mark("By {text}, did you mean {names}?")
    else:
        message = mark("{text} could be {names}.")
    return Guess(
        text,
        offers,
        message,
        text=quoted(about or text),
        names=lambda language: language.one_of(offer.label_in(language) for offer in offers),
    )


def all_of(items: Iterable[str]) -> Wording:
    listed = list(items)
    return lambda language: language.all_of(listed)


def one_of(items: Iterable[str]) -> Wording:
    listed = list(items)
    return lambda language: language.one_of(listed)


def quoted(text: str) -> Wording:
    # Translators: What someone typed, in the language's own quotation marks.
    return lambda language: language.say("“{text}”", text=escaped(text, 60))
