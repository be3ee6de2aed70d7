"""The guided game's line on each screen: one idea, and the button to tap. None at other tables."""

from dataclasses import replace

from bot.chat.blocks import Button, Buttons, Style
from bot.chat.context import ScreenContext
from bot.chat.purchase import Purchase
from bot.chat.screens.learning.steps import Idea, Move, Step, next_step, tickets_to_keep
from bot.chat.taps import BLIND, TWO_BLIND, Tap, Verb
from bot.chat.wording.holdings import selection
from engine.ai import advice
from engine.cards import LOCOMOTIVE
from engine.phases import LAST_ROUND_TRAINS, Opening
from engine.words import terms
from engine.words.language import mark

_IDEAS = {
    Idea.CARDS: mark("**Cards** buy routes, and a ticket of yours needs {route}: {cards}. Tap **{button}**."),
    Idea.LOCOMOTIVES: mark(
        "**Locomotives** are any colour, but a face-up one is your whole turn. Tap **{button}**."
    ),
    Idea.CLAIMING: mark("**Claiming** spends cards on a route, and is a whole turn. Tap **{button}**."),
    Idea.GRAY_ROUTES: mark(
        "**Gray routes** take any one colour. {route} needs {length} alike, so tap **{button}**."
    ),
    Idea.FINISHING: mark("**Finish a ticket** for {points} points: one route will do it. Tap **{button}**."),
    Idea.PLAN_AND_HINT: mark(
        "Unsure? **Plan** maps your routes and **Hint** picks a move. Try them, then tap **{button}**."
    ),
    Idea.ONE_OWNER: mark("A route has one owner, so beat your rival to it. Tap **{button}**."),
    Idea.MORE_TICKETS: mark(
        "**More tickets** can score more, and you still have {trains}. Tap **{button}** and draw."
    ),
    Idea.LOOKING_AHEAD: mark(
        "With only {trains} left, collect for both your last routes first. Tap **{button}**."
    ),
    Idea.LAST_ROUND: mark("**The last round** starts when anyone is down to {few}. Tap **{button}**."),
    Idea.LAST_TURN: mark("Everyone gets one final turn. Make it count: tap **{button}**."),
    Idea.SECOND_CARD: mark("You take two cards a turn, from those face up or blind. Tap **{button}**."),
    Idea.BLIND: mark("No face-up card helps, so try your luck with the deck. Tap **{button}**."),
    Idea.COLLECTING: mark("{route} takes {cards}. Tap **{button}**."),
    Idea.SPARE_TRAINS: mark("Any route scores, and long ones score most. Tap **{button}**."),
    Idea.NOTHING_LEFT: mark(
        "You can't afford a route on your final turn. Tap **{button}** to see the score."
    ),
}


def on_panel(context: ScreenContext, rows: list[Buttons]) -> tuple[str | None, list[Buttons]]:
    """The line, and the panel's `rows` with the button that it names as the only coloured one."""
    if not context.table.guided or not context.table.running:
        return None, rows
    if not context.my_move:
        return _line(context.say("The computer takes its turn. If nothing changes, tap **Refresh**.")), rows
    step = next_step(context)
    live = {button.tap: button for row in rows for button in row.buttons if not button.disabled}
    if button := next((live[tap] for tap in _taps_for(context, step) if tap in live), None):
        text = _teach(context, step, button)
    elif step.move is Move.CLAIM and step.route and (button := live.get(context.tap(Verb.BUILD))):
        text = context.say(
            "Tap **{button}**, and choose {route}.", button=button.label, route=step.route.name
        )
    else:
        return _line(context.say("Tap **Hint** for a move.")), rows
    return _line(text), [_pointing_at(button, row) for row in rows]


def on_offer(context: ScreenContext, chosen: tuple[int, ...]) -> str | None:
    if not context.table.guided:
        return None
    say, view = context.say, context.view
    best = tickets_to_keep(view)
    extra = [index for index in chosen if index not in best]
    missing = [index for index in best if index not in chosen]
    if extra:
        text = mark("**{letter}** is a long way for {trains}. Tap it again to put it back.")
    elif not missing:
        text = mark("A ticket is yours for good, and secret. Tap **Keep**.")
    elif chosen:
        text = mark("Now tap **{letter}** too.")
    elif isinstance(view.public.phase, Opening):
        text = mark(
            "**Tickets** are your goals. You have only {trains}, so choose short ones. Tap **{letter}**."
        )
    else:
        text = mark("A ticket you miss costs its points, so keep the one nearest to done. Tap **{letter}**.")
    letter = selection(tuple((extra or missing)[:1]))
    return _line(say(text, letter=letter, trains=context.trains(view.me.trains)))


def on_price(context: ScreenContext, purchase: Purchase) -> str | None:
    route = purchase.route
    if not context.table.guided or route is None:
        return None
    best = advice.ranked_payments(context.view, purchase.cost, context.plan, 1, route)
    if any(way[LOCOMOTIVE] for way in best):
        text = mark("One card for each space. A locomotive stands in for a missing one. Tap **Pay**.")
    elif route.color is None:
        text = mark(
            "Gray takes any colour, so long as the cards match. Longer routes score much more. Tap **Pay**."
        )
    else:
        text = mark("One card for each space, in the route's colour. Tap **Pay**.")
    return _line(context.say(text))


def _line(text: str) -> str:
    return f"> 🎓 {text}"


def _pointing_at(named: Button, row: Buttons) -> Buttons:
    return Buttons(*(replace(each, style=Style.GO if each is named else Style.PLAIN) for each in row.buttons))


def _taps_for(context: ScreenContext, step: Step) -> list[Tap]:
    match step.move:
        case Move.TAKE:
            return [context.tap(Verb.DRAW, context.public.row.index(step.card))]
        case Move.BLIND:
            return [context.tap(Verb.DRAW, TWO_BLIND), context.tap(Verb.DRAW, BLIND)]
        case Move.TICKETS:
            return [context.tap(Verb.TICKETS)]
        case Move.CLAIM:
            return [context.tap(Verb.PRICE, step.route.key)] if step.route else []


def _teach(context: ScreenContext, step: Step, button: Button) -> str:
    route = step.route
    return context.say(
        _IDEAS[step.idea],
        button=button.label,
        trains=context.trains(context.view.me.trains),
        few=context.trains(LAST_ROUND_TRAINS),
        route=route and route.name,
        length=route and route.length,
        cards=terms.amount(context.language, step.card, route.length)
        if route and step.card is not None
        else None,
        points=step.ticket and step.ticket.points,
    )
