"""`random`: draws lots among everything it may do, then among the ways to pay."""

from collections.abc import Sequence
from itertools import islice

from engine import legal
from engine.actions import Action, BuildStation, Claim, DrawCard, DrawTickets, KeepTickets, Pass
from engine.bits import bits_in
from engine.events import Event
from engine.payments import payments
from engine.phases import SecondCard, TurnStart
from engine.views import SeatView

_MOST_PAYMENTS = 500
"""Stand-ins can allow many thousands."""
_GOLDEN = 0x9E3779B97F4A7C15


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    public = view.public
    phase = type(public.phase)
    # Seeding a `Random` costs as much as a whole move, so the lot is a hash. That of numbers never varies.
    lot = hash((seed, public.turns_played, view.hand)) * _GOLDEN >> 64
    if phase is SecondCard:
        slots = legal.drawable_slots(public)
        return DrawCard(slots[lot % len(slots)])
    if phase is not TurnStart:
        if view.offer:
            choices = legal.ticket_choices(view)
            return KeepTickets(choices[lot % len(choices)])
        answers = list(legal.legal_actions(view))
        return answers[lot % len(answers)]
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
