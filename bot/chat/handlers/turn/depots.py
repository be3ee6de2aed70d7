"""Warehouses & Depots, by button and by command."""

from msgspec.structs import replace

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.screens.turn import depots as screens
from bot.chat.taps import BadTap, Verb, number, unpack_owners
from bot.chat.typed import places
from bot.tables.changes import warehouses
from engine import depots, legal
from engine import refusals as no
from engine.actions import Action, Claim, PlaceDepot
from engine.phases import OpeningDepot, TurnStart
from engine.views import SeatView


@handles(Verb.SET_WAREHOUSE)
async def set_warehouse(request: Request, owner: str) -> Screen:
    context = request.context
    chosen = number(owner, len(context.public.players) - 1)
    await request.change(warehouses.choose, chosen)
    if chosen == context.view.seat:
        return await request.panel(request.say("From now on, your draws fill your own warehouse."))
    return await request.panel(
        request.say("From now on, your draws fill {owner}'s warehouse.", owner=context.name(chosen))
    )


@handles(Verb.DEPOTS)
async def sites(request: Request) -> Screen:
    if isinstance(_placing(request).public.phase, OpeningDepot):
        return await request.panel()
    return await request.write(screens.later_site)


@handles(Verb.DEPOT)
async def site(request: Request, city: str) -> Screen:
    view = _placing(request)
    if city not in view.board.cities:
        raise BadTap
    _refuse(depots.depot_refusal(view.public, view.seat, city))
    return await request.write(screens.confirm_site, city)


@handles(Verb.PLACE_DEPOT)
async def place(request: Request, city: str) -> Screen:
    return await request.act(PlaceDepot(city))


@handles(Verb.TYPED_DEPOT)
async def typed_depot(request: Request, city: str = "") -> Screen:
    if not city:
        return await sites(request)
    return await place(request, places.find_city(_placing(request).board, city, request.language))


async def buy(request: Request, action: Action, collect: str = "") -> Screen:
    """Make a move. A claim that could take a warehouse first asks whether to, unless `collect` says."""
    view = request.context.view
    if not isinstance(action, Claim):
        return await request.act(action)
    if collect:
        return await request.act(replace(action, collect=unpack_owners(collect, len(view.public.players))))
    if action.collect or not depots.collectable(view.public, view.seat, action.route):
        return await request.act(action)
    _refuse(legal.payment_refusal(action.route.cost, view.hand, action.payment))
    return await request.write(screens.which_warehouses, action)


def check_has_depots(request: Request) -> None:
    if not request.context.public.setup.has_depots:
        raise no.Refused(no.NoDepotsInGame())


def _placing(request: Request) -> SeatView:
    check_has_depots(request)
    view = request.turn(OpeningDepot, TurnStart)
    if not view.me.depots_left:
        raise no.Refused(no.NotEnoughDepots(0))
    return view


def _refuse(reason: no.Reason | None) -> None:
    if reason is not None:
        raise no.Refused(reason)
