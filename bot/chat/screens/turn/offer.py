"""Drawing tickets, and choosing among those on offer."""

from dataclasses import replace

from bot.chat.blocks import Button, Buttons, Heading, Menu, Screen, Style, button_rows
from bot.chat.context import ScreenContext
from bot.chat.screens import pictures
from bot.chat.screens.learning import coaching, guide
from bot.chat.screens.table.rules import rules as rules_page
from bot.chat.taps import Verb, pack_indices
from bot.chat.wording import holdings
from bot.chat.wording.advice import turns_line
from bot.chat.wording.holdings import selection
from bot.chat.wording.standings import whereabouts
from engine import legal
from engine.ai import advice
from engine.ai.advice import Verdict
from engine.phases import Opening
from engine.scoring.progress import ticket_progress
from engine.words import terms
from engine.words.differences import COUNTRY_RULE, TICKET_RULE, what_differs

_WORDY_BUTTONS = 3
"""No more fit a line of a phone."""
_FEW_TURNS = 4
"""With no more than this beyond what the plan takes, drawing tickets comes with a warning."""


def confirm_draw(context: ScreenContext) -> Screen:
    say, size = context.say, min(context.public.setup.deck.draw, context.public.ticket_deck_size)
    label = context.say_plural("Draw {n} ticket", "Draw {n} tickets", size)
    return Screen(
        Heading(say("Draw tickets?")),
        pictures.own_map(context),
        say("This is your whole turn and can't be undone. You'll see {n} and must keep at least 1.", n=size),
        _time_warning(context),
        holdings.supply_line(context),
        Buttons(context.button(label, Verb.DRAW_TICKETS, style=Style.MAIN), context.back),
        keep_picture=True,
    )


def offer(
    context: ScreenContext, chosen: tuple[int, ...], note: str = "", *, toggled: bool = False
) -> Screen:
    say, view, indices = context.say, context.view, pack_indices(chosen)
    hint = context.button(say("Hint"), Verb.HINT, indices) if context.hint and chosen else context.hint
    rules_button = context.button(say("Rules"), Verb.OFFER_RULES, indices) if chosen else context.rules
    return Screen(
        Heading(say("Choose your tickets: keep {rule}", rule=_keep_rule(context))),
        whereabouts(context, holdings.trains_left(context)),
        pictures.own_map(context),
        note,
        guide.welcome(context),
        _stakes(context, chosen),
        holdings.ticket_lines(context),
        say("**On offer**") if view.tickets else None,
        _offered(context, chosen),
        _summary(context, chosen) if chosen else say("Tap the ones you want, then **Keep**."),
        coaching.on_offer(context, chosen),
        holdings.hand_line(context),
        button_rows([_toggle(context, chosen, index) for index in range(len(view.offer))]),
        Buttons(_keep(context, chosen), hint, rules_button, context.more),
        keep_picture=toggled,
        is_panel=True,
    )


def back_to_offer(context: ScreenContext, chosen: tuple[int, ...]) -> Button:
    return context.button(context.say("Back"), Verb.OFFER, pack_indices(chosen))


def rules(context: ScreenContext, chosen: tuple[int, ...], topic: str) -> Screen:
    """The rules, with controls that carry the selection from page to page and back."""
    page = rules_page(
        context.language, context.public.setup, topic, context.table.id, back_to_offer(context, chosen)
    )
    turn_page = context.tap(Verb.OFFER_RULES, pack_indices(chosen))
    return Screen(replace(each, tap=turn_page) if isinstance(each, Menu) else each for each in page.blocks)


def _time_warning(context: ScreenContext) -> str | None:
    if context.public.turns_left is not None:
        return context.say(
            "⚠️ This is your last turn: a ticket you haven't already joined will cost you its points."
        )
    if context.plan is None:
        return None
    left = advice.turns_left(context.view) - 1
    if left > context.plan.turns + _FEW_TURNS:
        return None
    return context.say(
        "⚠️ You may have only about {turns} after this one, and a ticket you don't join costs you its points.",
        turns=terms.turns(context.language, left),
    )


