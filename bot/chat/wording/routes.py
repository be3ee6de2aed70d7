"""Routes and costs in words."""

from bot.chat.blocks import Option
from bot.chat.wording.markup import dotted
from engine.boards.board import Board, Route
from engine.cards import LOCOMOTIVE
from engine.payments import Cost
from engine.words import terms
from engine.words.language import Language


def route_kind(language: Language, route: Route) -> str:
    """`4 blue, tunnel`, `3 of any one colour`."""
    if route.color is not None:
        facts = [terms.amount(language, route.color, route.length)]
    else:
        facts = [language.say_plural("{n} of any colour", "{n} of any one colour", route.length)]
    if route.tunnel:
        facts.append(language.say("tunnel"))
    if route.locomotives:
        facts.append(
            language.say_plural("ferry with {n} locomotive", "ferry with {n} locomotives", route.locomotives)
        )
    if route.mountains:
        facts.append(terms.mountains(language, route.mountains))
    return ", ".join(facts)


def half_name(language: Language, route: Route) -> str:
    """A route's name, with the colour or the mountains that tell it from the other half of a double."""
    if route.twin_bit and route.color is None and route.mountains:
        return f"{route.name} ({terms.mountains(language, route.mountains)})"
    if not route.twin_bit or route.color is None:
        return route.name
    return f"{route.name} ({terms.route_color(language, route.color)})"


def route_option(language: Language, route: Route, *, wanted: bool, gain: str = "") -> Option:
    """`gain` is what the route would add in bonuses."""
    details = dotted(
        route_kind(language, route),
        terms.points(language, route.points),
        gain,
        language.say("for your tickets") if wanted else None,
    )
    return Option(half_name(language, route), route.key, details, (route.color,))


def route_typed(language: Language, board: Board, route: Route) -> str:
    """Text that names exactly this route when typed."""
    twin = board.twin(route)
    if twin and twin.color != route.color:
        return f"{route.name} {terms.route_color(language, route.color)}"
    if twin and twin.mountains != route.mountains:
        return f"{route.name} ({terms.mountains(language, route.mountains)})"
    return route.name


def distinct(routes: list[Route]) -> list[Route]:
    """Identical twins count as one choice."""
    firsts: dict[int, Route] = {}
    for route in routes:
        twin = firsts.get(route.twin_bit)
        if twin is None or not twin.is_like(route):
            firsts.setdefault(route.bit, route)
    return list(firsts.values())


def cost_the_same(halves: list[Route]) -> bool:
    """Whether there are two that no payment tells apart, as where only one has a mountain."""
    return len(halves) == 2 and halves[0].cost == halves[1].cost


def cost_words(language: Language, cost: Cost) -> str:
    """`4 cards of one colour`, `1 locomotive and 2 red cards`."""
    parts = []
    if cost.locomotives:
        parts.append(terms.amount(language, LOCOMOTIVE, cost.locomotives))
    if cost.size > cost.locomotives:
        parts.append(_colored_cards(language, cost, cost.size - cost.locomotives))
    cards = language.all_of(parts)
    if cost.stand_in and cost.locomotives:
        return language.say(
            "{cards} (any {n} cards can stand for a locomotive)", cards=cards, n=cost.stand_in
        )
    if cost.stand_in:
        return language.say("{cards} (any {n} cards can stand for one of them)", cards=cards, n=cost.stand_in)
    return cards if cost.wild else language.say("{cards} (locomotives don't pay here)", cards=cards)


def _colored_cards(language: Language, cost: Cost, n: int) -> str:
    if cost.color is not None:
        return terms.colored_cards(language, cost.color, n)
    if cost.mixed or n == 1:
        return language.say_plural("{n} card of any colour", "{n} cards of any colour", n)
    return language.say_plural("{n} card of one colour", "{n} cards of one colour", n)
