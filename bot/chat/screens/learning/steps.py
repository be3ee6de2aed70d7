"""What to teach next, and the move that shows it. Both follow from the position alone, so any play is met."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.chat.context import ScreenContext
from engine import legal
from engine.ai import advice
from engine.boards.board import Route, Ticket
from engine.cards import COLORS, LOCOMOTIVE, Card, Cards
from engine.lesson import starts_last_round
from engine.phases import SecondCard
from engine.scoring.progress import ticket_progress
from engine.views import SeatView

_WORTHWHILE_LENGTH = 3


class Idea(Enum):
    """In the order that the arranged deal brings them up. The rest come between them, or off its track."""

    CARDS = auto()
    LOCOMOTIVES = auto()
    CLAIMING = auto()
    GRAY_ROUTES = auto()
    FINISHING = auto()
    MORE_TICKETS = auto()
    PLAN_AND_HINT = auto()
    ONE_OWNER = auto()
    LOOKING_AHEAD = auto()
    LAST_ROUND = auto()
    LAST_TURN = auto()

    SECOND_CARD = auto()
    BLIND = auto()
    COLLECTING = auto()
    SPARE_TRAINS = auto()
    NOTHING_LEFT = auto()


class Move(Enum):
    TAKE = auto()
    BLIND = auto()
    CLAIM = auto()
    TICKETS = auto()


class Step(NamedTuple):
    idea: Idea
    move: Move
    route: Route | None = None
    """To claim, or to collect for."""
    card: Card | None = None
    """To take."""
    ticket: Ticket | None = None
    """That the claim finishes."""


def next_step(context: ScreenContext) -> Step:
    """For a player who is to take cards, claim or draw tickets."""
    view, routes = context.view, _in_teaching_order(context)
    if isinstance(view.public.phase, SecondCard):
        return _collect(context, routes)
    if view.public.turns_left is not None:
        best = advice.ranked_routes(view, context.plan)
        return Step(Idea.LAST_TURN, Move.CLAIM, best[0]) if best else Step(Idea.NOTHING_LEFT, Move.BLIND)
    if _ready_for_tickets(context, routes):
        return Step(Idea.MORE_TICKETS, Move.TICKETS)
    if not routes:
        return _spend_trains(view)
    if _lacking(view.hand, _due(view, routes)):
        return _collect(context, routes)
    return _claim(context, routes[0])


def tickets_to_keep(view: SeatView) -> tuple[int, ...]:
    """As few as the rules allow, and the nearest to done."""
    trains = [
        view.board.rules.trains if each.status == "cut off" else each.trains
        for each in ticket_progress(view, view.offer)
    ]
    return min(legal.ticket_choices(view), key=lambda chosen: (len(chosen), sum(trains[i] for i in chosen)))


def _in_teaching_order(context: ScreenContext) -> list[Route]:
    """The plan's routes, coloured before gray and long before short. The first ticket's come first."""
    routes = sorted(context.wanted_routes, key=lambda route: (route.color is None, -route.length))
    waiting = [each for each in context.progress if each.status == "open"]
    if waiting and not _has_finished_one(context):
        nearest = min(waiting, key=lambda each: each.trains)
        routes.sort(key=lambda route: route not in nearest.routes)
    return [route for route in routes if route.length <= context.view.me.trains]


def _has_finished_one(context: ScreenContext) -> bool:
    return any(each.status == "done" for each in context.progress)


def _has_only_opening_tickets(view: SeatView) -> bool:
    return len(view.tickets) <= view.public.setup.deck.keep


def _ready_for_tickets(context: ScreenContext, routes: Sequence[Route]) -> bool:
    view = context.view
    spare = view.me.trains - sum(route.length for route in routes)
    can_draw = view.public.ticket_deck_size > 0 and _has_only_opening_tickets(view)
    return _has_finished_one(context) and can_draw and spare >= _WORTHWHILE_LENGTH


def _due(view: SeatView, routes: Sequence[Route]) -> Sequence[Route]:
    """The next route. If it starts the last round, also the one after, with no turn to collect for it."""
    due = routes[:2]
    both_fit = sum(route.length for route in due) <= view.me.trains
    return due if due and both_fit and starts_last_round(view, due[0]) else routes[:1]


def _lacking(hand: Cards, routes: Sequence[Route]) -> tuple[Route, Card] | None:
    """The first of `routes` that the hand cannot pay for in turn, and the colour to collect for it."""
    left = list(hand)
    for route in routes:
        color = max(COLORS, key=left.__getitem__) if route.color is None else route.color
        wild = max(0, route.length - left[color])
        if wild > left[LOCOMOTIVE]:
            return route, color
        left[color] -= route.length - wild
        left[LOCOMOTIVE] -= wild
    return None


def _collect(context: ScreenContext, routes: Sequence[Route]) -> Step:
    view, public = context.view, context.public
    due = _due(view, routes)
    route, color = _lacking(view.hand, due) or _lacking(view.hand, routes) or (None, None)
    shown = {public.row[slot] for slot in legal.drawable_slots(public) if slot is not None}
    if isinstance(public.phase, SecondCard):
        if color in shown:
            return Step(Idea.SECOND_CARD, Move.TAKE, route, color)
        return Step(Idea.BLIND, Move.BLIND)
    if color not in shown:
        if LOCOMOTIVE in shown:
            return Step(Idea.LOCOMOTIVES, Move.TAKE, route, LOCOMOTIVE)
        return Step(Idea.BLIND, Move.BLIND)
    if public.turns_played < len(public.players):
        idea = Idea.CARDS
    elif len(due) > 1:
        idea = Idea.LOOKING_AHEAD
    elif _has_finished_one(context):
        idea = Idea.PLAN_AND_HINT
    elif route and route.color is None:
        idea = Idea.GRAY_ROUTES
    else:
        idea = Idea.COLLECTING
    return Step(idea, Move.TAKE, route, color)


def _claim(context: ScreenContext, route: Route) -> Step:
    view = context.view
    ticket = next((each.ticket for each in context.progress if each.routes == (route,)), None)
    if not view.me.routes:
        idea = Idea.CLAIMING
    elif starts_last_round(view, route):
        idea = Idea.LAST_ROUND
    else:
        idea = Idea.FINISHING if ticket else Idea.ONE_OWNER
    return Step(idea, Move.CLAIM, route, ticket=ticket)


def _spend_trains(view: SeatView) -> Step:
    route = max(advice.ranked_routes(view, None), key=lambda each: each.length, default=None)
    if route and starts_last_round(view, route):
        return Step(Idea.LAST_ROUND, Move.CLAIM, route)
    if route and route.length >= _WORTHWHILE_LENGTH:
        return Step(Idea.SPARE_TRAINS, Move.CLAIM, route)
    return Step(Idea.SPARE_TRAINS, Move.BLIND)
