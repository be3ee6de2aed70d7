"""What one person is told of a tournament: their games, and what a step will do before they take it."""

from collections.abc import Mapping

from bot.chat.blocks import Buttons, Heading, Part, Screen, SmallPrint, Style
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.taps import Verb
from bot.chat.wording.markup import channel, relative
from bot.tournaments.model import Match, Presence, Stage

_RESULTS_SHOWN = 5


def my_game(context: EventContext, user: int, channels: Mapping[int, int]) -> Screen:
    """`channels` is by table, for those that the user sits at."""
    tournament, say = context.tournament, context.language.say
    entrant = tournament.entrant_of(user)
    if entrant is None:
        if tournament.stage is Stage.SIGN_UP:
            return Screen(say("You aren't in {event}. Tap **Sign up** on its card.", event=context.title))
        text = say("You aren't in {event}. An organiser can add a latecomer.", event=context.title)
        return Screen(text, Buttons(context.standings_button))
    own, presence = tournament.matches_of(entrant), tournament.entrants[entrant].presence
    games = [
        _game(context, match, entrant, channels.get(match.table_id or 0))
        for match in own
        if match.placings is None
    ]
    may_rejoin = presence in (Presence.ABSENT, Presence.WITHDRAWN) and tournament.takes_latecomers
    return Screen(
        Heading(context.title),
        games if games and presence in (Presence.PLAYING, Presence.ABSENT) else _no_game(context, entrant),
        _record(context, entrant, [match for match in own if match.placings is not None]),
        Buttons(
            context.button(say("Rejoin"), Verb.EVENT_SIGN_UP, style=Style.GO) if may_rejoin else None,
            context.standings_button if tournament.round else None,
            context.withdraw if presence is Presence.PLAYING and tournament.is_open else None,
        ),
    )


def signed_up(context: EventContext) -> Screen:
    say = context.language.say
    return Screen(say("You're in {event}. You'll be called when your table opens.", event=context.title))


def confirm_withdraw(context: EventContext, entrant: int) -> Screen:
    say, games = context.language.say, _games_on(context, entrant)
    return Screen(
        Heading(say("Withdraw from {event}?", event=context.title)),
        context.language.say_plural(
            "You forfeit the game that you're in.", "You forfeit the {n} games that you're in.", games
        )
        if games
        else None,
        say("Your results so far stay, and you get no more games unless you rejoin.")
        if context.tournament.takes_latecomers
        else say("Your results so far stay. It's too late to rejoin."),
        Buttons(context.button(say("Withdraw"), Verb.EVENT_WITHDRAW, style=Style.DANGER), context.my_game),
    )


def confirm_drop(context: EventContext, entrant: int, user: int) -> Screen:
    say, games = context.language.say, _games_on(context, entrant)
    return Screen(
        Heading(say("Drop {player} from {event}?", player=context.names([entrant]), event=context.title)),
        context.language.say_plural(
            "They forfeit the game that they're in.", "They forfeit the {n} games that they're in.", games
        )
        if games
        else None,
        say(
            "Their results stay, but they rank last and can't win. The channel is told that you did it, and "
            "only an organiser can add them again."
        ),
        Buttons(context.button(say("Drop them"), Verb.EVENT_DROP, user, style=Style.DANGER)),
    )


def confirm_cancel(context: EventContext) -> Screen:
    say, games = context.language.say, sum(match.is_under_way for match in context.tournament.matches)
    return Screen(
        Heading(say("Cancel {event}?", event=context.title)),
        context.language.say_plural(
            "Its game under way ends at once, unrated.",
            "Its {n} games under way end at once, unrated.",
            games,
        )
        if games
        else None,
        say("It has no winner, and can't be taken up again. Any results can still be exported."),
        Buttons(context.button(say("Cancel the event"), Verb.EVENT_CANCEL, style=Style.DANGER)),
    )


def _games_on(context: EventContext, entrant: int) -> int:
    return sum(match.placings is None for match in context.tournament.matches_of(entrant))


def _game(context: EventContext, match: Match, entrant: int, channel_id: int | None) -> Part:
    say = context.language.say
    others = context.names(each for each in match.entrants if each != entrant)
    if match.is_waiting:
        where = say("Your table is on its way, and will call you.")
    elif channel_id is None:
        where = say("If you still have your seat there, `/ttr games` opens it.")
    else:
        where = say(
            "Play in {thread}. Time is up {when}.",
            thread=channel(channel_id),
            when=relative(match.due + context.downtime),
        )
    return [say("{game}, against {players}.", game=context.match_title(match), players=others), where]


def _no_game(context: EventContext, entrant: int) -> str:
    tournament, say = context.tournament, context.language.say
    if not tournament.is_open:
        return say("The event is over.")
    if entrant not in tournament.playing:
        return say("You're out of this event, and get no more games.")
    if tournament.stage is Stage.SIGN_UP:
        return say("You're signed up. You'll be called when your table opens.")
    if tournament.is_league:
        return say("You have no game just now. If one is left to play, it opens when your opponent is free.")
    if tournament.between_rounds:
        return say("The next round starts on an organiser's word.")
    games = len(tournament.unfinished)
    if tournament.round >= tournament.last_round:
        return context.language.say_plural(
            "You have no more games. The event ends when {n} other does.",
            "You have no more games. The event ends when {n} others do.",
            games,
        )
    return context.language.say_plural(
        "The next round comes after the {n} game still being played.",
        "The next round comes after the {n} games still being played.",
        games,
    )


def _record(context: EventContext, entrant: int, played: list[Match]) -> Part:
    if not played:
        return None
    say, row = context.language.say, next(row for row in context.standings if row.entrant == entrant)
    return [
        context.language.say_plural(
            "You're number {rank} of {players}, with {n} point.",
            "You're number {rank} of {players}, with {n} points.",
            row.points,
            rank=row.rank,
            players=len(context.standings),
        ),
        [
            SmallPrint(
                say("Round {n}: a bye, which counts as a win.", n=match.round)
                if match.is_bye
                else say("{game}: {result}", game=context.match_title(match), result=context.result(match))
            )
            for match in played[-_RESULTS_SHOWN:]
        ],
    ]
