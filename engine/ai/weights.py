"""The numbers that `normal` and `hard` play by, and each board's tuned values for them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files

import msgspec

WEIGHTS_FILE = "weights.json"

Tuned = dict[str, dict[int, dict[str, float]]]
"""A weights file: by level, then by table size, the weights that differ from the level below."""


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """All are positive. Values are in points and times in turns, unless they only rank moves."""

    # Finding ways between cities.
    train_price: float = 2.7
    claim_price: float = 2.0
    station_price: float = 8.0
    # How long a plan takes.
    turns_per_card: float = 0.4
    turns_per_lopsided_card: float = 0.5
    gray_lopsidedness: float = 0.5
    turns_per_locomotive: float = 1.2
    turns_per_tunnel: float = 0.5
    row_share: float = 0.25
    # What a plan is worth.
    turn: float = 3.0
    link_risk: float = 0.7
    unplanned_train: float = 1.7
    spare_card_use: float = 0.5
    trail: float = 1.0
    most_tickets: float = 0.25
    mandala: float = 0.8
    # When the rivals will end the game.
    rival_pace: float = 0.55
    rival_card_use: float = 0.85
    horizon_doubt: float = 0.35
    # Whether to claim now.
    claim_bar: float = 2.0
    stake: float = 0.25
    extra_stake: float = 0.3
    near_rival: float = 0.7
    short_link: float = 1.0
    spare_half: float = 0.4
    claim_points: float = 0.1
    full_hand: float = 0.08
    adjoining: float = 0.5
    hurry: float = 1.5
    hurry_margin: float = 2.0
    tickets_first: float = 3.0
    spent_locomotive: float = 1.2
    spent_needed_card: float = 1.0
    good_row: float = 0.7
    tunnel_failure: float = 5.0
    # Which card to take.
    card_shortfall: float = 0.1
    card_stake: float = 0.03
    card_for_extra: float = 0.8
    tunnel_reserve: float = 0.7
    spare_card: float = 0.2
    blind: float = 1.1
    locomotive: float = 1.3
    ferry_locomotive: float = 0.8
    # Tickets.
    opening_caution: float = 0.2
    later_caution: float = 0.2
    ticket_bar: float = 5.0
    ticket_patience: float = 0.5
    ticket_train: float = 0.8
    ticket_pace: float = 0.8
    # What `hard` makes of its reading of the rivals.
    block: float = 0.6
    block_ready: float = 0.5
    block_now: float = 0.5
    contested: float = 3.0
    denial: float = 0.2


HARD_ONLY = frozenset({"block", "block_ready", "block_now", "contested", "denial"})


@lru_cache(maxsize=64)
def weights_for(board: str, players: int, level: str = "normal") -> Weights:
    """The board's weights for the nearest table size it has; `hard` adds its own to `normal`'s."""
    weights = Weights() if level == "normal" else weights_for(board, players)
    if by_size := read_tuned(board).get(level):
        nearest = min(by_size, key=lambda size: (abs(size - players), -size))
        return replace(weights, **by_size[nearest])
    return weights


def read_tuned(board: str) -> Tuned:
    file = files("data") / board / WEIGHTS_FILE
    return msgspec.json.decode(file.read_bytes(), type=Tuned) if file.is_file() else {}
