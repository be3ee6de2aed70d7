"""What a table posts outside itself: its card in the parent channel, and its call for players."""

from bot.chat.blocks import Buttons, Part, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.servers import listing
from bot.chat.taps import Verb
from bot.chat.wording.markup import channel, dotted, role
from bot.tables.model import Status
from bot.tables.servers.seating import is_advertised


def card(context: ScreenContext) -> Screen:
    """Whatever it shows must be in the checksum of `bot.tables.servers.card`."""
    say, language, table = context.say, context.language, context.table
    if table.parent_id is None or table.homeless:
        return Screen(
            SmallPrint(say("This {board} game is no longer in its thread.", board=context.board_title))
        )
    facts = dotted(listing.terms(language, table), listing.state(language, table))
    if table.is_over and context.table_view.public is None:
        return Screen(SmallPrint(dotted(channel(table.channel_id), facts)))
    return Screen(
        channel(table.channel_id),
        f"**{facts}**",
        SmallPrint(context.names(range(len(table.seats)))),
        _join(context),
    )


def seat_call(context: ScreenContext, role_id: int) -> Screen:
    text = context.say("{role} Players are wanted for {game}.", role=role(role_id), game=context.title)
    return Screen(text, _join(context))


def _join(context: ScreenContext) -> Part:
    table = context.table
    in_lobby = table.status is Status.LOBBY
    if not (table.free_seats if in_lobby else is_advertised(table)):
        return []
    # Translators: A button: Join a lobby, or Sit in as a substitute.
    label = context.say("Join") if in_lobby else context.say("Sit in")
    return [
        None if in_lobby else SmallPrint(context.say("Substitutes are not rated.")),
        SmallPrint(context.say("Joining sends you your hand by DM. `/ttr settings` turns that off.")),
        Buttons(context.button(label, Verb.SIT, style=Style.MAIN)),
    ]
