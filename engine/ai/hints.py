"""Puts `normal`'s move, and its reason for it, into one plain sentence."""

from collections.abc import Sequence

from engine.actions import BuildStation, Claim, DrawCard, DrawTickets, KeepTickets, PaySurcharge, Withdraw
from engine.ai.decision import Decision, Why
from engine.cards import KINDS, LOCOMOTIVE, Cards
from engine.views import SeatView

_REASONS = {
    Why.FOR_TICKET: "it is on the way for your {ticket} ticket",
    Why.CHOKE_POINT: "your {ticket} ticket would be costly to finish if someone else took it",
    Why.TIME_SHORT: "time is getting short for your {ticket} ticket",
    Why.LONGEST_PATH: "it scores {points} and adds to your longest path",
    Why.POINTS: "it scores {points} with trains that your tickets do not need",
    Why.BLOCK: "a rival seems to need it",
    Why.CARD_NEEDED: "it helps to pay for {route}",
    Why.CARD_FOR_STATION: "it helps to pay for a station",
    Why.CARD_SPARE: "it is likelier to come in useful than a blind card",
    Why.BLIND_IS_BETTER: "it is as likely to help your plan as anything you can take from the row",
    Why.ROOM_FOR_TICKETS: "you have the trains and the time for more",
    Why.TICKETS_FIT: "their points are worth the track they add",
    Why.TICKETS_COST_LEAST: "that is the best fit, and more would not be worth the risk",
    Why.LAST_TURN: "this is your last turn and nothing else is likely to score more",
    Why.NOTHING_SCORES: "nothing you can do on this last turn would score",
    Why.NO_CHOICE: "nothing that your plan needs can be done now",
}


def sentence(view: SeatView, decision: Decision) -> str:
    route, ticket = decision.route, decision.ticket
    reason = _REASONS.get(decision.why, "").format(
        route=route and route.name, ticket=ticket and ticket.name, points=route and _points(route.points)
    )
    match decision.action:
        case Claim(claimed, payment):
            move = f"{'Try the tunnel' if claimed.tunnel else 'Claim'} {claimed.name} with {_cards(payment)}"
        case BuildStation(city):
            move = f"Build a station in {city}"
            if route and ticket:
                reason = f"borrowing {route.name} is the best way left for your {ticket.name} ticket"
        case DrawCard(slot):
            card = None if slot is None else view.public.row[slot]
            move = "Draw a card from the deck" if card is None else f"Take the face-up {card.word}"
        case DrawTickets():
            move = "Draw tickets"
        case KeepTickets(chosen):
            move = f"Keep {_listed([view.offer[place].name for place in chosen])}"
        case PaySurcharge(payment):
            move, reason = f"Pay the extra {_cards(payment)}", "withdrawing would waste the turn"
        case Withdraw():
            move, reason = "Take your cards back", "you cannot pay the surcharge"
        case _:
            move, reason = "Pass", "you have no other move"
    return f"{move}, because {reason}."


def _points(points: int) -> str:
    return f"{points} point{'s' * (points != 1)}"


def _cards(cards: Cards) -> str:
    held = [(cards[kind], kind) for kind in KINDS if cards[kind]]
    return _listed([f"{size} {kind.word}{'s' * (kind is LOCOMOTIVE and size > 1)}" for size, kind in held])


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
