"""Turns what the rivals have built and collected into links worth cutting and links at risk."""

from collections.abc import Sequence

from engine import legal
from engine.ai.opponents.inference import intentions
from engine.ai.planning.graph import graph_of
from engine.ai.planning.outlook import Outlook, outlook_of
from engine.ai.weights import Weights
from engine.boards.board import Route
from engine.cards import KINDS, LOCOMOTIVE, Cards
from engine.views import SeatView


def read_rivals(view: SeatView, known: Sequence[Cards], weights: Weights) -> Outlook:
    """The outlook, with what each rival seems to be after. `known` is the cards each was seen to take."""
    public = view.public
    outlook = outlook_of(view, weights)
    outlook.rival_cards = tuple(map(sum, zip(*known, strict=True)))
    routes = graph_of(view.board).routes
    rivals = [seat for seat in range(len(public.players)) if seat != view.seat]
    needs = [0.0] * len(KINDS)
    damages: dict[int, float] = {}
    for seat in rivals:
        read, cards = intentions(view, seat), known[seat]
        for link, chance in read.wanted.items():
            halves = [route for route in routes[link] if not route.bit & public.players[seat].barred]
            route = max(halves, key=lambda half: _held_for(half, cards))
            # Collecting a route's colour is a sign of wanting it, and cards collected in vain are a loss.
            ready = min(1.0, _held_for(route, cards) / route.length)
            outlook.contested[link] = max(outlook.contested.get(link, 0.0), chance * (0.5 + ready))
            if len(halves) == 1 or not public.doubles_open:
                wasted = weights.block_ready * ready * (route.color is not None)
                damages[link] = damages.get(link, 0.0) + read.damage[link] * (1 + wasted)
            if route.color is not None and ready < 1:
                needs[route.color] += chance / len(rivals)
    outlook.rival_needs = tuple(needs)
    # A late cut leaves no time to draw for the way round, and any cut helps the other rivals too.
    worth = weights.block * (1 + weights.block_late * 6 / (3 + turns_left(view, outlook))) / len(rivals)
    claimable = legal.claimable(view)
    for link, damage in damages.items():
        # Small figures are mostly guesswork, and a link may be gone before the cards for it are in hand.
        share = 1.0 if any(route.bit & claimable for route in routes[link]) else weights.block_later
        outlook.blocks[link] = share * max(0.0, worth * damage - weights.block_doubt)
    return outlook


def turns_left(view: SeatView, outlook: Outlook) -> float:
    """Roughly how long the game will last, whoever ends it."""
    me = view.me
    return min(outlook.horizon, me.trains / 4 + max(0, me.trains - me.cards) / 2 + 1)


def _held_for(route: Route, cards: Cards) -> int:
    return max(cards[:LOCOMOTIVE]) if route.color is None else cards[route.color]
