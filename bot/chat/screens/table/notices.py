"""Notices: a line or two that calls one person to the table."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.blocks import Buttons, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.table.results import verdict
from bot.chat.taps import Verb
from bot.chat.user_text import escaped
from bot.chat.wording.markup import mentions, relative
from bot.chat.wording.orders import queue_status
from bot.chat.wording.times import duration
from bot.tables.limits import IDLE_WARNING, KEPT_WITHOUT_CHANNEL, SHELVE_AFTER_WARNING
from bot.tables.mail import Call, Occasion
from bot.tables.model import DAY, Remedy, Status
from engine.phases import Opening, OpeningDepot
from engine.words.language import mark


class Told(NamedTuple):
    text: str
    buttons: Buttons | None = None


class _Call(NamedTuple):
    tickets: str
    turn: str
    last_turn: str


_CALLS = {
    Occasion.TURN: _Call(
        mark("Your tickets are waiting to be chosen."),
        mark("It's your turn."),
        mark("It's your turn, and your last."),
    ),
    Occasion.REMINDER: _Call(
        mark("Reminder: your tickets are waiting to be chosen."),
        mark("Reminder: it's your turn."),
        mark("Reminder: it's your turn, and your last."),
    ),
    Occasion.NUDGE: _Call(
        mark("A nudge from the table: your tickets are waiting to be chosen."),
        mark("A nudge from the table: it's your turn."),
        mark("A nudge from the table: it's your turn, and your last."),
    ),
}
_REMEDIES = {
    Remedy.WAIT: mark("Wait longer"),
    Remedy.ONE_TURN: mark("Computer plays one turn"),
    Remedy.AUTOPILOT: mark("Autopilot"),
    Remedy.SUBSTITUTE: mark("Find a substitute"),
}


def mention(context: ScreenContext, calls: Sequence[Call]) -> Screen:
    """In the channel, for people called on the same occasion."""
    text, buttons = _notice(context, calls[0])
    return Screen(f"{mentions(call.user for call in calls)} {text}", buttons)


def direct(context: ScreenContext, call: Call) -> Screen:
    """By DM, where a message must say which game it is of."""
    return Screen(_notice(context, call), SmallPrint(context.title))


def remedies(context: ScreenContext, seat: int) -> Buttons:
    return Buttons(
        *(
            context.button(context.say(label), Verb.REMEDY, seat, remedy)
            for remedy, label in _REMEDIES.items()
        )
    )


def overdue(context: ScreenContext, seat: int) -> Told:
    text = context.say(
        "⏰ {player} is past the deadline. Nothing happens unless one of you chooses.",
        player=context.name(seat),
    )
    return Told(text, remedies(context, seat))


def idle(context: ScreenContext) -> Told:
    wording = mark(
        "Nobody has played for {idle}, so this game will be shelved in {left}. A shelved game can always be "
        "resumed."
    )
    if not context.table.has_channel:
        wording = mark(
            "You haven't played for {idle}, so this game will be shelved in {left}, and deleted {kept} later."
        )
    text = context.say(
        wording,
        idle=duration(context.language, IDLE_WARNING),
        left=duration(context.language, SHELVE_AFTER_WARNING),
        kept=duration(context.language, KEPT_WITHOUT_CHANNEL),
    )
    return Told(text, Buttons(context.button(context.say("Keep playing"), Verb.CARRY_ON, style=Style.MAIN)))


def _notice(context: ScreenContext, call: Call) -> Told:
    say, button, play = context.say, context.button, Buttons(context.play)
    match call.occasion:
        case Occasion.TURN | Occasion.REMINDER | Occasion.NUDGE:
            return Told(_turn(context, call), Buttons(context.play, button(say("Snooze"), Verb.SNOOZE, DAY)))
        case Occasion.LAST_ROUND:
            return Told(say("The last round has started: everyone has one more turn."), play)
        case Occasion.RESULT:
            text = (
                verdict(context)
                if context.table.status is Status.FINISHED
                else say("The game was ended early.")
            )
            return Told(text, Buttons(button(say("See the result"), Verb.PLAY, style=Style.MAIN)))
        case Occasion.QUEUE_STOPPED:
            return Told(queue_status(context) or say("Your queue stopped."), play)
        case Occasion.AUTOPILOT | Occasion.VACANCY | Occasion.VOTE:
            return _warning(context, call)
        case Occasion.AUTOPILOT_ENDED:
            text = say("Autopilot has ended, and your seat is yours again.")
            return Told(text, Buttons(button(say("See what it played"), Verb.BACK, style=Style.MAIN)))
        case Occasion.REPLACED:
            return Told(say("The table was missing you, and a substitute has taken your seat."))
        case Occasion.REMOVED:
            return Told(
                say("You were removed from this lobby. `/ttr games` in the server shows other open seats.")
            )
        case Occasion.UNSEATED:
            return Told(
                say("A moderator removed you from this game. Someone who manages the server can say why.")
            )
        case Occasion.HOMELESS:
            text = say(
                "I can no longer post in {channel}: it was deleted or locked, or I lost a permission. The "
                "game is safe and carries on by DM. To bring it back, use `/ttr table move` in any channel "
                "of that server.",
                channel=escaped(context.table.channel_label, 80),
            )
            return Told(text)
        case Occasion.MOVED:
            return Told(say("The game has moved to another channel."), play)
        case Occasion.OVERDUE:
            return overdue(context, call.about or 0)
        case Occasion.IDLE:
            return idle(context)


def _warning(context: ScreenContext, call: Call) -> Told:
    """What someone absent stands to lose, by when, and the one tap that stops it."""
    say = context.say
    occupant = context.table.seats[context.table.seat_of(call.user) or 0]
    when = relative(occupant.answer_by or context.table_view.now)
    if call.occasion is Occasion.VOTE:
        text = say(
            "The others have voted to end the game. Unless you're back {when}, it ends and you place last.",
            when=when,
        )
    elif call.occasion is Occasion.VACANCY:
        text = say(
            "The table wants a substitute for you. Unless you're back {when}, one may take your seat, and "
            "you place last.",
            when=when,
        )
    elif occupant.at_fault:
        text = say(
            "Your turns ran out of time, so your seat is on autopilot. It's still yours, but if the computer "
            "plays over a fifth of your turns, you place last."
        )
    else:
        text = say(
            "Your turn passed its deadline, so the table put your seat on autopilot. It's still yours. "
            "Unless you're back {when}, the computer's turns start to count towards placing you last.",
            when=when,
        )
    if occupant.autopilot:
        return Told(text, Buttons(context.button(say("Take my seat back"), Verb.BACK, style=Style.GO)))
    return Told(text, Buttons(context.button(say("Play my turn"), Verb.PLAY, style=Style.GO)))


def _turn(context: ScreenContext, call: Call) -> str:
    wordings = _CALLS[call.occasion]
    if isinstance(context.public.phase, Opening):
        told = [context.say(wordings.tickets)]
    elif isinstance(context.public.phase, OpeningDepot):
        told = [context.say(wordings.turn), context.say("Place your first depot.")]
    else:
        told = [context.say(wordings.turn if context.public.turns_left is None else wordings.last_turn)]
    if due := context.table_view.deadlines.get(context.table.seat_of(call.user) or 0):
        if context.table.covers_turns:
            told.append(context.say("The computer plays it {when}.", when=relative(due)))
        else:
            told.append(context.say("Due {when}.", when=relative(due)))
    return " ".join(told)
