"""What a typed command may have meant, as buttons. Nothing happens until one is tapped."""

from bot.chat.blocks import Button, Screen, SmallPrint, button_rows
from bot.chat.taps import MAX_ID, Tap, as_argument
from bot.chat.typed.unclear import Guess
from engine.words.language import Language


def guesses(language: Language, guess: Guess, command: Tap) -> Screen:
    """Each button is `command` again, with its reading in place of what was typed and the rest unchanged."""
    args, buttons = list(command.args), []
    position = args.index(guess.typed)
    for offer in guess.offers:
        args[position] = as_argument(offer.text)
        tap = command._replace(args=tuple(args))
        if len(tap.custom_id) <= MAX_ID:
            buttons.append(Button(offer.label_in(language), tap))
    return Screen(
        guess.in_words(language),
        SmallPrint(language.say("Nothing has happened yet. A tap runs your command with that."))
        if buttons
        else None,
        button_rows(buttons),
    )
