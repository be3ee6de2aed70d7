"""The pages of a review: the chart, the costliest decisions, the facts, and the game turn by turn."""

from functools import partial

import render
from bot.chat.blocks import Button, Buttons, Heading, Image, Menu, Option, Screen, SmallPrint, Style
from bot.chat.context import ScreenContext
from bot.chat.screens.table.results import which_finished
from bot.chat.taps import Verb
from bot.chat.wording.markup import dotted
from bot.chat.wording.story import tell_turn
from engine.ai.review.course import Course
from engine.ai.review.model import Deed, Review
from engine.ai.review.wording import Teller
from engine.cards import KINDS, Cards
from engine.views import SeatView

MOMENT, FACTS, TURN = "moment", "facts", "turn"

_BAR = 10
_JUMPS = 18
_MOST_LOST = 4
_MOST_TICKETS = 8


def progress(context: ScreenContext, share_done: float, ahead: int) -> Screen:
    say, filled = context.say, round(_BAR * share_done)
    if ahead:
        state = context.say_plural("{n} review is ahead of yours.", "{n} reviews are ahead of yours.", ahead)
    else:
        bar = "".join("▰" if cell < filled else "▱" for cell in range(_BAR))
        state = f"{bar} {context.language.percent(share_done)}"
    return Screen(
        Heading(say("Reviewing your game")),
        state,
        SmallPrint(say("It will appear here, and be kept. If this stops moving, tap Refresh.")),
        Buttons(context.button(say("Refresh"), Verb.REVIEW)),
    )


def interrupted(context: ScreenContext) -> Screen:
    return _setback(
        context, context.say("I had to restart before your review was ready. Try again in a moment.")
    )


def failed(context: ScreenContext) -> Screen:
    return _setback(
        context,
        context.say(
            "I couldn't finish your review. Try again later, and tell the bot's host if it fails again."
        ),
    )


def overview(context: ScreenContext, review: Review) -> Screen:
    say, teller, points = context.say, _teller(context, review), review.turning_points
    chart = partial(
        render.chance_chart,
        context.plates,
        review.chances,
        review.seat,
        tuple(point.turn for point in points),
        language=context.language,
    )
    verdict = context.say_plural(
        "I found **{n} decision** that cost you points.",
        "I found **{n} decisions** that cost you points.",
        len(review.moments),
    )
    return Screen(
        Heading(say("Your review")),
        which_finished(context),
        verdict if review.moments else say("**No clear mistakes**, given what you could know at the time."),
        Image(chart),
        [f"**{number}.** {teller.turning_point(point)}" for number, point in enumerate(points, 1)]
        or say("No single turn decided this game."),
        _pages(context, review, ""),
    )


def moment(context: ScreenContext, review: Review, course: Course, index: int) -> Screen:
    say, teller, shown = context.say, _teller(context, review), review.moments[index]
    view = course.steps[shown.step].view
    routes = view.board.route_by_key
    picture = partial(
        render.decision_picture,
        view,
        context.plates,
        routes.get(shown.played.route),
        routes.get(shown.better.route),
        shown.better.city if shown.better.deed is Deed.STATION else "",
        shown.better.city if shown.better.deed is Deed.DEPOT else "",
        language=context.language,
    )
    note = say("Judged only on what you could know then.")
    occupant = context.table.seats[review.seat]
    if occupant.computer_turns or len(occupant.holders) > 1:
        note = say("Judged on what your seat could know then. Someone else played some of its turns.")
    return Screen(
        Heading(teller.heading(shown)),
        say("**Played:** {move}", move=teller.move(shown.played)),
        say("**Better:** {move}", move=teller.move(shown.better)),
        teller.reason(shown.reason),
        Image(picture),
        say("**Your hand** {cards}", cards=_hand(context, view.hand)),
        say(
            "**Face up** {cards}",
            cards=" ".join(context.symbols.of(c) for c in view.public.row if c is not None),
        ),
        _tickets(context, view),
        SmallPrint(note),
        Buttons(
            *(
                context.button(str(other + 1), Verb.REVIEW, MOMENT, other, disabled=other == index)
                for other in range(len(review.moments))
                if len(review.moments) > 1
            ),
            context.button(say("Back"), Verb.REVIEW),
        ),
    )


