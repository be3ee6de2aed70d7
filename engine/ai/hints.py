"""Puts a move, and the reason that decided it, into words."""

from collections.abc import Iterator

from engine.actions import (
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    KeepTickets,
    PaySurcharge,
    PlaceDepot,
    Withdraw,
)
from engine.ai.decision import Decision, Delay, Wait, Why
from engine.views import SeatView
from engine.words import terms
from engine.words.language import ENGLISH, Language, mark

_CLAIMS = {
    Why.FOR_TICKET: mark("Claim {route} with {payment}, because it is on the way for your {ticket} ticket."),
    Why.CHOKE_POINT: mark(
        "Claim {route} with {payment}, because your {ticket} ticket would be costly to finish "
        "if someone else took it."
    ),
    Why.TIME_SHORT: mark(
        "Claim {route} with {payment}, because time is getting short for your {ticket} ticket."
    ),
    Why.LONGEST_PATH: mark(
        "Claim {route} with {payment}, because it scores {points} and adds to your longest path."
    ),
    Why.POINTS: mark(
        "Claim {route} with {payment}, because it scores {points} "
        "with {trains} that your tickets do not need."
    ),
    Why.PINNED: mark("Claim {route} with {payment}, because you pinned it to your plan."),
    Why.BLOCK: mark("Claim {route} with {payment}, because a rival seems to need it."),
    Why.LAST_TURN: mark(
        "Claim {route} with {payment}, because this is your last turn and nothing is likely to score more."
    ),
    Why.NO_CHOICE: mark("Claim {route} with {payment}, because no card can be drawn."),
    Why.ATTRACTION: mark(
        "Claim {route} with {payment}, because it scores {points} and reaches a new attraction."
    ),
    Why.DISTRICT: mark("Claim {route} with {payment}, because it scores {points} and completes a district."),
    Why.MOST_CITIES: mark(
        "Claim {route} with {payment}, because it scores {points} and helps you to join the most cities."
    ),
    Why.WAREHOUSE: mark(
        "Claim {route} with {payment}, because it reaches a depot whose warehouse is worth taking."
    ),
}
_FACE_UP_CARDS = {
    Why.CARD_NEEDED: mark("Take the face-up {card}, because it helps to pay for {route}."),
    Why.CARD_FOR_STATION: mark("Take the face-up {card}, because it helps to pay for a station."),
    Why.TUNNEL_RESERVE: mark("Take the face-up {card}, because the tunnel {route} may cost extra."),
    Why.DECK_EMPTY: mark("Take any face-up card, because the deck is empty."),
    Why.CARD_SPARE: mark(
        "Take the face-up {card}, because it is likelier to come in useful than a blind card."
    ),
    Why.NOTHING_SCORES: mark("Take any card, because nothing you can do on this last turn would score."),
    Why.NO_CHOICE: mark("Take the face-up {card}, because nothing that your plan needs can be done now."),
}
_BLIND_CARDS = {
    Why.ROW_LACKS: mark("Draw from the deck, because your plan needs {colors} and the row has none."),
    Why.ANY_COLOR: mark(
        "Draw from the deck, because only gray routes lack cards, and any colour may do for those."
    ),
    Why.HOPING_FOR_LOCOMOTIVE: mark(
        "Draw from the deck, because your plan lacks only locomotives, and there is none that you can take."
    ),
    Why.NOTHING_LACKING: mark(
        "Draw from the deck, because your plan lacks no card and this one may be a locomotive."
    ),
    Why.BLIND_IS_BETTER: mark(
        "Draw a card from the deck, because it is as likely to help as any in the row."
    ),
    Why.NOTHING_SCORES: _FACE_UP_CARDS[Why.NOTHING_SCORES],
    Why.NO_CHOICE: mark("Draw a card from the deck, because nothing that your plan needs can be done now."),
}
_STATIONS = {
    Why.FOR_TICKET: mark(
        "Build a station in {city}, because borrowing {route} is the best way left for your {ticket} ticket."
    ),
    Why.LAST_TURN: mark(
        "Build a station in {city}, because this is your last turn and nothing else is likely to score more."
    ),
    Why.NO_CHOICE: mark("Build a station in {city}, because no card can be drawn and no route claimed."),
}
_TICKET_DRAWS = {
    Why.ROOM_FOR_TICKETS: mark("Draw tickets, because you have the {trains} and the time for more."),
    Why.LAST_TURN: mark(
        "Draw tickets, because you may already have joined one, and nothing else is likely to score more."
    ),
    Why.NO_CHOICE: mark("Draw tickets, because you have no other move."),
}
_KEEPS = {
    Why.TICKETS_FIT: mark("Keep {tickets}, because their points are worth the routes they add."),
    Why.TICKETS_COST_LEAST: mark(
        "Keep {tickets}, because that is the best fit, and more would not be worth the risk."
    ),
    Why.TICKETS_LOSE_LEAST: mark(
        "Keep {tickets}, because no good choice is likely to fit and that one risks least."
    ),
    Why.LAST_TURN: mark("Keep {tickets}, because no turn is left to build and that choice scores best."),
}
_ROUTE_DELAYS = {
    Delay.LOCOMOTIVES: mark("{route} can wait: it would take locomotives that are better kept for later."),
    Delay.NEEDED_ELSEWHERE: mark("{route} can wait: it would take cards that the rest of your plan needs."),
    Delay.NO_HURRY: mark("{route} can wait: it would be no great loss if a rival took it."),
    Delay.STAND_INS: mark("{route} can wait: paying for it now would take more cards than its price."),
    Delay.RISKY_TUNNEL: mark(
        "{route} can wait: your chance of getting through the tunnel is only {percent}%."
    ),
    Delay.WAREHOUSE_FILLING: mark(
        "{route} can wait: it reaches your depot, and your warehouse is still filling."
    ),
    Delay.TICKETS_FIRST: mark("{route} can wait: your tickets need the turns that are left."),
    Delay.ENDS_GAME: mark("{route} must wait: it would start the last round before your tickets are ready."),
}


