"""News: what the table is told, silently, when something other than a move happens."""

from bot.chat.blocks import Buttons, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.servers import rulings, seating
from bot.chat.screens.table.notices import Told, idle, overdue
from bot.chat.taps import Verb
from bot.chat.user_text import escaped
from bot.chat.wording.markup import dated, mentions
from bot.chat.wording.times import PACE_MEANINGS, PACE_NAMES, duration
from bot.tables.limits import KEPT_WITHOUT_CHANNEL
from bot.tables.mail import News, Topic
from bot.tables.model import Holder
from engine.words import terms


def in_channel(context: ScreenContext, news: News) -> Screen:
    return Screen(_told(context, news))


def direct(context: ScreenContext, news: News) -> Screen:
    """By DM, where a message must say which game it is of."""
    return Screen(_told(context, news), SmallPrint(context.title))


def _told(context: ScreenContext, news: News) -> Told:
    say, table, seat = context.say, context.table, news.seat or 0
    player, by, occupant = context.name(seat), context.name(news.by or 0), table.seats[seat]
    date = dated(occupant.away_until) if occupant.away_until else None
    take = Buttons(context.button(say("Take this seat"), Verb.SUBSTITUTE, seat, style=Style.MAIN))
    resume = Buttons(context.button(say("Resume"), Verb.RESUME, style=Style.GO))
    match news.topic:
        case Topic.OVERDUE:
            text, buttons = overdue(context, seat)
            return Told(
                f"{text} {mentions(user for user in table.people if user != occupant.user_id)}", buttons
            )
        case Topic.WAITING_LONGER:
            return Told(say("{by} gave {player} more time.", by=by, player=player))
        case Topic.COVERED:
            return Told(say("{by} had the computer play one turn for {player}.", by=by, player=player))
        case Topic.AUTOPILOT if news.by != news.seat:
            return Told(
                say(
                    "{by} put {player} on autopilot. They can take the seat back at any time.",
                    by=by,
                    player=player,
                )
            )
        case Topic.AUTOPILOT if date:
            return Told(say("{player} is on autopilot until {date}.", player=player, date=date))
        case Topic.AUTOPILOT:
            return Told(say("{player} is on autopilot.", player=player))
        case Topic.AWAY if date:
            return Told(
                say(
                    "{player} is away until {date}. The game will wait at their turn.",
                    player=player,
                    date=date,
                )
            )
        case Topic.AWAY:
            return Told(say("{player} is away. The game will wait at their turn.", player=player))
        case Topic.BACK:
            return Told(say("{player} is back.", player=player))
        case Topic.LEFT:
            name = player if occupant.holder is Holder.FORGOTTEN else f"**{escaped(occupant.name)}**"
            return Told(say("{player} left. The computer plays on until someone sits in.", player=name), take)
        case Topic.VACANCY:
            return Told(
                say("{by} is looking for someone to take over from {player}.", by=by, player=player), take
            )
        case Topic.SUBSTITUTE:
            color = terms.player_color(context.language, occupant.color)
            return Told(
                say(
                    "{player} has taken over the {color} trains.",
                    player=context.name_with_marker(seat),
                    color=color,
                )
            )
        case Topic.UNDO:
            return Told(say("↩️ {player} took back their move.", player=player))
        case Topic.PAUSED:
            return Told(say("⏸️ {by} paused the game.", by=by), resume)
        case Topic.RESUMED:
            return Told(say("▶️ {by} resumed the game.", by=by))
        case Topic.PACE:
            pace, meaning = say(PACE_NAMES[table.options.pace]), say(PACE_MEANINGS[table.options.pace])
            return Told(say("{by} switched to {pace} pace: {meaning}.", by=by, pace=pace, meaning=meaning))
        case Topic.DEADLINE if table.options.deadline:
            length = duration(context.language, table.options.deadline)
            return Told(say("{by} set the turn deadline to {length}.", by=by, length=length))
        case Topic.DEADLINE:
            return Told(say("{by} removed the deadline.", by=by))
        case Topic.VOTE:
            text = say(
                "{by} voted to end the game ({votes} of {needed} votes).",
                by=by,
                votes=len(table.end_votes),
                needed=table.votes_to_end,
            )
            return Told(text, Buttons(context.button(say("Vote to end"), Verb.ASK_END, style=Style.DANGER)))
        case Topic.RESTORED:
            return Told(
                say(
                    "⏪ The host restored a backup, so this table is back as it was then. Later moves are "
                    "undone."
                )
            )
        case Topic.RULING:
            return rulings.told(context, news)
        case Topic.INVITED:
            return seating.invitation(context)
        case Topic.IDLE:
            return idle(context)
        case Topic.SHELVED if not table.has_channel:
            kept = duration(context.language, KEPT_WITHOUT_CHANNEL)
            return Told(
                say(
                    "This game is shelved. It will be deleted in {length}, unless you resume it.", length=kept
                ),
                resume,
            )
        case Topic.SHELVED:
            return Told(
                say(
                    "This game is shelved, and the channel is free. Any of its players can take it up again."
                ),
                resume,
            )
