"""Drawing tickets, and choosing among those on offer."""

from functools import partial
from string import ascii_uppercase as letters

from bot.chat.blocks import Screen, Style, chunks, lines
from bot.chat.context import ScreenContext
from bot.chat.screens.turn import holdings
from bot.chat.taps import Verb, pack_places
from bot.chat.wording.refusals import keep_rule
from bot.chat.wording.text import counted, relative
from engine import legal
from engine.ai import advice
from engine.phases import Opening
from engine.scoring.progress import ticket_progress
from render import seat_picture


def confirm_draw(context: ScreenContext) -> Screen:
    size = min(context.public.setup.deck.draw, context.public.ticket_deck_size)
    late = context.public.turns_left is not None
    text = lines(
        "### Draw tickets?",
        f"This is your whole turn and can't be undone. You'll see {size} and must keep at least 1.",
        "⚠️ This is your last turn: a ticket you haven't already joined will cost you its points." * late,
        holdings.supply_line(context),
    )
    draw = context.button(f"Draw {counted(size, 'ticket')}", Verb.DRAW_TICKETS, style=Style.MAIN)
    return Screen(text, [[draw, context.back]], keep_picture=True)


def offer(
    context: ScreenContext, chosen: tuple[int, ...], note: str = "", *, toggled: bool = False
) -> Screen:
    view = context.view
    rule = keep_rule(*legal.keep_limits(view.public))
    due = context.table_view.deadlines.get(view.seat)
    offered = [
        f"{'✅' if place in chosen else '⬜'} **{letters[place]}** {holdings.ticket_words(each.ticket)}"
        f"{', long' * each.ticket.long}: {holdings.standing(context, each)}"
        for place, each in enumerate(ticket_progress(view, view.offer))
    ]
    text = lines(
        f"### Choose your tickets: keep {rule}",
        f"-# {context.title}{f' · due {relative(due)}' if due else ''}",
        note,
        "Join a ticket's ends with your routes to win its points. Fail, and you lose as many."
        * isinstance(view.public.phase, Opening),
        offered,
        summary(context, chosen) if chosen else "Tap the ones you want, then **Keep**.",
        holdings.hand_line(context),
        holdings.ticket_lines(context),
        holdings.supply_line(context),
    )
    toggles = [
        context.button(
            f"{'✓ ' * (place in chosen)}{letters[place]} · {ticket.name}",
            Verb.CHOOSE,
            pack_places(tuple(sorted({*chosen} ^ {place}))),
            style=Style.MAIN if place in chosen else Style.PLAIN,
        )
        for place, ticket in enumerate(view.offer)
    ]
    legal_choice = legal.keep_refusal(view, chosen) is None
    keep = context.button(
        f"Keep {selection(chosen)}" if legal_choice else f"Keep ({rule})",
        Verb.KEEP,
        pack_places(chosen),
        style=Style.GO,
        disabled=not legal_choice,
    )
    hint = [context.button("Hint", Verb.HINT)] * context.table.options.planner
    rows = [*chunks(toggles, 3), [keep, *hint, context.button("More", Verb.MENU)]]
    return Screen(
        text, rows, partial(seat_picture, view, context.plates), keep_picture=toggled, is_panel=True
    )


def selection(chosen: tuple[int, ...]) -> str:
    return " + ".join(letters[place] for place in chosen)


def summary(context: ScreenContext, chosen: tuple[int, ...]) -> str:
    view = context.view
    if not context.table.options.planner:
        return f"**{selection(chosen)}: {sum(view.offer[place].points for place in chosen)} points**"
    weighed = advice.weigh_offer(view, chosen)
    trains = counted(weighed.extra_trains, "more train" if view.tickets else "train")
    shared = f", saving {weighed.overlap} by overlap" * (weighed.overlap > 0)
    left = counted(view.me.trains, "train")
    verdict = f"Your {left} can do it." if weighed.feasible else f"⚠️ Your {left} can't do it."
    return f"**{selection(chosen)}: {weighed.points} points, about {trains}**{shared}. {verdict}"
