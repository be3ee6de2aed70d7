"""Chooses the side to which each route bows, which small steps cannot change once track is in the way."""

from collections.abc import Mapping

import numpy as np

from render.baking.network import (
    DENSE,
    Floats,
    Network,
    controls_of,
    discs_of,
    distances,
    rightward,
    sample,
    unit,
)
from render.map.layout import FRAME_WIDTH

_BOWS = np.array([0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32, 0.48, -0.48, 0.7, -0.7])
_CROSSING_COST = 30_000


def choose_bends(network: Network, sides: Mapping[str, str], rng: np.random.Generator) -> Floats:
    """Anneals over a few bows per bundle. `sides` pins routes to one side, seen from their first city."""
    options = [_Options(network, bundle, sides) for bundle in range(len(network.bundles))]
    clashes: list[dict[int, Floats]] = [{} for _ in options]
    for i, first in enumerate(options):
        for j, second in enumerate(options[:i]):
            if (first.low < second.high).all() and (second.low < first.high).all():
                clashes[i][j] = first.clash(second)
                clashes[j][i] = clashes[i][j].T
    chosen = [0] * len(options)
    for heat in np.geomspace(4000, 5, 120):
        for i, option in enumerate(options):
            cost = option.cost + sum(table[:, chosen[j]] for j, table in clashes[i].items())
            chosen[i] = int(np.argmin(cost - heat * rng.gumbel(size=len(cost))))
    return np.array([option.bends[pick] for option, pick in zip(options, chosen, strict=True)])


class _Options:
    """One bundle in each of its possible bows, and what each costs whatever its neighbours do."""

    def __init__(self, network: Network, bundle: int, sides: Mapping[str, str]) -> None:
        routes, spaces = network.bundles[bundle], int(network.spaces[bundle])
        ends = network.homes[network.ends[bundle]]
        count = len(_BOWS)
        bows = _BOWS[:, None] * rightward(ends[1] - ends[0])
        spread = np.abs(bows).sum(1, keepdims=True) * unit(ends[1] - ends[0]) * 0.15
        self.bends: Floats = np.stack([bows - spread, bows + spread], axis=1)
        controls = controls_of(np.tile(ends, (count, 1, 1)), self.bends)
        discs = discs_of([len(routes)] * count, [spaces] * count)
        sampled = sample(controls, np.full((count, 2), network.inset + 8), discs)
        self.centres = sampled.centres[discs.radius == discs.radius.max()].reshape(count, -1, 2)[:, ::2]
        self.reach = 2 * discs.radius.max() + 6
        self.line = (DENSE @ controls)[:, 1:-1:2]
        self.low = self.centres.min((0, 1)) - self.reach / 2
        self.high = self.centres.max((0, 1)) + self.reach / 2

        pitch = (sampled.lengths - 2 * network.inset) / spaces
        others = np.delete(network.homes, network.ends[bundle], axis=0)
        flat = self.centres.reshape(-1, 2)
        on_cities = (network.city_radius + 30 - distances(flat, others)).clip(0) ** 2
        outside = (FRAME_WIDTH + 16 - np.minimum(flat, network.size - flat)).clip(0) ** 2
        self.cost: Floats = (
            spaces * (2 * (network.pitch - pitch).clip(0) ** 2 + 0.3 * (pitch - network.pitch).clip(0) ** 2)
            + 600 * _BOWS**2
            + (2 * on_cities.sum(1) + outside.sum(1)).reshape(count, -1).sum(1)
        )
        if side := sides.get(routes[0].key):
            self.cost[(_BOWS <= 0) if side == "right" else (_BOWS >= 0)] += 10 * _CROSSING_COST

    def clash(self, other: "_Options") -> Floats:
        count = len(_BOWS)
        gaps = distances(self.centres.reshape(-1, 2), other.centres.reshape(-1, 2))
        overlap = (self.reach - gaps).clip(0) ** 2 + 0.02 * (2 * self.reach - gaps).clip(0) ** 2
        crossed = _straddles(self.line, other.line) & _straddles(other.line, self.line).transpose(2, 3, 0, 1)
        return np.asarray(
            overlap.reshape(count, -1, count, other.centres.shape[1]).sum((1, 3))
            + _CROSSING_COST * crossed.any((1, 3))
        )


def _straddles(first: Floats, second: Floats) -> np.ndarray:
    """Whether each segment of `second` has its ends on both sides of each segment of `first`."""
    normals = rightward(np.diff(first, axis=1))
    side = np.einsum("asd,bpd->asbp", normals, second) - (normals * first[:, :-1]).sum(2)[..., None, None]
    return np.asarray(side[..., :-1] * side[..., 1:] < 0)
