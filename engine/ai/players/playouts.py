"""Tries a few moves by playing the game out, each in the same guesses at what is hidden."""

from collections.abc import Sequence
from math import sqrt, tanh
from random import Random
from statistics import fmean, stdev

from msgspec.structs import replace

from engine.actions import Action, Claim
from engine.ai.opponents.inference import intentions
from engine.ai.planning.odds import unseen_cards
from engine.ai.planning.train_plan import QUICK
from engine.ai.players import normal
from engine.boards.board import Ticket
from engine.cards import Cards, count, plus, spread
from engine.game import apply
from engine.scoring.final import final_score
from engine.state import Secrets, State
from engine.views import SeatView

WORK = 700
"""What one decision may simulate, in drawn cards. Counting work and not time lets a seed repeat."""
_LEAST_GUESSES = 4
_MOST_GUESSES = 40
_MARGIN_SCALE = 25
"""A lead is squashed at about this many points, so that winning counts for more than winning big."""
_CONFIDENCE = 1.0
"""The standard errors by which a move must beat the first to replace it."""


def best_by_playouts(view: SeatView, known: Sequence[Cards], moves: Sequence[Action], seed: int) -> Action:
    """The first of `moves`, unless the playouts show another to be better."""
    chance = Random(f"{seed}/{view.public.turns_played}")
    playouts = _Playouts(view.seat)
    leads: dict[Action, list[float]] = {move: [] for move in moves[1:]}
    for guesses in range(1, _MOST_GUESSES + 1):
        state = guess_state(view, known, chance)
        results = [playouts.result(state, move) for move in (moves[0], *leads)]
        first, *others = [result for result in results if result is not None] or [0.0]
        if len(others) < len(leads):
            break
        for lead, result in zip(leads.values(), others, strict=True):
            lead.append(result - first)
        if guesses >= _LEAST_GUESSES:
            leads = {move: lead for move, lead in leads.items() if _bound(lead, 0.7) > 0}
            if not leads:
                break
    proven = {move: _bound(lead, -_CONFIDENCE) for move, lead in leads.items() if len(lead) >= _LEAST_GUESSES}
    return max(proven, key=proven.__getitem__) if proven and max(proven.values()) > 0 else moves[0]


def guess_state(view: SeatView, known: Sequence[Cards], chance: Random) -> State:
    """A whole game that looks the same from this seat, at the start of its turn."""
    public = view.public
    cards = spread(unseen_cards(view, tuple(map(sum, zip(*known, strict=True)))))
    chance.shuffle(cards)
    pile = list(public.setup.tickets)
    for ticket in view.tickets:
        if ticket in pile:
            pile.remove(ticket)
    secrets = []
    for seat, player in enumerate(public.players):
        if seat == view.seat:
            secrets.append(Secrets(view.hand, view.tickets))
            continue
        hidden = max(0, player.cards - sum(known[seat]))
        hand, cards = plus(known[seat], count(cards[:hidden])), cards[hidden:]
        secrets.append(
            Secrets(hand, _draw_likely(pile, intentions(view, seat).tickets, player.tickets, chance))
        )
    regular = [ticket for ticket in pile if not ticket.long]
    chance.shuffle(regular)
    ticket_deck = tuple(regular[: public.ticket_deck_size])
    public = replace(public, ticket_deck_size=len(ticket_deck))
    deck, cards = tuple(cards[: public.deck_size]), cards[public.deck_size :]
    warehouses = []
    for player in public.players if public.setup.has_depots else ():
        warehouses.append(count(cards[: player.warehouse]))
        cards = cards[player.warehouse :]
    return State(
        public, tuple(secrets), deck, ticket_deck, chance.getrandbits(64), warehouses=tuple(warehouses)
    )


class _Playouts:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.work_left = WORK

    def result(self, state: State, move: Action) -> float | None:
        """From -1 to 1, how it ends if `normal` plays every seat after `move`; None once out of work."""
        state, _ = apply(state, self.seat, move)
        while not state.public.finished:
            if self.work_left <= 0:
                return None
            seat = state.public.turn
            action = normal.decide(state.view(seat), new_tickets=False, effort=QUICK).action
            state, _ = apply(state, seat, action)
            # After a claim every seat plans its network afresh.
            self.work_left -= 1 + len(state.secrets) * isinstance(action, Claim)
        self.work_left -= len(state.secrets)
        totals = [player.total for player in final_score(state).players]
        return tanh((totals.pop(self.seat) - max(totals)) / _MARGIN_SCALE)


def _draw_likely(
    pile: list[Ticket], chances: dict[Ticket, float], size: int, chance: Random
) -> tuple[Ticket, ...]:
    """Takes `size` tickets out of `pile`, the likely ones more often."""
    drawn = []
    for _ in range(min(size, len(pile))):
        odds = [0.001 + (likely := chances.get(ticket, 0.0)) / (1.02 - likely) for ticket in pile]
        drawn.append(pile.pop(chance.choices(range(len(pile)), odds)[0]))
    return tuple(drawn)


def _bound(leads: Sequence[float], errors: float) -> float:
    return fmean(leads) + errors * stdev(leads) / sqrt(len(leads))
