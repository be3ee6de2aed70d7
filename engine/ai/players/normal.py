"""`normal`: plans its whole network, then weighs building part of it now against drawing for the rest."""

from collections.abc import Sequence

from engine import legal
from engine.actions import Action, BuildStation, Claim, DrawCard, DrawTickets, KeepTickets, PlaceDepot
from engine.ai.decision import Decision, Why
from engine.ai.planning.drawing import ranked_draws
from engine.ai.planning.odds import tunnel_chance, unseen_cards
from engine.ai.planning.outlook import Outlook, outlook_of
from engine.ai.planning.scale import pile_shortage, scaled_hand, scaled_length
from engine.ai.planning.spending import broken_into, harm, thrifty_payments
from engine.ai.planning.tickets import draw_appeal, ranked_keeps
from engine.ai.planning.train_plan import USUAL, Effort, Planner, Step
from engine.ai.planning.warehouses import best_haul, best_warehouse, cards_in_reach, first_depot, too_soon
from engine.ai.players.fallback import any_move, settle_tunnel, tunnels_may_stall
from engine.ai.players.last_turn import last_keep, last_moves
from engine.ai.weights import Weights, weights_on
from engine.boards.board import Route
from engine.cards import COLORS, LOCOMOTIVE, Cards
from engine.depots import collectable
from engine.events import Event
from engine.payments import Cost
from engine.phases import LAST_ROUND_TRAINS, OpeningDepot, Tunnel, TurnStart
from engine.views import SeatView

_CHOKE_POINT = 6.0
"""The stake from which a hint calls a route hard to do without."""
_MODEST_HAND = 10
_SHARING = 0.6
"""Hoarding pays, but a table with no cards to draw is no fun, so a low pile makes it build. Not tuned."""
_FULL_HAND = 10
_IMPATIENCE = 1.2
"""The appeal that each card beyond a full hand adds to a clean claim, as sensible people build as they go."""
_CLEAN = 0.6
"""A payment that sets the plan back less than this spends no locomotive and no card needed elsewhere."""
_WORTH_SHOWING = 4
"""A shorter route gives the plan away and hardly empties the hand."""
_CROWDED_HAND = 19
"""Beyond this it grows as impatient to build anything planned."""
_OVERFLOWING_HAND = 24
"""And beyond this, to build outside its plan."""
_WAY_TO_DEPOT = 5.0
"""What it loses by using up its last way to its depot without collecting."""
_NEVER = 100.0
"""Outweighs every other consideration."""

Ranked = list[tuple[float, Decision]]


def choose(view: SeatView, history: Sequence[Event], seed: int, new_tickets: bool) -> Action:
    return decide(view, new_tickets).action


def decide(
    view: SeatView, new_tickets: bool = True, weights: Weights | None = None, effort: Effort = USUAL
) -> Decision:
    weights = weights or weights_on(view.board, len(view.public.players))
    return ranked_moves(view, outlook_of(view, weights), weights, effort, new_tickets)[0][1]


def ranked_moves(
    view: SeatView, outlook: Outlook, weights: Weights, effort: Effort, new_tickets: bool
) -> Ranked:
    """The moves worth considering, best first, each with its appeal. There is always one."""
    public = view.public
    last = public.turns_left is not None
    if isinstance(public.phase, Tunnel):
        return [(0.0, Decision(settle_tunnel(view, public.phase), Why.SURCHARGE, public.phase.route))]
    if view.offer:
        return [(0.0, last_keep(view))] if last else _keeps(Planner(view, outlook, weights, effort))
    if isinstance(public.phase, OpeningDepot):
        steps = Planner(view, outlook, weights, effort).train_plan().steps
        city = first_depot(view, [step.route for step in steps if step.ticket])
        return [(0.0, Decision(PlaceDepot(city), Why.FIRST_DEPOT))]
    if not last:
        moves = _Turn(Planner(view, outlook, weights, effort)).moves(new_tickets)
    elif isinstance(public.phase, TurnStart):
        moves = last_moves(view, unseen_cards(view, outlook.rival_cards), new_tickets)
    else:
        moves = []
    return moves or [(0.0, Decision(any_move(view), Why.NOTHING_SCORES if last else Why.NO_CHOICE))]


def _keeps(planner: Planner) -> Ranked:
    least, _ = legal.keep_limits(planner.view.public)
    return [
        (
            value,
            Decision(KeepTickets(chosen), Why.TICKETS_FIT if len(chosen) > least else Why.TICKETS_COST_LEAST),
        )
        for value, chosen in ranked_keeps(planner)
    ]


