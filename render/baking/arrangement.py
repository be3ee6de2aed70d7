"""Nudges cities, curves and labels downhill until everything has room."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from engine.boards.board import Board
from render.baking.atlas import Atlas
from render.baking.bowing import choose_bends
from render.baking.network import (
    DENSE,
    Floats,
    Ints,
    Network,
    Sampled,
    controls_of,
    discs_of,
    distances,
    lane_offsets,
    network_of,
    sample,
    unit,
)
from render.map.layout import (
    BADGE_OVERHANG,
    CITY_RADIUS,
    FRAME_WIDTH,
    TRACK_WIDTH,
    CityPosition,
    LayoutFile,
    RoutePosition,
    fingerprint,
    label_size,
)

_STEPS = 2400
_LABEL_STEPS = range(200, 1900, 200)
# Labels start small and swell, so that they shoulder track aside instead of coming to lie across it.
_SWELLING = (200, 1300), (0.45, 1.0)
_FROM_OWN_CITY = 6
# A label this near another city could be read as its name.
_FROM_STRANGERS = 24
_MOST_LINES = 3
_CLEARANCE = 4.0
# A mountain's peak is wider than its track.
_PEAK_CLEARANCE = 17.0
_LABEL_GAP = 14.0
_BREATHING_ROOM = 22.0


@dataclass
class _Shape:
    """Everything that can move, or the slope of the cost with respect to it."""

    cities: Floats
    bends: Floats
    insets: Floats
    labels: Floats

    def parts(self) -> list[Floats]:
        return [self.cities, self.bends, self.insets, self.labels]


def arrange(board: Board, atlas: Atlas, seed: int, progress: Callable[[float], None]) -> LayoutFile:
    network = network_of(board, atlas)
    rng = np.random.default_rng(seed)
    bends = choose_bends(network, atlas.sides, rng)
    # A little disorder lets another seed find another arrangement.
    arrangement = _Arrangement(board, network, atlas, bends + rng.normal(0, 4, bends.shape))
    arrangement.settle(progress)
    return arrangement.layout_file()


class _Arrangement:
    def __init__(self, board: Board, network: Network, atlas: Atlas, bends: Floats) -> None:
        self.board, self.network, self.atlas = board, network, atlas
        overhang = BADGE_OVERHANG if network.city_radius > CITY_RADIUS else 0
        self.label_reach = network.city_radius + overhang + _FROM_OWN_CITY
        self.stranger_reach = network.city_radius + _FROM_STRANGERS
        self.discs = discs_of([len(routes) for routes in network.bundles], list(network.spaces))
        peaked = np.array([any(route.mountains for route in routes) for routes in network.bundles])
        on_peaks = peaked[self.discs.bundle] & (self.discs.radius == TRACK_WIDTH / 2)
        self.from_labels = self.discs.radius + np.where(on_peaks, _PEAK_CLEARANCE, _CLEARANCE)
        self.shape = _Shape(
            network.homes.copy(),
            bends,
            np.full((len(bends), 2), network.inset + 4),
            np.zeros_like(network.homes),
        )
        # A border end carries its country's initial and no label.
        self.named: Ints = np.flatnonzero([not city.country for city in board.cities.values()])
        self.names = list(board.cities)
        self.wordings = list(board.cities)
        self.full_halves = np.zeros_like(network.homes)
        self.halves = np.zeros_like(network.homes)

    def settle(self, progress: Callable[[float], None]) -> None:
        """Gradient descent with Adam's step sizes."""
        means = [np.zeros_like(part) for part in self.shape.parts()]
        squares = [np.zeros_like(part) for part in self.shape.parts()]
        for step in range(_STEPS):
            swell = float(np.interp(step, *_SWELLING))
            if step in _LABEL_STEPS:
                self._choose_labels(swell)
            self.halves = self.full_halves * swell
            if step % 10 == 0:
                self._find_neighbours()
                progress(step / _STEPS)
            rate = 0.9 * (1 - step / _STEPS) + 0.01
            slope = self._slope(labelled=step >= _LABEL_STEPS[0], firmness=1 + 7 * (step / _STEPS) ** 2)
            for part, part_slope, mean, square in zip(
                self.shape.parts(), slope.parts(), means, squares, strict=True
            ):
                mean += 0.15 * (part_slope - mean)
                square += 0.03 * (part_slope**2 - square)
                part -= rate * mean / (np.sqrt(square) + 1)
            self.shape.insets.clip(self.network.inset, out=self.shape.insets)

    def layout_file(self) -> LayoutFile:
        def point(xy: Floats) -> tuple[int, int]:
            return round(xy[0]), round(xy[1])

        shape = self.shape
        cities = {
            city.name: CityPosition(point(at))
            if city.country
            else CityPosition(point(at), point(at + offset), wording if wording != city.name else None)
            for city, at, offset, wording in zip(
                self.board.cities.values(), shape.cities, shape.labels, self.wordings, strict=True
            )
        }
        routes = {}
        for bundle, controls, insets in zip(
            self.network.bundles, self._controls(), shape.insets, strict=True
        ):
            for route, lane in zip(bundle, lane_offsets(len(bundle)), strict=True):
                way = 1 if route.a == bundle[0].a else -1
                _, first, second, _ = controls[::way]
                routes[route.key] = RoutePosition(
                    (point(first), point(second)), point(insets[::way]), lane * way
                )
        return LayoutFile(fingerprint(self.board), self.network.size, cities, routes, self.atlas.label_size)

    def _controls(self) -> Floats:
        return controls_of(self.shape.cities[self.network.ends], self.shape.bends)

    def _sampled(self) -> Sampled:
        return sample(self._controls(), self.shape.insets, self.discs)

    def _find_neighbours(self) -> None:
        centres, discs, cities = self._sampled().centres, self.discs, self.shape.cities
        near = (distances(centres, centres) < 64) & (discs.bundle[:, None] < discs.bundle[None])
        near &= discs.radius[:, None] + discs.radius[None] > discs.radius.max()
        self.disc_pairs = np.nonzero(near)
        own = (self.network.ends[discs.bundle][:, :, None] == np.arange(len(cities))).any(1)
        self.city_pairs = np.nonzero((distances(centres, cities) < 80) & ~own)
        reach = self.halves[self.named, 0] + 50
        disc, label = np.nonzero(distances(centres, (cities + self.shape.labels)[self.named]) < reach)
        self.label_pairs = disc, self.named[label]

    def _slope(self, labelled: bool, firmness: float) -> _Shape:
        shape, network, discs = self.shape, self.network, self.discs
        sampled = self._sampled()
        centres = sampled.centres
        slope = _Shape(*(np.zeros_like(part) for part in shape.parts()))
        on_discs = np.zeros_like(centres)

        i, j = self.disc_pairs
        apart = centres[i] - centres[j]
        gap = np.linalg.norm(apart, axis=1) - discs.radius[i] - discs.radius[j]
        push = firmness * (_CLEARANCE - 1 - gap).clip(0) + 0.012 * (_BREATHING_ROOM - gap).clip(0)
        _repel(on_discs, i, on_discs, j, unit(apart) * push[:, None])

        i, j = self.city_pairs
        apart = centres[i] - shape.cities[j]
        push = firmness * (network.city_radius + 14 + discs.radius[i] - np.linalg.norm(apart, axis=1)).clip(0)
        _repel(on_discs, i, slope.cities, j, unit(apart) * push[:, None])

        on_discs += firmness * self._overhang(centres, discs.radius[:, None])
        slope.cities += firmness * self._overhang(shape.cities, np.array(network.city_radius + 10.0))
        slope.cities += 0.25 * (shape.cities - network.homes)
        if labelled:
            self._add_label_slope(slope, centres, on_discs, firmness)

        spaces = network.spaces
        pitch = (sampled.lengths - shape.insets.sum(1)) / spaces
        off = pitch - network.pitch
        stretch = 0.25 * off - 1.5 * (-off - 3).clip(0) - 8 * (42 - pitch).clip(0) + 1.2 * (off - 12).clip(0)
        slope.insets += 0.45 * (shape.insets - network.inset) - stretch[:, None]

        on_terms = np.zeros((len(spaces), 4))
        np.add.at(on_terms, discs.bundle, discs.weights * (on_discs * sampled.headings).sum(1)[:, None])
        slope.insets += on_terms[:, :2]
        on_controls = stretch[:, None, None] * (np.diff(DENSE, axis=0).T @ unit(sampled.segments))
        np.add.at(on_controls, discs.bundle, sampled.basis[:, :, None] * on_discs[:, None])
        slope.bends += on_controls[:, 1:3]
        np.add.at(slope.cities, network.ends, np.array([[3, 2, 1, 0], [0, 1, 2, 3]]) / 3 @ on_controls)

        # Plain arcs are cheap; hooks and S-bends are dear, the more so the shorter the route.
        chord = unit(np.diff(shape.cities[network.ends], axis=1))
        sideways = shape.bends - chord * (shape.bends * chord).sum(2, keepdims=True)
        lengthways = shape.bends - sideways
        lopsided = sideways - sideways[:, ::-1] + lengthways + lengthways[:, ::-1]
        slope.bends += (8 * sideways + 16 * lengthways + 16 * lopsided) / sampled.lengths[:, None, None]
        return slope

    def _add_label_slope(self, slope: _Shape, centres: Floats, on_discs: Floats, firmness: float) -> None:
        cities, named, halves = self.shape.cities, self.named, self.halves
        labels = cities + self.shape.labels
        on_labels = firmness * self._overhang(labels, halves)

        i, j = self.label_pairs
        gap, away = _from_box(centres[i] - labels[j], halves[j])
        push = 2 * firmness * (self.from_labels[i] - gap).clip(0)
        _repel(on_discs, i, on_labels, j, away * push[:, None])

        i, j = (grid.ravel() for grid in np.meshgrid(np.arange(len(cities)), named))
        gap, away = _from_box(cities[i] - labels[j], halves[j])
        push = np.where(
            i == j,
            3 * firmness * (self.label_reach - gap).clip(0) - 2 * (gap - self.label_reach).clip(0),
            firmness * (self.stranger_reach - gap).clip(0),
        )
        _repel(slope.cities, i, on_labels, j, away * push[:, None])

        i, j = (named[side] for side in np.triu_indices(len(named), 1))
        gap, away = _from_box(labels[i] - labels[j], halves[i] + halves[j])
        _repel(on_labels, i, on_labels, j, away * 2 * firmness * (_LABEL_GAP - gap).clip(0)[:, None])

        slope.labels[named] += on_labels[named]
        slope.cities[named] += on_labels[named]

    def _choose_labels(self, swell: float) -> None:
        """Moves each label to the best of the places around its city, on as many lines as suit it."""
        centres = self._sampled().centres
        for city in self.named:
            best = np.inf
            for wording in _wordings(self.names[city], self.atlas.lines.get(self.names[city])):
                full = np.array(label_size(wording, self.atlas.label_size)) / 2
                # The same places at both sizes, so that a label does not settle where it cannot grow.
                offsets, now = self._label_costs(city, full * swell, centres)
                cost = now + 0.3 * self._label_costs(city, full, centres)[1] + 25 * wording.count("\n")
                if bearing := self.atlas.labels.get(self.names[city]):
                    way = np.array([("E" in bearing) - ("W" in bearing), ("S" in bearing) - ("N" in bearing)])
                    cost += 1e6 * (unit(offsets / (full * swell + self.label_reach)) @ unit(way) < 0.9)
                if cost.min() < best:
                    best = cost.min()
                    self.shape.labels[city] = offsets[cost.argmin()]
                    self.halves[city], self.full_halves[city] = full * swell, full
                    self.wordings[city] = wording

    def _label_costs(self, city: int, half: Floats, centres: Floats) -> tuple[Floats, Floats]:
        """The places where a label of this size would touch its city, and what it would crowd at each."""
        cities = self.shape.cities
        offsets = _around(half, self.label_reach)
        at = (cities[city] + offsets)[:, None]
        near = np.linalg.norm(centres - cities[city], axis=1) < 2 * half[0] + 70
        others = self.named[(self.named != city) & (self.halves[self.named, 0] > 0)]
        track = self.from_labels[near] - _from_box(centres[near] - at, half)[0]
        strangers = self.stranger_reach - _from_box(np.delete(cities, city, axis=0) - at, half)[0]
        labels = (
            _LABEL_GAP - _from_box((cities + self.shape.labels)[others] - at, half + self.halves[others])[0]
        )
        return offsets, (
            (track.clip(0) ** 2 + 0.01 * (track + 14).clip(0) ** 2).sum(1)
            + 3 * (strangers.clip(0) ** 2).sum(1)
            + 4 * (labels.clip(0) ** 2).sum(1)
            + 6 * (self._overhang(at[:, 0], half) ** 2).sum(1)
            + 12 * np.abs(offsets / (half + self.label_reach)).min(1)
        )

    def _overhang(self, centres: Floats, halves: Floats) -> Floats:
        margin = FRAME_WIDTH + 8 + halves
        return np.asarray((centres + margin - self.network.size).clip(0) - (margin - centres).clip(0))


