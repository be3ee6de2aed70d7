"""Queueing moves, by button and by command."""

from collections.abc import Iterable

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.purchase import find_route
from bot.chat.screens.turn import queue as screens
from bot.chat.taps import BadTap, Verb, number, unpack_indices
from bot.chat.typed import orders, places
from bot.chat.typed.cards import find_cards
from bot.chat.typed.unclear import Unclear
from bot.chat.wording.orders import any_color_of
from bot.chat.wording.routes import cost_the_same, distinct
from bot.tables.changes import queueing
from bot.tables.orders import MAX_TURNS, ClaimRoute, CollectForPlan, FollowPlan, Order, TakeColors, still_open
from engine import legal
from engine.boards.board import Route
from engine.cards import KINDS, Card
from engine.phases import TUNNEL_REVEAL
from engine.refusals import Refused
from engine.words import terms
from engine.words.language import mark

_USUAL_TURNS = 3


@handles(Verb.QUEUE)
async def queue(request: Request) -> Screen:
    return await request.write(screens.queue)


@handles(Verb.QUEUE_PLAN)
async def collect(request: Request, turns: str = "") -> Screen:
    return await _add(request, CollectForPlan(_turns(turns, _USUAL_TURNS)))


@handles(Verb.QUEUE_FOLLOW)
async def follow(request: Request, turns: str = "") -> Screen:
    return await _add(request, FollowPlan(_turns(turns, MAX_TURNS)))


@handles(Verb.QUEUE_ROUTE)
async def claim(request: Request, key: str, limit: str = "", turns: str = "") -> Screen:
    route = find_route(request.context.view, key)
    if route.tunnel and not limit:
        return await request.write(screens.tunnel_limit, route, _turns(turns, MAX_TURNS))
    return await _add(request, _claim_order(route, limit, turns))


@handles(Verb.QUEUE_COLORS)
async def colors(request: Request, *chosen: str) -> Screen:
    return await request.write(
        screens.how_long, _colors(request, unpack_indices("".join(chosen), len(KINDS)))
    )


@handles(Verb.QUEUE_TAKE)
async def take(request: Request, turns: str, chosen: str) -> Screen:
    if not number(turns, MAX_TURNS):
        raise BadTap
    return await _add(request, TakeColors(_colors(request, unpack_indices(chosen, len(KINDS))), int(turns)))


@handles(Verb.QUEUE_CANCEL)
async def cancel(request: Request) -> Screen:
    await request.change(queueing.cancel_queue)
    return await request.panel(request.say("Nothing is queued now."))


@handles(Verb.TYPED_QUEUE)
async def typed_queue(
    request: Request, route: str = "", cards: str = "", turns: str = "", limit: str = ""
) -> Screen:
    view = request.context.view
    if route and cards:
        raise Unclear(mark("Queue one thing at a time: a `route`, or cards to `take`. They add up."))
    notes = []
    order: Order
    if route:
        halves = places.find_routes(view.board, route, request.language)
        choices = distinct([half for half in halves if still_open(view, half)])
        if cost_the_same(choices):
            return await request.write(screens.which_half, choices, _turns(turns, MAX_TURNS))
        best = max(halves, key=lambda r: (bool(still_open(view, r)), r.color is None or view.hand[r.color]))
        if not choices and (reason := legal.route_refusal(view.public, view.seat, best)):
            raise Refused(reason)
        if best.tunnel and not limit:
            return await claim(request, best.key, limit, turns)
        order = _claim_order(best, limit, turns)
    elif not cards:
        unused = request.say(
            "`turns` and `limit` go with a `route`, or cards to `take`. Nothing is queued yet."
        )
        return await request.write(screens.queue, unused if turns or limit else "")
    elif (word := orders.find_order(cards, request.language)) == orders.NOTHING:
        return await cancel(request)
    elif word == orders.FOLLOW:
        order = FollowPlan(_turns(turns, MAX_TURNS))
    elif word == orders.PLAN:
        order = CollectForPlan(_turns(turns, _USUAL_TURNS))
    else:
        named, numbered = (
            ((), False)
            if word == orders.BLIND
            else find_cards(cards, view.board.card_kinds, request.language)
        )
        order = TakeColors(
            _colors(request, [card for card, n in enumerate(named) if n]), _turns(turns, _USUAL_TURNS)
        )
        if numbered:
            notes.append(request.say("I took only the colours from `take`. To set how long, use `turns`."))
    if limit and not (isinstance(order, ClaimRoute) and order.surcharge_limit is not None):
        notes.append(request.say("`limit` is only for a tunnel that you queue by name, so it was not used."))
    if screens.plays_at_once(request.context):
        return await request.write(screens.confirm_now, order, " ".join(notes))
    return await _add(request, order, " ".join(notes))


def _colors(request: Request, indices: Iterable[int]) -> tuple[Card, ...]:
    """A colour that the board lacks would never turn up."""
    chosen, kinds = tuple(KINDS[n] for n in indices), request.context.board.card_kinds
    if absent := [card for card in chosen if card not in kinds]:
        raise Unclear(
            mark("This board has no {colors} cards. It has {cards}."),
            colors=any_color_of(request.language, tuple(absent)),
            cards=request.language.all_of(terms.card_name(request.language, card) for card in kinds),
        )
    return chosen


def _turns(text: str, usual: int) -> int:
    return max(1, number(text, MAX_TURNS)) if text else usual


def _claim_order(route: Route, limit: str, turns: str) -> ClaimRoute:
    return ClaimRoute(
        route.key, number(limit, TUNNEL_REVEAL) if route.tunnel else None, _turns(turns, MAX_TURNS)
    )


async def _add(request: Request, order: Order, note: str = "") -> Screen:
    request.table_view = await request.tables.queue(
        request.context.table.id, request.user, order, request.version
    )
    return await request.panel(note)
