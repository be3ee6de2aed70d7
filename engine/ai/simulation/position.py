"""A position as the kernel reads it: what one seat knows of a game, or all of it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine import events as ev
from engine.ai.planning.odds import known_hands
from engine.ai.simulation.encoding import encoding_of, listed
from engine.cards import KINDS, NO_CARDS, Cards, count, plus
from engine.phases import Opening, SecondCard, Tunnel
from engine.state import Secrets, State
from engine.views import PublicView, SeatView

_GAP = len(KINDS)
_RUSH_ODDS = 0.02
"""That a rival is rushing, before they have drawn a card."""
_BLIND_CLUE, _FACE_UP_CLUE = 1.35, 0.2
"""What each card that they draw multiplies those odds by."""
_USUALLY_BLIND, _MOST_BLIND_CLUES = 0.62, 16
"""Good players too draw their first cards blind, this many for each train, so those are no clue."""


def seen_position(view: SeatView, history: Sequence[ev.Event]) -> list[int]:
    known = {view.seat: Secrets(view.hand, view.tickets, view.offer)}
    return _position(view.public, view.seat, known, known_hands(view, history), *_draws(history))


def rush_chance(view: SeatView, history: Sequence[ev.Event]) -> float:
    """That the likeliest of the seat's rivals is rushing."""
    blind, face_up = _draws(history)
    rivals = (seat for seat in range(len(view.public.players)) if seat != view.seat)
    return max(_rush_chance(view.public, blind[seat], face_up[seat]) for seat in rivals)


def _draws(history: Sequence[ev.Event]) -> tuple[Counter[int], Counter[int]]:
    """By seat: the cards drawn blind, and those taken face up."""
    blind: Counter[int] = Counter()
    face_up: Counter[int] = Counter()
    for event in history:
        if isinstance(event, ev.DrewBlind | ev.UnseenDraw):
            blind[event.seat] += 1
        elif isinstance(event, ev.TookFromRow):
            face_up[event.seat] += 1
    return blind, face_up


def full_position(state: State) -> list[int]:
    public = state.public
    mover = public.waiting_on[0] if public.waiting_on else public.turn
    shown = [NO_CARDS] * len(public.players)
    return _position(public, mover, dict(enumerate(state.secrets)), shown, Counter(), Counter())


def _position(
    public: PublicView,
    mover: int,
    known: Mapping[int, Secrets],
    shown: Sequence[Cards],
    blind: Counter[int],
    face_up: Counter[int],
) -> list[int]:
    """In the order of `Position::read` in kernel/worlds.rs. A tunnel under way is taken back."""
    encoding, phase = encoding_of(public.setup), public.phase
    numbers = [*encoding.board, len(public.players)]
    used: set[int] = set()
    for seat, player in enumerate(public.players):
        own = known.get(seat, Secrets(shown[seat]))
        laid = phase.laid if isinstance(phase, Tunnel) and seat == mover else NO_CARDS
        rush = 0.0 if seat in known else _rush_chance(public, blind[seat], face_up[seat])
        numbers += [len(player.routes), *(k for route in player.routes for k in encoding.places[route])]
        numbers += [player.trains, player.score, *encoding.cities(player.stations)]
        numbers += [*plus(own.hand, laid), *shown[seat], player.cards + sum(laid)]
        numbers += [*listed(encoding.number_tickets(own.tickets, used)), player.tickets]
        numbers += listed(encoding.number_tickets(own.offer, used))
        numbers += [blind[seat], face_up[seat]]
        numbers += [*encoding.cities(player.depots), player.depots_left, player.warehouse]
        numbers += [player.offered, round(1000 * rush)]
    numbers += [_GAP if card is None else card for card in public.row]
    numbers += plus(public.discards, count(phase.revealed if isinstance(phase, Tunnel) else ()))
    numbers += [public.deck_size, public.ticket_deck_size, mover]
    numbers += [isinstance(phase, Opening), isinstance(phase, SecondCard)]
    return [*numbers, -1 if public.turns_left is None else public.turns_left, public.passes]


def _rush_chance(public: PublicView, blind: int, face_up: int) -> float:
    clues = min(max(0, blind - round(_USUALLY_BLIND * public.board.rules.trains)), _MOST_BLIND_CLUES)
    odds = _RUSH_ODDS * _BLIND_CLUE**clues * _FACE_UP_CLUE**face_up
    return odds / (1 + odds)
