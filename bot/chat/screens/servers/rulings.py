"""What a table is told of a moderator's act."""

from bot.chat.blocks import Buttons, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.table.notices import Told
from bot.chat.taps import Verb
from bot.chat.wording.markup import mentions
from bot.tables.mail import Act, News
from engine.words import terms


def told(context: ScreenContext, news: News) -> Told:
    assert news.ruling is not None
    say, moderator = context.say, news.ruling.moderator
    by = say("Moderator {name}", name=mentions([moderator])) if moderator else say("A moderator")
    match news.ruling.act:
        case Act.PAUSE:
            return Told(say("🛡️ {by} paused the game. Only a moderator can resume it.", by=by))
        case Act.RESUME:
            return Told(say("🛡️ {by} resumed the game.", by=by))
        case Act.END:
            return Told(say("🛡️ {by} ended this table.", by=by))
        case Act.MOVE:
            return Told(say("🛡️ {by} moved this table here.", by=by))
        case Act.VOID:
            return Told(
                say(
                    "🛡️ {by} voided the {board} game of {players}. It no longer counts in any "
                    "rating or record.",
                    by=by,
                    board=context.board_title,
                    players=context.names(range(len(context.table.seats))),
                )
            )
        case Act.REPLACE:
            return _replaced(context, by, news.seat)


def _replaced(context: ScreenContext, by: str, seat: int | None) -> Told:
    say = context.say
    if seat is None:
        return Told(say("🛡️ {by} removed a player from the lobby.", by=by))
    color = terms.player_color(context.language, context.table.seats[seat].color)
    text = say("🛡️ {by} removed the player who had {color}.", by=by, color=color)
    take = context.button(say("Take this seat"), Verb.SUBSTITUTE, seat, style=Style.MAIN)
    if not context.table.free_seats:
        return Told(text)
    return Told(" ".join([text, say("A substitute can sit in, and is not rated.")]), Buttons(take))
