"""What a newcomer must be told of a board, its deck and the house rules, made from their data."""

from collections.abc import Callable

from engine.boards.board import MOUNTAIN_POINTS
from engine.phases import LAST_ROUND_TRAINS, TUNNEL_REVEAL
from engine.scoring.final import UNBUILT_STATION_POINTS
from engine.setup import HouseRule, Setup
from engine.words import terms
from engine.words.language import Language, mark

FEWEST_LINES, MOST_LINES = 2, 3
TICKET_RULE = mark("A ticket scores if you join its cities, and costs as much if you don't.")
COUNTRY_RULE = mark(
    "A country ticket scores the best country you reach. Reach none, and lose its lowest value."
)
_FEW_TRAINS = 20
"""With no more than this, a game ends sooner than a newcomer expects."""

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
        lines.insert(0, language.say(TICKET_RULE))
    return lines[:MOST_LINES]


def _depots(language: Language, setup: Setup) -> str | None:
    if not setup.has_depots:
        return None
    return language.say(
        "Draws fill warehouses. Claim a route into a depot's city, and you may take its owner's warehouse."
    )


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
    return language.say(COUNTRY_RULE)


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


def _few_trains(language: Language, setup: Setup) -> str | None:
    rules = setup.board.rules
    if rules.trains > _FEW_TRAINS:
        return None
    return language.say(
        "You have only {trains}. The last round starts when anyone is down to {n}.",
        trains=terms.trains(language, rules.trains, rules.piece),
        n=LAST_ROUND_TRAINS,
    )


def _mountains(language: Language, setup: Setup) -> str | None:
    if not setup.board.has_mountains:
        return None
    return language.say(
        "Each mountain on a route uses up {trains}, and scores {points}.",
        trains=terms.more_trains(language, 1, setup.board.rules.piece),
        points=MOUNTAIN_POINTS,
    )


def _attractions(language: Language, setup: Setup) -> str | None:
    if not setup.board.attractions:
        return None
    points = language.one_of(map(str, sorted(set(setup.board.attractions.values()))))
    return language.say("Each attraction that your routes touch scores {points}.", points=points)


def _districts(language: Language, setup: Setup) -> str | None:
    if not setup.board.districts:
        return None
    return language.say("Places with the same number are a district. Join them all to score that number.")


def _most_cities(language: Language, setup: Setup) -> str | None:
    if not (bonus := setup.deck.most_cities):
        return None
    return language.say("The most cities in one network scores {bonus}.", bonus=bonus)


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
        return language.say("The longest unbroken path scores {bonus}.", bonus=bonus)
    if setup.deck.most_tickets or setup.board.attractions or setup.board.districts:
        return None
    return language.say("The longest path scores nothing with this deck.")


def _house_rules(language: Language, setup: Setup) -> str | None:
    rules = [
        language.say(words)
        for rule, words in _HOUSE_RULES.items()
        if rule in setup.house_rules and rule.matters_on(setup.board)
    ]
    if not rules:
        return None
    return language.say_plural(
        "House rule: {rules}.", "House rules: {rules}.", len(rules), rules=language.clauses(rules)
    )


_BY_COST: tuple[Callable[[Language, Setup], str | None], ...] = (
    _depots,
    _locomotives,
    _country_tickets,
    _few_trains,
    _mandalas,
    _mountains,
    _districts,
    _attractions,
    _most_cities,
    _tunnels,
    _most_tickets,
    _stations,
    _ferries,
    _longest_path,
)
