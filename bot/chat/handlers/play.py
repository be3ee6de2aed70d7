"""The panel's buttons: moves, and the screens that lead to them."""

from bot.chat.handlers.registry import handles
from bot.chat.purchase import Purchase, Unaffordable, purchase_of
from bot.chat.screen import Screen
from bot.chat.screens import offer, payment, planner
from bot.chat.screens.panel import BLIND, TWO_BLIND
from bot.chat.taps import BadTap, Verb, number, unpack_cards, unpack_places
from bot.chat.typed import Unclear
from bot.chat.visit import Visit
from bot.tables import moves
from bot.tables.denials import Denied, Why
from engine import actions as do
from engine import legal
from engine import refusals as no
from engine.payments import can_complete, can_pay
from engine.phases import Opening, TicketChoice, TurnStart
from engine.piles import ROW_SIZE
from engine.views import SeatView


@handles(Verb.PLAY)
async def play(visit: Visit) -> Screen:
    screen = await visit.panel()
    visit.tables.tasks.spawn(visit.tables.mark_seen(visit.scene.sight))
    return screen


@handles(Verb.HOME)
async def home(visit: Visit) -> Screen:
    return await visit.panel()


@handles(Verb.DRAW)
async def draw(visit: Visit, source: str) -> Screen:
    public = visit.scene.public
    if source == TWO_BLIND and visit.scene.sight.my_move and public.deck_size + sum(public.discards) == 1:
        raise Unclear("Only one card is left to draw blind. Draw that, then take one from the row.")
    if source in (BLIND, TWO_BLIND):
        return await visit.act(*[do.DrawCard()] * (2 if source == TWO_BLIND else 1))
    return await visit.act(do.DrawCard(number(source, ROW_SIZE - 1)))


@handles(Verb.CITIES)
async def cities(visit: Visit) -> Screen:
    if not legal.claimable(visit.turn(TurnStart)):
        return await visit.panel("You can't afford any route yet. Take cards instead.")
    return payment.cities(visit.scene)


@handles(Verb.CITY)
async def city(visit: Visit, name: str) -> Screen:
    view = visit.turn(TurnStart)
    if name not in view.board.cities:
        raise BadTap
    routes = [route for route in view.board.routes_at[name] if route.bit & legal.claimable(view)]
    return await visit.draw(payment.routes_to_choose, f"Routes from {name}", routes, name)


@handles(Verb.STATIONS)
async def stations(visit: Visit) -> Screen:
    if not visit.scene.board.rules.stations:
        raise no.Refused(no.NoStationsLeft(0))
    view = visit.turn(TurnStart)
    if not legal.stations_left(view.public, view.seat):
        raise no.Refused(no.NoStationsLeft(view.board.rules.stations))
    if not can_pay(legal.station_cost(view), view.hand):
        raise Unaffordable(Purchase(legal.station_cost(view), city="any city"))
    return await visit.draw(payment.stations)


@handles(Verb.PRICE)
async def price(visit: Visit, key: str) -> Screen:
    scene = visit.scene
    purchase = purchase_of(visit.turn(), key)
    if purchase.route is None and purchase.city is None:
        return await visit.panel()
    if tip := payment.tip_for(scene, purchase):
        await visit.tables.people.update(visit.user, tips_seen=scene.sight.person.tips_seen | {tip})
    history = await visit.history() if purchase.route and purchase.route.tunnel else ()
    return await visit.draw(payment.price, purchase, history, tip)


@handles(Verb.PICK)
async def pick(visit: Visit, key: str, cards: str) -> Screen:
    view, chosen = visit.turn(), unpack_cards(cards)
    purchase = purchase_of(view, key)
    if not can_complete(purchase.cost, view.hand, chosen):
        raise Denied(Why.STALE)
    return payment.picker(visit.scene, purchase, chosen)


@handles(Verb.PAY)
async def pay(visit: Visit, key: str, cards: str) -> Screen:
    return await visit.act(purchase_of(visit.turn(fresh=True), key).action(unpack_cards(cards)))


@handles(Verb.WITHDRAW)
async def withdraw(visit: Visit) -> Screen:
    return await visit.act(do.Withdraw())


@handles(Verb.TICKETS)
async def tickets(visit: Visit) -> Screen:
    if not visit.turn(TurnStart).public.ticket_deck_size:
        raise no.Refused(no.NoTicketsLeft())
    return offer.confirm_draw(visit.scene)


@handles(Verb.DRAW_TICKETS)
async def draw_tickets(visit: Visit) -> Screen:
    return await visit.act(do.DrawTickets())


@handles(Verb.CHOOSE)
async def choose(visit: Visit, places: str) -> Screen:
    return await visit.draw(offer.offer, _on_offer(visit, places), toggled=True)


@handles(Verb.KEEP)
async def keep(visit: Visit, places: str) -> Screen:
    return await visit.act(do.KeepTickets(_on_offer(visit, places)))


@handles(Verb.PASS)
async def pass_turn(visit: Visit) -> Screen:
    return await visit.act(do.Pass())


@handles(Verb.UNDO)
async def undo(visit: Visit) -> Screen:
    await visit.change(moves.undo, visit.version)
    return await visit.panel("You took your move back.")


@handles(Verb.PLAN)
async def plan(visit: Visit) -> Screen:
    view = _with_planner(visit)
    if view.offer and not view.tickets:
        raise no.Refused(no.WrongPhase(view.public.phase))
    return await visit.draw(planner.plan)


@handles(Verb.HINT)
async def hint(visit: Visit) -> Screen:
    _with_planner(visit)
    visit.turn()
    return await visit.draw(planner.hint, await visit.history())


def _with_planner(visit: Visit) -> SeatView:
    view, table = visit.scene.view, visit.scene.table
    if table.is_over or not table.options.planner:
        raise Denied(Why.OVER if table.is_over else Why.PLANNER_OFF)
    return view


def _on_offer(visit: Visit, places: str) -> tuple[int, ...]:
    return unpack_places(places, len(visit.turn(Opening, TicketChoice, fresh=True).offer))
