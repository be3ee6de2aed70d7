"""A tournament's one public message: the sign-up, and then the standings."""

from bot.chat.blocks import Buttons, Heading, Part, Screen, SmallPrint, Style
from bot.chat.screens.tournaments import standings
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.taps import Verb
from bot.chat.wording.markup import dated, dotted
from bot.chat.wording.times import PACE_NAMES, duration
from bot.chat.wording.variants import variant_names
from bot.tournaments.model import MAX_ENTRANTS, MIN_ENTRANTS, Stage
from bot.tournaments.standings import winners

_NAMES_SHOWN = 32


def card(context: EventContext) -> Screen:
    tournament, say = context.tournament, context.language.say
    if tournament.stage is Stage.SIGN_UP:
        return _sign_up(context)
    if tournament.round == 0:
        return Screen(Heading(context.title, large=True), say("This event was cancelled before it started."))
    return Screen(
        Heading(context.title, large=True),
        SmallPrint(_facts(context)),
        _progress(context),
        standings.page(context, 0),
        Buttons(
            context.my_game if tournament.is_open else None,
            context.standings_button,
            context.withdraw if tournament.is_open else None,
            context.next_round,
        ),
    )


def verdict(context: EventContext) -> str:
    best = winners(context.tournament)
    if not best:
        return context.language.say("{event} is over, with no winner.", event=context.title)
    if len(best) > standings.PAGE:
        return context.language.say("🏆 {n} players share {event}.", n=len(best), event=context.title)
    return context.language.say_plural(
        "🏆 {players} wins {event}!",
        "🏆 {players} share {event}!",
        len(best),
        players=context.names(best),
        event=context.title,
    )


def _sign_up(context: EventContext) -> Screen:
    say, playing = context.language.say, context.tournament.playing
    # The latest, so that whoever has just tapped sees their name arrive.
    names = ", ".join(map(context.name, playing[-_NAMES_SHOWN:]))
    if not playing:
        entrants = say("Nobody has signed up yet.")
    elif len(playing) > _NAMES_SHOWN:
        entrants = say("**{n} signed up.** The latest: {names}", n=len(playing), names=names)
    else:
        entrants = say("**{n} signed up:** {names}", n=len(playing), names=names)
    return Screen(
        Heading(context.title, large=True),
        _facts(context),
        _terms(context),
        SmallPrint(
            say(
                "For {least} to {most} players. An organiser taps **Start**. Signing up brings DMs about "
                "your games; `/ttr settings` turns them off.",
                least=MIN_ENTRANTS,
                most=MAX_ENTRANTS,
            )
        ),
        entrants,
        Buttons(
            context.button(say("Sign up"), Verb.EVENT_SIGN_UP, style=Style.MAIN),
            context.withdraw,
            context.button(say("Start"), Verb.EVENT_START, style=Style.GO),
        ),
    )


def _facts(context: EventContext) -> str:
    say, terms = context.language.say, context.tournament.terms
    kind = (
        say("League") if context.tournament.is_league else say("Swiss at tables of {n}", n=terms.table_size)
    )
    setup = terms.options.setup
    return dotted(
        kind,
        say(setup.board.title),
        *variant_names(context.language, setup),
        say(PACE_NAMES[terms.options.pace]),
    )


def _terms(context: EventContext) -> Part:
    language, terms = context.language, context.tournament.terms
    say, say_plural = language.say, language.say_plural
    if context.tournament.is_league:
        told = [
            say_plural(
                "Everyone meets everyone, {n} game at a time.",
                "Everyone meets everyone, {n} games at a time.",
                terms.games_at_once,
            )
        ]
        if terms.league_length:
            told.append(
                say("It ends {length} after it starts.", length=duration(language, terms.league_length))
            )
    else:
        told = [
            say_plural("There is {n} round.", "There are {n} rounds.", terms.rounds)
            if terms.rounds
            else say("There are three rounds, or more for a large field.")
        ]
        if terms.final:
            told.append(say("The best {n} then play a final.", n=terms.table_size))
    return [
        " ".join(told),
        say(
            "You have {turn} for a turn, and then the computer plays it. A game still going after {length} "
            "is scored as it stands.",
            turn=duration(language, terms.options.turn_limit or 0),
            length=duration(language, terms.game_length),
        ),
    ]


def _progress(context: EventContext) -> Part:
    tournament, language = context.tournament, context.language
    if tournament.stage is Stage.FINISHED:
        return verdict(context)
    if tournament.stage is Stage.CANCELLED:
        return language.say("This event was cancelled. These were the standings.")
    if tournament.between_rounds:
        state = language.say("An organiser starts the next.")
    elif any(match.is_waiting for match in tournament.unfinished):
        state = language.say("Tables are opening.")
    else:
        games = len(tournament.unfinished)
        state = language.say_plural("{n} game is under way.", "{n} games are under way.", games)
    closes = language.say("It ends by {date}.", date=dated(tournament.closes + context.downtime))
    return [dotted(f"**{context.stage}**", state), closes if tournament.is_league else None]