class _Turn:
    """Ranks the moves of an ordinary turn. The best draw has an appeal of zero."""

    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self.view, self.weights, self.outlook = planner.view, planner.weights, planner.outlook
        self.train_plan = planner.train_plan()
        self.unseen = unseen_cards(self.view, self.outlook.rival_cards)
        self.station_sites = [step.station for step in self.train_plan.steps if step.station]
        self.planned = [step.route for step in self.train_plan.steps if not step.station]
        self.ticket_steps = sum([step.ticket is not None for step in self.train_plan.steps])

    def moves(self, new_tickets: bool) -> Ranked:
        view = self.view
        worth, wanted_for = self._card_worth()
        draws = ranked_draws(view, worth, self.unseen, self.weights.blind)
        best_draw = draws[0][0] if draws else -_NEVER
        warehouse = best_warehouse(view, self.planned)
        moves = [
            (gain - best_draw, self._explain_draw(DrawCard(draw.slot, warehouse), wanted_for))
            for gain, draw in draws
        ]
        if isinstance(view.public.phase, TurnStart):
            claimable = legal.claimable(view)
            for step in self.train_plan.steps:
                if build := self._build(step, claimable):
                    moves.append((build[0] - self.weights.good_row * best_draw, build[1]))
            moves += self._off_plan(claimable)
            if new_tickets and view.public.ticket_deck_size:
                appeal = draw_appeal(self.planner, self.train_plan)
                if appeal > 0 or moves:
                    moves.append((appeal, Decision(DrawTickets(), Why.ROOM_FOR_TICKETS)))
        return sorted(moves, key=lambda move: -move[0])

    def _card_worth(self) -> tuple[list[float], list[Step | None]]:
        """What each kind of card is worth, and the step that wants it most."""
        weights, budget = self.weights, self.train_plan.budget
        worth = [weights.spare_card * (1 + 0.2 * min(4.0, max(0.0, spare))) for spare in budget.spare]
        wanted_for: list[Step | None] = [None] * (len(worth) + 1)
        wild = weights.spare_card
        for step in self.train_plan.steps:
            color = step.color
            short = -budget.spare[color]
            tunnel = step.route.tunnel and step.station is None
            value = 0.0
            if short > 0:
                value = 1 + weights.card_shortfall * short + weights.card_stake * min(20.0, self._risk(step))
                value *= 1.0 if step.ticket else weights.card_for_extra
            elif tunnel and short == 0:
                value = weights.tunnel_reserve
            if value > worth[color]:
                worth[color], wanted_for[color] = value, step
            value *= weights.locomotive * step.cost.wild
            if step.cost.locomotives and budget.locomotives < 0:
                value = max(value, weights.locomotive) + weights.ferry_locomotive
            if value > wild:
                wild, wanted_for[LOCOMOTIVE] = value, step
        for color in COLORS:
            worth[color] += weights.denial * self.outlook.rival_needs[color]
        return [*worth, max(wild, 0.7 * weights.locomotive)], wanted_for

    def _explain_draw(self, draw: DrawCard, wanted_for: list[Step | None]) -> Decision:
        card = None if draw.slot is None else self.view.public.row[draw.slot]
        if card is None:
            return Decision(draw, Why.BLIND_IS_BETTER)
        step = wanted_for[card]
        if step is None:
            return Decision(draw, Why.CARD_SPARE)
        return Decision(draw, Why.CARD_FOR_STATION if step.station else Why.CARD_NEEDED, step.route)

    def _risk(self, step: Step) -> float:
        """The step's stake, weighted by how exposed it is."""
        weights, outlook, seat_graph = self.weights, self.outlook, self.planner.seat_graph
        a, b = seat_graph.graph.ends[step.link]
        exposure = 1 + weights.near_rival * (
            (outlook.rival_cities >> a & 1) + (outlook.rival_cities >> b & 1)
        )
        exposure += weights.short_link / step.route.length
        exposure += weights.contested * outlook.contested.get(step.link, 0.0)
        if self.view.public.doubles_open and len(seat_graph.options[step.link]) > 1:
            exposure *= weights.spare_half
        return step.stake * exposure / 2

    def _build(self, step: Step, claimable: int) -> tuple[float, Decision] | None:
        """The best way to take a step now, if the hand allows."""
        view = self.view
        choices: list[tuple[float, Action]] = []
        if step.station is not None:
            for loss, payment in self._payments(step, legal.station_cost(view), None):
                choices.append((loss, BuildStation(step.station, payment)))
        else:
            for route in self.planner.seat_graph.options[step.link]:
                if route.bit & claimable:
                    for loss, payment in self._payments(step, route.cost, route):
                        unplanned = max(0, route.mountains - step.route.mountains)
                        choices.append((loss + unplanned, Claim(route, payment)))
        if not choices:
            return None
        loss, action = min(choices, key=lambda choice: choice[0])
        appeal, why = self._appeal(step)
        worth_showing = step.route.length >= round(scaled_length(view.board, _WORTH_SHOWING))
        if loss < _CLEAN and step.station is None and worth_showing:
            appeal += self._impatience(_FULL_HAND)
        if isinstance(claim := action, Claim):
            haul = best_haul(view, claim, self.station_sites)
            if not haul.collect and too_soon(view, claim.route, self.planned):
                appeal -= _WAY_TO_DEPOT
            appeal, action = appeal + haul.gain, haul.move(claim)
            if appeal > 0 and claim.route.tunnel:
                appeal *= tunnel_chance(view, self.unseen, claim.payment)
        return appeal - loss, Decision(action, why, step.route, step.ticket)

    def _off_plan(self, claimable: int) -> Ranked:
        """Claims outside the plan: for the cards in a warehouse, or to spend a hand that overflows."""
        view, weights, seat_graph = self.view, self.weights, self.planner.seat_graph
        overflow = _IMPATIENCE * max(0.0, view.me.cards - scaled_hand(view.board, _OVERFLOWING_HAND))
        if not view.me.depots_left and not overflow:
            return []
        spare_trains = seat_graph.trains - self.train_plan.network.trains - LAST_ROUND_TRAINS - 1
        planned = {step.link for step in self.train_plan.steps}
        moves = []
        for route in view.board.routes_in(claimable):
            link = seat_graph.graph.link_of[route]
            if link in planned or route.tunnel or route.trains > spare_trains:
                continue
            if overflow or collectable(view.public, view.seat, route):
                loss, payment = min(self._payments(Step(link, route, route.cost, 0.0), route.cost, route))
                haul = best_haul(view, claim := Claim(route, payment), self.station_sites)
                if overflow or (haul.collect and not haul.site):
                    loss += weights.turn + max(0.0, weights.unplanned_train * route.trains - route.points)
                    why = Why.WAREHOUSE if haul.collect else Why.POINTS
                    moves.append((haul.gain + overflow - loss, Decision(haul.move(claim), why, route)))
        return moves

    def _impatience(self, hand: int) -> float:
        return _IMPATIENCE * max(0.0, cards_in_reach(self.view.me) - scaled_hand(self.view.board, hand))

    def _payments(self, step: Step, cost: Cost, route: Route | None) -> list[tuple[float, Cards]]:
        """The ways to pay, each with what it sets back the other steps."""
        view, weights = self.view, self.weights
        hand = view.hand
        needed = [0.0] * len(hand)
        for other in self.train_plan.steps:
            if other is not step:
                needed[other.color] += other.cost.size - other.cost.locomotives
        ways = []
        for payment in thrifty_payments(cost, hand, needed):
            loss = weights.spent_locomotive * max(0, payment[LOCOMOTIVE] - cost.locomotives)
            loss += weights.spent_needed_card * harm(payment, hand, needed)
            loss += 0.02 * broken_into(payment, hand) + 0.3 * (sum(payment) - cost.size)
            if route is not None and route.tunnel:
                chance = tunnel_chance(view, self.unseen, payment)
                if chance < 1 and tunnels_may_stall(view):
                    continue
                loss += weights.tunnel_failure * (1 - chance)
            ways.append((loss, payment))
        return ways

    def _appeal(self, step: Step) -> tuple[float, Why]:
        view, weights, outlook, train_plan = self.view, self.weights, self.outlook, self.train_plan
        seat_graph = self.planner.seat_graph
        a, b = seat_graph.graph.ends[step.link]
        risk = self._risk(step)
        # Waiting keeps the plan flexible and hidden, which is worth a small risk but not a large one.
        risk = weights.stake * risk + weights.choke_point * max(0.0, risk - weights.choke_point_from)
        block = weights.block_now * outlook.blocks.get(step.link, 0.0) * (step.station is None)
        hurry = weights.hurry * max(0.0, len(train_plan.steps) + weights.hurry_margin - outlook.horizon)
        appeal = risk + block + hurry + weights.full_hand * view.me.cards - weights.claim_bar
        if step.station is None:
            appeal += weights.claim_points * step.route.points
            appeal += weights.adjoining * ((seat_graph.cities >> a & 1) + (seat_graph.cities >> b & 1))
        if view.me.cards > scaled_hand(view.board, _MODEST_HAND):
            appeal += _SHARING * pile_shortage(view.public)
        appeal += self._impatience(_CROWDED_HAND)
        paid_for = train_plan.budget.lacking() <= 0
        if paid_for:
            appeal += 2 * weights.claim_bar + weights.spent_locomotive * view.hand[LOCOMOTIVE]
        others = self.ticket_steps - (step.ticket is not None)
        if others and step.station is None and seat_graph.trains - step.route.trains <= LAST_ROUND_TRAINS:
            appeal -= _NEVER * (others > 1 or not paid_for)
        pressed = outlook.horizon - train_plan.ticket_turns < weights.tickets_first
        if step.ticket is None:
            if others and pressed:
                appeal -= hurry + 2 * weights.claim_bar
            for_path = step.lengthens and outlook.trail_value
            return appeal, Why.BLOCK if block > 1 else Why.LONGEST_PATH if for_path else Why.POINTS
        if pressed:
            appeal += weights.hurry
        if self.ticket_steps >= outlook.safe_turns:
            return appeal + weights.last_chance * train_plan.network.gain, Why.TIME_SHORT
        if step.stake >= _CHOKE_POINT and risk > hurry:
            return appeal, Why.CHOKE_POINT
        return appeal, Why.TIME_SHORT if pressed or hurry else Why.FOR_TICKET
