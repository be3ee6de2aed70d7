"""Holds what the players tapped and were told against what the database says happened."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.chat.purchase import station_key
from bot.chat.screens.turn.panel import BLIND, TWO_BLIND
from bot.chat.taps import Tap, Verb, pack_cards
from bot.tables.model import Status, Table
from bot.tables.storage.backup import DATABASE_FILE, read_only
from engine import events as ev
from engine.snapshot import load_events, load_state
from engine.state import State
from scripts.standin.players import Party

_OPENING = 1
"""The version while first tickets are chosen. Each stored move after that adds one."""


class _Document(msgspec.Struct):
    table: Table


class _Move(NamedTuple):
    user: int | None
    version: int
    turn: int
    events: Sequence[ev.Event]


@dataclass
class Findings:
    games: int = 0
    unfinished: int = 0
    confirmed_moves: int = 0
    lost_moves: int = 0
    """Confirmed to the player, but not stored as they tapped it."""
    applied_twice: int = 0
    """Stored, with no tap of that player's on that version to account for it."""
    notices: int = 0
    lost_notices: int = 0
    repeated_notices: int = 0
    inconsistent_games: int = 0
    """The snapshot is not where the stored moves lead."""
    turn_ends: list[float] = field(default_factory=list)
    """When the last tap of each turn was confirmed."""
    delays: dict[int, list[float]] = field(default_factory=dict)
    """By channel: seconds from each turn's last tap to the next person's notice, and to the new board."""


def audit(data_dir: Path, parties: Iterable[Party]) -> Findings:
    """Call it with the bot stopped. A notice that is still in the outbox is not lost."""
    findings = Findings()
    with closing(read_only(data_dir / DATABASE_FILE)) as database:
        for party in parties:
            findings.games += 1
            row = database.execute(
                "SELECT document, snapshot FROM tables WHERE channel_id = ?", (party.seating.channel_id,)
            ).fetchone()
            if row is None or row[1] is None:
                findings.unfinished += 1
                findings.lost_moves += sum(attempt.confirmed for attempt in party.attempts)
                continue
            table, state = msgspec.json.decode(row[0], type=_Document).table, load_state(row[1])
            findings.unfinished += table.status is not Status.FINISHED or not party.saw_result.is_set()
            moves = list(_moves(database, table, state, findings))
            _check_moves(party, moves, state, findings)
            _check_notices(database, party, table, moves, findings)
    return findings


def _moves(database: sqlite3.Connection, table: Table, state: State, findings: Findings) -> Iterator[_Move]:
    """The moves made through the bot. Revision 0 is what a game was stocked with."""
    rows = database.execute(
        "SELECT turn, revision, events FROM events WHERE table_id = ? ORDER BY turn, revision", (table.id,)
    )
    history = [(turn, revision, load_events(state.public.board, data)) for turn, revision, data in rows]
    findings.inconsistent_games += not _leads_to(state, [e for _, _, events in history for e in events])
    version = table.version - sum(turn > 0 and revision > 0 for turn, revision, _ in history)
    for turn, revision, events in history:
        first = events[0]
        if revision > 0 and not isinstance(first, ev.Dealt | ev.RowChanged):
            yield _Move(table.seats[first.seat].user_id, version if turn else _OPENING, turn, events)
            version += turn > 0


def _leads_to(state: State, events: Sequence[ev.Event]) -> bool:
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
    cards[state.public.turn] -= sum(getattr(state.public.phase, "laid", ()))
    return all(
        cards[seat] == player.cards
        and set(player.routes) == {e.route for e in events if isinstance(e, ev.Claimed) and e.seat == seat}
        and player.tickets == sum(len(e.tickets) for e in events if isinstance(e, ev.Kept) and e.seat == seat)
        for seat, player in enumerate(state.public.players)
    )


def _check_moves(party: Party, moves: Sequence[_Move], state: State, findings: Findings) -> None:
    tried: dict[tuple[int | None, int], list[Tap]] = {}
    stored = {(move.user, move.version): move for move in moves}
    last_of_turn = {move.turn: move for move in moves}
    for attempt in party.attempts:
        key = attempt.interaction.user, attempt.tap.version
        tried.setdefault(key, []).append(attempt.tap)
        if attempt.confirmed:
            findings.confirmed_moves += 1
            # Taken, so that one stored move cannot account for two confirmations.
            move = stored.pop(key, None)
            if move is None or not _made(attempt.tap, move.events):
                findings.lost_moves += 1
            elif move is last_of_turn[move.turn] and 0 < move.turn <= state.public.turns_played:
                findings.turn_ends.append(attempt.interaction.answered_at or 0)
                findings.delays.setdefault(party.seating.channel_id, []).extend(
                    seen[move.version + 1] - attempt.interaction.sent_at
                    for seen in (party.boards, *(person.notices for person in party.people))
                    if move.version + 1 in seen
                )
    for move in moves:
        taps = tried.pop((move.user, move.version), [])
        findings.applied_twice += move.user is not None and not any(_made(tap, move.events) for tap in taps)


def _made(tap: Tap, events: Sequence[ev.Event]) -> bool:
    """Whether these events are what the tap asked for."""
    blind = sum(isinstance(event, ev.DrewBlind) for event in events)
    match tap.verb, events[0]:
        case Verb.DRAW, ev.DrewBlind():
            return tap.args == (TWO_BLIND,) or (tap.args == (BLIND,) and blind == 1)
        case Verb.DRAW, ev.TookFromRow():
            return tap.args[0].isdigit()
        case Verb.PAY, ev.TunnelTried(_, route, paid):
            return tap.args == (route.key, pack_cards(paid))
        case Verb.PAY, ev.Claimed(_, route, paid):
            # A claim that stands alone on a tunnel was the payment of its surcharge.
            return route.tunnel or tap.args == (route.key, pack_cards(paid))
        case Verb.PAY, ev.StationBuilt(_, city, paid):
            return tap.args == (station_key(city), pack_cards(paid))
        case Verb.KEEP, ev.Kept(_, tickets):
            return len(tap.args[0]) == len(tickets)
        case (Verb.WITHDRAW, ev.Withdrew()) | (Verb.DRAW_TICKETS, ev.Offered()) | (Verb.PASS, ev.Passed()):
            return True
    return False


def _check_notices(
    database: sqlite3.Connection, party: Party, table: Table, moves: Sequence[_Move], findings: Findings
) -> None:
    """People move only when told, so a lost notice shows as a game that waits with nothing left to send."""
    people = {person.user: person for person in party.people}
    findings.repeated_notices += sum(person.repeats for person in party.people)
    findings.notices += len({(move.user, move.turn) for move in moves if move.user is not None})
    if database.execute("SELECT 1 FROM outbox WHERE table_id = ?", (table.id,)).fetchone():
        return
    for seat in table.seats:
        if seat.wait and seat.user_id is not None:
            so_far = sum(move.turn == moves[-1].turn > 0 and move.user == seat.user_id for move in moves)
            findings.lost_notices += max(people[seat.user_id].notices, default=0) < table.version - so_far
