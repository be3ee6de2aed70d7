"""What the rivals mean for a plan: the time left, the race for the longest path, the links at risk."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil, exp

from engine.ai.planning.city_bonuses import most_joined
from engine.ai.planning.graph import Graph, graph_of
from engine.ai.planning.scale import scaled_length
from engine.ai.planning.warehouses import cards_in_reach
from engine.ai.weights import Weights
from engine.bits import mask_of
from engine.boards.board import Route
from engine.cards import NO_CARDS, Cards
from engine.phases import LAST_ROUND_TRAINS
from engine.views import Player, SeatView

_USUAL_LENGTH = 4.0
_TRAIL_SHARE = 0.7
"""How much of a player's remaining track usually lengthens their longest path."""
_CITIES_PER_TRAIN = 0.28
"""How fast the rest of a player's trains usually add to their largest network."""


@dataclass(slots=True)
class Outlook:
    horizon: float
    """The turns the seat can expect before a rival ends the game, this one included."""
    safe_turns: int
    """The turns it can count on, even if the rivals' cards suit them perfectly."""
    trail_value: float
    """The points that one more train on the longest path is worth."""
    rival_cities: int
    # Only `hard` fills in the next four.
    blocks: dict[int, float] = field(default_factory=dict)
    """By link: the points that claiming it would cost the rivals."""
    contested: dict[int, float] = field(default_factory=dict)
    """By link: the chance that a rival wants it."""
    rival_cards: Cards = NO_CARDS
    """The cards known to be in the rivals' hands."""
    rival_needs: tuple[float, ...] = (0.0,) * len(NO_CARDS)
    """By colour: how much the rivals would like a card."""
    city_value: float = 0.0
    """The points that one more city in the largest network is worth."""


def outlook_of(view: SeatView, weights: Weights) -> Outlook:
    public, me = view.public, view.me
    graph = graph_of(view.board)
    rivals = [player for seat, player in enumerate(public.players) if seat != view.seat]
    horizon, safe_turns = 1.0, 1
    if public.turns_left is None:
        horizon += min([_turns_to_finish(rival, graph, weights) for rival in rivals])
        safe_turns += min([_fewest_turns_to_finish(rival, graph) for rival in rivals])
    cities, best, room = 0, 0.0, 0.0
    for rival in rivals:
        touched, length = track_of(graph, rival.routes)
        cities |= touched
        to_come = min(rival.trains, 3 * horizon)
        if length + _TRAIL_SHARE * to_come >= best:
            best, room = length + _TRAIL_SHARE * to_come, to_come
    to_come = min(me.trains, 3 * horizon)
    lead = track_of(graph, me.routes)[1] + _TRAIL_SHARE * to_come - best
    # The slope of a logistic curve: the race matters while it is close. The bonus swings both ways.
    doubt = 2 + 0.08 * (to_come + room)
    odds = exp(-abs(lead) / (doubt + 2))
    slope = 2 * public.setup.deck.longest_path * odds / (1 + odds) ** 2 / doubt
    return Outlook(
        horizon, safe_turns, weights.trail * slope, cities, city_value=_city_value(view, rivals, horizon)
    )


def _city_value(view: SeatView, rivals: list[Player], horizon: float) -> float:
    """As for the longest path, a city counts for most while the race is close."""
    bonus, graph = view.public.setup.deck.most_cities, graph_of(view.board)
    if not bonus:
        return 0.0

    def expected(player: Player) -> float:
        parts = graph.parts(mask_of(graph.link_of[route] for route in player.routes))
        # Separate stretches are usually meant to be joined.
        joined = (most_joined(parts) + 2 * sum(parts).bit_count()) / 3
        return joined + _CITIES_PER_TRAIN * min(player.trains, 3 * horizon)

    lead = expected(view.me) - max(map(expected, rivals))
    doubt = 1 + 0.05 * min(view.me.trains, 3 * horizon)
    odds = exp(-abs(lead) / (doubt + 1))
    return 1.5 * bonus * odds / (1 + odds) ** 2 / doubt


@lru_cache(maxsize=256)
def track_of(graph: Graph, routes: tuple[Route, ...]) -> tuple[int, int]:
    """The cities that some routes touch, and the length of their longest path."""
    lengths = [0] * len(graph.routes)
    for route in routes:
        lengths[graph.link_of[route]] = route.length
    links = mask_of(graph.link_of[route] for route in routes)
    return graph.cities_on(links), graph.long_trail(links, lengths).length


def _turns_to_finish(rival: Player, graph: Graph, weights: Weights) -> float:
    to_lay = rival.trains - LAST_ROUND_TRAINS
    laid = graph.board.rules.trains - rival.trains
    usual = (laid + 4 * scaled_length(graph.board, _USUAL_LENGTH)) / (len(rival.routes) + 4)
    # A warehouse counts for half, as it may be collected late or by someone else.
    cards = (rival.cards + cards_in_reach(rival)) / 2
    to_draw = max(0.0, to_lay - min(1.0, weights.rival_card_use) * cards)
    return max(1.0, to_lay / usual + 0.3) + weights.rival_pace * to_draw


def _fewest_turns_to_finish(rival: Player, graph: Graph) -> int:
    to_lay = rival.trains - LAST_ROUND_TRAINS
    return max(1, ceil(to_lay / graph.long_route)) + ceil(max(0, to_lay - cards_in_reach(rival)) / 2)
