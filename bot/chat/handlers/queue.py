"""Queueing moves, by button and by command."""

from bot.chat import typed
from bot.chat.handlers.registry import handles
from bot.chat.purchase import find_route
from bot.chat.screen import Screen
from bot.chat.screens import queue as screens
from bot.chat.taps import BadTap, Verb, number, unpack_places
from bot.chat.visit import Visit
from bot.tables import moves
from bot.tables.orders import MAX_TURNS, ClaimRoute, CollectForPlan, FollowPlan, Order, TakeColors, still_open
from engine.cards import KINDS
from engine.game import TUNNEL_REVEAL
from engine.names import fold


@handles(Verb.QUEUE)
async def queue(visit: Visit) -> Screen:
    return await visit.draw(screens.queue)


@handles(Verb.QUEUE_PLAN)
async def collect(visit: Visit) -> Screen:
    return await _add(visit, CollectForPlan())


@handles(Verb.QUEUE_FOLLOW)
async def follow(visit: Visit) -> Screen:
    return await _add(visit, FollowPlan())


@handles(Verb.QUEUE_ROUTE)
async def claim(visit: Visit, key: str, limit: str = "") -> Screen:
    route = find_route(visit.scene.view, key)
    if route.tunnel and not limit:
        return screens.tunnel_limit(visit.scene, route)
    return await _add(visit, ClaimRoute(key, number(limit, TUNNEL_REVEAL) if route.tunnel else None))


@handles(Verb.QUEUE_COLORS)
async def colors(visit: Visit, *chosen: str) -> Screen:
    return screens.how_long(visit.scene, tuple(KINDS[n] for n in unpack_places("".join(chosen), len(KINDS))))


@handles(Verb.QUEUE_TAKE)
async def take(visit: Visit, turns: str, chosen: str) -> Screen:
    if not number(turns, MAX_TURNS):
        raise BadTap
    return await _add(
        visit, TakeColors(tuple(KINDS[n] for n in unpack_places(chosen, len(KINDS))), int(turns))
    )


@handles(Verb.QUEUE_CANCEL)
async def cancel(visit: Visit) -> Screen:
    await visit.change(moves.cancel_queue)
    return await visit.panel("Nothing is queued now.")


@handles(Verb.TYPED_QUEUE)
async def typed_queue(
    visit: Visit, route: str = "", cards: str = "", turns: str = "", limit: str = ""
) -> Screen:
    view = visit.scene.view
    if route and cards:
        raise typed.Unclear("Queue one thing at a time: a `route`, or cards to `take`. They add up.")
    if route:
        halves = typed.find_routes(view.board, route)
        best = max(halves, key=lambda r: (bool(still_open(view, r)), r.color is None or view.hand[r.color]))
        return await claim(visit, best.key, limit)
    if not cards:
        return await queue(visit)
    if fold(cards) in ("nothing", "cancel"):
        return await cancel(visit)
    if fold(cards) in ("follow", "followplan", "followmyplan"):
        return await _add(visit, FollowPlan(max(1, number(turns or str(MAX_TURNS), MAX_TURNS))))
    count = max(1, number(turns or "3", MAX_TURNS))
    if fold(cards) in ("plan", "myplan"):
        return await _add(visit, CollectForPlan(count))
    named = () if fold(cards) == "blind" else typed.find_cards(cards)[0]
    return await _add(visit, TakeColors(tuple(KINDS[card] for card, n in enumerate(named) if n), count))


async def _add(visit: Visit, order: Order) -> Screen:
    await visit.tables.queue(visit.scene.table.id, visit.user, order, visit.version)
    await visit.look()
    return await visit.panel()
