"""Drawing tickets, and choosing among those on offer."""

from bot.chat.blocks import Button, Buttons, Heading, Screen, Style, button_rows
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.learning import coaching, guide
from bot.chat.taps import Verb, pack_indices
from bot.chat.wording import holdings
from bot.chat.wording.holdings import selection
from bot.chat.wording.standings import whereabouts
from engine import legal
from engine.ai import advice
from engine.phases import Opening
from engine.scoring.progress import ticket_progress
from engine.words import terms


def confirm_draw(context: ScreenContext) -> Screen:
    say, size = context.say, min(context.public.setup.deck.draw, context.public.ticket_deck_size)
    warning = None
    if context.public.turns_left is not None:
        warning = say(
            "⚠️ This is your last turn: a ticket you haven't already joined will cost you its points."
        )
    label = context.say_plural("Draw {n} ticket", "Draw {n} tickets", size)
    return Screen(
        Heading(say("Draw tickets?")),
        say("This is your whole turn and can't be undone. You'll see {n} and must keep at least 1.", n=size),
        warning,
        holdings.supply_line(context),
        Buttons(context.button(label, Verb.DRAW_TICKETS, style=Style.MAIN), context.back),
        keep_picture=True,
    )


def offer(
    context: ScreenContext, chosen: tuple[int, ...], note: str = "", *, toggled: bool = False
) -> Screen:
    say, view = context.say, context.view
    stakes = None
    if isinstance(view.public.phase, Opening):
        stakes = say("Join a ticket's ends with your routes to win its points. Fail, and you lose as many.")
    return Screen(
        Heading(say("Choose your tickets: keep {rule}", rule=_keep_rule(context))),
        whereabouts(context),
        note,
        guide.welcome(context),
        stakes,
        _offered(context, chosen),
        _summary(context, chosen) if chosen else say("Tap the ones you want, then **Keep**."),
        holdings.hand_line(context),
        holdings.ticket_lines(context),
        holdings.supply_line(context),
        pictures.own_map(context),
        coaching.on_offer(context, chosen),
        button_rows([_toggle(context, chosen, index) for index in range(len(view.offer))], 3),
        Buttons(_keep(context, chosen), context.hint, context.more),
        keep_picture=toggled,
        is_panel=True,
    )


def _keep_rule(context: ScreenContext) -> str:
    least, most_long = legal.keep_limits(context.public)
    if most_long is None:
        return context.say("at least {n}", n=least)
    return context.say("at least {n}, and no more than {long} long", n=least, long=most_long)


def _offered(context: ScreenContext, chosen: tuple[int, ...]) -> list[str]:
    lines = []
    for index, each in enumerate(ticket_progress(context.view, context.view.offer)):
        ticket = holdings.ticket_words(context, each.ticket)
        if each.ticket.long:
            ticket = context.say("{ticket}, long", ticket=ticket)
        box = "✅" if index in chosen else "⬜"
        lines.append(f"{box} **{selection((index,))}** {ticket}: {holdings.ticket_status(context, each)}")
    return lines


def _toggle(context: ScreenContext, chosen: tuple[int, ...], index: int) -> Button:
    label = f"{selection((index,))} · {context.view.offer[index].name}"
    after = pack_indices(tuple(sorted({*chosen} ^ {index})))
    if index in chosen:
        return context.button(f"✓ {label}", Verb.CHOOSE, after, style=Style.MAIN)
    return context.button(label, Verb.CHOOSE, after)


def _keep(context: ScreenContext, chosen: tuple[int, ...]) -> Button:
    allowed = legal.keep_refusal(context.view, chosen) is None
    if allowed:
        label = context.say("Keep {letters}", letters=selection(chosen))
    else:
        label = context.say("Keep ({rule})", rule=_keep_rule(context))
    return context.button(label, Verb.KEEP, pack_indices(chosen), style=Style.GO, disabled=not allowed)


def _summary(context: ScreenContext, chosen: tuple[int, ...]) -> str:
    say, view, letters = context.say, context.view, selection(chosen)
    if not context.table.options.planner:
        points = sum(view.offer[each].points for each in chosen)
        return f"**{letters}: {terms.points(context.language, points)}**"
    weighed = advice.weigh_offer(view, chosen)
    if view.tickets:
        trains = context.say_plural("{n} more train", "{n} more trains", weighed.extra_trains)
    else:
        trains = terms.trains(context.language, weighed.extra_trains)
    sums = {"letters": letters, "points": terms.points(context.language, weighed.points), "trains": trains}
    if weighed.overlap:
        cost = say(
            "**{letters}: {points}, about {trains}**, saving {n} by overlap.", n=weighed.overlap, **sums
        )
    else:
        cost = say("**{letters}: {points}, about {trains}**.", **sums)
    left = terms.trains(context.language, view.me.trains)
    if weighed.feasible:
        return " ".join([cost, say("Your {trains} can do it.", trains=left)])
    return " ".join([cost, say("⚠️ Your {trains} can't do it.", trains=left)])
