"""Suggestions for the typed options of Warehouses & Depots. A table without it gets none."""

from discord.app_commands import Namespace

from bot.chat.context import ScreenContext
from bot.chat.input.autocomplete import Suggestions, among_cities
from bot.chat.screens.turn.depots import best_sites
from bot.chat.typed import places
from bot.chat.typed.spelling import ASIDE, without_aside
from bot.chat.typed.warehouses import ALL, MINE, NONE, color_of, word_for
from bot.chat.wording.depots import stored, take_label
from engine import depots
from engine.boards.names import fold


def sites(context: ScreenContext, current: str, _: Namespace) -> Suggestions:
    free = depots.depot_sites(context.public, context.view.seat)
    best = best_sites(context) if free and context.view.tickets else []
    ordered = [*best, *sorted(set(free) - set(best), key=fold)]
    return among_cities(context, ordered, current)


def owners(context: ScreenContext, current: str, _: Namespace) -> Suggestions:
    if not context.public.setup.has_depots:
        return []
    found = [
        (_named(context, seat), f"{label}, {stored(context, seat)}")
        for seat, label in enumerate(context.labels)
    ]
    return _matching(found, current)


def collections(context: ScreenContext, current: str, options: Namespace) -> Suggestions:
    if not context.public.setup.has_depots:
        return []
    route = places.find_routes(context.board, without_aside(str(options.route or "")), context.language)[0]
    found = [
        (
            word_for(context.language, ALL) if taken[1:] else _named(context, taken[0]),
            take_label(context, taken),
        )
        for taken in depots.collections(context.public, context.view.seat, route)
        if taken
    ]
    return _matching(
        [*found, (word_for(context.language, NONE), context.say("Only claim the route"))], current
    )


def _named(context: ScreenContext, seat: int) -> str:
    return word_for(context.language, MINE) if seat == context.view.seat else color_of(context, seat)


def _matching(found: list[tuple[str, str]], current: str) -> Suggestions:
    """Each is what to type and a remark, which can be searched too as it holds the player's name."""
    shown = ((f"{typed}{ASIDE}{remark}", typed) for typed, remark in found)
    return [pair for pair in shown if fold(current) in fold(pair[0])]
