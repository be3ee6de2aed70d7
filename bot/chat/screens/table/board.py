"""The public message of a game under way."""

from bot.chat.blocks import Button, Buttons, Heading, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.taps import Verb
from bot.chat.wording.cards import row_line
from bot.chat.wording.depots import first_depots, latest_first_depot
from bot.chat.wording.fair_play import countdown
from bot.chat.wording.markup import dotted, mentions
from bot.chat.wording.standings import headline, open_tunnel, standings
from bot.chat.wording.story import Turns, flattened, tell_turns
from bot.tables.model import Pace, Status
from engine.phases import Opening, OpeningDepot

MOST_TURNS_TOLD = 8


def board(context: ScreenContext, turns: Turns, marked: Turns, also_called: tuple[int, ...] = ()) -> Screen:
    """`turns` are told and `marked` are drawn. `also_called` are mentioned besides those to move."""
    say, waiting = context.say, context.table.awaited
    others = [user for user in also_called if user not in waiting]
    return Screen(
        Heading(headline(context)),
        _prompt(context, waiting) if waiting else None,
        say("{people} everyone has one more turn", people=mentions(others)) if others else None,
        first_depots(context),
        tell_turns(context, turns, MOST_TURNS_TOLD),
        open_tunnel(context),
        row_line(context),
        map(SmallPrint, standings(context)),
        pictures.board(context, flattened(marked) or latest_first_depot(context.public)),
        Buttons(
            context.play,
            _resume_or_nudge(context),
            context.button(say("History"), Verb.HISTORY),
            context.rules,
            # Translators: Opens the table's menu.
            context.button(say("Table"), Verb.MENU),
        ),
    )


def retired(context: ScreenContext, turns: Turns, *, was_lobby: bool) -> Screen | None:
    """What an old board stays as: its moves, as history. None if it has nothing to say."""
    order = context.names(range(len(context.table.seats)))
    start = context.say(
        "**{board}** began, in this order: {players}.", board=context.board_title, players=order
    )
    screen = Screen(start if was_lobby else None, tell_turns(context, turns, MOST_TURNS_TOLD))
    return screen if screen.blocks else None


def _prompt(context: ScreenContext, waiting: list[int]) -> str:
    if isinstance(context.public.phase, Opening):
        prompt = context.say("{people} tap **Play** to see your hand and tickets", people=mentions(waiting))
    elif isinstance(context.public.phase, OpeningDepot):
        prompt = context.say("{people} tap **Play** to place your first depot", people=mentions(waiting))
    else:
        prompt = context.say("{people} it's your turn", people=mentions(waiting))
    deadlines = context.table_view.deadlines
    first = min((deadlines[seat] for seat in context.public.waiting_on if seat in deadlines), default=None)
    return dotted(prompt, countdown(context, first))


def _resume_or_nudge(context: ScreenContext) -> Button | None:
    table = context.table
    if table.held and table.status is Status.PLAYING:
        return None
    if table.paused or table.status is Status.SHELVED:
        return context.button(context.say("Resume"), Verb.RESUME, style=Style.GO)
    # Translators: Remind the player whose turn it is.
    return context.button(context.say("Nudge"), Verb.NUDGE) if table.options.pace is Pace.ASYNC else None
