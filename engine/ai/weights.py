"""The numbers that `normal` and `hard` play by, and each board's tuned values for them."""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from importlib.resources import files

import msgspec

from engine.ai.planning.scale import is_short
from engine.boards.board import Board
from engine.boards.catalog import BoardError

WEIGHTS_FILE = "weights.json"

Tuned = dict[str, dict[int, dict[str, float]]]
"""A weights file: by level, then by table size, the weights that differ from the level below."""


@dataclass(frozen=True, slots=True, eq=False)
class Weights:
    """All are positive. Values are in points and times in turns, unless they only rank moves."""

    # Finding ways between cities.
    train_price: float = 2.4
    claim_price: float = 1.4
    station_price: float = 13.0
    # How long a plan takes.
    turns_per_card: float = 0.36
    turns_per_lopsided_card: float = 0.51
    gray_lopsidedness: float = 0.63
    turns_per_locomotive: float = 0.9
    turns_per_tunnel: float = 0.57
    row_share: float = 0.2
    # What a plan is worth.
    turn: float = 3.1
    link_risk: float = 1.4
    unplanned_train: float = 2.0
    spare_card_use: float = 0.53
    trail: float = 0.59
    most_tickets: float = 0.28
    mandala: float = 0.8
    # When the rivals will end the game.
    rival_pace: float = 0.51
    rival_card_use: float = 0.95
    horizon_doubt: float = 0.31
    # Whether to claim now.
    claim_bar: float = 5.5
    stake: float = 0.096
    choke_point: float = 0.5
    choke_point_from: float = 7.0
    extra_stake: float = 0.38
    near_rival: float = 0.45
    short_link: float = 1.1
    spare_half: float = 0.4
    claim_points: float = 0.11
    full_hand: float = 0.045
    adjoining: float = 0.43
    hurry: float = 0.84
    hurry_margin: float = 1.2
    tickets_first: float = 4.5
    last_chance: float = 0.4
    spent_locomotive: float = 1.3
    spent_needed_card: float = 0.69
    good_row: float = 0.91
    tunnel_failure: float = 5.9
    # Which card to take.
    card_shortfall: float = 0.059
    card_stake: float = 0.016
    card_for_extra: float = 0.75
    tunnel_reserve: float = 1.1
    spare_card: float = 0.098
    blind: float = 1.7
    locomotive: float = 0.89
    ferry_locomotive: float = 0.79
    # Tickets.
    opening_caution: float = 0.17
    later_caution: float = 0.31
    ticket_bar: float = 6.9
    ticket_patience: float = 0.77
    ticket_train: float = 1.1
    ticket_pace: float = 0.74
    # What `hard` makes of its reading of the rivals.
    block: float = 0.3
    block_doubt: float = 0.8
    block_later: float = 0.3
    block_ready: float = 0.5
    block_now: float = 0.5
    contested: float = 4.0
    contested_plan: float = 1.5
    block_late: float = 0.8
    denial: float = 0.2


HARD_ONLY = frozenset(
    {
        "block",
        "block_doubt",
        "block_later",
        "block_ready",
        "block_now",
        "contested",
        "contested_plan",
        "block_late",
        "denial",
    }
)


SHORT_GAME = Weights(
    train_price=1.8,
    claim_price=1.0,
    turn=2.2,
    link_risk=0.7,
    unplanned_train=1.5,
    claim_bar=1.8,
    blind=1.1,
    opening_caution=0.05,
    later_caution=0.15,
    ticket_bar=3.0,
    ticket_patience=0.6,
    ticket_train=0.6,
)
"""The defaults with few trains. Short routes pay little, so tickets count for more and waiting for less."""


def weights_on(board: Board, players: int, level: str = "normal") -> Weights:
    """What to play by: `weights_for`, on top of the defaults that suit the board's size."""
    return weights_for(board.key, players, level, is_short(board))


@lru_cache(maxsize=64)
def weights_for(board: str, players: int, level: str = "normal", short: bool = False) -> Weights:
    """The board's weights for the nearest table size it has; `hard` adds its own to `normal`'s."""
    defaults = SHORT_GAME if short else Weights()
    weights = defaults if level == "normal" else weights_for(board, players, "normal", short)
    if by_size := read_tuned(board).get(level):
        nearest = min(by_size, key=lambda size: (abs(size - players), -size))
        return replace(weights, **by_size[nearest])
    return weights


def read_tuned(board: str) -> Tuned:
    file = files("data") / board / WEIGHTS_FILE
    try:
        tuned = msgspec.json.decode(file.read_bytes(), type=Tuned) if file.is_file() else {}
    except msgspec.MsgspecError as fault:
        raise BoardError(f"{board}/{WEIGHTS_FILE}: {fault}") from None
    names = {name for by_size in tuned.values() for values in by_size.values() for name in values}
    if unknown := names - {field.name for field in fields(Weights)}:
        raise BoardError(f"{board}/{WEIGHTS_FILE}: unknown weight {min(unknown)!r}")
    return tuned
