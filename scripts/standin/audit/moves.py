"""Whether a tap, a stored change and a position agree with one another."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.purchase import station_key
from bot.chat.taps import Tap, Verb, pack_cards
from engine import events as ev
from engine.phases import Tunnel
from engine.state import State
from scripts.standin.audit.ledger import Commit
from scripts.standin.controls import BLIND, OPENING, TWO_BLIND, Controls


def asked_for(tap: Tap, events: Sequence[ev.Event]) -> bool:
    """Whether these events are what the tap asked for."""
    blind = sum(isinstance(event, ev.DrewBlind) for event in events)
    match tap.verb, events[0]:
        case Verb.DRAW, ev.DrewBlind():
            return tap.args[0] == TWO_BLIND or (tap.args[0] == BLIND and blind == 1)
        case Verb.DRAW, ev.TookFromRow():
            return tap.args[0].isdigit()
        case Verb.PAY, ev.TunnelTried(_, route, paid):
            return tap.args[:2] == (route.key, pack_cards(paid))
        case Verb.PAY, ev.Claimed(_, route, paid):
            # A claim that stands alone on a tunnel was the payment of its surcharge.
            return route.tunnel or tap.args[:2] == (route.key, pack_cards(paid))
        case Verb.PAY, ev.StationBuilt(_, city, paid):
            return tap.args[:2] == (station_key(city), pack_cards(paid))
        case Verb.KEEP, ev.Kept(_, tickets):
            return len(tap.args[0]) == len(tickets)
        case (Verb.WITHDRAW, ev.Withdrew()) | (Verb.DRAW_TICKETS, ev.Offered()) | (Verb.PASS, ev.Passed()):
            return True
    return False


def was_stored(tap: Tap, user: int, answer: Controls, commits: Sequence[Commit]) -> bool:
    """Whether all that an answer showed is in `commits`, which are those made before it."""
    if answer.version > max((commit.table.version for commit in commits), default=0):
        return False
    seated = [(commit, seat) for commit in commits if (seat := commit.table.seat_of(user)) is not None]
    if tap.verb is Verb.KEEP and tap.version == OPENING and not answer.first(Verb.CHOOSE, Verb.KEEP):
        return any(
            isinstance(event, ev.Kept) and event.seat == seat
            for commit, seat in seated
            for event in commit.events
        )
    since = [(commit, seat) for commit, seat in seated if commit.table.version == answer.version]
    if tap.verb is Verb.TYPED_QUEUE and answer.first(Verb.QUEUE_CANCEL):
        return any(seat in commit.queues for commit, seat in since)
    if tap.verb is Verb.TYPED_AWAY and answer.first(Verb.BACK):
        return any(is_absent(commit, seat) for commit, seat in since)
    if tap.verb is Verb.TYPED_JOIN:
        return bool(since)
    return True


def is_absent(commit: Commit, seat: int) -> bool:
    occupant = commit.table.seats[seat]
    return occupant.autopilot or occupant.away_until is not None


def events_left(commits: Sequence[Commit]) -> list[ev.Event]:
    """All that was ever played, less what was undone."""
    kept: list[Commit] = []
    for commit in commits:
        kept = [earlier for earlier in kept if earlier.turn != commit.undone_turn]
        if commit.events:
            kept.append(commit)
    return [event for commit in kept for event in commit.events]


def leads_to(state: State, events: Sequence[ev.Event]) -> bool:
    cards: Counter[int] = Counter()
    for event in events:
        match event:
            case ev.Dealt(seat, dealt):
                cards[seat] += sum(dealt)
            case ev.DrewBlind(seat) | ev.TookFromRow(seat):
                cards[seat] += 1
            case ev.Claimed(seat, _, paid) | ev.StationBuilt(seat, _, paid):
                cards[seat] -= sum(paid)
    # Cards laid on an open tunnel are in no hand.
    if isinstance(state.public.phase, Tunnel):
        cards[state.public.turn] -= sum(state.public.phase.laid)
    return all(
        cards[seat] == player.cards
        and set(player.routes) == {e.route for e in events if isinstance(e, ev.Claimed) and e.seat == seat}
        and player.tickets == sum(len(e.tickets) for e in events if isinstance(e, ev.Kept) and e.seat == seat)
        for seat, player in enumerate(state.public.players)
    )