def _stakes(context: ScreenContext, chosen: tuple[int, ...]) -> list[str]:
    """What this board does differently, until the first tap. After it, only what a country ticket risks."""
    say, lines = context.say, []
    opening = isinstance(context.public.phase, Opening) and not chosen
    in_question = [context.view.offer[index] for index in chosen] or context.view.offer
    differences = what_differs(context.language, context.public.setup) if opening else []
    # Either rule says that a ticket can lose points, and a phone has no room for both.
    if say(COUNTRY_RULE) in differences or any(len(ticket.targets) > 1 for ticket in in_question):
        lines.append(say(COUNTRY_RULE))
    elif opening:
        lines.append(say(TICKET_RULE))
    lines += differences
    return [f"💡 {line}" for line in dict.fromkeys(lines)]


def _keep_rule(context: ScreenContext) -> str:
    least, most_long = legal.keep_limits(context.public)
    if most_long is None:
        return context.say("at least {n}", n=least)
    return context.say("at least {n}, and no more than {long} long", n=least, long=most_long)


def _offered(context: ScreenContext, chosen: tuple[int, ...]) -> list[str]:
    me, lines = context.view.me, []
    for index, each in enumerate(ticket_progress(context.view, context.view.offer)):
        ticket = holdings.ticket_words(context, each.ticket)
        if each.ticket.long:
            ticket = context.say("{ticket}, long", ticket=ticket)
        box = "✅" if index in chosen else "⬜"
        status = holdings.ticket_status(context, each)
        # With nothing built, "to go" says nothing, and would break many a line in two.
        if not me.routes and len(each.ticket.targets) == 1 and 0 < each.trains <= me.trains:
            status = context.trains(each.trains)
        lines.append(context.language.labelled(f"{box} **{selection((index,))}** {ticket}", status))
    return lines


def _toggle(context: ScreenContext, chosen: tuple[int, ...], index: int) -> Button:
    # With the tickets' names these would take a line each, and push the map off a phone.
    values = context.view.offer[index].values
    points = "–".join(map(str, sorted({min(values), max(values)})))
    if len(context.view.offer) > _WORDY_BUTTONS:
        label = f"{selection((index,))} · {points}"
    else:
        label = context.say("{letter} · {points} pts", letter=selection((index,)), points=points)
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
    if context.plan is None:
        points = sum(view.offer[each].points for each in chosen)
        return f"**{context.language.labelled(letters, terms.points(context.language, points))}**"
    sums = advice.offer_sums(view, context.plan, chosen)
    worth = terms.points(context.language, sums.points)
    if sums.verdict is Verdict.DONE:
        return say("**{letters}: {points}**, already joined.", letters=letters, points=worth)
    if sums.cut_off:
        return context.say_plural(
            "⚠️ {tickets} is cut off, so keeping it will cost you {points}.",
            "⚠️ {tickets} are cut off, so keeping them will cost you {points}.",
            len(sums.cut_off),
            tickets=context.language.all_of(ticket.name for ticket in sums.cut_off),
            points=terms.points(context.language, sum(ticket.penalty for ticket in sums.cut_off)),
        )
    trains = context.more_trains(sums.added_trains) if view.tickets else context.trains(sums.added_trains)
    named = {"letters": letters, "points": worth, "trains": trains}
    if sums.overlap:
        cost = say("**{letters}: {points}, about {trains}**, saving {n} by overlap.", n=sums.overlap, **named)
    else:
        cost = say("**{letters}: {points}, about {trains}**.", **named)
    return " ".join(filter(None, [cost, *_sums(context, sums)]))


def _sums(context: ScreenContext, sums: advice.OfferSums) -> list[str | None]:
    say, language = context.say, context.language
    said: list[str | None] = []
    if sums.held_trains:
        total = sums.held_trains + sums.added_trains
        said.append(
            say(
                "With {held} for the tickets you hold, that makes {total}.",
                held=sums.held_trains,
                total=total,
            )
        )
    if sums.stations:
        said.append(
            say("It relies on {stations} not yet built.", stations=terms.stations(language, sums.stations))
        )
    left = context.trains(sums.trains_left)
    if sums.verdict is Verdict.TOO_FEW_TRAINS:
        said.append(say("⚠️ Your {trains} can't do it.", trains=left))
    elif sums.verdict is Verdict.FITS:
        said.append(say("Your {trains} can do it.", trains=left))
    else:
        said.append(say("You have {trains}.", trains=left))
    return [*said, turns_line(context, sums.verdict, sums.turns_needed, sums.turns_left)]
