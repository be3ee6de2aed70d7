"""Who may sit in a lobby: the opener's screen, and what the others are told of it."""

from bot.chat.blocks import Buttons, Heading, Menu, Option, Picker, Screen, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.table.notices import Told
from bot.chat.taps import Verb
from bot.chat.wording.markup import mentions
from bot.tables.model import Table

MOST_INVITED = 10


def seats(context: ScreenContext, note: str = "") -> Screen:
    say, button, table, seating = context.say, context.button, context.table, context.table.seating
    others = [
        Option(context.labels[seat], str(each.user_id))
        for seat, each in enumerate(table.seats)
        if each.user_id not in (None, table.opener)
    ]
    if table.free_seats:
        auto_start = say("Start when full: on") if seating.auto_start else say("Start when full: off")
    else:
        auto_start = say("It's full: start now")
    return Screen(
        note,
        Heading(say("Seats")),
        say("**Invite** people, and nobody else can join. Clear the list to open the table again."),
        say("**Lock** the lobby, and only you can change it or start the game."),
        say("Someone you **remove** can come back only if you invite them.") if others else None,
        _sizes(context),
        Picker(
            say("Invite people"), context.tap(Verb.INVITE), chosen=seating.invited, least=0, most=MOST_INVITED
        ),
        Menu(say("Remove someone"), context.tap(Verb.SHOW_OUT), others),
        Buttons(
            button(
                say("Lock: on") if seating.opener_only else say("Lock: off"),
                Verb.SET_LOCK,
                int(not seating.opener_only),
            ),
            button(auto_start, Verb.SET_AUTO_START, int(not seating.auto_start)),
            button(say("Back"), Verb.OPTIONS),
        ),
    )


def terms(context: ScreenContext) -> list[str]:
    """For the lobby. A table that uses none of this gains no line."""
    say, table, told = context.say, context.table, []
    if awaited := still_invited(table):
        told.append(say("✉️ By invitation: {people}", people=mentions(awaited)))
    elif table.seating.by_invitation:
        told.append(say("✉️ By invitation."))
    if table.seating.opener_only:
        opener = context.name(table.seat_of(table.opener) or 0)
        told.append(say("🔒 Only {opener} can change the choices or start.", opener=opener))
    if table.seating.auto_start:
        told.append(say("The game starts by itself when the table is full."))
    return told


def invitation(context: ScreenContext) -> Told:
    table = context.table
    text = context.say(
        "{people} {opener} invites you to play {board}.",
        people=mentions(still_invited(table)),
        opener=context.name(table.seat_of(table.opener) or 0),
        board=context.board_title,
    )
    return Told(text, Buttons(context.button(context.say("Join"), Verb.SIT, style=Style.MAIN)))


def still_invited(table: Table) -> list[int]:
    return [user for user in table.seating.invited if user not in table.people]


def _sizes(context: ScreenContext) -> Menu:
    table, rules = context.table, context.board.rules
    sizes = [
        Option(context.say_plural("{n} seat", "{n} seats", size), str(size), chosen=size == table.capacity)
        for size in range(max(rules.min_players, len(table.seats)), rules.max_players + 1)
    ]
    return Menu(context.say("Seats"), context.tap(Verb.SET_SEATS), sizes)
