"""The moves that every player makes alike: settling a tunnel, and moving when its plan offers nothing."""

from engine import legal
from engine.actions import Action, Claim, DrawCard, DrawTickets, PaySurcharge, PlaceDepot, Withdraw
from engine.ai.planning.spending import plainest_payment
from engine.ai.planning.warehouses import first_depot
from engine.boards.board import Route
from engine.depots import can_restock
from engine.phases import OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_THIN_PILE = 9


def settle_tunnel(view: SeatView, tunnel: Tunnel) -> Action:
    payment = plainest_payment(legal.surcharge_cost(tunnel), view.hand)
    return PaySurcharge(payment) if payment else Withdraw()


def tunnels_may_stall(view: SeatView) -> bool:
    """Whether so few cards circulate that a failed tunnel could turn up the same ones for ever."""
    return 0 < view.public.deck_size + sum(view.public.discards) < _THIN_PILE


def claim_plainly(view: SeatView, route: Route) -> Claim:
    payment = plainest_payment(route.cost, view.hand)
    assert payment is not None
    return Claim(route, payment)


def any_move(view: SeatView) -> Action:
    """A card, else the best-paid route, else whatever is legal. New tickets and idle depots come last."""
    if isinstance(view.public.phase, OpeningDepot):
        return PlaceDepot(first_depot(view, ()))
    if slots := legal.drawable_slots(view.public):
        return DrawCard(slots[0])
    if isinstance(view.public.phase, TurnStart) and (routes := legal.claimable(view)):
        return claim_plainly(view, max(view.board.routes_in(routes), key=lambda route: route.points))
    restocks = can_restock(view.public, view.seat)
    useful = (
        action
        for action in legal.legal_actions(view)
        if action != DrawTickets() and (restocks or not isinstance(action, PlaceDepot))
    )
    return next(useful, DrawTickets())
