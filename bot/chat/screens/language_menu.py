"""The languages in a menu."""

from bot.chat.blocks import MAX_OPTIONS, Menu, Option
from bot.chat.taps import AUTOMATIC, Tap
from engine.words.language import Language, languages


def language_menu(language: Language, tap: Tap, chosen: str, automatic: str) -> Menu | None:
    """`automatic` labels the choice of none. Each language goes by its own name, for its speakers to find."""
    if len(languages()) == 1:
        return None
    options = [Option(f"🌐 {automatic}", AUTOMATIC, chosen=not chosen)]
    options += [Option(f"🌐 {each.name}", each.code, chosen=each.code == chosen) for each in languages()]
    return Menu(language.say("Language"), tap, options[:MAX_OPTIONS])
