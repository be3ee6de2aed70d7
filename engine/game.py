"""Starting a game, and applying one action to it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from engine import depots, legal
from engine import refusals as no
from engine.actions import (
    Action,
    BuildStation,
    Claim,
    DrawCard,
    DrawTickets,
    KeepTickets,
    Pass,
    PaySurcharge,
    PlaceDepot,
    Withdraw,
)
from engine.boards.board import Route, Rules, Ticket
from engine.cards import LOCOMOTIVE, NO_CARDS, Card, Cards, count, minus, plus, spread
from engine.events import (
    Claimed,
    Collected,
    Dealt,
    DepotPlaced,
    DrewBlind,
    Event,
    Kept,
    LastRound,
    Offered,
    Passed,
    Restocked,
    RowChanged,
    StationBuilt,
    Stored,
    TookFromRow,
    TunnelTried,
    Withdrew,
)
from engine.phases import (
    LAST_ROUND_TRAINS,
    TUNNEL_REVEAL,
    Finished,
    Opening,
    OpeningDepot,
    Phase,
    SecondCard,
    TicketChoice,
    Tunnel,
    TurnStart,
)
from engine.piles import ROW_SIZE, Piles
from engine.setup import HouseRule, Setup, check_player_count
from engine.state import Secrets, State
from engine.views import Player, PublicView

OPENING_HAND = Rules().opening_hand
"""Where a board does not say otherwise."""

Outcome = tuple[State, list[Event]]
_T = TypeVar("_T")


def new_game(setup: Setup, players: int, seed: int) -> Outcome:
    """Deal a game. Seat 0 moves first; `seed` decides every shuffle, so it is as secret as the hands."""
    check_player_count(setup.board, players)
    chance = Random(f"{seed}/deal")
    cards, tickets = spread(setup.board.train_cards), list(setup.tickets)
    chance.shuffle(cards)
    chance.shuffle(tickets)
    return deal(setup, players, cards, tickets, seed)


def deal(setup: Setup, players: int, cards: Sequence[Card], tickets: Sequence[Ticket], seed: int) -> Outcome:
    """Deal from decks in this order: hands, then the row, off the top, and tickets off the bottom."""
    deck, rules = setup.deck, setup.board.rules
    long = [ticket for ticket in tickets if ticket.long]
    regular = [ticket for ticket in tickets if not ticket.long]
    piles = Piles(tuple(cards), NO_CARDS, (None,) * ROW_SIZE, seed, 0, rules.locomotives_reset_row)
    secrets = tuple(
        Secrets(
            hand=count(piles.draw_up_to(rules.opening_hand)),
            offer=tuple(pile.pop() for pile in [long] * deck.deal_long + [regular] * deck.deal),
        )
        for _ in range(players)
    )
    piles.settle_row()
    player = Player(rules.trains, cards=rules.opening_hand, offered=deck.deal_long + deck.deal)
    warehouses: tuple[Cards, ...] = ()
    if setup.has_depots:
        player, warehouses = replace(player, depots_left=depots.DEPOTS), (NO_CARDS,) * players
    public = PublicView(
        setup, (player,) * players, piles.row, len(piles.deck), piles.discards, len(regular), Opening()
    )
    events: list[Event] = [Dealt(seat, own.hand) for seat, own in enumerate(secrets)]
    events.append(RowChanged(piles.row, piles.resets))
    events += [Offered(seat, own.offer) for seat, own in enumerate(secrets)]
    return State(public, secrets, piles.deck, tuple(regular), seed, piles.shuffles, warehouses), events


def apply(state: State, seat: int, action: Action) -> Outcome:
    """The state after `seat` takes `action`, and what happened. Raises `Refused` if it is not legal."""
    public = state.public
    if seat not in public.waiting_on:
        raise no.Refused(no.GameOver() if public.finished else no.NotYourTurn(public.waiting_on))
    rule = _RULES.get((type(public.phase), type(action)))
    if rule is None:
        raise no.Refused(no.WrongPhase(public.phase))
    move = _Move(state, seat)
    return move.settle(rule(move, action))


class _Move:
    """The working copy that a rule changes. A rule returns the next phase, or None to end the turn."""

    __slots__ = (
        "events",
        "own",
        "passes",
        "piles",
        "players",
        "public",
        "seat",
        "state",
        "ticket_deck",
        "turn",
    )

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.public = public = state.public
        self.players = public.players
        self.own = state.secrets[seat]
        resetting = public.setup.board.rules.locomotives_reset_row
        self.piles = Piles(
            state.deck, public.discards, public.row, state.seed, state.shuffles, resetting, state.warehouses
        )
        if state.warehouses:
            self.piles.restocking = depots.someone_is_out(self.players)
        self.turn = public.turn
        self.ticket_deck = state.ticket_deck
        self.passes = 0
        self.events: list[Event] = []

    def draw_card(self, action: DrawCard) -> Phase | None:
        public, slot = self.public, action.slot
        _check(legal.draw_refusal(public, slot))
        if action.warehouse is not None:
            _check(depots.warehouse_refusal(public, action.warehouse))
        if self.piles.warehouses and type(public.phase) is TurnStart:
            self._store(self.seat if action.warehouse is None else action.warehouse)
        card = self.piles.draw() if slot is None else public.row[slot]
        assert card is not None
        if slot is None:
            self.events.append(DrewBlind(self.seat, card))
            last = card is LOCOMOTIVE and HouseRule.BLIND_LOCOMOTIVE_ENDS_DRAW in public.setup.house_rules
        else:
            self.events.append(TookFromRow(self.seat, card))
            self.piles.take_from_row(slot)
            last = legal.is_two_cards(public.setup, card)
        hand = self.own.hand
        self.own = replace(self.own, hand=_put(hand, card, hand[card] + 1))
        if self.piles.warehouses:
            self._restock()
        return None if last or type(public.phase) is SecondCard or not self._card_left() else SecondCard()

    def _store(self, warehouse: int) -> None:
        if (card := self.piles.store(warehouse)) is not None:
            self.events.append(Stored(self.seat, warehouse, card))

    def _card_left(self) -> bool:
        piles = self.piles
        return bool(piles.deck or piles.discards != NO_CARDS) or any(
            card is not None and not legal.is_two_cards(self.public.setup, card) for card in piles.row
        )

    def claim(self, action: Claim) -> Phase | None:
        route, laid = action.route, action.payment
        _check(legal.route_refusal(self.public, self.seat, route))
        _check(legal.payment_refusal(route.cost, self.own.hand, laid))
        if action.collect:
            _check(depots.collect_refusal(self.public, self.seat, route, action.collect))
        self._spend(laid)
        revealed = self.piles.draw_up_to(TUNNEL_REVEAL) if route.tunnel else ()
        if route.tunnel:
            costly = legal.surcharge_cards(self.public.setup, laid)
            surcharge = sum(card in costly for card in revealed)
            self.events.append(TunnelTried(self.seat, route, laid, revealed, surcharge))
            if surcharge:
                return Tunnel(route, laid, revealed, surcharge, action.collect)
        self._lay_trains(route, laid)
        self._collect(action.collect)
        self.piles.discard(plus(laid, count(revealed)) if revealed else laid)
        return None

    def pay_surcharge(self, action: PaySurcharge) -> None:
        tunnel = self._tunnel()
        _check(legal.payment_refusal(legal.surcharge_cost(tunnel), self.own.hand, action.payment))
        self._spend(action.payment)
        paid = plus(tunnel.laid, action.payment)
        self._lay_trains(tunnel.route, paid)
        self._collect(tunnel.collect)
        self.piles.discard(plus(paid, count(tunnel.revealed)))

    def withdraw(self, _: Withdraw) -> None:
        tunnel = self._tunnel()
        self.own = replace(self.own, hand=plus(self.own.hand, tunnel.laid))
        self.events.append(Withdrew(self.seat))
        self.piles.discard(count(tunnel.revealed))

    def build_station(self, action: BuildStation) -> None:
        _check(legal.station_refusal(self.public, self.seat, action.city))
        cost = legal.station_cost(self.state.view(self.seat))
        _check(legal.payment_refusal(cost, self.own.hand, action.payment))
        self._spend(action.payment)
        me = self.players[self.seat]
        self.players = _put(self.players, self.seat, replace(me, stations=(*me.stations, action.city)))
        self.events.append(StationBuilt(self.seat, action.city, action.payment))
        self.piles.discard(action.payment)

    def place_depot(self, action: PlaceDepot) -> Phase:
        _check(depots.depot_refusal(self.public, self.seat, action.city))
        me = self.players[self.seat]
        self.players = _put(self.players, self.seat, replace(me, depots=(*me.depots, action.city)))
        self._use_depot()
        self.events.append(DepotPlaced(self.seat, action.city))
        if type(self.public.phase) is OpeningDepot and self.seat > 0:
            self.turn = self.seat - 1
            return OpeningDepot()
        # The turn goes on, and may still end in a pass.
        self.passes = self.public.passes
        return TurnStart()

    def draw_tickets(self, _: DrawTickets) -> Phase:
        if not self.ticket_deck:
            raise no.Refused(no.NoTicketsLeft())
        size = self.public.setup.deck.draw
        offer, self.ticket_deck = self.ticket_deck[:size], self.ticket_deck[size:]
        self.own = replace(self.own, offer=offer)
        self.events.append(Offered(self.seat, offer))
        return TicketChoice()

    def keep_tickets(self, action: KeepTickets) -> Phase | None:
        _check(legal.keep_refusal(self.state.view(self.seat), action.chosen))
        offer, rules = self.own.offer, self.public.board.rules
        opening = type(self.public.phase) is Opening
        kept = tuple(offer[index] for index in action.chosen)
        if (rules.unkept_opening_tickets if opening else rules.unkept_tickets) == "under":
            self.ticket_deck += tuple(t for index, t in enumerate(offer) if index not in action.chosen)
        self.own = Secrets(self.own.hand, self.own.tickets + kept)
        self.events.append(Kept(self.seat, kept))
        if not opening:
            return None
        if self.public.waiting_on != (self.seat,):
            return Opening()
        if self.public.setup.has_depots:
            self.turn = len(self.players) - 1
            return OpeningDepot()
        return TurnStart()

    def pass_turn(self, _: Pass) -> None:
        if not legal.must_pass(self.state.view(self.seat)):
            raise no.Refused(no.MustMove())
        self.passes = self.public.passes + 1
        self.events.append(Passed(self.seat))

    def settle(self, phase: Phase | None) -> Outcome:
        """Freeze the working copy, handing the turn on if `phase` is None."""
        public, piles, seat, own = self.public, self.piles, self.seat, self.own
        if piles.warehouses:
            self._settle_warehouses()
        me = replace(
            self.players[seat], cards=sum(own.hand), tickets=len(own.tickets), offered=len(own.offer)
        )
        players = _put(self.players, seat, me)
        if piles.row is not public.row:
            self.events.append(RowChanged(piles.row, piles.resets))
        turn, turns_played, turns_left = self.turn, public.turns_played, public.turns_left
        if phase is None:
            turn, turns_played = (seat + 1) % len(players), turns_played + 1
            if turns_left is not None:
                turns_left -= 1
            elif me.trains <= LAST_ROUND_TRAINS:
                turns_left = len(players)
                self.events.append(LastRound(seat))
            phase = Finished() if turns_left == 0 or self.passes == len(players) else TurnStart()
        public = PublicView(
            public.setup,
            players,
            piles.row,
            len(piles.deck),
            piles.discards,
            len(self.ticket_deck),
            phase,
            turn,
            turns_played,
            turns_left,
            self.passes,
        )
        secrets = _put(self.state.secrets, seat, own)
        state = State(
            public, secrets, piles.deck, self.ticket_deck, piles.seed, piles.shuffles, piles.warehouses
        )
        return state, self.events

    def _settle_warehouses(self) -> None:
        self._restock()
        if self.piles.restocked:
            self.events.append(Restocked(self.seat, self.piles.restocked))
        self.players = tuple(
            replace(player, warehouse=sum(cards))
            for player, cards in zip(self.players, self.piles.warehouses, strict=True)
        )

    def _restock(self) -> None:
        if self.piles.restock():
            self.piles.settle_row()

    def _collect(self, warehouses: Sequence[int]) -> None:
        for warehouse in warehouses:
            cards = self.piles.collect(warehouse)
            # Turning up a tunnel's cards may have shuffled the warehouses away. That costs no depot.
            if cards != NO_CARDS:
                self.own = replace(self.own, hand=plus(self.own.hand, cards))
                self._use_depot()
                self.events.append(Collected(self.seat, warehouse, cards))

    def _use_depot(self) -> None:
        me = self.players[self.seat]
        self.players = _put(self.players, self.seat, replace(me, depots_left=me.depots_left - 1))
        self.piles.restocking = depots.someone_is_out(self.players)

    def _tunnel(self) -> Tunnel:
        assert isinstance(self.public.phase, Tunnel)
        return self.public.phase

    def _spend(self, cards: Cards) -> None:
        self.own = replace(self.own, hand=minus(self.own.hand, cards))

    def _lay_trains(self, route: Route, paid: Cards) -> None:
        both = route.bit | route.twin_bit
        lost_to_others = route.bit if self.public.doubles_open else both
        me = self.players[self.seat]
        me = replace(
            me,
            trains=me.trains - route.trains,
            score=me.score + route.points,
            routes=(*me.routes, route),
            barred=me.barred | both,
        )
        others = [replace(player, barred=player.barred | lost_to_others) for player in self.players]
        self.players = _put(others, self.seat, me)
        self.events.append(Claimed(self.seat, route, paid))


_RULES: dict[tuple[type[Phase], type[Action]], Callable[[_Move, Any], Phase | None]] = {
    (Opening, KeepTickets): _Move.keep_tickets,
    (OpeningDepot, PlaceDepot): _Move.place_depot,
    (TurnStart, PlaceDepot): _Move.place_depot,
    (TurnStart, DrawCard): _Move.draw_card,
    (TurnStart, Claim): _Move.claim,
    (TurnStart, BuildStation): _Move.build_station,
    (TurnStart, DrawTickets): _Move.draw_tickets,
    (TurnStart, Pass): _Move.pass_turn,
    (SecondCard, DrawCard): _Move.draw_card,
    (Tunnel, PaySurcharge): _Move.pay_surcharge,
    (Tunnel, Withdraw): _Move.withdraw,
    (TicketChoice, KeepTickets): _Move.keep_tickets,
}


def _check(reason: no.Reason | None) -> None:
    if reason is not None:
        raise no.Refused(reason)


def _put(items: Sequence[_T], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
