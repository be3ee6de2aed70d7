"""The numbers that the kernel has learned: prices for its plans, and the weights of its networks."""

import json
import struct
from collections.abc import Sequence
from importlib.resources import files
from math import exp, log
from pathlib import Path
from random import Random

PRICES_FILE = "hard-prices.json"
NETWORKS_FILE = "hard-networks.f32"
TABLES = ("two players", "more players", "few trains", "a race for tickets")
"""In the order of `kind_of_table` in kernel/network.rs."""
FIRST_PRICES = {
    "train": 2.3,
    "claim": 2.0,
    "missing_card": 0.5,
    "branch": 6.0,
    "station": 2.0,
    "turns_per_card": 0.36,
    "turns_per_lopsided_card": 0.45,
    "gray_lopsidedness": 0.6,
    "turns_per_locomotive": 0.9,
    "turns_per_tunnel": 0.5,
    "turn": 3.1,
    "link_risk": 0.6,
    "short_link_risk": 0.8,
    "contested": 1.5,
    "unplanned_train": 1.4,
    "spare_card_use": 0.55,
    "trail": 0.9,
    "most_tickets": 0.28,
    "mandala": 0.8,
    "rival_pace": 0.53,
    "horizon_doubt": 0.4,
    "late": 0.7,
    "overrun": 1.5,
    "cut": 0.25,
}
"""Where training starts from, in the order of `Prices` in kernel/plan.rs."""
_NETWORKS, _INPUTS, _HIDDEN = 6, 96, 64


def untrained(seed: int) -> list[float]:
    """Networks that say nothing yet, which leaves the kernel to its rules of thumb."""
    chance = Random(seed)
    numbers = [log(price) for _ in TABLES for price in FIRST_PRICES.values()]
    for _ in range(_NETWORKS):
        numbers += [chance.gauss(0, 0.2) for _ in range(_INPUTS * _HIDDEN)] + [0.0] * _HIDDEN
    return numbers


def read_learned(folder: Path | None = None) -> list[float]:
    home = folder or files("data")
    prices = json.loads((home / PRICES_FILE).read_bytes())
    weights = struct.iter_unpack("<f", (home / NETWORKS_FILE).read_bytes())
    return [log(prices[table][name]) for table in TABLES for name in FIRST_PRICES] + [w for (w,) in weights]


def write_learned(numbers: Sequence[float], folder: Path) -> None:
    rest = iter(numbers)
    prices = {table: {name: float(f"{exp(next(rest)):.4g}") for name in FIRST_PRICES} for table in TABLES}
    weights = list(rest)
    (folder / PRICES_FILE).write_text(json.dumps(prices, indent=1) + "\n")
    (folder / NETWORKS_FILE).write_bytes(struct.pack(f"<{len(weights)}f", *weights))
