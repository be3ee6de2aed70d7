"""Typed text that names nothing, or more than one thing, and the answer to give."""

from collections.abc import Callable, Iterable

from bot.chat.user_text import escaped
from engine.words.language import ENGLISH, Language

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


def all_of(items: Iterable[str]) -> Wording:
    listed = list(items)
    return lambda language: language.all_of(listed)


def one_of(items: Iterable[str]) -> Wording:
    listed = list(items)
    return lambda language: language.one_of(listed)


def quoted(text: str) -> str:
    return f"“{escaped(text, 60)}”"
