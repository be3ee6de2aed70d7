"""Gives Discord each description and choice in every language. Commands and options keep their names."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, TranslationContextLocation, locale_str

from engine.words.language import ENGLISH, Language, language_for

_V = TypeVar("_V", str, int)
_TRANSLATED = {
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
}


def worded_choice(words: Callable[[Language], str], value: _V) -> Choice[_V]:
    """A choice whose name is worked out, such as `3 days`, and so is in no catalog."""
    return Choice(name=locale_str(words(ENGLISH), words=words), value=value)


class Localiser(app_commands.Translator):
    def __init__(self) -> None:
        spoken = {locale: language_for(locale.value) for locale in discord.Locale}
        self._languages = {locale: language for locale, language in spoken.items() if language != ENGLISH}

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        language = self._languages.get(locale)
        if language is None or context.location not in _TRANSLATED:
            return None
        words: Callable[[Language], str] | None = string.extras.get("words")
        translated = words(language) if words else language.say(string.message)
        return None if translated == string.message else translated