def facts(context: ScreenContext, review: Review) -> Screen:
    say, teller = context.say, _teller(context, review)
    if review.facts is None:
        lines = [say("This game stopped early, so no ticket or bonus was played out.")]
    else:
        lost = review.facts.lost
        lines = [f"- {line}" for line in teller.totals(review.facts)]
        lines += [f"❌ {teller.lost_ticket(each)}" for each in lost[:_MOST_LOST]]
        if rest := [each.ticket.name for each in lost[_MOST_LOST:]]:
            lines.append(say("❌ Also failed: {tickets}.", tickets=context.language.all_of(rest)))
    return Screen(Heading(say("The facts")), lines, _pages(context, review, FACTS))


def turn(context: ScreenContext, review: Review, course: Course, number: int) -> Screen:
    say, views, last = context.say, course.views(number), course.turns
    chances = review.chances[number]
    events = course.events_of(number) if number else ()
    mover = course.steps_of(number)[0].seat if number else review.seat
    picture = partial(
        render.board_picture, views[0].public, context.plates, events, language=context.language, piles=False
    )

    def step(label: str, to: int) -> Button:
        return context.button(label, Verb.REVIEW, TURN, max(0, min(last, to)), disabled=not 0 <= to <= last)

    return Screen(
        Heading(say("Turn {turn} of {turns}", turn=number, turns=last) if number else say("The deal")),
        tell_turn(context, events) if events else None,
        Image(picture),
        [
            [
                dotted(
                    f"{context.name_with_marker(seat)} {context.language.percent(chances[seat] / 100)}",
                    _hand(context, view.hand),
                ),
                # With more players, everyone's tickets would push the buttons off a phone.
                _tickets(context, view, pinned=False) if seat == mover or len(views) == 2 else None,
            ]
            for seat, view in enumerate(views)
        ],
        Buttons(step("◀", number - 1), step("▶", number + 1), context.button(say("Back"), Verb.REVIEW)),
        Menu(say("Go to a turn"), context.tap(Verb.REVIEW, TURN), _jumps(context, review, last)),
    )


def _setback(context: ScreenContext, text: str) -> Screen:
    again = context.button(context.say("Try again"), Verb.REVIEW, style=Style.MAIN)
    return Screen(text, Buttons(again, _result(context)))


def _result(context: ScreenContext) -> Button:
    return context.button(context.say("Result"), Verb.HOME if context.table_view.view else Verb.BOARD)


def _teller(context: ScreenContext, review: Review) -> Teller:
    names = [context.name(seat) for seat in range(len(context.table.seats))]
    return Teller(context.language, context.public.board, names, review.seat)


def _pages(context: ScreenContext, review: Review, here: str) -> Buttons:
    say = context.say
    return Buttons(
        context.button(say("Decisions"), Verb.REVIEW, MOMENT, 0, style=Style.MAIN)
        if review.moments
        else None,
        context.button(say("Chart"), Verb.REVIEW)
        if here
        else context.button(say("Facts"), Verb.REVIEW, FACTS),
        # Translators: Go through the game turn by turn.
        context.button(say("Step through"), Verb.REVIEW, TURN, 0),
        _result(context),
    )


def _hand(context: ScreenContext, hand: Cards) -> str:
    held = (f"{context.symbols.of(card)}{hand[card]}" for card in KINDS if hand[card])
    return " ".join(held) or context.say("no cards")


def _tickets(context: ScreenContext, view: SeatView, *, pinned: bool = True) -> str:
    """If `pinned`, numbered and lettered as on the map."""
    held = [each.name for each in view.tickets]
    if pinned:
        held = [f"{n}\N{NO-BREAK SPACE}{each.name} ({each.points})" for n, each in enumerate(view.tickets, 1)]
    if len(held) > _MOST_TICKETS:
        more = context.say_plural("{n} more", "{n} more", len(held) - _MOST_TICKETS)
        held = [*held[:_MOST_TICKETS], more]
    offered = [
        f"{chr(ord('A') + n)}\N{NO-BREAK SPACE}{each.name} ({each.points})"
        for n, each in enumerate(view.offer)
    ]
    return f"🎫 {dotted(*held, *offered)}"


def _jumps(context: ScreenContext, review: Review, last: int) -> list[Option]:
    say = context.say
    notes = dict.fromkeys((last * stop // (_JUMPS - 1) for stop in range(_JUMPS)), "")
    notes |= {point.turn: say("A turning point") for point in review.turning_points}
    notes |= {each.turn: say("One of your costliest decisions") for each in review.moments}
    return [
        Option(say("Turn {turn}", turn=number) if number else say("The deal"), str(number), notes[number])
        for number in sorted(notes)
    ]
