"""`hard`: `normal` with a reading of the rivals, and playouts where the game is nearly over."""

from collections.abc import Sequence

from engine import legal
from engine.actions import Action, Claim, DrawCard, DrawTickets
from engine.ai import normal
from engine.ai.atlas import atlas_of
from engine.ai.fallback import claim_plainly
from engine.ai.inference import intentions
from engine.ai.odds import known_hands
from engine.ai.outlook import Outlook, outlook_of
from engine.ai.playouts import best_by_playouts
from engine.ai.scheme import THOROUGH
from engine.ai.weights import Weights, weights_for
from engine.cards import KINDS, LOCOMOTIVE, Cards
from engine.events import Event
from engine.phases import TurnStart
from engine.views import SeatView

_ENDGAME_TURNS = 4
"""Playouts start this near the end. Any earlier, too few of them fit to tell moves apart."""
_CANDIDATES = 3


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    weights = weights_for(view.board.key, len(view.public.players), "hard")
    known = known_hands(view, history)
    outlook = read_rivals(view, known, weights)
    moves = [
        decision.action for _, decision in normal.ranked_moves(view, outlook, weights, THOROUGH, new_tickets)
    ]
    if isinstance(view.public.phase, TurnStart) and _turns_left(view, outlook) <= _ENDGAME_TURNS:
        moves = _candidates(view, moves, outlook)
        if len(moves) > 1:
            return best_by_playouts(view, known, moves, seed)
    return moves[0]


def first_thought(view: SeatView, history: Sequence[Event], weights: Weights) -> Action:
    """The move before any playout, which is what the weights are tuned on."""
    outlook = read_rivals(view, known_hands(view, history), weights)
    return normal.ranked_moves(view, outlook, weights, THOROUGH, new_tickets=True)[0][1].action


def _candidates(view: SeatView, ranked: Sequence[Action], outlook: Outlook) -> list[Action]:
    """The planner's best few moves, and the most damaging cut. One draw stands for all."""
    draw = next((move for move in ranked if isinstance(move, DrawCard)), None)
    others = [move for move in ranked[1:] if move is draw or not isinstance(move, DrawCard | DrawTickets)]
    moves: list[Action] = [ranked[0], *others][:_CANDIDATES]
    link_of = atlas_of(view.board).link_of
    tried = {link_of[move.route] for move in moves if isinstance(move, Claim)}
    cuts = {
        route: outlook.blocks[link]
        for route in view.board.routes_in(legal.claimable(view))
        if outlook.blocks.get(link := link_of[route]) and link not in tried
    }
    if cuts:
        moves.append(claim_plainly(view, max(cuts, key=cuts.__getitem__)))
    return moves


def _turns_left(view: SeatView, outlook: Outlook) -> float:
    """Roughly how long the game will last, whoever ends it."""
    me = view.me
    return min(outlook.horizon, me.trains / 4 + max(0, me.trains - me.cards) / 2 + 1)


def read_rivals(view: SeatView, known: Sequence[Cards], weights: Weights) -> Outlook:
    """The outlook, with what each rival's track and the cards they took say they are after."""
    public = view.public
    outlook = outlook_of(view, weights)
    outlook.rival_cards = tuple(map(sum, zip(*known, strict=True)))
    routes = atlas_of(view.board).routes
    rivals = [seat for seat in range(len(public.players)) if seat != view.seat]
    needs = [0.0] * len(KINDS)
    # A late cut leaves no time to draw for the way round, and any cut helps the other rivals too.
    block = weights.block * (1 + weights.block_late * 6 / (3 + _turns_left(view, outlook))) / len(rivals)
    for seat in rivals:
        rival, cards = public.players[seat], known[seat]
        read = intentions(view, seat)
        for link, chance in read.wanted.items():
            halves = [route for route in routes[link] if not route.bit & rival.barred]
            route = max(halves, key=lambda r: max(cards) if r.color is None else cards[r.color])
            held = max(cards[:LOCOMOTIVE]) if route.color is None else cards[route.color]
            # Collecting a route's colour is a sign of wanting it, and cards collected in vain are a loss.
            ready = min(1.0, held / route.length)
            outlook.contested[link] = max(outlook.contested.get(link, 0.0), chance * (0.5 + ready))
            if len(halves) == 1 or not public.doubles_open:
                damage = read.damage[link] * (1 + weights.block_ready * ready * (route.color is not None))
                outlook.blocks[link] = outlook.blocks.get(link, 0.0) + block * damage
            if route.color is not None and held < route.length:
                needs[route.color] += chance / len(rivals)
    claimable = legal.claimable(view)
    for link, damage in list(outlook.blocks.items()):
        # Small figures are mostly guesswork, and the link may be gone before the cards for it are in hand.
        at_once = any(route.bit & claimable for route in routes[link])
        outlook.blocks[link] = max(0.0, damage - weights.block_doubt) * (
            1.0 if at_once else weights.block_later
        )
    outlook.rival_needs = tuple(needs)
    return outlook
