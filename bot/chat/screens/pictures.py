"""A table's pictures as blocks, so that each is asked for in one way."""

from collections.abc import Sequence
from functools import partial
from hashlib import blake2s

import render
from bot.chat.blocks import Image
from bot.chat.context import ScreenContext
from engine.boards.board import Route
from engine.events import Event, TunnelTried
from engine.scoring.final import Result


def empty_board(context: ScreenContext) -> Image:
    return Image(partial(render.preview_picture, context.board, language=context.language))


def board(context: ScreenContext, marked: Sequence[Event]) -> Image:
    return Image(
        partial(render.board_picture, context.public, context.plates, marked, language=context.language)
    )


def own_map(context: ScreenContext, *, only_to_correct: bool = False) -> Image:
    """Track, tickets and plan: nothing that taking a card changes."""
    plan = context.plan
    track, stations = (plan.track, tuple(tip.city for tip in plan.stations)) if plan else ((), ())
    shown = (context.view, context.plates, (), track, stations)
    key = render.seat_picture_key(*shown, language=context.language)
    name = f"map-{blake2s(repr(key).encode(), digest_size=8).hexdigest()}"
    return Image(partial(render.seat_picture, *shown, language=context.language), name, only_to_correct)


def close_up(context: ScreenContext, focus: Route | str) -> Image:
    return Image(
        partial(render.zoom_picture, context.public, context.plates, focus, language=context.language)
    )


def tunnel(context: ScreenContext, tried: TunnelTried) -> Image:
    return Image(partial(render.tunnel_picture, tried, context.plates[tried.seat], language=context.language))


def results(context: ScreenContext, result: Result) -> Image:
    return Image(
        partial(render.results_picture, context.public, context.plates, result, language=context.language)
    )


def chart(context: ScreenContext, scores: Sequence[Sequence[int]], result: Result) -> Image:
    return Image(partial(render.score_chart, context.plates, scores, result, language=context.language))
