"""A player's own hand and tickets in words."""

from bot.chat.context import ScreenContext
from bot.chat.wording.text import counted
from engine import legal
from engine.boards.board import Ticket
from engine.scoring.progress import Progress


def hand_line(context: ScreenContext) -> str:
    return f"**Hand** {context.symbols.bundle(context.view.hand, ' · ') or 'empty'}"


def supply_line(context: ScreenContext) -> str:
    view = context.view
    stations = [counted(legal.stations_left(view.public, view.seat), "station")] * bool(
        view.board.rules.stations
    )
    counts = " · ".join([counted(view.me.trains, "train"), *stations, counted(view.me.score, "route point")])
    return f"-# You are {context.marked(view.seat)} · {counts}"


def ticket_lines(context: ScreenContext) -> list[str]:
    done = [ticket_words(each.ticket) for each in context.progress if each.status == "done"]
    # The numbers are those of the pins on the map.
    rest = [
        (f"`{pin}`" if each.status == "open" else "❌")
        + f" {ticket_words(each.ticket)}: {standing(context, each)}"
        for pin, each in enumerate(context.progress, 1)
        if each.status != "done"
    ]
    return ["**Tickets**", *rest, *[f"✅ Done: {', '.join(done)}"] * bool(done)] if context.progress else []


def ticket_words(ticket: Ticket) -> str:
    if len(ticket.targets) == 1:
        return f"{ticket.name} ({ticket.points} pts)"
    targets = zip(ticket.targets, ticket.values, strict=True)
    return f"{ticket.origin} to {' / '.join(f'{target} ({value})' for target, value in targets)}"


def standing(context: ScreenContext, progress: Progress) -> str:
    if progress.status != "open":
        return "already joined" if progress.status == "done" else "cut off"
    if not progress.trains:
        return "within reach of a station"
    return f"{counted(progress.trains, 'train')} to go" + ", more than you have" * (
        progress.trains > context.view.me.trains
    )
