"""Routes and costs in words."""

from bot.chat.blocks import Option
from bot.chat.wording.symbols import amount
from bot.chat.wording.text import counted
from engine.boards.board import Board, Route
from engine.cards import LOCOMOTIVE
from engine.payments import Cost


def route_kind(route: Route) -> str:
    """`4 blue, tunnel`."""
    ferry = f", ferry with {amount(LOCOMOTIVE, route.locomotives)}" if route.locomotives else ""
    return f"{route.length} {route.color_word}{', tunnel' * route.tunnel}{ferry}"


def route_label(route: Route) -> str:
    return (
        f"{route.name} · {route.length}{' tunnel' if route.tunnel else ' ferry' if route.locomotives else ''}"
    )


def route_option(route: Route, *, wanted: bool) -> Option:
    details = f"{route_kind(route)} · {counted(route.points, 'point')}{' · for your tickets' * wanted}"
    return Option(route.name, route.key, details, (route.color,))


def route_typed(board: Board, route: Route) -> str:
    """Text that names exactly this route when typed."""
    twin = board.twin(route)
    return f"{route.name}{f' {route.color_word}' * bool(twin and twin.color != route.color)}"


def distinct(routes: list[Route]) -> list[Route]:
    """Identical twins count as one choice."""
    firsts: dict[tuple[frozenset[str], Cost, bool], Route] = {}
    for route in routes:
        firsts.setdefault((frozenset((route.a, route.b)), route.cost, route.tunnel), route)
    return list(firsts.values())


def cost_words(cost: Cost) -> str:
    """`4 cards of one colour`, `1 locomotive and 2 red cards`."""
    rest = cost.size - cost.locomotives
    if cost.color is not None:
        colored = counted(rest, f"{cost.color.word} card")
    else:
        colored = counted(rest, "card") + (" of any colour" if cost.mixed or rest == 1 else " of one colour")
    parts = [amount(LOCOMOTIVE, cost.locomotives)] * bool(cost.locomotives) + [colored] * bool(rest)
    if cost.stand_in:
        stands_for = "a locomotive" if cost.locomotives else "one of them"
        return f"{' and '.join(parts)} (any {cost.stand_in} cards can stand for {stands_for})"
    return " and ".join(parts) + ("" if cost.wild else " (locomotives don't pay here)")
