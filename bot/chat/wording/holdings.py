"""A player's own hand and tickets in words."""

from string import ascii_uppercase

from bot.chat.blocks import SmallPrint
from bot.chat.context import ScreenContext
from bot.chat.wording.cards import bundle_words
from bot.chat.wording.markup import dotted
from engine import legal
from engine.boards.board import Ticket
from engine.scoring.progress import Progress
from engine.words import terms


def hand_line(context: ScreenContext) -> str:
    cards = bundle_words(context, context.view.hand, " · ") or context.say("empty")
    return context.say("**Hand** {cards}", cards=cards)


def supply_line(context: ScreenContext) -> SmallPrint:
    view, language = context.view, context.language
    stations = legal.stations_left(view.public, view.seat)
    return SmallPrint(
        dotted(
            context.say("You are {player}", player=context.name_with_marker(view.seat)),
            terms.trains(language, view.me.trains),
            terms.stations(language, stations) if view.board.rules.stations else None,
            context.say_plural("{n} route point", "{n} route points", view.me.score),
        )
    )


def ticket_lines(context: ScreenContext) -> list[str]:
    if not context.progress:
        return []
    lines, done = [context.say("**Tickets**")], []
    # The numbers are those of the pins on the map.
    for pin, each in enumerate(context.progress, 1):
        if each.status == "done":
            done.append(ticket_words(context, each.ticket))
        else:
            sign = f"`{pin}`" if each.status == "open" else "❌"
            lines.append(f"{sign} {ticket_words(context, each.ticket)}: {ticket_status(context, each)}")
    if done:
        lines.append(context.say("✅ Done: {tickets}", tickets=", ".join(done)))
    return lines


def ticket_words(context: ScreenContext, ticket: Ticket) -> str:
    if len(ticket.targets) == 1:
        return context.say("{ticket} ({n} pts)", ticket=ticket.name, n=ticket.points)
    targets = [f"{target} ({value})" for target, value in zip(ticket.targets, ticket.values, strict=True)]
    return context.say("{origin} to {targets}", origin=ticket.origin, targets=" / ".join(targets))


def ticket_status(context: ScreenContext, progress: Progress) -> str:
    if progress.status == "done":
        return context.say("already joined")
    if progress.status == "cut off":
        return context.say("cut off")
    if not progress.trains:
        return context.say("within reach of a station")
    if progress.trains > context.view.me.trains:
        return context.say_plural(
            "{n} train to go, more than you have", "{n} trains to go, more than you have", progress.trains
        )
    return context.say_plural("{n} train to go", "{n} trains to go", progress.trains)


def selection(chosen: tuple[int, ...]) -> str:
    """Tickets on offer by their letters: `A + C`."""
    return " + ".join(ascii_uppercase[index] for index in chosen)
