"""A player's own hand and tickets in words."""

from string import ascii_uppercase

from bot.chat.blocks import SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.markup import dotted
from bot.chat.wording.phone import in_lines
from engine import legal
from engine.boards.board import Ticket
from engine.cards import KINDS, bundle
from engine.scoring.progress import Progress
from engine.words import terms
from render import PLAYER_MARKERS


def hand_line(context: ScreenContext) -> str:
    hand = context.view.hand
    piles = [bundle_words(context, bundle(card, hand[card])) for card in KINDS if hand[card]]
    first = context.say("**Hand** {cards}", cards=piles[0] if piles else context.say("empty"))
    return in_lines([first, *piles[1:]])


def supply_line(context: ScreenContext) -> SmallPrint:
    view, language = context.view, context.language
    stations = legal.stations_left(view.public, view.seat)
    return SmallPrint(
        dotted(
            context.say("You are {marker}", marker=PLAYER_MARKERS[context.me.color]),
            context.trains(view.me.trains),
            terms.stations(language, stations) if view.board.rules.stations else None,
            terms.points(language, view.me.score),
        )
    )


def trains_left(context: ScreenContext) -> str:
    return f"{PLAYER_MARKERS[context.me.color]} {context.trains(context.view.me.trains)}"


def ticket_lines(context: ScreenContext) -> list[str]:
    """Short enough for a line each on a phone. The numbers are those of the pins on the map."""
    if not context.progress:
        return []
    # Translators: {trains} is "trains", "taxis" or "buses". It heads a column of numbers.
    lines, done = [context.say("**Tickets** (points): {trains} to go", trains=context.trains_name)], []
    for pin, each in enumerate(context.progress, 1):
        ticket = (
            ticket_words(context, each.ticket)
            if each.ticket.targets[1:]
            else f"{each.ticket.name} ({each.ticket.points})"
        )
        if each.status == "done":
            done.append(ticket)
        elif (
            each.status == "open"
            and 0 < each.trains <= context.view.me.trains
            and not each.ticket.targets[1:]
        ):
            lines.append(context.language.labelled(f"`{pin}` {ticket}", f"**{each.trains}**"))
        else:
            sign = f"`{pin}`" if each.status == "open" else "❌"
            lines.append(context.language.labelled(f"{sign} {ticket}", ticket_status(context, each)))
    if len(done) == len(context.progress):
        lines = [context.say("**Tickets** (points)")]
    if done:
        lines.append(context.say("✅ Done: {tickets}", tickets=", ".join(done)))
    return lines


def ticket_words(context: ScreenContext, ticket: Ticket) -> str:
    if len(ticket.targets) == 1:
        return context.say("{ticket} ({n} pts)", ticket=ticket.name, n=ticket.points)
    targets = [f"{target} ({value})" for target, value in zip(ticket.targets, ticket.values, strict=True)]
    # Translators: A ticket from a city to countries.
    return context.say("{origin} to {targets}", origin=ticket.origin, targets=" / ".join(targets))


def ticket_status(context: ScreenContext, progress: Progress) -> str:
    if progress.status == "done":
        return context.say("already joined")
    if progress.status == "cut off":
        return context.say("cut off")
    if not progress.trains:
        return context.say("within reach of a station")
    trains = context.trains(progress.trains)
    if progress.trains > context.view.me.trains:
        return context.say("{trains} to go, more than you have", trains=trains)
    ends = {city for route in progress.routes for city in (route.a, route.b)}
    reached = [
        target for target in progress.ticket.targets if ends.intersection(context.board.places[target])
    ]
    if reached and len(progress.ticket.targets) > 1:
        return context.say("{trains} to {country}", trains=trains, country=reached[0])
    return context.say("{trains} to go", trains=trains)


def selection(chosen: tuple[int, ...]) -> str:
    """Tickets on offer by their letters: `A + C`."""
    return " + ".join(ascii_uppercase[index] for index in chosen)
