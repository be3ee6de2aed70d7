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
from engine.cards import ALL_CARDS, LOCOMOTIVE, NO_CARDS, Card, Cards, count, lacking, minus, plus, spread
from engine.game import apply
from engine.gamefile.writer import GameFile
from engine.phases import Opening, Tunnel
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
    """After the opening tickets, then after each whole turn."""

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
            event, following = game.events[index], game.events[index + 1 : index + 3]
            if isinstance(event, ev.RowChanged | ev.LastRound) or _is_free_tunnel(game.events, index):
                continue
            step = Step(len(after), event.seat, state, _action(state, event), index)
            state = _played(step, event, following)
            steps.append(step)
            if not isinstance(state.public.phase, Opening) and state.public.turns_played == len(after):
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
        case act.Claim(route, payment):
            return Move(Deed.CLAIM, route.key, cards=payment)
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
    deck = _without(spread(ALL_CARDS), [*held, *_face_up(row)])
    players = tuple(
        Player(setup.board.rules.trains, cards=sum(own.hand), offered=len(own.offer)) for own in secrets
    )
    public = PublicView(setup, players, row, len(deck), NO_CARDS, len(tickets), Opening())
    return State(public, secrets, deck, tickets, seed=0), len(start)


def _is_free_tunnel(events: Sequence[ev.Event], index: int) -> bool:
    """Whether this is the claim of a tunnel with no surcharge, which was no second decision."""
    tried = events[index - 1]
    return isinstance(events[index], ev.Claimed) and isinstance(tried, ev.TunnelTried) and not tried.surcharge


def _action(state: State, event: ev.Event) -> act.Action:
    phase = state.public.phase
    match event:
        case ev.DrewBlind():
            return act.DrawCard()
        case ev.TookFromRow(_, card):
            return act.DrawCard(state.public.row.index(card))
        case ev.Claimed(_, _, paid) if isinstance(phase, Tunnel):
            return act.PaySurcharge(minus(paid, phase.laid))
        case ev.Claimed(_, route, paid) | ev.TunnelTried(_, route, paid):
            return act.Claim(route, paid)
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


def _played(step: Step, event: ev.Event, following: Sequence[ev.Event]) -> State:
    state, public = step.before, step.before.public
    drawn: Sequence[Card] = ()
    if isinstance(event, ev.DrewBlind):
        drawn = (event.card,)
    elif isinstance(event, ev.TunnelTried):
        drawn = event.revealed
        following = following if event.surcharge else following[1:]
    row = following[0].cards if following and isinstance(following[0], ev.RowChanged) else public.row
    stayed = count(_without(_face_up(public.row), [event.card] if isinstance(event, ev.TookFromRow) else []))
    swept = NO_CARDS
    if lacking(count(_face_up(row)), stayed) != NO_CARDS:
        swept, stayed = stayed, NO_CARDS
    dealt = spread(minus(count(_face_up(row)), stayed))

    pool = [*state.deck, *spread(public.discards)]
    top = [*drawn, *(card for card in dealt if swept == NO_CARDS and card in pool)]
    rest = spread(lacking(count(top), count(pool)))
    offer = event.tickets if isinstance(event, ev.Offered) else ()
    stacked = replace(
        state,
        public=replace(public, discards=NO_CARDS, deck_size=len(pool)),
        deck=(*top, *rest),
        ticket_deck=(*offer, *_without(state.ticket_deck, offer)),
    )
    state, happened = apply(stacked, step.seat, step.action)

    discards = _after_drawing(count(step.before.deck), public.discards, [*drawn, *dealt])
    for cards in (*_spent(public, happened, state.public), swept):
        discards = plus(discards, cards)
    if swept != NO_CARDS:
        discards = plus(discards, count([LOCOMOTIVE]))
    out = [*_face_up(row), *(card for own in state.secrets for card in spread(own.hand))]
    if isinstance(phase := state.public.phase, Tunnel):
        out += [*spread(phase.laid), *phase.revealed]
    unseen = count(_without(spread(ALL_CARDS), out))
    discards = tuple(map(min, discards, unseen))
    deck = tuple(spread(minus(unseen, discards)))
    public = replace(state.public, row=row, deck_size=len(deck), discards=discards)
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


def _face_up(row: Sequence[Card | None]) -> list[Card]:
    return [card for card in row if card is not None]


def _without(items: Sequence[_T], taken: Sequence[_T]) -> tuple[_T, ...]:
    """Raises `ValueError` if one is not there."""
    left = list(items)
    for item in taken:
        left.remove(item)
    return tuple(left)
