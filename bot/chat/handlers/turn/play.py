"""The panel's buttons: moves, and the screens that lead to them."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.turn import depots
from bot.chat.purchase import Purchase, Unaffordable, purchase_of
from bot.chat.screens.turn import offer, payment, sites
from bot.chat.taps import BLIND, TWO_BLIND, BadTap, Verb, number, unpack_cards, unpack_indices
from bot.chat.typed.unclear import Unclear
from bot.chat.wording.depots import blind_cards
from bot.chat.wording.rules import TOPICS
from bot.tables.changes import moves
from bot.tables.denials import Denial, Denied
from engine import actions as do
from engine import legal
from engine import refusals as no
from engine.payments import can_complete, can_pay
from engine.phases import Opening, TicketChoice, TurnStart
from engine.piles import ROW_SIZE
from engine.words.language import mark


@handles(Verb.PLAY)
async def play(request: Request) -> Screen:
    screen = await request.panel()
    request.tables.tasks.spawn(request.tables.mark_seen(request.context.table_view))
    return screen


@handles(Verb.HOME)
async def home(request: Request) -> Screen:
    return await request.panel()


@handles(Verb.DRAW)
async def draw(request: Request, source: str) -> Screen:
    return await take_card(request, source)


async def take_card(request: Request, source: str, warehouse: int | None = None) -> Screen:
    if source == TWO_BLIND and request.context.my_move and blind_cards(request.context.public) == 1:
        raise Unclear(mark("Only one card is left to draw blind. Draw that, then take one from the row."))
    if source in (BLIND, TWO_BLIND):
        return await request.act(*[do.DrawCard(None, warehouse)] * (2 if source == TWO_BLIND else 1))
    return await request.act(do.DrawCard(number(source, ROW_SIZE - 1), warehouse))


@handles(Verb.BUILD)
async def build(request: Request) -> Screen:
    request.turn(TurnStart)
    return await request.write(sites.build)


@handles(Verb.CITIES)
async def cities(request: Request) -> Screen:
    if not legal.claimable(request.turn(TurnStart)):
        return await request.panel(request.say("You can't afford any route yet. Take cards instead."))
    return await request.write(sites.cities)


@handles(Verb.CITY)
async def city(request: Request, name: str) -> Screen:
    view = request.turn(TurnStart)
    if name not in view.board.cities:
        raise BadTap
    return await request.write(sites.routes_from, name)


@handles(Verb.STATIONS)
async def stations(request: Request) -> Screen:
    if not request.context.board.rules.stations:
        raise no.Refused(no.NoStationsLeft(0))
    view = request.turn(TurnStart)
    if not legal.stations_left(view.public, view.seat):
        raise no.Refused(no.NoStationsLeft(view.board.rules.stations))
    if not can_pay(legal.station_cost(view), view.hand):
        raise Unaffordable(Purchase(legal.station_cost(view), city=""))
    return await request.write(sites.stations)


@handles(Verb.PRICE)
async def price(request: Request, key: str) -> Screen:
    purchase = purchase_of(request.turn(), key)
    if purchase.route is None and purchase.city is None:
        return await request.panel()
    tip = await unseen_tip(request, purchase)
    history = await request.history() if purchase.route and purchase.route.tunnel else ()
    return await request.write(payment.price, purchase, history, tip)


async def unseen_tip(request: Request, purchase: Purchase) -> str | None:
    """The tip for a person's first purchase of this kind. They are taken to have had it from now on."""
    tip, seen = purchase.special_rule, request.context.table_view.person.tips_seen
    if tip is None or tip in seen:
        return None
    await request.tables.people.update(request.user, tips_seen=seen | {tip})
    return tip


@handles(Verb.PICK)
async def pick(request: Request, key: str, cards: str) -> Screen:
    view, chosen = request.turn(), unpack_cards(cards)
    purchase = purchase_of(view, key)
    if not can_complete(purchase.cost, view.hand, chosen):
        raise Denied(Denial.STALE)
    return await request.write(payment.picker, purchase, chosen)


@handles(Verb.PAY)
async def pay(request: Request, key: str, cards: str, collect: str = "") -> Screen:
    purchase = purchase_of(request.turn(fresh=True), key)
    return await depots.buy(request, purchase.action(unpack_cards(cards)), collect)


@handles(Verb.WITHDRAW)
async def withdraw(request: Request) -> Screen:
    return await request.act(do.Withdraw())


@handles(Verb.TICKETS)
async def tickets(request: Request) -> Screen:
    if not request.turn(TurnStart).public.ticket_deck_size:
        raise no.Refused(no.NoTicketsLeft())
    return await request.write(offer.confirm_draw)


@handles(Verb.DRAW_TICKETS)
async def draw_tickets(request: Request) -> Screen:
    return await request.act(do.DrawTickets())


@handles(Verb.CHOOSE)
async def choose(request: Request, indices: str) -> Screen:
    return await request.write(offer.offer, _on_offer(request, indices), toggled=True)


@handles(Verb.OFFER)
async def back_to_offer(request: Request, indices: str) -> Screen:
    return await request.write(offer.offer, _on_offer(request, indices))


@handles(Verb.OFFER_RULES)
async def rules_during_offer(request: Request, indices: str, topic: str = "basics") -> Screen:
    if topic not in TOPICS:
        raise BadTap
    return await request.write(offer.rules, _on_offer(request, indices), topic)


@handles(Verb.KEEP)
async def keep(request: Request, indices: str) -> Screen:
    return await request.act(do.KeepTickets(_on_offer(request, indices)))


@handles(Verb.PASS)
async def pass_turn(request: Request) -> Screen:
    return await request.act(do.Pass())


@handles(Verb.UNDO)
async def undo(request: Request) -> Screen:
    await request.change(moves.undo, request.version)
    return await request.panel(request.say("You took your move back."))


def _on_offer(request: Request, indices: str) -> tuple[int, ...]:
    return unpack_indices(indices, len(request.turn(Opening, TicketChoice, fresh=True).offer))
