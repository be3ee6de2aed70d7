"""What a choice costs a player, and what a table's terms and proposals are."""

from bot.chat.blocks import Buttons, Style
from bot.chat.context import ScreenContext
from bot.chat.taps import Verb
from bot.chat.wording.markup import relative
from bot.chat.wording.times import PACE_NAMES, deadline_length, due, duration
from bot.tables.fair import rules
from bot.tables.limits import BANK
from bot.tables.model import Matter, Options, Pace, Proposal, Table
from engine.words.language import Language


def has_stake(context: ScreenContext) -> bool:
    """Whether this player has a place to lose, and someone still there to lose it to."""
    seat = context.table_view.seat
    return seat is not None and context.table.has_rivals and rules.has_a_place_to_lose(context.table, seat)


def cost_of_going(context: ScreenContext) -> str | None:
    if not has_stake(context):
        return None
    if context.table.options.rated:
        return context.say("**You place last**, and your rating counts it. The others keep their result.")
    return context.say("**You place last.** The game is casual, so no rating moves.")


def cost_of_ending(language: Language, table: Table, moderator: int) -> str | None:
    if not rules.loses_by_ending(table, moderator):
        return None
    return language.say("It's your game too. If you end it as a moderator it is rated, and **you forfeit**.")


def cost_of_autopilot(context: ScreenContext) -> str | None:
    if not has_stake(context):
        return None
    return context.say(
        "If the computer plays over a fifth of your turns, **you place last**, unless everyone agrees to it."
    )


def time_off(context: ScreenContext) -> str:
    left = rules.time_off_left(context.table, context.view.seat, context.table_view.now)
    if not left:
        return context.say("You have no time left in this game for making the others wait.")
    return context.say(
        "You have {length} left in this game for making the others wait.",
        length=duration(context.language, left),
    )


def timing(language: Language, options: Options) -> str | None:
    """The limit on a turn, if it has one."""
    if options.live_clock:
        return language.say(
            "Clock: {length} a turn, and a bank of {bank}",
            length=duration(language, options.live_clock),
            bank=duration(language, BANK),
        )
    length = deadline_length(language, options.deadline)
    if options.covers_turns:
        return language.say("Turn deadline: {length}, then the computer plays", length=length)
    return language.say("Turn deadline: {length}", length=length) if options.deadline else None


def countdown(context: ScreenContext, moment: float | None) -> str | None:
    """Discord counts a relative time down by itself, so the message needs no edits."""
    if moment and context.table.covers_turns:
        return context.say("⏱️ the computer plays {when}", when=relative(moment))
    return due(context.language, moment)


def asked(context: ScreenContext, proposal: Proposal) -> str:
    say, by = context.say, context.name(proposal.by)
    match proposal.matter:
        case Matter.PAUSE if context.table.paused:
            return say("{by} asks that this pause have no limit, and cost them nothing.", by=by)
        case Matter.PAUSE:
            return say("{by} asks for a pause, until any player resumes.", by=by)
        case Matter.AUTOPILOT:
            return say("{by} asks that this spell of autopilot not cost them their place.", by=by)
        case Matter.TERMS:
            pace = proposal.pace or context.table.options.pace
            if pace is Pace.LIVE and context.table.options.clock:
                length = duration(context.language, context.table.options.clock)
                return say("{by} asks for live pace, with a clock of {length} a turn.", by=by, length=length)
            if proposal.deadline is None:
                return say("{by} asks for {pace} pace with no deadline.", by=by, pace=say(PACE_NAMES[pace]))
            return say(
                "{by} asks for {pace} pace with a turn deadline of {length}.",
                by=by,
                pace=say(PACE_NAMES[pace]),
                length=duration(context.language, proposal.deadline),
            )


def awaiting(context: ScreenContext, proposal: Proposal) -> str:
    players = context.names(rules.yet_to_agree(context.table, proposal) or proposal.agreed)
    return context.say("That needs everyone to agree. Still to answer: {players}.", players=players)


def answers(context: ScreenContext, proposal: Proposal) -> Buttons:
    say, button = context.say, context.button
    if context.table_view.seat in proposal.agreed and rules.yet_to_agree(context.table, proposal):
        return Buttons(
            button(
                say("Withdraw my request") if context.table_view.seat == proposal.by else say("Decline"),
                Verb.AGREE,
                proposal.id,
                0,
            )
        )
    return Buttons(
        button(say("Agree"), Verb.AGREE, proposal.id, 1, style=Style.GO),
        button(say("Decline"), Verb.AGREE, proposal.id, 0),
    )
