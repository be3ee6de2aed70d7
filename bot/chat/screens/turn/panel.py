"""The panel: one private screen with a player's map, hand, tickets and every move they can make."""

from collections.abc import Sequence

from bot.chat.blocks import Buttons, Heading, Menu, Screen
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.learning import coaching
from bot.chat.screens.table.results import own_result
from bot.chat.screens.turn.catch_up import FEWEST_LINES, catch_up
from bot.chat.screens.turn.depots import first_site, warehouse_menu
from bot.chat.screens.turn.moves import dead_ends, move_rows, waiting_rows
from bot.chat.screens.turn.offer import offer
from bot.chat.screens.turn.tunnel import surcharge
from bot.chat.wording import holdings
from bot.chat.wording.cards import row_line
from bot.chat.wording.depots import depots_left, warehouse_line
from bot.chat.wording.orders import queue_status
from bot.chat.wording.phone import button_lines, lines_taken
from bot.chat.wording.places import progress_lines
from bot.chat.wording.standings import headline, whereabouts
from bot.chat.wording.story import Turns, tell_own_move
from bot.tables.model import Pace
from bot.tables.orders import MAX_TURNS
from engine.events import DrewBlind, Event, RowChanged, TookFromRow, UnseenStore
from engine.phases import OpeningDepot, SecondCard, TicketChoice, Tunnel, TurnStart

_LINES = 22
"""Of text and buttons under the picture, for the whole panel to stay within 800 px."""
_LINES_A_BUTTON = 2
_CARD_EVENTS = TookFromRow | DrewBlind | RowChanged | UnseenStore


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
    if isinstance(phase, OpeningDepot) and context.my_move:
        return first_site(context, note)
    card_only = bool(just_did) and all(isinstance(event, _CARD_EVENTS) for event in just_did)
    rows = move_rows(context) if context.my_move else waiting_rows(context)
    lesson, rows = coaching.on_panel(context, rows)
    # A chat is read from the bottom, so what a move needs most comes last.
    facts = [
        queue_status(context),
        *holdings.ticket_lines(context),
        *progress_lines(context, view.seat),
        warehouse_line(context),
        note,
        *_coaching(context),
        *(dead_ends(context) if context.my_move else [row_line(context)]),
        lesson,
        holdings.hand_line(context),
    ]
    menu = warehouse_menu(context)
    if context.my_move and turns and not lesson and _room(facts, rows, menu) < FEWEST_LINES:
        rows = move_rows(context, suggestions=1)
    return Screen(
        Heading(_headline(context)),
        whereabouts(context, holdings.trains_left(context), depots_left(context, view.seat)),
        pictures.own_map(context, only_to_correct=card_only),
        catch_up(context, turns, _room(facts, rows, menu)),
        facts,
        menu,
        rows,
        is_panel=True,
    )


def _room(facts: Sequence[str | None], rows: Sequence[Buttons], menu: Menu | None) -> int:
    return _LINES - lines_taken(facts) - _LINES_A_BUTTON * (button_lines(rows) + (1 if menu else 0))


def _headline(context: ScreenContext) -> str:
    if not context.my_move:
        return headline(context)
    if isinstance(context.public.phase, SecondCard):
        return context.say("Take your second card")
    if context.public.turns_left is None:
        return context.say("Your turn")
    return context.say("Last round! Your final turn")


def _coaching(context: ScreenContext) -> list[str]:
    """What the buttons are, for the first two rounds."""
    say, public, options = context.say, context.public, context.table.options
    if public.turns_played >= 2 * len(public.players) or not context.table.running or context.table.guided:
        return []
    if context.my_move and public.phase == TurnStart() and public.turns_played < len(public.players):
        return [say("💡 Tap a face-up card or draw blind, two in all. Or build, or draw tickets.")]
    if context.my_move and public.phase == TurnStart() and context.view.me.depots_left:
        return [say("💡 **Build…** also places more depots, which doesn't use up your turn.")]
    if context.my_move or options.pace is Pace.LIVE:
        return []
    tips = []
    if options.planner:
        tips.append(
            say("💡 **Follow my plan** plays up to {n} of your turns for you, as they come.", n=MAX_TURNS)
        )
    if context.table_view.person.quiet is None:
        tips.append(say("💡 `/ttr settings` sets quiet hours, so that no turn wakes you."))
    return tips
