"""A player's private review of a game that is over: asking for it, watching it made, and its pages."""

import asyncio
from time import perf_counter

from bot.chat.blocks import Screen
from bot.chat.handlers.registry import handles
from bot.chat.handlers.request import Request
from bot.chat.screens.learning import review as screens
from bot.chat.taps import BadTap, Verb, number
from bot.tables.reviews.manager import Job, Stage
from engine.ai.review.model import Review

_BETWEEN_EDITS = 2
"""Seconds, to stay within Discord's rate limit."""


@handles(Verb.REVIEW)
async def review(request: Request, page: str = "", place: str = "0") -> Screen | None:
    if page not in ("", screens.MOMENT, screens.FACTS, screens.TURN):
        raise BadTap
    reviews, table_view = request.services.reviews, request.context.table_view
    made = await reviews.request(table_view, request.user)
    if not isinstance(made, Review):
        # An earlier message stops following the job, as it may be the one that was just tapped.
        earlier, made.watcher = made.watcher, asyncio.Event()
        earlier.set()
        request.tables.tasks.spawn(_follow(request, made, made.watcher))
        return None
    if page == screens.MOMENT and made.moments:
        index = number(place, len(made.moments) - 1)
        return await request.write(
            screens.moment, made, await reviews.course(table_view, request.user), index
        )
    if page == screens.TURN:
        turn = number(place, len(made.chances) - 1)
        return await request.write(screens.turn, made, await reviews.course(table_view, request.user), turn)
    return await request.write(screens.facts if page == screens.FACTS else screens.overview, made)


async def _follow(request: Request, job: Job, watcher: asyncio.Event) -> None:
    """Apart from the tap, which would keep the person's panel locked for as long as it took."""
    lock = request.services.panels.lock(job.table_id, request.user, in_dm=request.reply.in_dm)
    shown_at = None
    while True:
        watcher.clear()
        async with lock:
            if job.watcher is not watcher:
                return
            if job.stage is not Stage.UNDER_WAY:
                await request.reply.show(await _outcome(request, job))
                return
            if shown_at is None or perf_counter() - shown_at >= _BETWEEN_EDITS:
                screen = await request.write(screens.progress, job.work.share_done, job.ahead)
                if await request.reply.show(screen) is None:
                    return
                shown_at = perf_counter()
        await watcher.wait()


async def _outcome(request: Request, job: Job) -> Screen:
    if job.stage is Stage.MADE and job.work.review:
        return await request.write(screens.overview, job.work.review)
    return await request.write(screens.interrupted if job.stage is Stage.INTERRUPTED else screens.failed)
