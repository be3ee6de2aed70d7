"""Notices to one person, and news for the table."""

from collections.abc import Sequence

from bot.chat.blocks import Button, Screen, Style, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.table.lobby import PACES
from bot.chat.screens.table.results import verdict
from bot.chat.screens.turn import queue
from bot.chat.taps import Verb
from bot.chat.wording.text import dated, duration, escaped, mentions, relative
from bot.tables.limits import IDLE_WARNING, SHELVE_AFTER_WARNING
from bot.tables.mail import Call, News, Occasion, Topic
from bot.tables.model import DAY, Remedy, Status
from engine.phases import Opening

_IDLE = (
    f"Nobody has played for {duration(IDLE_WARNING)}, so this game will be shelved in "
    f"{duration(SHELVE_AFTER_WARNING)}. A shelved game can always be resumed."
)


def mention(context: ScreenContext, calls: Sequence[Call]) -> Screen:
    """In the channel, for people called on the same occasion."""
    text, buttons = _notice(context, calls[0])
    return Screen(f"{mentions(call.user for call in calls)} {text}", [buttons])


def direct(context: ScreenContext, about: Call | News) -> Screen:
    """By DM, where a message must say which game it is of."""
    text, buttons = _notice(context, about) if isinstance(about, Call) else _news(context, about)
    return Screen(lines(text, f"-# {context.title}"), [buttons])


def _notice(context: ScreenContext, call: Call) -> tuple[str, list[Button]]:
    match call.occasion:
        case Occasion.TURN | Occasion.REMINDER | Occasion.NUDGE:
            return _turn(context, call), [context.play, context.button("Snooze", Verb.SNOOZE, DAY)]
        case Occasion.LAST_ROUND:
            return "The last round has started: everyone has one more turn.", [context.play]
        case Occasion.RESULT:
            text = (
                verdict(context) if context.table.status is Status.FINISHED else "The game was ended early."
            )
            return text, [context.button("See the result", Verb.PLAY, style=Style.MAIN)]
        case Occasion.QUEUE_STOPPED:
            return queue.status(context) or "Your queue stopped.", [context.play]
        case Occasion.AUTOPILOT:
            text = "Your turn passed its deadline, so the table put your seat on autopilot. It's still yours."
            return text, [context.button("Take my seat back", Verb.BACK, style=Style.GO)]
        case Occasion.AUTOPILOT_ENDED:
            text = "Autopilot has ended, and your seat is yours again."
            return text, [context.button("See what it played", Verb.BACK, style=Style.MAIN)]
        case Occasion.VACANCY:
            text = "The table is looking for a substitute for you. The seat is yours until one sits down."
            return text, [context.button("Keep my seat", Verb.BACK, style=Style.GO)]
        case Occasion.REPLACED:
            return "The table was missing you, and a substitute has taken your seat.", []
        case Occasion.HOMELESS:
            return (
                f"I can no longer post in {escaped(context.table.channel_label, 80)}: it was deleted or locked, "
                "or I lost a permission. The game is safe and carries on by DM. To bring it back, use "
                "`/ttr table move` in any channel of that server."
            ), []
        case Occasion.MOVED:
            return "The game has moved to another channel.", [context.play]
        case Occasion.OVERDUE:
            return _overdue(context, call.about or 0), remedies(context, call.about or 0)
        case Occasion.IDLE:
            return _IDLE, [context.button("Keep playing", Verb.CARRY_ON, style=Style.MAIN)]


def _turn(context: ScreenContext, call: Call) -> str:
    if isinstance(context.public.phase, Opening):
        what = "your tickets are waiting to be chosen"
    else:
        what = "it's your turn" + ("" if context.public.turns_left is None else ", and your last")
    lead = {Occasion.REMINDER: "Reminder: ", Occasion.NUDGE: "A nudge from the table: "}.get(call.occasion)
    due = context.table_view.deadlines.get(context.table.seat_of(call.user) or 0)
    return f"{lead + what if lead else what.capitalize()}.{f' Due {relative(due)}.' if due else ''}"


def _overdue(context: ScreenContext, place: int) -> str:
    return f"⏰ {context.name(place)} is past the deadline. Nothing happens unless one of you chooses."


def remedies(context: ScreenContext, place: int) -> list[Button]:
    labels = {
        Remedy.WAIT: "Wait longer",
        Remedy.ONE_TURN: "Computer plays one turn",
        Remedy.AUTOPILOT: "Autopilot",
        Remedy.SUBSTITUTE: "Find a substitute",
    }
    return [context.button(label, Verb.REMEDY, place, remedy) for remedy, label in labels.items()]


def news(context: ScreenContext, item: News) -> Screen:
    text, buttons = _news(context, item)
    return Screen(text, [buttons])


def _news(context: ScreenContext, item: News) -> tuple[str, list[Button]]:
    table, place = context.table, item.seat or 0
    who, by, seat = context.name(place), context.name(item.by or 0), table.seats[place]
    until = f" until {dated(seat.away_until)}" if seat.away_until else ""
    take = context.button("Take this seat", Verb.SUBSTITUTE, place, style=Style.MAIN)
    buttons = []
    match item.topic:
        case Topic.OVERDUE:
            others = mentions(user for user in table.people if user != seat.user_id)
            text = f"{_overdue(context, place)} {others}"
            buttons = remedies(context, place)
        case Topic.WAITING_LONGER:
            text = f"{by} gave {who} more time."
        case Topic.COVERED:
            text = f"{by} had the computer play one turn for {who}."
        case Topic.AUTOPILOT if item.by == item.seat:
            text = f"{who} is on autopilot{until}."
        case Topic.AUTOPILOT:
            text = f"{by} put {who} on autopilot. They can take the seat back at any time."
        case Topic.AWAY:
            text = f"{who} is away{until}. The game will wait at their turn."
        case Topic.BACK:
            text = f"{who} is back."
        case Topic.LEFT:
            text, buttons = (
                f"**{escaped(seat.name)}** left. The computer plays on until someone sits in.",
                [take],
            )
        case Topic.VACANCY:
            text, buttons = f"{by} is looking for someone to take over from {who}.", [take]
        case Topic.SUBSTITUTE:
            text = f"{context.marked(place)} has taken over the {seat.color} trains."
        case Topic.UNDO:
            text = f"↩️ {who} took back their move."
        case Topic.PAUSED:
            text, buttons = (
                f"⏸️ {by} paused the game.",
                [context.button("Resume", Verb.RESUME, style=Style.GO)],
            )
        case Topic.RESUMED:
            text = f"▶️ {by} resumed the game."
        case Topic.PACE:
            text = f"{by} switched to {table.options.pace} pace: {PACES[table.options.pace]}."
        case Topic.DEADLINE:
            limit = table.options.deadline
            text = (
                f"{by} {f'set the turn deadline to {duration(limit)}' if limit else 'removed the deadline'}."
            )
        case Topic.VOTE:
            text = f"{by} voted to end the game ({len(table.end_votes)} of {table.votes_to_end} votes)."
            buttons = [context.button("Vote to end", Verb.ASK_END, style=Style.DANGER)]
        case Topic.IDLE:
            text, buttons = _IDLE, [context.button("Keep playing", Verb.CARRY_ON, style=Style.MAIN)]
        case Topic.RESTORED:
            text = (
                "⏪ The host restored a backup, so this table is back as it was then. Later moves are undone."
            )
        case Topic.SHELVED:
            text = "This game is shelved, and the channel is free. Any of its players can take it up again."
            buttons = [context.button("Resume", Verb.RESUME, style=Style.GO)]
    return text, buttons
