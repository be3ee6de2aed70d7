"""`random`: draws lots among everything it may do, then among the ways to pay."""

from collections.abc import Sequence
from itertools import islice

from engine import depots, legal
from engine.actions import Action, BuildStation, Claim, DrawCard, DrawTickets, KeepTickets, Pass, PlaceDepot
from engine.bits import bits_in
from engine.events import Event
from engine.payments import payments
from engine.phases import SecondCard, TurnStart
from engine.views import SeatView

_MOST_PAYMENTS = 500
"""Stand-ins can allow many thousands."""
_TURNS_PER_DEPOT = 20
_GOLDEN = 0x9E3779B97F4A7C15


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public = view.public
    phase = type(public.phase)
    # Seeding a `Random` costs as much as a whole move, so the lot is a hash. That of numbers never varies.
    lot = hash((seed, public.turns_played, view.hand)) * _GOLDEN >> 64
    if phase is SecondCard:
        slots = legal.drawable_slots(public)
        return DrawCard(slots[lot % len(slots)])
    if phase is TurnStart and public.setup.has_depots:
        return _with_depots(view, lot, new_tickets)
    if phase is not TurnStart:
        if view.offer:
            choices = legal.ticket_choices(view)
            return KeepTickets(choices[lot % len(choices)])
        answers = list(legal.legal_actions(view))
        return answers[lot % len(answers)]
    return _turn(view, lot, new_tickets)


def _with_depots(view: SeatView, lot: int, new_tickets: bool) -> Action:
    public = view.public
    lot, chance = divmod(lot, _TURNS_PER_DEPOT)
    sites = depots.depot_sites(public, view.seat)
    if sites and (not chance or depots.can_restock(public, view.seat)):
        return PlaceDepot(sites[lot % len(sites)])
    lot, pick = divmod(lot, 60)
    match action := _turn(view, lot, new_tickets):
        case DrawCard(slot) if (owner := pick % len(public.players)) != view.seat:
            return DrawCard(slot, owner)
        case Claim(route, payment):
            ways = depots.collections(public, view.seat, route)
            return Claim(route, payment, ways[pick % len(ways)])
    return action


def _turn(view: SeatView, lot: int, new_tickets: bool) -> Action:
    public = view.public
    slots, routes, sites = legal.drawable_slots(public), legal.claimable(view), legal.station_sites(view)
    draws, claims = len(slots), routes.bit_count()
    options = draws + claims + bool(sites)
    if public.ticket_deck_size and (new_tickets or not options):
        options += 1
    elif not options:
        return Pass()
    lot, pick = divmod(lot, options)
    if pick < draws:
        return DrawCard(slots[pick])
    if pick < draws + claims:
        route = public.setup.board.routes[next(islice(bits_in(routes), pick - draws, None))]
        ways = list(islice(payments(route.cost, view.hand), _MOST_PAYMENTS))
        return Claim(route, ways[lot % len(ways)])
    if pick == draws + claims and sites:
        lot, site = divmod(lot, len(sites))
        ways = list(payments(legal.station_cost(view), view.hand))
        return BuildStation(sites[site], ways[lot % len(ways)])
    return DrawTickets()
