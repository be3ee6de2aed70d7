"""Plans all of a seat's trains at once: the ticket network that suits the hand, then extra routes."""

from dataclasses import dataclass
from typing import Final

from engine.ai.planning.card_budget import Purse, purse_of
from engine.ai.planning.graph import members
from engine.ai.planning.outlook import Outlook
from engine.ai.planning.seat_graph import Survey, survey_of
from engine.ai.planning.ticket_networks import Network, choice_of_color, networks
from engine.ai.weights import Weights
from engine.boards.board import Route, Ticket
from engine.cards import LOCOMOTIVE
from engine.game import LAST_ROUND_TRAINS
from engine.payments import Cost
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
    """One claim or station of a scheme."""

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
    """Whether an extra route adds to the longest path."""
    color: int = 0
    """The colour set aside for it."""


@dataclass(slots=True)
class Scheme:
    network: Network
    steps: list[Step]
    purse: Purse
    """The hand, once every step has its cards set aside."""
    ticket_turns: float
    """The turns until the tickets are complete."""


class Draft:
    """A network and the extra routes chosen so far."""

    def __init__(self, network: Network, purse: Purse, trains: int, cards: float) -> None:
        self.network = network
        self.purse = purse
        self.trains = trains
        """Those left over, like `cards`."""
        self.cards = cards
        self.points = 0.0
        self.value = 0.0
        self.used = network.links
        self.ends = (network.trail.start, network.trail.end)
        self.extras: tuple[tuple[Route, float], ...] = ()
        """Each with the value of what it adds to the longest path."""


