"""Puts a plan's missing cards and its changes into words."""

from collections.abc import Iterable

from engine.ai.adviser.needs import Shortfall
from engine.ai.adviser.plan import Plan
from engine.ai.adviser.saved import Cause
from engine.ai.adviser.timing import turns_left
from engine.views import SeatView
from engine.words import terms
from engine.words.language import Language, mark, mark_as

_CAUSES = {
    Cause.TAKEN_BACK: mark("A move was taken back, so your plan was worked out again."),
    Cause.TICKETS: mark("Your plan now takes in your new tickets."),
    Cause.OWN_MOVE: mark("You built outside your plan, so it has changed to fit."),
    Cause.ASKED: mark("Your plan follows your choice."),
    Cause.HINT: mark("Your plan has changed as the hint offered."),
}


def missing_cards(language: Language, shortfall: Shortfall) -> list[str]:
    """`4 black`, `3 of any one colour`: to be listed. `shortfall.locomotives` can replace some of them."""
    gray = []
    for size in sorted(set(shortfall.gray), reverse=True):
        sets = shortfall.gray.count(size)
        if size == 1:
            gray.append(language.say(mark_as("several single cards", "{n} of any colour"), n=sets))
        else:
            gray.append(
                language.say_plural(
                    "{size} of any one colour", "{n} sets of {size} of any one colour", sets, size=size
                )
            )
    return [*terms.amounts(language, shortfall.colors), *gray]


def change_news(language: Language, view: SeatView, plan: Plan) -> str:
    """Why the plan has just changed and what that costs; nothing if it has not."""
    change = plan.change
    if change is None:
        return ""
    if change.cause is Cause.LAST_TURN:
        if turns_left(view):
            return language.say("You have one turn left, so your plan is the move that scores most.")
        return language.say("You have no turn left to build in.")
    if change.cause is not Cause.CUT:
        said = [language.say(_CAUSES[change.cause])]
    elif change.lost:
        said = [
            language.say_plural(
                "{routes} is gone, so your plan has changed.",
                "{routes} are gone, so your plan has changed.",
                len(change.lost),
                routes=_names(language, view, change.lost),
            )
        ]
    else:
        cities = language.all_of(change.lost_cities)
        said = [
            language.say(
                "You can no longer build a station in {cities}, so your plan has changed.", cities=cities
            )
        ]
    if change.trains_before != plan.trains:
        said.append(_trains(language, view, plan, change.trains_before))
    return " ".join(said)


def proposal(language: Language, view: SeatView, plan: Plan, offered: Plan) -> str:
    """What a hint would change in `plan`, and why."""
    assert offered.change is not None
    added, dropped = offered.change.added, offered.change.dropped
    extras = {route.key for route in (*plan.extras, *offered.extras)}
    giving_up = [ticket for ticket in offered.given_up if ticket not in plan.given_up]
    abandoned = language.all_of(ticket.name for ticket in giving_up)
    if abandoned and plan.trains > view.me.trains:
        why = language.say(
            "I would change your plan: you lack the {trains} for every ticket, so give up {tickets}.",
            trains=terms.trains_name(language, view.board.rules.piece),
            tickets=abandoned,
        )
    elif abandoned:
        why = language.say(
            "I would change your plan: there is unlikely to be time for every ticket, so give up {tickets}.",
            tickets=abandoned,
        )
    elif offered.stations != plan.stations or not extras.issuperset(added + dropped):
        why = language.say("I would change your plan: another way for your tickets is likely to score more.")
    elif not dropped:
        why = language.say("I would change your plan: routes that your tickets do not need can score too.")
    elif added:
        why = language.say(
            "I would change your plan: other routes now suit your cards and the turns left better."
        )
    else:
        why = language.say("I would change your plan: there is no time left for all of it.")
    said = [why]
    if giving_up:
        lost = terms.points(language, sum(ticket.penalty for ticket in giving_up))
        said.append(language.say("That takes {points} off your score.", points=lost))
    if added:
        said.append(language.say("Add {routes}.", routes=_names(language, view, added)))
    sites = {tip.city for tip in plan.stations}
    if cities := [tip.city for tip in offered.stations if tip.city not in sites]:
        said.append(
            language.say_plural(
                "Add a station in {cities}.",
                "Add stations in {cities}.",
                len(cities),
                cities=language.all_of(cities),
            )
        )
    if dropped:
        said.append(language.say("Drop {routes}.", routes=_names(language, view, dropped)))
    return " ".join(said)


def _trains(language: Language, view: SeatView, plan: Plan, before: int) -> str:
    trains = terms.trains(language, plan.trains, view.board.rules.piece)
    return language.say("It now takes {trains} instead of {before}.", trains=trains, before=before)


def _names(language: Language, view: SeatView, keys: Iterable[str]) -> str:
    return language.all_of(view.board.route_by_key[key].name for key in keys)
