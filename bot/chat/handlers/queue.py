"""Queueing moves, by button and by command."""

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.purchase import find_route
from bot.chat.screens.turn import queue as screens
from bot.chat.taps import BadTap, Verb, number, unpack_indices
from bot.chat.typed import places
from bot.chat.typed.cards import find_cards
from bot.chat.typed.unclear import Unclear
from bot.tables.changes import queueing
from bot.tables.orders import MAX_TURNS, ClaimRoute, CollectForPlan, FollowPlan, Order, TakeColors, still_open
from engine.boards.names import fold
from engine.cards import KINDS
from engine.phases import TUNNEL_REVEAL
from engine.words.language import mark


@handles(Verb.QUEUE)
async def queue(request: Request) -> Screen:
    return await request.write(screens.queue)


@handles(Verb.QUEUE_PLAN)
async def collect(request: Request) -> Screen:
    return await _add(request, CollectForPlan())


@handles(Verb.QUEUE_FOLLOW)
async def follow(request: Request) -> Screen:
    return await _add(request, FollowPlan())


@handles(Verb.QUEUE_ROUTE)
async def claim(request: Request, key: str, limit: str = "") -> Screen:
    route = find_route(request.context.view, key)
    if route.tunnel and not limit:
        return await request.write(screens.tunnel_limit, route)
    return await _add(request, ClaimRoute(key, number(limit, TUNNEL_REVEAL) if route.tunnel else None))


@handles(Verb.QUEUE_COLORS)
async def colors(request: Request, *chosen: str) -> Screen:
    return await request.write(
        screens.how_long, tuple(KINDS[n] for n in unpack_indices("".join(chosen), len(KINDS)))
    )


@handles(Verb.QUEUE_TAKE)
async def take(request: Request, turns: str, chosen: str) -> Screen:
    if not number(turns, MAX_TURNS):
        raise BadTap
    return await _add(
        request, TakeColors(tuple(KINDS[n] for n in unpack_indices(chosen, len(KINDS))), int(turns))
    )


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
    if route:
        halves = places.find_routes(view.board, route)
        best = max(halves, key=lambda r: (bool(still_open(view, r)), r.color is None or view.hand[r.color]))
        return await claim(request, best.key, limit)
    if not cards:
        return await queue(request)
    if fold(cards) in ("nothing", "cancel"):
        return await cancel(request)
    if fold(cards) in ("follow", "followplan", "followmyplan"):
        return await _add(request, FollowPlan(max(1, number(turns or str(MAX_TURNS), MAX_TURNS))))
    count = max(1, number(turns or "3", MAX_TURNS))
    if fold(cards) in ("plan", "myplan"):
        return await _add(request, CollectForPlan(count))
    named = () if fold(cards) == "blind" else find_cards(cards)[0]
    return await _add(request, TakeColors(tuple(KINDS[card] for card, n in enumerate(named) if n), count))


async def _add(request: Request, order: Order) -> Screen:
    request.table_view = await request.tables.queue(
        request.context.table.id, request.user, order, request.version
    )
    return await request.panel()
