"""What a newcomer must be told of a board, its deck and the house rules, made from their data."""

from collections.abc import Callable

from engine.phases import TUNNEL_REVEAL
from engine.scoring.final import UNBUILT_STATION_POINTS
from engine.setup import HouseRule, Setup
from engine.words.language import Language, mark

FEWEST_LINES, MOST_LINES = 2, 3

_ROUTE_KINDS = {"plain": mark("ordinary routes"), "tunnel": mark("tunnels"), "ferry": mark("ferries")}
_HOUSE_RULES = {
    HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW: mark("a locomotive from the deck ends your draw"),
    HouseRule.TUNNELS_IGNORE_LOCOMOTIVES: mark("tunnels laid in a colour ignore turned-up locomotives"),
    HouseRule.MIXED_STATION_CARDS: mark("a station's cards need not match"),
}


def what_differs(language: Language, setup: Setup) -> list[str]:
    """Two or three lines, the rule that costs most to overlook first. House rules are never cut."""
    lines = [line for rule in _BY_COST if (line := rule(language, setup))]
    if house_rules := _house_rules(language, setup):
        lines = [*lines[: MOST_LINES - 1], house_rules]
    if len(lines) < FEWEST_LINES:
        lines.insert(
            0, language.say("A ticket scores if you join its cities, and costs as much if you don't.")
        )
    return lines[:MOST_LINES]


def _locomotives(language: Language, setup: Setup) -> str | None:
    board = setup.board
    if all(route.cost.wild for route in board.routes):
        return None
    if not board.rules.locomotives_pay_for:
        return language.say("Locomotives are not wild here.")
    kinds = language.all_of(language.say(_ROUTE_KINDS[kind]) for kind in board.rules.locomotives_pay_for)
    if board.rules.face_up_locomotive_is_two_cards:
        return language.say("Locomotives pay only for {routes}.", routes=kinds)
    return language.say(
        "Locomotives pay only for {routes}. Taking a face-up one does not end your turn.", routes=kinds
    )


def _country_tickets(language: Language, setup: Setup) -> str | None:
    if all(len(ticket.targets) == 1 for ticket in setup.tickets):
        return None
    return language.say(
        "A country ticket scores the best country you reach. Reach none, and lose its lowest value."
    )


def _mandalas(language: Language, setup: Setup) -> str | None:
    if not (bonuses := setup.deck.mandala):
        return None
    return language.say(
        "Mandalas: join a ticket by two ways that share no route, for a bonus of {first}, up to {most} "
        "in all.",
        first=bonuses[0],
        most=max(bonuses),
    )


def _tunnels(language: Language, setup: Setup) -> str | None:
    if not setup.board.has_tunnels:
        return None
    if HouseRule.TUNNELS_IGNORE_LOCOMOTIVES in setup.house_rules:
        return language.say(
            "A tunnel (saw-toothed) turns up {n} cards: each of the paid colour costs 1 more.",
            n=TUNNEL_REVEAL,
        )
    return language.say(
        "A tunnel (saw-toothed) turns up {n} cards: each locomotive or card of the paid colour costs 1 more.",
        n=TUNNEL_REVEAL,
    )


def _most_tickets(language: Language, setup: Setup) -> str | None:
    deck = setup.deck
    if not deck.most_tickets:
        return None
    if deck.longest_path:
        return language.say("Completing the most tickets scores {bonus}.", bonus=deck.most_tickets)
    return language.say(
        "Completing the most tickets scores {bonus}. The longest path scores nothing.",
        bonus=deck.most_tickets,
    )


def _stations(language: Language, setup: Setup) -> str | None:
    if not setup.board.rules.stations:
        return None
    return language.say(
        "A station lends your tickets one rival route at its city. Each one you don't build scores {points}.",
        points=UNBUILT_STATION_POINTS,
    )


def _ferries(language: Language, setup: Setup) -> str | None:
    if not setup.board.has_ferries:
        return None
    if stand_in := setup.board.rules.ferry_stand_in:
        return language.say(
            "A ferry is a route with locomotive symbols. Each takes a locomotive, or any {n} cards.",
            n=stand_in,
        )
    return language.say("A ferry is a route with locomotive symbols. Each takes a locomotive card.")


def _longest_path(language: Language, setup: Setup) -> str | None:
    if bonus := setup.deck.longest_path:
        return language.say("The longest unbroken path of trains scores {bonus}.", bonus=bonus)
    return (
        None if setup.deck.most_tickets else language.say("The longest path scores nothing with this deck.")
    )


def _house_rules(language: Language, setup: Setup) -> str | None:
    rules = [
        language.say(words)
        for rule, words in _HOUSE_RULES.items()
        if rule in setup.house_rules and rule.matters_on(setup.board)
    ]
    if not rules:
        return None
    return language.say_plural(
        "House rule: {rules}.", "House rules: {rules}.", len(rules), rules="; ".join(rules)
    )


_BY_COST: tuple[Callable[[Language, Setup], str | None], ...] = (
    _locomotives,
    _country_tickets,
    _mandalas,
    _tunnels,
    _most_tickets,
    _stations,
    _ferries,
    _longest_path,
)
