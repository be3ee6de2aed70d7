"""`hard`: a learned sense of which move is best, checked by playouts where they can tell moves apart.

On a board too large for the kernel, it is `normal` with a reading of the rivals and a few slow playouts.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from engine import legal
from engine.actions import Action, Claim, DrawCard, DrawTickets, Pass
from engine.ai.evaluator import Suggestions, suggest, supports
from engine.ai.opponents.rivals import read_rivals, turns_left
from engine.ai.planning.graph import graph_of
from engine.ai.planning.odds import known_hands
from engine.ai.planning.outlook import Outlook
from engine.ai.planning.train_plan import THOROUGH, USUAL
from engine.ai.players import normal
from engine.ai.players.fallback import any_move, claim_plainly, settle_tunnel
from engine.ai.players.lookahead import best_by_lookahead
from engine.ai.players.playouts import best_by_playouts
from engine.ai.simulation.runtime import Style
from engine.ai.weights import Weights, weights_on
from engine.events import Event
from engine.phases import Tunnel, TurnStart
from engine.views import SeatView

_EARLY, _WHIMS = 16, 0.3
"""Further than the first from the end, this share of turns tries something else, which varies the opening."""
_WHIM_APPEAL = -0.5
"""Enough that the noise of a few playouts seldom chooses a worse move."""
_ENDGAME_TURNS = 4
"""Slow playouts start this near the end. Any earlier, too few of them fit to tell moves apart."""
_CANDIDATES = 3


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    if not kernel_can_play(view):
        return _by_planning(view, history, seed, new_tickets)
    first = thoughts(view, history, seed, new_tickets)
    appeals = first.moves
    early = first.turns_left > _EARLY and isinstance(view.public.phase, TurnStart)
    if early and Random(f"{seed}/{view.public.turns_played}").random() < _WHIMS:
        appeals = _even_hearing(list(appeals))
    return best_by_lookahead(view, history, seed, appeals, first.turns_left)


def _even_hearing(moves: Sequence[Action]) -> dict[Action, float]:
    """The first thought, the best face-up card and the best sizeable claim, with barely a favourite."""
    cards = [move for move in moves if isinstance(move, DrawCard) and move.slot is not None]
    claims = [move for move in moves if isinstance(move, Claim) and move.route.length > 2]
    return {move: 0.0 if move == moves[0] else _WHIM_APPEAL for move in (moves[0], *cards[:1], *claims[:1])}


def kernel_can_play(view: SeatView) -> bool:
    setup = view.public.setup
    return supports(setup) and not Counter((*view.tickets, *view.offer)) - Counter(setup.tickets)


def thoughts(
    view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool, style: Style = Style.BEST
) -> Suggestions:
    """The moves that it would consider, in any phase. There is always one."""
    if isinstance(phase := view.public.phase, Tunnel):
        return Suggestions({settle_tunnel(view, phase): 0.0}, 1.0)
    found = suggest(view, history, seed, style=style)
    moves = {move: appeal for move, appeal in found.moves.items() if new_tickets or move != DrawTickets()}
    # The kernel passes rather than try a tunnel that could fail for ever, which the rules may not allow.
    if not moves or Pass() in moves:
        moves = {any_move(view): 0.0}
    return Suggestions(moves, found.turns_left)


def _by_planning(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    weights = weights_on(view.board, len(view.public.players), "hard")
    known = known_hands(view, history)
    outlook = read_rivals(view, known, weights)
    ranked = normal.ranked_moves(view, outlook, weights, THOROUGH, new_tickets)
    moves = [decision.action for _, decision in ranked]
    if isinstance(view.public.phase, TurnStart) and turns_left(view, outlook) <= _ENDGAME_TURNS:
        moves = _candidates(view, moves, outlook)
        if len(moves) > 1:
            return best_by_playouts(view, known, moves, seed)
    return moves[0]


def first_thought(view: SeatView, history: Sequence[Event], weights: Weights) -> Action:
    """The move by planning, without the wider search or playouts: quick enough to tune the weights on."""
    outlook = read_rivals(view, known_hands(view, history), weights)
    return normal.ranked_moves(view, outlook, weights, USUAL, new_tickets=True)[0][1].action


def _candidates(view: SeatView, ranked: Sequence[Action], outlook: Outlook) -> list[Action]:
    """The planner's best few moves, and the most damaging cut. One draw stands for all."""
    draw = next((move for move in ranked if isinstance(move, DrawCard)), None)
    others = [move for move in ranked[1:] if move is draw or not isinstance(move, DrawCard | DrawTickets)]
    moves: list[Action] = [ranked[0], *others][:_CANDIDATES]
    link_of = graph_of(view.board).link_of
    tried = {link_of[move.route] for move in moves if isinstance(move, Claim)}
    cuts = {
        route: outlook.blocks[link]
        for route in view.board.routes_in(legal.claimable(view))
        if outlook.blocks.get(link := link_of[route]) and link not in tried
    }
    if cuts:
        moves.append(claim_plainly(view, max(cuts, key=cuts.__getitem__)))
    return moves
