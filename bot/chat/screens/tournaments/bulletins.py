"""What a tournament's channel is told as it goes along."""

from typing import NamedTuple

from bot.chat.blocks import Buttons, Screen, SmallPrint, Style
from bot.chat.screens.tournaments.card import verdict
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.screens.tournaments.standings import PAGE
from bot.chat.taps import Verb
from bot.chat.wording.markup import mentions
from bot.chat.wording.times import duration
from bot.tournaments.model import WAIT_FOR_THREADS, Bulletin, Stage, Subject
from bot.tournaments.standings import winners


class Announcement(NamedTuple):
    screen: Screen
    mention: list[int]
    sound: bool = False


def announcement(context: EventContext, bulletin: Bulletin) -> Announcement | None:
    """None if it is no longer true."""
    tournament = context.tournament
    entrants = winners(tournament)[:PAGE] if bulletin.subject is Subject.WINNER else bulletin.entrants
    users = [user for each in entrants if (user := tournament.entrants[each].user_id)]
    screen = _screen(context, bulletin, mentions(users))
    # A round is silent, since each table sounds when it opens.
    sound = bulletin.subject in (Subject.WINNER, Subject.ABSENT)
    return Announcement(screen, users, sound) if screen else None


def _screen(context: EventContext, bulletin: Bulletin, called: str) -> Screen | None:
    tournament, say, event = context.tournament, context.language.say, context.title
    match = tournament.match(bulletin.round, bulletin.number)
    current = tournament.is_open and bulletin.round == tournament.round
    playing = set(tournament.playing).issuperset(bulletin.entrants)
    by = say("Organiser {name}", name=mentions([bulletin.by])) if bulletin.by else say("An organiser")
    match bulletin.subject:
        case Subject.ROUND if current:
            return Screen(
                _round(context), SmallPrint(called), Buttons(context.my_game, context.standings_button)
            )
        case Subject.READY if current and tournament.between_rounds:
            text = say(
                "Round {n} of {event} is over. An organiser starts the next.", n=bulletin.round, event=event
            )
            return Screen(text, Buttons(context.next_round, context.standings_button))
        case Subject.WINNER:
            return Screen(verdict(context), called, Buttons(context.standings_button))
        case Subject.CANCELLED:
            return Screen(say("{by} has cancelled {event}.", by=by, event=event))
        case Subject.CORRECTED if match:
            return Screen(
                say("{by} corrected a result in {event}.", by=by, event=event),
                say("{game}: {result}", game=context.match_title(match), result=context.result(match)),
                verdict(context) if tournament.stage is Stage.FINISHED else None,
                Buttons(context.standings_button),
            )
        case Subject.ADDED if called and playing and tournament.is_open:
            text = say("{player} {by} has added you to {event}.", player=called, by=by, event=event)
            return Screen(text, Buttons(context.my_game, context.withdraw))
        case Subject.DROPPED if called and not playing and bulletin.by:
            return Screen(
                say("{player} {by} has dropped you from {event}.", player=called, by=by, event=event)
            )
        case Subject.DROPPED if called and not playing:
            return Screen(say("{player} You have been dropped from {event}.", player=called, event=event))
        case Subject.ABSENT if called and not playing and tournament.takes_latecomers:
            text = say(
                "{player} You missed your game in {event}, so you get no more unless you rejoin.",
                player=called,
                event=event,
            )
            return Screen(text, Buttons(context.button(say("Rejoin"), Verb.EVENT_SIGN_UP, style=Style.GO)))
        case Subject.NO_THREADS if tournament.stuck_since is not None:
            return Screen(
                say(
                    "⚠️ Discord won't let me open threads for {event}. An organiser can check `/ttr doctor` "
                    "here, or use `/ttr-event move` in another channel. After {length}, its games go ahead "
                    "by DM.",
                    event=event,
                    length=duration(context.language, WAIT_FOR_THREADS),
                )
            )
        case Subject.RESTORED:
            return Screen(
                say("⏪ The host restored a backup, so {event} is back as it was then.", event=event)
            )
    return None


def _round(context: EventContext) -> str:
    tournament, say, event = context.tournament, context.language.say, context.title
    if tournament.is_league:
        return say("{event} has started. Your tables are on their way, and will call you.", event=event)
    if tournament.is_final(tournament.round):
        return say("The final of {event} is set. Your table is on its way, and will call you.", event=event)
    text = say(
        "Round {n} of {event} is paired. Your table is on its way, and will call you.",
        n=tournament.round,
        event=event,
    )
    byes = [m.entrants[0] for m in tournament.matches if m.round == tournament.round and m.is_bye]
    if byes:
        # Translators: A bye is a round without an opponent.
        bye = say("{player} has a bye, which counts as a win.", player=context.names(byes))
        return f"{text} {bye}"
    return text
