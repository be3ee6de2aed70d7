"""Rebuilds every position of a game from its events, checking each move against the rules.

Events hold no seed, so the decks are stacked before each move with what it is known to have drawn. They do
not tell the cards of a row that was swept as soon as it was dealt, so those count as still in the deck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from engine import actions as act
from engine import events as ev
from engine.ai.review.model import Deed, Move, Obstacle, Unreviewable
from engine.cards import LOCOMOTIVE, NO_CARDS, Card, Cards, count, lacking, minus, plus, spread
from engine.depots import DEPOTS
from engine.game import apply
from engine.gamefile.writer import GameFile
from engine.phases import Opening, OpeningDepot, Tunnel
from engine.refusals import Refused
from engine.state import Secrets, State
from engine.views import Player, PublicView, SeatView

_T = TypeVar("_T")


@dataclass(frozen=True)
class Step:
    turn: int
    """From 1; 0 is the opening."""
    seat: int
    before: State
    action: act.Action
    events_before: int

    @property
    def view(self) -> SeatView:
        return self.before.view(self.seat)


@dataclass(frozen=True)
class Course:
    events: tuple[ev.Event, ...]
    steps: tuple[Step, ...]
    after: tuple[State, ...]
    """After the opening, then after each whole turn."""

    @property
    def turns(self) -> int:
        return len(self.after) - 1

    @property
    def finished(self) -> bool:
        return self.after[-1].public.finished

    def views(self, turn: int) -> tuple[SeatView, ...]:
        state = self.after[turn]
        return tuple(map(state.view, range(len(state.secrets))))

    def steps_of(self, turn: int) -> list[Step]:
        return [step for step in self.steps if step.turn == turn]

    def events_of(self, turn: int) -> tuple[ev.Event, ...]:
        ends = (step.events_before for step in self.steps if step.turn > turn)
        return self.events[self.steps_of(turn)[0].events_before : next(ends, None)]

    def history(self, step: Step) -> tuple[ev.Event, ...]:
        """What the player had seen when they decided."""
        return ev.seen_by(self.events[: step.events_before], step.seat)


def course_of(game: GameFile) -> Course:
    """Raises `Unreviewable` unless the events are those of a legal game, which need not have finished."""
    if not game.events:
        raise Unreviewable(Obstacle.NO_EVENTS)
    steps: list[Step] = []
    after: list[State] = []
    try:
        state, start = _dealt(game)
        for index in range(start, len(game.events)):
            first = game.events[index]
            if isinstance(first, ev.RowChanged) or _is_consequence(game.events, index):
                continue
            step = Step(len(after), first.seat, state, _action(state, game.events, index), index)
            state = _played(step, _told(game.events, index))
            steps.append(step)
            opening = isinstance(state.public.phase, Opening | OpeningDepot)
            if not opening and state.public.turns_played == len(after):
                after.append(state)
    except (Refused, ValueError):
        raise Unreviewable(Obstacle.BROKEN_EVENTS, len(after)) from None
    for own, player, held, listed in zip(
        state.secrets, state.public.players, game.tickets, game.public.players, strict=True
    ):
        same_tickets = sorted(t.name for t in own.tickets) == sorted(t.name for t in held)
        if not same_tickets or set(player.routes) != set(listed.routes):
            raise Unreviewable(Obstacle.BROKEN_EVENTS, state.public.turns_played)
    if not after:
        raise Unreviewable(Obstacle.TOO_SHORT)
    return Course(game.events, tuple(step for step in steps if step.turn < len(after)), tuple(after))


def move_of(view: SeatView, action: act.Action) -> Move:
    phase = view.public.phase
    tunnel = phase.route.key if isinstance(phase, Tunnel) else ""
    match action:
        case act.DrawCard(slot):
            return Move(Deed.BLIND) if slot is None else Move(Deed.TAKE, card=view.public.row[slot])
        case act.Claim(route, payment, collect):
            collected = sum(view.public.players[owner].warehouse for owner in collect)
            return Move(Deed.CLAIM, route.key, cards=payment, collected=collected)
        case act.PlaceDepot(city):
            return Move(Deed.DEPOT, city=city)
        case act.PaySurcharge(payment):
            return Move(Deed.SURCHARGE, tunnel, cards=payment)
        case act.Withdraw():
            return Move(Deed.WITHDRAW, tunnel)
        case act.BuildStation(city, payment):
            return Move(Deed.STATION, city=city, cards=payment)
        case act.DrawTickets():
            return Move(Deed.DRAW_TICKETS)
        case act.KeepTickets(chosen):
            return Move(Deed.KEEP, tickets=tuple(view.offer[index] for index in chosen))
    return Move(Deed.PASS)


def _dealt(game: GameFile) -> tuple[State, int]:
    """The state as it was dealt, and the number of events that tell it."""
    setup, seats = game.public.setup, range(len(game.names))
    start = game.events[: 2 * len(seats) + 1]
    hands = {event.seat: event.cards for event in start if isinstance(event, ev.Dealt)}
    offers = {event.seat: event.tickets for event in start if isinstance(event, ev.Offered)}
    (row,) = (event.cards for event in start if isinstance(event, ev.RowChanged))
    if not len(hands) == len(offers) == len(seats):
        raise ValueError
    secrets = tuple(Secrets(hands[seat], offer=offers[seat]) for seat in seats)
    unseen = _without(setup.tickets, [ticket for own in secrets for ticket in own.offer])
    tickets = tuple(ticket for ticket in unseen if not ticket.long)
    held = [card for own in secrets for card in spread(own.hand)]
    deck = _without(spread(setup.board.train_cards), [*held, *_face_up(row)])
    player = Player(setup.board.rules.trains, depots_left=DEPOTS if setup.has_depots else 0)
    players = tuple(replace(player, cards=sum(own.hand), offered=len(own.offer)) for own in secrets)
    warehouses = (NO_CARDS,) * len(seats) if setup.has_depots else ()
    public = PublicView(setup, players, row, len(deck), NO_CARDS, len(tickets), Opening())
    return State(public, secrets, deck, tickets, seed=0, warehouses=warehouses), len(start)


def _is_consequence(events: Sequence[ev.Event], index: int) -> bool:
    """Whether an event goes on telling of the same decision as the one before it."""
    earlier, event = events[index - 1], events[index]
    if isinstance(earlier, ev.TunnelTried) and isinstance(event, ev.Claimed):
        return not earlier.surcharge
    if isinstance(earlier, ev.Stored):
        return isinstance(event, ev.DrewBlind | ev.TookFromRow)
    return isinstance(event, ev.RowChanged | ev.LastRound | ev.Collected | ev.Restocked)


def _told(events: Sequence[ev.Event], start: int) -> Sequence[ev.Event]:
    """The events of the decision that begins at `start`."""
    end = start + 1
    while end < len(events) and _is_consequence(events, end):
        end += 1
    return events[start:end]


def _collected(events: Sequence[ev.Event], start: int) -> tuple[int, ...]:
    """The warehouses that a claim emptied, which for a tunnel is told only once it is paid for."""
    told = _told(events, start)
    if isinstance(tried := told[0], ev.TunnelTried) and tried.surcharge:
        told = _told(events, start + len(told))
    return tuple(event.warehouse for event in _only(ev.Collected, told))


def _action(state: State, events: Sequence[ev.Event], index: int) -> act.Action:
    phase = state.public.phase
    match events[index]:
        case ev.Stored(seat, warehouse) if index + 1 < len(events):
            if isinstance(draw := _action(state, events, index + 1), act.DrawCard):
                return act.DrawCard(draw.slot, None if warehouse == seat else warehouse)
        case ev.DepotPlaced(_, city):
            return act.PlaceDepot(city)
        case ev.DrewBlind():
            return act.DrawCard()
        case ev.TookFromRow(_, card):
            return act.DrawCard(state.public.row.index(card))
        case ev.Claimed(_, _, paid) if isinstance(phase, Tunnel):
            return act.PaySurcharge(minus(paid, phase.laid))
        case ev.Claimed(_, route, paid) | ev.TunnelTried(_, route, paid):
            return act.Claim(route, paid, _collected(events, index))
        case ev.Withdrew():
            return act.Withdraw()
        case ev.StationBuilt(_, city, paid):
            return act.BuildStation(city, paid)
        case ev.Offered():
            return act.DrawTickets()
        case ev.Kept(seat, tickets):
            offer, chosen = state.secrets[seat].offer, list[int]()
            for ticket in tickets:
                chosen += [i for i, each in enumerate(offer) if each == ticket and i not in chosen][:1]
            return act.KeepTickets(tuple(sorted(chosen)))
        case ev.Passed():
            return act.Pass()
    raise ValueError


def _played(step: Step, told: Sequence[ev.Event]) -> State:
    before = step.before.public
    drawn = [event.card for event in told if isinstance(event, ev.Stored | ev.DrewBlind)]
    drawn += [card for event in _only(ev.TunnelTried, told) for card in event.revealed]
    row = next((event.cards for event in _only(ev.RowChanged, told)), before.row)
    stayed = count(_without(_face_up(before.row), [event.card for event in _only(ev.TookFromRow, told)]))
    swept = NO_CARDS
    if lacking(count(_face_up(row)), stayed) != NO_CARDS:
        swept, stayed = stayed, NO_CARDS
    dealt = spread(minus(count(_face_up(row)), stayed))

    stacked = _stacked(step.before, told, drawn, dealt if swept == NO_CARDS else [])
    state, happened = apply(stacked, step.seat, step.action)
    if _only(ev.Collected, happened) != _only(ev.Collected, told):
        raise ValueError
    if _only(ev.Restocked, told):
        state = replace(state, warehouses=(NO_CARDS,) * len(state.secrets))

    discards = _after_drawing(count(step.before.deck), before.discards, [*drawn, *dealt])
    for cards in (*_spent(before, happened, state.public), swept):
        discards = plus(discards, cards)
    if swept != NO_CARDS:
        discards = plus(discards, count([LOCOMOTIVE]))
    return _with_piles(state, row, discards)


def _stacked(state: State, told: Sequence[ev.Event], drawn: Sequence[Card], dealt: Sequence[Card]) -> State:
    """With one deck of all the cards that the move could turn up, and those that it did on top."""
    pool, warehouses = [*state.deck, *spread(state.public.discards)], list(state.warehouses)
    if _only(ev.Restocked, told):
        collected = {event.warehouse for event in _only(ev.Collected, told)}
        for owner in set(range(len(warehouses))) - collected:
            pool += spread(warehouses[owner])
            warehouses[owner] = NO_CARDS
        stored = [event.card for event in _only(ev.Stored, told)]
        if stored and pool == stored:
            # The one card goes into a warehouse and straight back, which needs no stacking.
            drawn, dealt = stored, ()
        else:
            pool += stored
    top = [*drawn, *(card for card in dealt if card in pool)]
    offer = [ticket for event in _only(ev.Offered, told) for ticket in event.tickets]
    return replace(
        state,
        public=replace(state.public, discards=NO_CARDS, deck_size=len(pool)),
        deck=(*top, *spread(lacking(count(top), count(pool)))),
        ticket_deck=(*offer, *_without(state.ticket_deck, offer)),
        warehouses=tuple(warehouses),
    )


def _with_piles(state: State, row: tuple[Card | None, ...], discards: Cards) -> State:
    """With the true row, and a deck of whatever is nowhere else."""
    public, held = state.public, (*(own.hand for own in state.secrets), *state.warehouses)
    out = [*_face_up(row), *(card for cards in held for card in spread(cards))]
    if isinstance(public.phase, Tunnel):
        out += [*spread(public.phase.laid), *public.phase.revealed]
    unseen = count(_without(spread(public.board.train_cards), out))
    discards = tuple(map(min, discards, unseen))
    deck = tuple(spread(minus(unseen, discards)))
    players = list(public.players)
    for seat, cards in enumerate(state.warehouses):
        players[seat] = replace(players[seat], warehouse=sum(cards))
    public = replace(public, players=tuple(players), row=row, deck_size=len(deck), discards=discards)
    return replace(state, public=public, deck=deck)


def _after_drawing(deck: Cards, discards: Cards, drawn: Sequence[Card]) -> Cards:
    """The discards, which were shuffled in if the deck could not supply what was drawn."""
    return discards if lacking(deck, count(drawn)) == NO_CARDS else NO_CARDS


def _spent(before: PublicView, happened: Sequence[ev.Event], after: PublicView) -> Iterator[Cards]:
    if isinstance(before.phase, Tunnel):
        yield count(before.phase.revealed)
    for event in happened:
        if isinstance(event, ev.Claimed | ev.StationBuilt):
            yield event.paid
        elif isinstance(event, ev.TunnelTried) and not isinstance(after.phase, Tunnel):
            yield count(event.revealed)


def _only(kind: type[_T], events: Sequence[ev.Event]) -> list[_T]:
    return [event for event in events if isinstance(event, kind)]


def _face_up(row: Sequence[Card | None]) -> list[Card]:
    return [card for card in row if card is not None]


def _without(items: Sequence[_T], taken: Sequence[_T]) -> tuple[_T, ...]:
    """Raises `ValueError` if one is not there."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
