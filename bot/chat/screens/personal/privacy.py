"""What the bot keeps about a person, and the confirmation before it forgets them."""

from bot.chat.blocks import Button, Buttons, Heading, Screen, Style
from bot.chat.taps import Tap, Verb
from bot.chat.wording.times import duration
from bot.tables.limits import BACKUP_DAYS, GUIDED_GAME_LIFE, KEPT_AFTER_REMOVAL, KEPT_WITHOUT_CHANNEL
from engine.words.language import Language


def privacy(language: Language) -> Screen:
    say = language.say
    return Screen(
        Heading(say("What this bot keeps")),
        say(
            "- Your Discord id and your display name at each table, your games, reviews, events and results, "
            "your language and your notice settings. It can't read your messages."
        ),
        say(
            "- For a server: its id and name, those of the channels with games, its settings, and who is "
            "barred, invited or removed. All of it goes {length} after the bot is removed.",
            length=duration(language, KEPT_AFTER_REMOVAL),
        ),
        say(
            "- A game against the computer in my DM is deleted {length} after it ends or is shelved, and the "
            "guided game {short} after you last play it.",
            length=duration(language, KEPT_WITHOUT_CHANNEL),
            short=duration(language, GUIDED_GAME_LIFE),
        ),
        say(
            "- It's all in one database on the host's machine, and goes to nobody else. **The host can read "
            "it, hands and tickets included.**"
        ),
        say(
            "- `/ttr forget` deletes your part at once. The bot's own backups hold it for up to {n} days "
            "more, or longer only while new backups are failing. Messages already in Discord stay there.",
            n=BACKUP_DAYS,
        ),
        say(
            "- After that, a keyed hash of your id stays with any unfinished game of yours, and with any "
            "bar from a server's tables."
        ),
    )


def confirm_forget(language: Language) -> Screen:
    say = language.say
    return Screen(
        Heading(say("Delete everything about you?")),
        say(
            "Your settings, statistics, rating and name go for good. The computer takes your seat in any "
            "game under way, where you place last, and the others keep their games and results."
        ),
        say(
            "A keyed hash of your id stays with each unfinished game until it ends, so that you can't see a "
            "second hand in it, and with any bar from a server's tables."
        ),
        say("You withdraw from any event, and forfeit its games under way."),
        Buttons(Button(say("Delete my data"), Tap(Verb.FORGET), Style.DANGER)),
    )
