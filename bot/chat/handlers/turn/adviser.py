"""Plan and Hint, and the changes that a player makes to their plan."""

import asyncio

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.handlers.turn.depots import buy
from bot.chat.purchase import find_route
from bot.chat.screens.turn import hint as hints
from bot.chat.screens.turn import planner
from bot.chat.taps import AND_MOVE, KEEP_PLAN, BadTap, Verb, one_of, unpack_indices
from bot.tables.changes import plans
from bot.tables.denials import Denial, Denied
from engine import refusals as no
from engine.ai.advice import Aim
from engine.views import SeatView


@handles(Verb.PLAN)
async def plan(request: Request) -> Screen:
    _with_tickets(request)
    return await request.write(planner.plan)


@handles(Verb.AIM)
async def aim(request: Request, name: str) -> Screen:
    _with_tickets(request)
    await request.change(plans.set_aim, one_of(Aim, name))
    return await plan(request)


@handles(Verb.PINS)
async def pins(request: Request, city: str | None = None) -> Screen:
    if city not in (None, *_with_tickets(request).board.cities):
        raise BadTap
    return await request.write(planner.pins, city)


@handles(Verb.PIN)
async def pin(request: Request, key: str) -> Screen:
    await request.change(plans.pin, find_route(_with_tickets(request), key).key)
    return await plan(request)


@handles(Verb.AVOID)
async def avoid(request: Request, key: str) -> Screen:
    await request.change(plans.avoid, find_route(_with_tickets(request), key).key)
    return await plan(request)


@handles(Verb.RELEASE)
async def release(request: Request, key: str) -> Screen:
    await request.change(plans.release, find_route(_with_tickets(request), key).key)
    return await plan(request)


@handles(Verb.HINT)
async def hint(request: Request, indices: str = "", mode: str = "") -> Screen:
    _with_planner(request)
    view = request.turn()
    # The selection on an old button was of another offer.
    current = view.offer and request.version == request.context.table.version
    chosen = unpack_indices(indices, len(view.offer)) if current else ()
    return await request.write(hints.hint, chosen, keep_plan=mode == KEEP_PLAN)


@handles(Verb.ACCEPT)
async def accept(request: Request, shown: str, mode: str = "") -> Screen:
    _with_planner(request)
    request.turn(fresh=True)
    given = await asyncio.to_thread(hints.advised, request.context)
    if given.change is None or hints.fingerprint(given) != shown:
        note = request.say("Your plan has changed since that hint, so nothing was done. This is the new one.")
        return await request.write(hints.hint, (), note)
    await request.change(plans.accept, given.change, request.version)
    return await buy(request, given.action) if mode == AND_MOVE else await plan(request)


def _with_planner(request: Request) -> SeatView:
    view, table = request.context.view, request.context.table
    if table.is_over or not table.options.planner:
        raise Denied(Denial.OVER if table.is_over else Denial.PLANNER_OFF)
    return view


def _with_tickets(request: Request) -> SeatView:
    view = _with_planner(request)
    if view.offer and not view.tickets:
        raise no.Refused(no.WrongPhase(view.public.phase))
    return view
