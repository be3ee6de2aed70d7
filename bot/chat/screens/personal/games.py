"""A person's games: the list of them, and the question of which one a command was for."""

from collections.abc import Sequence

from bot.chat.blocks import MAX_OPTIONS, Heading, Menu, Option, Part, Screen
from bot.chat.context import ScreenContext
from bot.chat.screens.servers import open_seats
from bot.chat.screens.servers.open_seats import Offers
from bot.chat.taps import MAX_ID, Tap, Verb
from bot.chat.user_text import escaped, plain
from bot.chat.wording.markup import dotted, relative
from bot.chat.wording.standings import headline
from engine.words.language import Language


def games(language: Language, contexts: Sequence[ScreenContext], offers: Offers | None = None) -> Screen:
    """`offers` are those of the server that this is asked in."""
    offers = offers or Offers()
    started = [context for context in contexts if context.table_view.public]
    own: Part = [Heading(language.say("Your games")), map(_line, contexts[:MAX_OPTIONS])]
    return Screen(
        own
        if contexts
        else language.say("You're in no games. `/ttr new` starts one, and `/ttr help` teaches the game."),
        open_seats.sections(language, offers),
        _game_menu(language.say("Open a panel"), Tap(Verb.PLAY), started),
        open_seats.menu(language, offers),
    )


def which_game(language: Language, contexts: Sequence[ScreenContext], pending: Tap) -> Screen:
    """Ask which game a command was for. The command itself waits in the menu's id."""
    return Screen(
        language.say("You're in several games. Which one?"),
        _game_menu(language.say("Choose the game"), pending, contexts),
    )


def _line(context: ScreenContext) -> str:
    say, table = context.say, context.table
    if context.my_move and context.my_deadline:
        state = say("🔔 **Your move**, due {when}", when=relative(context.my_deadline))
    elif context.my_move:
        state = say("🔔 **Your move**")
    else:
        state = say("in the lobby") if context.table_view.public is None else headline(context)
    if not table.has_channel:
        return context.language.labelled(f"- {context.title}", state)
    link = f"[{context.board_title}](<https://discord.com/channels/{table.guild_id}/{table.channel_id}>)"
    game = say("{board} in {channel}", board=link, channel=escaped(table.channel_label, 40))
    return dotted(
        context.language.labelled(f"- {game}", state),
        say("I can't post there: `/ttr table move`") if table.homeless else None,
    )


def _game_menu(placeholder: str, pending: Tap, contexts: Sequence[ScreenContext]) -> Menu:
    tap = Tap(Verb.WHICH, (pending.verb, *pending.args))
    while len(tap.custom_id) > MAX_ID:
        # The last arguments are the optional ones, and the next screen asks for what is dropped.
        tap = tap._replace(args=tap.args[:-1])
    return Menu(placeholder, tap, [_option(context) for context in contexts[:MAX_OPTIONS]])


def _option(context: ScreenContext) -> Option:
    table = context.table
    label = context.title
    if table.has_channel:
        label = context.say(
            "{board} in {channel}", board=context.board_title, channel=plain(table.channel_label, 60)
        )
    if context.my_move:
        label = context.say("Your move: {game}", game=label)
    return Option(label, f"{table.id:x}-{table.version}", ", ".join(context.labels))
