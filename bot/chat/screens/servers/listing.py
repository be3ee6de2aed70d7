"""A table in a line or a menu, for someone who does not sit at it."""

from bot.chat.labels import seat_labels
from bot.chat.user_text import escaped
from bot.chat.wording.markup import channel, dotted
from bot.chat.wording.times import PACE_NAMES
from bot.chat.wording.variants import variant_names
from bot.tables.model import Status, Table
from engine.words.language import Language


def terms(language: Language, table: Table) -> str:
    setup = table.options.setup
    return dotted(
        language.say(setup.board.title),
        *variant_names(language, setup),
        language.say(PACE_NAMES[table.options.pace]),
    )


def players(language: Language, table: Table) -> str:
    """Without markup."""
    return ", ".join(seat_labels(language, table.seats))


def state(language: Language, table: Table) -> str:
    say, free = language.say, table.free_seats
    match table.status:
        case Status.LOBBY if not free:
            # Translators: A table with no free seat.
            return say("full")
        case Status.LOBBY if table.seating.by_invitation:
            return say("by invitation")
        case Status.LOBBY:
            return language.say_plural("{n} seat free", "{n} seats free", free)
        case Status.PLAYING if table.paused:
            return say("paused")
        case Status.PLAYING if free and not table.seating.by_invitation:
            return say("wants a substitute")
        case Status.PLAYING:
            return say("under way")
        case Status.SHELVED:
            # Translators: A game that was put aside for want of moves, and can be resumed.
            return say("shelved")
        case Status.FINISHED:
            return say("finished")
        case Status.ENDED:
            return say("ended early") if table.version else say("closed without a game")


def line(language: Language, table: Table) -> str:
    return dotted(
        f"- {channel(table.channel_id)}",
        terms(language, table),
        state(language, table),
        escaped(players(language, table), 40),
    )
