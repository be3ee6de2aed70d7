"""Plans all of a seat's trains at once: the ticket network that suits the hand, then extra routes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from engine.ai.planning.card_budget import CardBudget, card_budget_of
from engine.ai.planning.city_bonuses import city_points
from engine.ai.planning.network import Network
from engine.ai.planning.outlook import Outlook
from engine.ai.planning.seat_graph import SeatGraph, seat_graph_of
from engine.ai.planning.ticket_networks import choice_of_color, networks
from engine.ai.weights import Weights
from engine.bits import bits_in
from engine.boards.board import Route, Ticket
from engine.cards import LOCOMOTIVE
from engine.payments import Cost
from engine.phases import LAST_ROUND_TRAINS
from engine.scoring.final import UNBUILT_STATION_POINTS
from engine.views import SeatView


@dataclass(frozen=True, slots=True)
class Effort:
    """How widely to search."""

    networks: int
    """The best few get extra routes, if they are within `margin` points of the best."""
    margin: float
    extras: int
    beam: int
    shortlist: int


QUICK: Final = Effort(networks=1, margin=0.0, extras=3, beam=1, shortlist=3)
USUAL: Final = Effort(networks=2, margin=4.0, extras=3, beam=2, shortlist=5)
THOROUGH: Final = Effort(networks=5, margin=7.0, extras=4, beam=3, shortlist=5)


@dataclass(slots=True)
class Step:
    """One claim or station of a train plan."""

    link: int
    route: Route
    """The route to claim, or the one the station borrows."""
    cost: Cost
    stake: float
    """The points lost if a rival got there first."""
    ticket: Ticket | None = None
    """None for an extra route."""
    station: str | None = None
    lengthens: bool = False
    """Whether an extra route adds to the longest path, or to another bonus."""
    color: int = 0
    """The colour set aside for it."""


@dataclass(slots=True)
class TrainPlan:
    network: Network
    steps: list[Step]
    budget: CardBudget
    """The hand, once every step has its cards set aside."""
    ticket_turns: float
    """The turns until the tickets are complete."""


class Candidate:
    """A network and the extra routes chosen so far."""

    def __init__(self, network: Network, budget: CardBudget, trains: int, cards: float) -> None:
        self.network = network
        self.budget = budget
        self.trains = trains
        """Those left over, like `cards`."""
        self.cards = cards
        self.points = 0.0
        self.value = 0.0
        self.used = network.links
        self.ends = (network.trail.start, network.trail.end)
        self.extras: tuple[tuple[Route, float], ...] = ()
        """Each with the value of what it adds to the longest path and to the cities' bonuses."""
        self.parts: list[int] = []
        """The connected parts of all its track, where cities score."""