class Planner:
    def __init__(self, view: SeatView, outlook: Outlook, weights: Weights, effort: Effort) -> None:
        self.effort = effort
        self.view = view
        self.outlook = outlook
        self.weights = weights
        self.survey: Survey = survey_of(view.public, view.seat)
        self.doubt = 1 + weights.horizon_doubt * outlook.horizon
        # A face-up card may be had, so it counts as part of one.
        self.cards = [float(held) for held in view.hand]
        for card in view.public.row:
            if card is not None and card is not LOCOMOTIVE:
                self.cards[card] += weights.row_share
        self.purse = purse_of(self.cards, weights)

    def scheme(self) -> Scheme:
        view = self.view
        found = networks(self.survey, view.tickets, view.public.setup.deck, self.weights)
        drafts = sorted([self.draft(network) for network in found], key=_by_value)
        close = [
            draft
            for draft in drafts[: self.effort.networks]
            if draft.value >= drafts[0].value - self.effort.margin
        ]
        return self._spell_out(min([self._extend(draft) for draft in close], key=_by_value), drafts)

    def draft(self, network: Network) -> Draft:
        survey, weights, outlook = self.survey, self.weights, self.outlook
        purse = self.purse.copy()
        points = 0.0
        for link in network.order:
            route = purse.best_half(survey.options[link])
            purse.set_aside(route.cost, route.tunnel)
            points += route.points - weights.link_risk + outlook.blocks.get(link, 0.0)
            points -= weights.contested_plan * outlook.contested.get(link, 0.0)
        for cost in self._station_costs(network):
            purse.set_aside(cost)
            points -= UNBUILT_STATION_POINTS
        points += outlook.trail_value * (network.trail.length - survey.trail.length)
        cards = self.view.me.cards - network.trains + purse.short
        draft = Draft(network, purse, survey.trains - network.trains, cards)
        turns = purse.turns()
        draft.points = network.gain
        if turns:
            chance = self._in_time(turns)
            # Out of time for the tickets, some of the routes still score, but never the last.
            partly = min(1.0, outlook.horizon / turns) * (1 - 1 / max(1.0, purse.claims))
            draft.points = network.gain * chance + points * max(chance, partly)
        self._appraise(draft, turns)
        return draft

    def _in_time(self, turns: float) -> float:
        """The chance that the game lasts `turns` more turns."""
        if turns <= min(self.outlook.safe_turns, self.outlook.horizon):
            return 1.0
        return max(0.0, min(1.0, 0.5 + (self.outlook.horizon + 0.5 - turns) / self.doubt))

    def _appraise(self, draft: Draft, turns: float) -> None:
        """Every turn until the game ends is one more for the rivals, so each has a price."""
        weights, trains = self.weights, draft.trains
        time_left = self.outlook.horizon - turns
        value = draft.points - weights.turn * min(turns, self.outlook.horizon)
        if time_left > 0 and trains > LAST_ROUND_TRAINS:
            needed = 0.5 + 0.25 * trains + 0.55 * max(0.0, trains - weights.spare_card_use * draft.cards)
            value += (weights.unplanned_train * trains - weights.turn * needed) * min(1.0, time_left / needed)
        elif time_left > 0:
            value += 0.7 * trains
        draft.value = value

    def _extend(self, draft: Draft) -> Draft:
        """A beam search for the extra routes."""
        beam = [draft]
        for _ in range(self.effort.extras):
            grown: dict[int, Draft] = {}
            for each in beam:
                for longer in self._one_more(each) or [each]:
                    if longer.used not in grown or longer.value > grown[longer.used].value:
                        grown[longer.used] = longer
            beam = sorted(grown.values(), key=_by_value)[: self.effort.beam]
        return beam[0]

    def _one_more(self, draft: Draft) -> list[Draft]:
        if draft.trains <= LAST_ROUND_TRAINS or self._in_time(draft.purse.turns() + 1) == 0:
            return []
        survey, outlook = self.survey, self.outlook
        link_of = survey.atlas.link_of
        # For each link at an end of the longest path: the trains it adds, and the path's new ends.
        reach: dict[int, tuple[int, int, int]] = {}
        start, end = draft.ends
        if start >= 0 and outlook.trail_value:
            for tip, other in ((start, end), (end, start)):
                for city, link in survey.atlas.exits[tip]:
                    if survey.options[link]:
                        tail = draft.network.tail(city)
                        if tail.links & draft.used & survey.own:
                            reach[link] = (survey.lengths[link], other, city)
                        else:
                            reach[link] = (survey.lengths[link] + tail.length, other, tail.end)
        spare = draft.purse.spare
        most = max(spare)
        rough: list[tuple[float, int]] = []
        for route in survey.open_routes:
            length: int = route.length
            if length <= draft.trains:
                link = link_of[route]
                color = route.color
                short = length - (most if color is None else spare[color])
                promise = route.points - 0.8 * length - (1.2 * short if short > 0 else 0.0)
                if link in reach:
                    promise += outlook.trail_value * reach[link][0]
                if link in outlook.blocks:
                    promise += outlook.blocks[link]
                if length >= draft.trains - LAST_ROUND_TRAINS:
                    promise += 2
                rough.append((-promise, link))
        rough.sort()
        grown: list[Draft] = []
        tried = draft.used
        for _, link in rough:
            if not tried >> link & 1:
                tried |= 1 << link
                grown.append(self._with(draft, link, reach.get(link)))
                if len(grown) == self.effort.shortlist:
                    break
        return grown

    def _with(self, draft: Draft, link: int, reach: tuple[int, int, int] | None) -> Draft:
        purse = draft.purse.copy()
        route = purse.best_half([r for r in self.survey.options[link] if r.length <= draft.trains])
        purse.trade_for(route.cost)
        purse.set_aside(route.cost, route.tunnel)
        cards = draft.cards - route.length + purse.short - draft.purse.short
        longer = Draft(draft.network, purse, draft.trains - route.length, cards)
        longer.used, longer.ends = draft.used | 1 << link, draft.ends
        trail = 0.0
        if reach is not None:
            trail = self.outlook.trail_value * reach[0]
            longer.ends = reach[1], reach[2]
            # Marks the own track that the path has now taken in, so that it counts once.
            for city in self.survey.atlas.ends[link]:
                longer.used |= draft.network.tail(city).links & self.survey.own
        elif draft.ends[0] < 0:
            longer.ends = self.survey.atlas.ends[link]
        longer.extras = (*draft.extras, (route, trail))
        turns = purse.turns()
        points = route.points + trail + self.outlook.blocks.get(link, 0.0)
        longer.points = draft.points + points * self._in_time(turns)
        self._appraise(longer, turns)
        return longer

    def _spell_out(self, chosen: Draft, drafts: list[Draft]) -> Scheme:
        survey, network, weights = self.survey, chosen.network, self.weights
        atlas = survey.atlas
        bare = next(draft for draft in drafts if draft.network is network)
        steps = []
        for link in members(network.links):
            fallback = next(draft for draft in drafts if not draft.network.links >> link & 1)
            route = survey.options[link][0]
            stake = max(weights.extra_stake * route.points, bare.value - fallback.value)
            steps.append(Step(link, route, route.cost, stake, network.serves[link]))
        for route, trail in chosen.extras:
            stake = weights.extra_stake * (route.points + trail)
            steps.append(Step(atlas.link_of[route], route, route.cost, stake, lengthens=trail > 0))
        steps.sort(key=lambda step: choice_of_color(survey.options[step.link], step.ticket is None))
        for (city, link), cost in zip(network.stations, self._station_costs(network), strict=True):
            steps.append(
                Step(link, survey.lendable[link], cost, 0.0, network.serves[link], atlas.names[city])
            )
        purse = purse_of(self.view.hand, weights)
        for step in steps:
            if step.station is None:
                step.route = purse.best_half(survey.options[step.link])
                step.cost = step.route.cost
            if step.ticket is None:
                purse.trade_for(step.cost)
            step.color = purse.set_aside(step.cost, step.station is None and step.route.tunnel)
        return Scheme(network, steps, purse, bare.purse.turns())

    def _station_costs(self, network: Network) -> list[Cost]:
        built = len(self.view.me.stations)
        return [Cost(built + 1 + more) for more in range(len(network.stations))]


def _by_value(draft: Draft) -> float:
    return -draft.value
