"""The standings, a page at a time, as a picture and as text."""

import math
from functools import partial

import render
from bot.chat.blocks import Buttons, Heading, Image, Part, Screen, SmallPrint
from bot.chat.screens.tournaments.context import EventContext
from bot.chat.taps import Verb
from bot.tournaments.model import Presence, Stage
from bot.tournaments.standings import WIN, Standing, winners

PAGE = 16


def standings(context: EventContext, number: int | None, user: int) -> Screen:
    """For one person. With no page `number`, it is the one that they are on."""
    say, tournament = context.language.say, context.tournament
    own, last = tournament.entrant_of(user), math.ceil(len(context.standings) / PAGE) - 1
    if number is None:
        number = next((index // PAGE for index, row in enumerate(context.standings) if row.entrant == own), 0)
    number = min(number, last)
    return Screen(
        Heading(context.title),
        page(context, number, own),
        SmallPrint(
            say(
                "First place earns {n} points and last none, in equal steps. Ties go to the mean of your "
                "opponents' points, then to your margin over the best other score at each table.",
                n=WIN,
            )
        ),
        Buttons(
            # Translators: The page of higher places.
            context.button(say("Higher"), Verb.EVENT_STANDINGS, number - 1) if number > 0 else None,
            # Translators: The page of lower places.
            context.button(say("Lower"), Verb.EVENT_STANDINGS, number + 1) if number < last else None,
            context.my_game if tournament.is_open else None,
        ),
    )


def page(context: EventContext, number: int, own: int | None = None) -> Part:
    tournament, everyone = context.tournament, context.standings
    rows = everyone[number * PAGE : (number + 1) * PAGE]
    crowned = winners(tournament) if tournament.stage is Stage.FINISHED else []
    drawn = tuple(
        render.StandingsRow(
            *(row.rank, context.labels[row.entrant], row.entrant + 1),
            *(row.points, float(row.opponents), row.margin),
            out=tournament.entrants[row.entrant].presence is not Presence.PLAYING,
            winner=row.entrant in crowned,
        )
        for row in rows
    )
    footer = ""
    if len(everyone) > PAGE:
        first = number * PAGE + 1
        footer = context.language.say(
            "{first} to {last} of {n}", first=first, last=first + len(rows) - 1, n=len(everyone)
        )
    shown = (tournament.name, context.stage, drawn, footer)
    return [
        Image(partial(render.standings_picture, *shown, language=context.language)),
        [_line(context, row, own) for row in rows],
    ]


def _line(context: EventContext, row: Standing, own: int | None) -> str:
    name = f"**{context.name(row.entrant)}**" if row.entrant == own else context.name(row.entrant)
    if context.tournament.entrants[row.entrant].presence is not Presence.PLAYING:
        # Translators: Someone who has left an event.
        name = context.language.say("{name} (out)", name=name)
    # In bold, or Discord would take the lines for a list and number them itself.
    return context.language.say_plural(
        "**{rank}.** {name} · {n} point",
        "**{rank}.** {name} · {n} points",
        row.points,
        rank=row.rank,
        name=name,
    )