class Planner:
    def __init__(self, view: SeatView, outlook: Outlook, weights: Weights, effort: Effort) -> None:
        self.effort = effort
        self.view = view
        self.outlook = outlook
        self.weights = weights
        self.seat_graph: SeatGraph = seat_graph_of(view.public, view.seat)
        self.doubt = 1 + weights.horizon_doubt * outlook.horizon
        # A face-up card may be had, so it counts as part of one.
        self.cards = [float(held) for held in view.hand]
        for card in view.public.row:
            if card is not None and card is not LOCOMOTIVE:
                self.cards[card] += weights.row_share
        self.budget = card_budget_of(self.cards, weights, view.board.colors)
        self.cities_score = bool(outlook.city_value or view.board.attractions or view.board.districts)

    def train_plan(self) -> TrainPlan:
        view = self.view
        found = networks(self.seat_graph, view.tickets, view.public.setup.deck, self.weights)
        candidates = sorted([self.candidate(network) for network in found], key=_by_value)
        return self._spell_out(self.best_of(candidates), candidates)

    def best_of(self, candidates: Sequence[Candidate]) -> Candidate:
        """The best once the most promising have their extra routes."""
        leaders = sorted(candidates, key=_by_value)[: self.effort.networks]
        close = [each for each in leaders if each.value >= leaders[0].value - self.effort.margin]
        return min([self.extend(each) for each in close], key=_by_value)

    def with_extras(self, candidate: Candidate, routes: Sequence[Route]) -> Candidate:
        """With those of `routes` that the trains stretch to."""
        for route in routes:
            link = self.seat_graph.graph.link_of[route]
            if self.seat_graph.options[link] and route.trains <= candidate.trains:
                candidate = self._with(candidate, link, self._reach(candidate).get(link))
        return candidate

    def candidate(self, network: Network) -> Candidate:
        seat_graph, weights, outlook = self.seat_graph, self.weights, self.outlook
        budget = self.budget.copy()
        points, mountains = 0.0, 0
        for link in network.order:
            route = budget.best_half(seat_graph.options[link])
            mountains += route.mountains
            budget.set_aside(route.cost, route.tunnel)
            points += route.points - weights.link_risk + outlook.blocks.get(link, 0.0)
            points -= weights.contested_plan * outlook.contested.get(link, 0.0)
        for cost in self._station_costs(network):
            budget.set_aside(cost)
            points -= UNBUILT_STATION_POINTS
        points += outlook.trail_value * (network.trail.length - seat_graph.trail.length)
        cards = self.view.me.cards - network.trains + mountains + budget.short
        candidate = Candidate(network, budget, seat_graph.trains - network.trains, cards)
        if self.cities_score:
            candidate.parts = seat_graph.graph.parts(seat_graph.own | network.links)
            points += self._city_points(candidate.parts) - self._city_points(seat_graph.parts)
        turns = budget.turns()
        candidate.points = network.gain
        if turns:
            chance = self._in_time(turns)
            # Out of time for the tickets, some of the routes still score, but never the last.
            partly = min(1.0, outlook.horizon / turns) * (1 - 1 / max(1.0, budget.claims))
            candidate.points = network.gain * chance + points * max(chance, partly)
        self._appraise(candidate, turns)
        return candidate

    def _city_points(self, parts: list[int]) -> float:
        return city_points(self.seat_graph.graph, parts, self.outlook.city_value)

    def _in_time(self, turns: float) -> float:
        """The chance that the game lasts `turns` more turns."""
        if turns <= min(self.outlook.safe_turns, self.outlook.horizon):
            return 1.0
        return max(0.0, min(1.0, 0.5 + (self.outlook.horizon + 0.5 - turns) / self.doubt))

    def _appraise(self, candidate: Candidate, turns: float) -> None:
        """Every turn until the game ends is one more for the rivals, so each has a price."""
        weights, trains = self.weights, candidate.trains
        time_left = self.outlook.horizon - turns
        value = candidate.points - weights.turn * min(turns, self.outlook.horizon)
        if time_left > 0 and trains > LAST_ROUND_TRAINS:
            needed = 0.5 + 0.25 * trains + 0.55 * max(0.0, trains - weights.spare_card_use * candidate.cards)
            value += (weights.unplanned_train * trains - weights.turn * needed) * min(1.0, time_left / needed)
        elif time_left > 0:
            value += 0.7 * trains
        candidate.value = value

    def extend(self, candidate: Candidate) -> Candidate:
        """A beam search for the extra routes."""
        beam = [candidate]
        for _ in range(self.effort.extras):
            grown: dict[int, Candidate] = {}
            for each in beam:
                for longer in self._one_more(each) or [each]:
                    if longer.used not in grown or longer.value > grown[longer.used].value:
                        grown[longer.used] = longer
            beam = sorted(grown.values(), key=_by_value)[: self.effort.beam]
        return beam[0]

    def _one_more(self, candidate: Candidate) -> list[Candidate]:
        if candidate.trains <= LAST_ROUND_TRAINS or self._in_time(candidate.budget.turns() + 1) == 0:
            return []
        seat_graph, outlook = self.seat_graph, self.outlook
        link_of = seat_graph.graph.link_of
        reach = self._reach(candidate)
        spare = candidate.budget.spare
        most = max(spare)
        rough: list[tuple[float, int]] = []
        from_cities = self._city_points(candidate.parts)
        for route in seat_graph.open_routes:
            length: int = route.length
            if (trains := length + route.mountains) <= candidate.trains:
                link = link_of[route]
                color = route.color
                short = length - (most if color is None else spare[color])
                promise = route.points - 0.8 * trains - (1.2 * short if short > 0 else 0.0)
                if link in reach:
                    promise += outlook.trail_value * reach[link][0]
                if link in outlook.blocks:
                    promise += outlook.blocks[link]
                if self.cities_score:
                    parts = seat_graph.graph.parts_with(candidate.parts, link)
                    promise += self._city_points(parts) - from_cities
                if trains >= candidate.trains - LAST_ROUND_TRAINS:
                    promise += 2
                rough.append((-promise, link))
        rough.sort()
        grown: list[Candidate] = []
        tried = candidate.used
        for _, link in rough:
            if not tried >> link & 1:
                tried |= 1 << link
                grown.append(self._with(candidate, link, reach.get(link)))
                if len(grown) == self.effort.shortlist:
                    break
        return grown

    def _reach(self, candidate: Candidate) -> dict[int, tuple[int, int, int]]:
        """For each link at an end of the longest path: the trains it adds, and the path's new ends."""
        seat_graph = self.seat_graph
        reach: dict[int, tuple[int, int, int]] = {}
        start, end = candidate.ends
        if start >= 0 and self.outlook.trail_value:
            for tip, other in ((start, end), (end, start)):
                for city, link in seat_graph.graph.exits[tip]:
                    if seat_graph.options[link]:
                        tail = candidate.network.tail(city)
                        if tail.links & candidate.used & seat_graph.own:
                            reach[link] = (seat_graph.lengths[link], other, city)
                        else:
                            reach[link] = (seat_graph.lengths[link] + tail.length, other, tail.end)
        return reach

    def _with(self, candidate: Candidate, link: int, reach: tuple[int, int, int] | None) -> Candidate:
        budget = candidate.budget.copy()
        route = budget.best_half([r for r in self.seat_graph.options[link] if r.trains <= candidate.trains])
        budget.trade_for(route.cost)
        budget.set_aside(route.cost, route.tunnel)
        cards = candidate.cards - route.length + budget.short - candidate.budget.short
        longer = Candidate(candidate.network, budget, candidate.trains - route.trains, cards)
        longer.used, longer.ends = candidate.used | 1 << link, candidate.ends
        bonus = 0.0
        if reach is not None:
            bonus = self.outlook.trail_value * reach[0]
            longer.ends = reach[1], reach[2]
            # Marks the own track that the path has now taken in, so that it counts once.
            for city in self.seat_graph.graph.ends[link]:
                longer.used |= candidate.network.tail(city).links & self.seat_graph.own
        elif candidate.ends[0] < 0:
            longer.ends = self.seat_graph.graph.ends[link]
        if self.cities_score:
            longer.parts = self.seat_graph.graph.parts_with(candidate.parts, link)
            bonus += self._city_points(longer.parts) - self._city_points(candidate.parts)
        longer.extras = (*candidate.extras, (route, bonus))
        turns = budget.turns()
        points = route.points + bonus + self.outlook.blocks.get(link, 0.0)
        longer.points = candidate.points + points * self._in_time(turns)
        self._appraise(longer, turns)
        return longer

    def _spell_out(self, chosen: Candidate, candidates: list[Candidate]) -> TrainPlan:
        seat_graph, network, weights = self.seat_graph, chosen.network, self.weights
        graph = seat_graph.graph
        bare = next(candidate for candidate in candidates if candidate.network is network)
        steps = []
        for link in bits_in(network.links):
            fallback = next(candidate for candidate in candidates if not candidate.network.links >> link & 1)
            route = seat_graph.options[link][0]
            stake = max(weights.extra_stake * route.points, bare.value - fallback.value)
            steps.append(Step(link, route, route.cost, stake, network.serves[link]))
        for route, bonus in chosen.extras:
            stake = weights.extra_stake * (route.points + bonus)
            steps.append(Step(graph.link_of[route], route, route.cost, stake, lengthens=bonus > 0))
        steps.sort(key=lambda step: choice_of_color(seat_graph.options[step.link], step.ticket is None))
        for (city, link), cost in zip(network.stations, self._station_costs(network), strict=True):
            steps.append(
                Step(link, seat_graph.lendable[link], cost, 0.0, network.serves[link], graph.names[city])
            )
        budget = card_budget_of(self.view.hand, weights, self.view.board.colors)
        for step in steps:
            if step.station is None:
                step.route = budget.best_half(seat_graph.options[step.link])
                step.cost = step.route.cost
            if step.ticket is None:
                budget.trade_for(step.cost)
            step.color = budget.set_aside(step.cost, step.station is None and step.route.tunnel)
        return TrainPlan(network, steps, budget, bare.budget.turns())

    def _station_costs(self, network: Network) -> list[Cost]:
        built = len(self.view.me.stations)
        return [Cost(built + 1 + more) for more in range(len(network.stations))]


def _by_value(candidate: Candidate) -> float:
    return -candidate.value
