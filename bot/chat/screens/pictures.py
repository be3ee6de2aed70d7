"""A table's pictures as blocks, so that each is asked for in one way."""

from collections.abc import Sequence
from functools import partial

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


def own_map(
    context: ScreenContext,
    marked: Sequence[Event] = (),
    plan: Sequence[Route] = (),
    stations: Sequence[str] = (),
) -> Image:
    shown = (context.view, context.plates, marked, plan, stations)
    return Image(partial(render.seat_picture, *shown, language=context.language))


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
