"""News: what the table is told, silently, when something other than a move happens."""

from bot.chat.blocks import Buttons, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.servers import rulings, seating
from bot.chat.screens.table.notices import Told, idle, overdue
from bot.chat.taps import Verb
from bot.chat.user_text import escaped
from bot.chat.wording.fair_play import answers, asked, awaiting
from bot.chat.wording.markup import dated, mentions, relative
from bot.chat.wording.times import PACE_MEANINGS, PACE_NAMES, duration
from bot.tables.fair.rules import proposal_of
from bot.tables.limits import KEPT_WITHOUT_CHANNEL, TIMEOUTS_TO_AUTOPILOT
from bot.tables.mail import News, Topic
from bot.tables.model import Exit, Holder, Matter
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
            text = say("{player} is on autopilot until {date}.", player=player, date=date)
            return _with_proposal(context, text, Matter.AUTOPILOT, seat)
        case Topic.AUTOPILOT:
            text = say("{player} is on autopilot.", player=player)
            return _with_proposal(context, text, Matter.AUTOPILOT, seat)
        case Topic.EXCUSED:
            return Told(
                say("Everyone agreed: this spell of autopilot costs {player} nothing.", player=player)
            )
        case Topic.TIMED_OUT:
            return Told(say("⏱️ {player} ran out of time, so the computer played that turn.", player=player))
        case Topic.OUT_OF_TIME:
            return Told(
                say(
                    "⏱️ {player} ran out of time {n} turns in a row, and is on autopilot until they're back.",
                    player=player,
                    n=TIMEOUTS_TO_AUTOPILOT,
                )
            )
        case Topic.SOUGHT:
            return Told(
                say(
                    "{by} asked for a substitute. {player} has been told, and the seat opens {when} unless "
                    "they're back.",
                    by=by,
                    player=player,
                    when=relative(occupant.answer_by or context.table_view.now),
                )
            )
        case Topic.TERMS_ASKED | Topic.PAUSE_ASKED:
            matter = Matter.TERMS if news.topic is Topic.TERMS_ASKED else Matter.PAUSE
            if proposal := proposal_of(table, matter, news.by):
                return Told(
                    f"{asked(context, proposal)} {awaiting(context, proposal)}", answers(context, proposal)
                )
            return Told(say("{by} asked for a change, which has been settled.", by=by))
        case Topic.DECLINED if news.by == news.seat:
            return Told(say("{by} withdrew their request.", by=by))
        case Topic.DECLINED:
            return Told(say("{by} declined the request from {player}.", by=by, player=player))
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
            if occupant.vacant or occupant.holder is Holder.PERSON:
                text = say("{player} left. The computer plays on until someone sits in.", player=name)
                return Told(text, take)
            if occupant.forfeit and occupant.forfeit.how is Exit.RESIGNED:
                return Told(say("{player} resigned. The computer plays their seat to the end.", player=name))
            return Told(say("{player} is out of the game. The computer plays their seat.", player=name))
        case Topic.VACANCY:
            return Told(
                say("{by} is looking for someone to take over from {player}.", by=by, player=player), take
            )
        case Topic.SUBSTITUTE:
            color = terms.player_color(context.language, occupant.color)
            return Told(
                say(
                    "{player} has taken over, playing {color}.",
                    player=context.name_with_marker(seat),
                    color=color,
                )
            )
        case Topic.UNDO:
            return Told(say("↩️ {player} took back their move.", player=player))
        case Topic.PAUSED if table.paused_by is not None and table.paused_by == news.by:
            text = say(
                "⏸️ {by} paused the game. It resumes by itself {when}.", by=by, when=relative(table.pause_ends)
            )
            told = _with_proposal(context, text, Matter.PAUSE, table.paused_by)
            return Told(told.text, Buttons(*resume.buttons, *(told.buttons.buttons if told.buttons else ())))
        case Topic.PAUSE_AGREED:
            return Told(say("⏸️ Everyone agreed: the game is paused until any player resumes it."), resume)
        case Topic.PAUSE_OVER:
            return Told(say("▶️ {by} has no time left for pausing, so the game is on again.", by=by))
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
        case Topic.FIXTURE:
            text = say(
                "🏆 This game is part of an event. You have {turn} for a turn, and then the computer plays "
                "it. If the game isn't over by {date}, it's scored as it stands, and anyone who stalled "
                "forfeits.",
                turn=duration(context.language, table.options.turn_limit or 0),
                date=dated(table.fixture.ends_at if table.fixture else 0),
            )
            return Told(text, Buttons(context.event_standings))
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


def _with_proposal(context: ScreenContext, text: str, matter: Matter, by: int) -> Told:
    proposal = proposal_of(context.table, matter, by)
    if proposal is None:
        return Told(text)
    return Told(f"{text} {asked(context, proposal)}", answers(context, proposal))
