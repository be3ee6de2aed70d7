"""The three things that cards buy, so that one payment screen serves a route, a station and a surcharge."""

from dataclasses import dataclass

from bot.chat.taps import BadTap
from engine import legal
from engine import refusals as no
from engine.actions import Action, BuildStation, Claim, PaySurcharge
from engine.boards.board import Route
from engine.cards import Cards
from engine.payments import Cost, can_pay
from engine.phases import Tunnel, TurnStart
from engine.views import SeatView

_STATION = "@"
SURCHARGE = "+"


@dataclass(frozen=True)
class Purchase:
    cost: Cost
    route: Route | None = None
    city: str | None = None
    """Empty for a station wherever it goes. With no route and no city, it is the open tunnel's surcharge."""

    @property
    def key(self) -> str:
        if self.route:
            return self.route.key
        return SURCHARGE if self.city is None else station_key(self.city)

    @property
    def special_rule(self) -> str | None:
        """The tip that a first purchase of this kind calls for."""
        if self.route is None:
            return "station"
        if self.route.tunnel:
            return "tunnel"
        if self.route.mountains:
            return "mountain"
        return "ferry" if self.route.locomotives else None

    def action(self, payment: Cards) -> Action:
        if self.route:
            return Claim(self.route, payment)
        return BuildStation(self.city, payment) if self.city else PaySurcharge(payment)


class Unaffordable(Exception):
    def __init__(self, purchase: Purchase) -> None:
        super().__init__()
        self.purchase = purchase


def station_key(city: str) -> str:
    return _STATION + city


def find_route(view: SeatView, key: str) -> Route:
    if key not in view.board.route_by_key:
        raise BadTap
    return view.board.route_by_key[key]


def check_turn(view: SeatView, *phases: type) -> None:
    public = view.public
    if not view.to_move:
        raise no.Refused(no.GameOver() if public.finished else no.NotYourTurn(public.waiting_on))
    if phases and not isinstance(public.phase, phases):
        raise no.Refused(no.WrongPhase(public.phase))


def purchase_of(view: SeatView, key: str) -> Purchase:
    """What `key` names, if the seat can buy it now."""
    check_turn(view, Tunnel if key == SURCHARGE else TurnStart)
    reason = None
    if isinstance(view.public.phase, Tunnel):
        purchase = Purchase(legal.surcharge_cost(view.public.phase))
    elif key.startswith(_STATION):
        city = key.removeprefix(_STATION)
        if city not in view.board.cities:
            raise BadTap
        reason = legal.station_refusal(view.public, view.seat, city)
        purchase = Purchase(legal.station_cost(view), city=city)
    else:
        route = find_route(view, key)
        reason = legal.route_refusal(view.public, view.seat, route)
        purchase = Purchase(route.cost, route)
    if reason is not None:
        raise no.Refused(reason)
    if not can_pay(purchase.cost, view.hand):
        raise Unaffordable(purchase)
    return purchase
