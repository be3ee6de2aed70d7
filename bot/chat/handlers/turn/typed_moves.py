"""Moves made by slash command, where the player types what a button would have said."""

import asyncio

from bot.chat.blocks import Buttons, Menu, Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.turn import depots, play
from bot.chat.purchase import SURCHARGE, Purchase, Unaffordable, purchase_of, station_key
from bot.chat.screens.turn import sites
from bot.chat.taps import BLIND, TWO_BLIND, Verb, pack_owners
from bot.chat.typed import places
from bot.chat.typed.cards import find_cards, find_draw, find_letters, means_withdraw
from bot.chat.typed.unclear import Guess, Unclear, quoted
from bot.chat.typed.warehouses import find_owner, find_owners
from bot.chat.wording.cards import row_words
from bot.chat.wording.reasons.refusals import explain_refusal, purchase_name
from bot.chat.wording.routes import cost_the_same, cost_words, distinct
from bot.chat.wording.rules import tip_line
from engine import actions as do
from engine.cards import LOCOMOTIVE, Cards, lacking
from engine.depots import collectable
from engine.payments import payments, pays
from engine.phases import Opening, SecondCard, TicketChoice, Tunnel, TurnStart
from engine.refusals import Refused
from engine.words import terms
from engine.words.language import mark


@handles(Verb.TYPED_DRAW)
async def draw(request: Request, card: str = "", warehouse: str = "") -> Screen:
    context, owner = request.context, None
    if warehouse:
        depots.check_has_depots(request)
        owner = find_owner(context, warehouse)
        if not card:
            return await depots.set_warehouse(request, str(owner))
    request.turn(TurnStart, SecondCard)
    if not card:
        return await request.panel()
    row, sources = context.public.row, find_draw(card, request.language)
    if not sources:
        raise Unclear(
            mark("{text} is not a card. Name one of {row}, or `blind`, or `2 blind`."),
            text=quoted(card),
            row=row_words(context, row),
        )
    if (wanted := sources[0]) is None:
        return await play.take_card(request, TWO_BLIND if len(sources) == 2 else BLIND, owner)
    if wanted not in row:
        raise Unclear(
            mark("No {card} is face up. Name one of {row}, or `blind`, or `2 blind`."),
            card=terms.card_name(request.language, wanted),
            row=row_words(context, row),
        )
    return await request.act(do.DrawCard(row.index(wanted), owner))


@handles(Verb.TYPED_CLAIM)
async def claim(request: Request, route: str = "", cards: str = "", collect: str = "") -> Screen:
    view = request.turn(TurnStart)
    if collect:
        depots.check_has_depots(request)
    if not route:
        unused = request.say("Nothing was paid, since `pay` needs a `route`.")
        return _warning(await play.cities(request), unused if cards else "")
    purchases: dict[str, Purchase] = {}
    refusals: list[Exception] = []
    for half in places.find_routes(view.board, route, request.language):
        try:
            purchases[half.key] = purchase_of(view, half.key)
        except (Refused, Unaffordable) as refusal:
            refusals.append(refusal)
    halves = distinct([view.board.route_by_key[key] for key in purchases])
    if not halves:
        # Of a double's two refusals, the one about cards says what would work.
        raise max(refusals, key=lambda refusal: isinstance(refusal, Unaffordable))
    if cards and cost_the_same(halves):
        unused = request.say("Nothing was paid, since both halves take the same cards.")
        return _warning(await request.write(sites.which_half, halves), unused)
    if cards:
        reach = collectable(view.public, view.seat, halves[0])
        owners = pack_owners(find_owners(request.context, collect, reach)) if collect else ""
        return await _pay(request, [purchases[half.key] for half in halves], cards, owners)
    unused = request.say("`collect` was not used, since it needs `pay`.") if collect else ""
    if len(halves) > 1:
        return _warning(await request.write(sites.which_half, halves), unused)
    return _warning(await play.price(request, halves[0].key), unused)


@handles(Verb.TYPED_STATION)
async def station(request: Request, city: str = "", cards: str = "") -> Screen:
    if not city or not request.context.board.rules.stations:
        unused = request.say("Nothing was paid, since `pay` needs a `city`.")
        return _warning(await play.stations(request), unused if cards else "")
    view = request.turn(TurnStart)
    key = station_key(places.find_city(view.board, city, request.language))
    return await _pay(request, [purchase_of(view, key)], cards) if cards else await play.price(request, key)


