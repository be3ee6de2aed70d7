"""The panel: one private screen with a player's map, hand, tickets and every move they can make."""

from collections.abc import Sequence

from bot.chat.blocks import Heading, Part, Screen
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.table.results import own_result
from bot.chat.screens.turn.catch_up import catch_up
from bot.chat.screens.turn.moves import move_rows, waiting_rows
from bot.chat.screens.turn.offer import offer
from bot.chat.screens.turn.tunnel import surcharge
from bot.chat.wording import holdings
from bot.chat.wording.cards import row_line
from bot.chat.wording.orders import queue_status
from bot.chat.wording.standings import headline, whereabouts
from bot.chat.wording.story import Turns, flattened, tell_own_move
from bot.tables.model import Pace
from bot.tables.orders import MAX_TURNS
from engine.events import Event
from engine.phases import SecondCard, TicketChoice, Tunnel, TurnStart

_MOST_MARKED = 12


def panel(context: ScreenContext, turns: Turns, note: str = "", just_did: Sequence[Event] = ()) -> Screen:
    """`turns` are those the player has not seen. `note` answers a tap, and `just_did` is their own move."""
    view, phase = context.view, context.public.phase
    # A tunnel's reveal and a ticket offer are screens that speak for themselves.
    if just_did and not (view.to_move and isinstance(phase, Tunnel | TicketChoice)):
        note = tell_own_move(context, just_did)
    if context.table_view.result is not None:
        return own_result(context, note)
    if view.offer and context.my_move:
        return offer(context, (), note)
    if isinstance(phase, Tunnel) and context.my_move:
        return surcharge(context, phase, note)
    # After a long absence, rings around every claim would hide the map.
    marked = flattened(dict(list(turns.items())[-_MOST_MARKED:]))
    return Screen(
        Heading(_headline(context)),
        whereabouts(context),
        note,
        catch_up(context, turns),
        queue_status(context),
        None if context.my_move else row_line(context),
        holdings.hand_line(context),
        holdings.ticket_lines(context),
        holdings.supply_line(context),
        _coaching(context),
        pictures.own_map(context, marked),
        move_rows(context) if context.my_move else waiting_rows(context),
        is_panel=True,
    )


def _headline(context: ScreenContext) -> str:
    if not context.my_move:
        return headline(context)
    if isinstance(context.public.phase, SecondCard):
        return context.say("Take your second card")
    if context.public.turns_left is None:
        return context.say("Your turn")
    return context.say("Last round! Your final turn")


def _coaching(context: ScreenContext) -> Part:
    """What the buttons are, for the first two rounds."""
    say, public, options = context.say, context.public, context.table.options
    if public.turns_played >= 2 * len(public.players) or not context.table.running:
        return None
    if context.my_move and public.phase == TurnStart():
        return say(
            "💡 Do one thing: take two cards (the top five are face up), claim a route, or draw tickets."
        )
    if context.my_move or options.pace is Pace.LIVE:
        return None
    tips = []
    if options.planner:
        tips.append(
            say("💡 **Follow my plan** plays up to {n} of your turns for you, as they come.", n=MAX_TURNS)
        )
    if context.table_view.person.quiet is None:
        tips.append(say("💡 `/ttr settings` sets quiet hours, so that no turn wakes you."))
    return tips
