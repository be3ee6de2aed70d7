"""The private adviser for people. Everything here that takes a `Plan` speaks of that plan and no other.

Keep a `SavedPlan` for each seat, pass it through `updated` whenever it is not `is_current`, and read it with
`plan`. Anything but `is_current` may search the board, so it belongs off the event loop.
"""

from collections.abc import Sequence

from msgspec import Struct

from engine.actions import Action, Claim, DrawCard, Pass
from engine.ai.adviser.building import choose_build
from engine.ai.adviser.collecting import choose_card
from engine.ai.adviser.last_turn import last_plan
from engine.ai.adviser.needs import Shortfall
from engine.ai.adviser.next_move import Advice, advise
from engine.ai.adviser.offers import OfferSums, offer_sums
from engine.ai.adviser.plan import Plan, StationTip, read, ticket_progress
from engine.ai.adviser.ranking import ranked_payments, ranked_routes, suggested_payments, suggested_routes
from engine.ai.adviser.saved import Aim, Cause, Change, SavedPlan, Wishes
from engine.ai.adviser.timing import Verdict, turns_left, verdict_on
from engine.ai.adviser.upkeep import (
    is_current,
    is_cut,
    save,
    updated,
    with_aim,
    with_avoided,
    with_pin,
    without_wish,
)
from engine.ai.adviser.wording import change_news, missing_cards, proposal
from engine.ai.hints import sentence
from engine.ai.planning.drawing import draw_towards
from engine.ai.planning.odds import Odds, known_cards, surcharge_odds, unseen_cards
from engine.ai.planning.warehouses import best_haul, ranked_sites
from engine.cards import Cards
from engine.events import Event
from engine.views import SeatView
from engine.words.language import ENGLISH, Language

__all__ = [
    "Advice",
    "Aim",
    "Cause",
    "Change",
    "Hint",
    "OfferSummary",
    "OfferSums",
    "Plan",
    "SavedPlan",
    "Shortfall",
    "StationTip",
    "Verdict",
    "Wishes",
    "advise",
    "card_for",
    "change_news",
    "collect",
    "depot_sites",
    "hint",
    "is_current",
    "is_cut",
    "missing_cards",
    "offer_sums",
    "plan",
    "ranked_payments",
    "ranked_routes",
    "save",
    "suggested_payments",
    "suggested_routes",
    "ticket_progress",
    "tunnel_odds",
    "turns_left",
    "unattended_claim",
    "updated",
    "verdict",
    "warehouses_to_take",
    "weigh_offer",
    "with_aim",
    "with_avoided",
    "with_pin",
    "without_wish",
]


class OfferSummary(Struct, frozen=True):
    """`OfferSums` in brief."""

    points: int
    extra_trains: int
    overlap: int
    feasible: bool


class Hint(Struct, frozen=True):
    action: Action
    reason: str
    """Names the move and says why, after what it would change in the plan, if anything."""
    change: Plan | None = None
    """The changed plan that it offers. The move is a step towards that one."""


def plan(view: SeatView, saved: SavedPlan | None = None) -> Plan:
    """The `saved` plan as it stands now. With none, the fewest trains that join the open tickets."""
    saved = saved or SavedPlan()
    if view.public.turns_left is not None or view.public.finished:
        return last_plan(view, saved.wishes)
    return read(view, updated(view, saved))


_fresh_plan = plan


def verdict(view: SeatView, plan: Plan) -> Verdict:
    """Whether the trains and turns left can build the whole plan."""
    return verdict_on(view, plan.trains, plan.turns)


def hint(
    view: SeatView,
    history: Sequence[Event],
    language: Language = ENGLISH,
    plan: Plan | None = None,
    *,
    keep_plan: bool = False,
) -> Hint:
    """`advise`, in words. It makes no use of `history`."""
    if not view.to_move:
        return Hint(Pass(), language.say("There is nothing to do until your turn comes."))
    plan = plan or _fresh_plan(view)
    advice = advise(view, plan, keep_plan=keep_plan)
    reason = sentence(view, advice.decision, language)
    if advice.change:
        reason = f"{proposal(language, view, plan, advice.change)}\n{reason}"
    return Hint(advice.decision.action, reason, advice.change)


def weigh_offer(view: SeatView, chosen: Sequence[int], plan: Plan | None = None) -> OfferSummary:
    sums = offer_sums(view, plan or _fresh_plan(view), chosen)
    return OfferSummary(sums.points, sums.added_trains, sums.overlap, sums.verdict.possible)


def tunnel_odds(view: SeatView, history: Sequence[Event], laid: Cards) -> Odds:
    """The chance of a surcharge of 0, 1, 2 and 3, counting every card that the seat has seen."""
    return surcharge_odds(view, unseen_cards(view, known_cards(view, history)), laid)


def depot_sites(view: SeatView, plan: Plan, most: int) -> list[str]:
    """For buttons: the best cities for a depot, on the plan and hard for rivals to reach."""
    stations = {tip.city for tip in plan.stations}
    return [city for city in ranked_sites(view, plan.routes) if city not in stations][:most]


def warehouses_to_take(view: SeatView, claim: Claim) -> tuple[int, ...]:
    """For buttons: the warehouses worth a depot with `claim`, of those whose depots already stand."""
    return best_haul(view, claim, keep_free=(claim.route.a, claim.route.b)).collect


def unattended_claim(view: SeatView, plan: Plan) -> Claim | None:
    """The planned claim that a hint would make now, leaving tunnels, stations and stand-ins to the player."""
    decision = choose_build(view, plan, unattended=True).build
    return decision.action if decision and isinstance(decision.action, Claim) else None


def card_for(view: SeatView, plan: Plan) -> DrawCard:
    """The card that a hint would take for the plan. It is legal whenever any draw is."""
    decision = choose_card(view, plan)
    return decision.action if decision and isinstance(decision.action, DrawCard) else DrawCard()


def collect(view: SeatView, wanted: Cards) -> DrawCard:
    """The card to take towards `wanted`. It is legal whenever any draw is."""
    return draw_towards(view, wanted) or DrawCard()