def _wordings(name: str, lines: int | None) -> list[str]:
    breaks = [i for i, character in enumerate(name) if character in " -" and 2 < i < len(name) - 3]
    counts = [min(lines - 1, len(breaks))] if lines else range(_MOST_LINES)
    return [
        "\n".join(name[start + 1 : end + 1].rstrip() for start, end in pairwise((-1, *chosen, len(name))))
        for count in counts
        for chosen in combinations(breaks, count)
    ]


def _repel(first: Floats, i: Ints, second: Floats, j: Ints, push: Floats) -> None:
    for axis in (0, 1):
        first[:, axis] -= np.bincount(i, push[:, axis], len(first))
        second[:, axis] += np.bincount(j, push[:, axis], len(second))


def _from_box(offsets: Floats, halves: Floats) -> tuple[Floats, Floats]:
    """Each point's distance from a box centred on the origin, negative inside, and the shortest way out."""
    beyond = np.abs(offsets) - halves
    deepest = beyond.max(-1, keepdims=True)
    way = np.where(deepest > 0, beyond.clip(0), beyond == deepest)
    return np.linalg.norm(beyond.clip(0), axis=-1) + deepest[..., 0].clip(max=0), unit(way) * np.sign(offsets)


def _around(half: Floats, reach: float) -> Floats:
    """Centres for a box of this size, all round a city at the origin and just clear of it."""
    turns = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    rays = unit(np.column_stack([np.cos(turns), np.sin(turns)]) * (half + reach))
    along = np.full((len(rays), 1), half.sum() + reach)
    for _ in range(12):
        along -= _from_box(rays * along, half)[0][:, None] - reach
    return np.asarray(rays * along)