def sentence(view: SeatView, decision: Decision, language: Language = ENGLISH) -> str:
    why, route, ticket = decision.why, decision.route, decision.ticket
    names = {"route": route.name if route else "", "ticket": ticket.name if ticket else ""}
    trains = terms.trains_name(language, view.board.rules.piece)
    match decision.action:
        case Claim(claimed, paid):
            said = language.say(
                _CLAIMS.get(why, _CLAIMS[Why.NO_CHOICE]),
                route=claimed.name,
                ticket=names["ticket"],
                payment=terms.payment(language, paid),
                points=terms.points(language, claimed.points),
                trains=trains,
            )
            return " ".join([said, *_about_claim(language, view, decision.action)])
        case PlaceDepot(city):
            return _depot(language, view, decision, city)
        case BuildStation(city):
            pattern = _STATIONS[Why.FOR_TICKET] if ticket else _STATIONS.get(why, _STATIONS[Why.NO_CHOICE])
            return language.say(pattern, city=city, **names)
        case DrawCard(slot):
            said = _blind(language, decision) if slot is None else _face_up(language, view, decision, slot)
            return f"{said} {_waiting(language, decision.wait)}" if decision.wait else said
        case DrawTickets():
            return language.say(_TICKET_DRAWS.get(why, _TICKET_DRAWS[Why.NO_CHOICE]), trains=trains)
        case KeepTickets(chosen):
            return language.say(
                _KEEPS[why], tickets=language.all_of(view.offer[index].name for index in chosen)
            )
        case PaySurcharge(paid):
            return language.say(
                "Pay the extra {payment}, because withdrawing would waste the turn.",
                payment=terms.payment(language, paid),
            )
        case Withdraw():
            return language.say("Take your cards back, because you cannot pay the surcharge.")
    return language.say("Pass, because you have no other move.")


def _about_claim(language: Language, view: SeatView, claim: Claim) -> Iterator[str]:
    route = claim.route
    if route.tunnel:
        yield language.say("It is a tunnel, so it may cost up to 3 more cards.")
    if route.mountains:
        yield language.say_plural(
            "With its mountain, it takes {trains} in all.",
            "With its {n} mountains, it takes {trains} in all.",
            route.mountains,
            trains=terms.trains(language, route.trains, view.board.rules.piece),
        )
    if claim.collect:
        yield language.say_plural(
            "Give up a depot to collect {cards} with it.",
            "Give up {n} depots to collect {cards} with it.",
            len(claim.collect),
            cards=terms.cards(language, sum(view.public.players[seat].warehouse for seat in claim.collect)),
        )


def _depot(language: Language, view: SeatView, decision: Decision, city: str) -> str:
    route = decision.route.name if decision.route else ""
    if decision.why is Why.FIRST_DEPOT and route:
        return language.say(
            "Place your depot in {city}, because your plan goes there: "
            "claiming {route} would let you collect your warehouse.",
            city=city,
            route=route,
        )
    if decision.why is Why.FIRST_DEPOT:
        return language.say(
            "Place your depot in {city}, because rivals have few ways to reach it.", city=city
        )
    if route:
        return language.say(
            "Place a depot in {city}, because you can then claim {route} this turn "
            "and collect {cards} from your warehouse.",
            city=city,
            route=route,
            cards=terms.cards(language, view.me.warehouse),
        )
    return language.say(
        "Place a depot in {city}, because no card can be drawn: "
        "once you have no depots left, the warehouses become a new deck.",
        city=city,
    )


def _blind(language: Language, decision: Decision) -> str:
    colors = language.one_of(terms.card_name(language, color) for color in decision.colors)
    said = language.say(_BLIND_CARDS[decision.why], colors=colors)
    if not decision.short:
        return said
    short = language.say_plural(
        "You are {n} card short in all.", "You are {n} cards short in all.", decision.short
    )
    return f"{said} {short}"


def _face_up(language: Language, view: SeatView, decision: Decision, slot: int) -> str:
    card, route = terms.card_name(language, view.public.row[slot]), decision.route
    said = language.say(_FACE_UP_CARDS[decision.why], card=card, route=route.name if route else "")
    if route is None or not decision.short or decision.why is not Why.CARD_NEEDED:
        return said
    held = language.say(
        "That makes {held} of its {size} cards.", held=route.length - decision.short, size=route.length
    )
    return f"{said} {held}"


def _waiting(language: Language, wait: Wait) -> str:
    if wait.station:
        return language.say(
            "The station in {city} can wait: it would take cards that are better kept for your routes.",
            city=wait.station,
        )
    return language.say(_ROUTE_DELAYS[wait.delay], route=wait.route.name, percent=wait.percent)