@handles(Verb.TYPED_TUNNEL)
async def tunnel(request: Request, cards: str = "") -> Screen:
    view = request.turn(Tunnel)
    if means_withdraw(cards, request.language):
        return await request.act(do.Withdraw())
    return await (_pay(request, [purchase_of(view, SURCHARGE)], cards) if cards else request.panel())


@handles(Verb.TYPED_TICKETS)
async def tickets(request: Request, keep: str = "", draw: str = "") -> Screen:
    view = request.context.view
    if keep and (view.offer or not draw):
        request.turn(Opening, TicketChoice)
        kept = await request.act(do.KeepTickets(find_letters(keep, len(view.offer), request.language)))
        unused = request.say("No more were drawn, since these tickets were waiting to be chosen.")
        return _warning(kept, unused if draw else "")
    unused = request.say("`keep` was not used: you choose once you have seen the tickets.")
    return _warning(await _draw_tickets(request, draw=bool(draw)), unused if keep else "")


async def _draw_tickets(request: Request, *, draw: bool) -> Screen:
    view = request.context.view
    # On the last turn a draw nearly always loses points, so the warning is never skipped.
    if draw and not (view.public.turns_left is not None and view.public.phase == TurnStart()):
        return await request.act(do.DrawTickets())
    can_draw = request.context.table_view.my_move and isinstance(view.public.phase, TurnStart)
    return await play.tickets(request) if draw or can_draw else await request.panel()


def _warning(screen: Screen, text: str) -> Screen:
    """`screen`, saying just above its buttons why an option was not used."""
    return _noting(screen, f"⚠️ {text}") if text else screen


def _noting(screen: Screen, line: str) -> Screen:
    blocks = screen.blocks
    at = next((n for n, block in enumerate(blocks) if isinstance(block, Buttons | Menu)), len(blocks))
    return Screen(blocks[:at], line, blocks[at:], is_panel=screen.is_panel)


async def _pay(request: Request, purchases: list[Purchase], text: str, collect: str = "") -> Screen:
    """Where the typed cards won't do, what they were for still stands, and the ways to pay are shown."""
    try:
        return await _buy(request, purchases, text, collect)
    except Guess:
        raise
    except Unclear as unclear:
        reason = unclear.in_words(request.language)
    except Refused as refused:
        reason = await asyncio.to_thread(explain_refusal, request.context, refused.reason)
    if len(purchases) > 1:
        halves = [purchase.route for purchase in purchases if purchase.route]
        return _warning(await request.write(sites.which_half, halves), reason)
    return _warning(await play.price(request, purchases[0].key), reason)


async def _buy(request: Request, purchases: list[Purchase], text: str, collect: str) -> Screen:
    """Buy the first of `purchases` that the typed cards fit. Colours without numbers mean "with these"."""
    cards, numbered = find_cards(text, request.context.board.card_kinds, request.language)
    for purchase in purchases:
        paid = cards if numbered else _with_colors(request.context.view.hand, purchase, cards)
        if paid and pays(purchase.cost, paid):
            screen = await depots.buy(request, purchase.action(paid), collect)
            # A command skips the price screen, so its tip comes with the answer: before any surcharge.
            tip = None if purchase.key == SURCHARGE else await play.unseen_tip(request, purchase)
            return (
                _noting(screen, tip_line(request.language, request.context.public.setup, tip))
                if tip
                else screen
            )
    if numbered:
        return await request.act(purchases[0].action(cards))
    first = purchases[0]
    raise Unclear(
        mark("{purchase} needs {cost}, which your {text} won't make."),
        purchase=purchase_name(request.language, first),
        cost=cost_words(request.language, first.cost),
        text=quoted(text),
    )


def _with_colors(hand: Cards, purchase: Purchase, named: Cards) -> Cards | None:
    """The cheapest payment that spends every card named, and otherwise only their colours or locomotives."""
    usable = tuple(held if named[card] or card == LOCOMOTIVE else 0 for card, held in enumerate(hand))
    return next((way for way in payments(purchase.cost, usable) if not any(lacking(way, named))), None)
