"""Goes through each game's ledger, and counts what was lost, doubled or left untold."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from bot.chat.taps import Verb
from bot.tables.model import Status
from engine import events as ev
from scripts.standin.audit import ledger
from scripts.standin.audit.ledger import Commit, Game
from scripts.standin.audit.moves import asked_for, events_left, is_absent, leads_to, was_stored
from scripts.standin.controls import Controls
from scripts.standin.players import Attempt, Party

_TICK = 0.002
"""The ledger's clock counts whole milliseconds."""


class Restore(NamedTuple):
    backup_began: float
    at: float
    replaced: Mapping[int, Game]
    """The ledger just before."""


class TurnEnd(NamedTuple):
    """A turn that a person ended with a tap."""

    at: float
    """When they tapped."""
    channel_id: int
    notice_wait: float | None
    """Seconds until the next person was told, with any computer's turn between. None if nobody was."""
    board_wait: float | None
    """Seconds until the channel had the picture of this turn. None if that was skipped."""


@dataclass
class Findings:
    games: int = 0
    unfinished: int = 0
    confirmed_moves: int = 0
    lost_moves: int = 0
    """Answers that showed a change which was not stored by then, and moves that a backup should have held."""
    applied_twice: int = 0
    """Stored moves and undos with no tap, order or absence to account for them."""
    undone_by_restore: int = 0
    """Moves made after the backup began."""
    notices: int = 0
    """The times that a game began to wait for someone."""
    lost_notices: int = 0
    repeated_notices: int = 0
    undelivered: int = 0
    """Messages still in the outbox."""
    made_overdue: int = 0
    inconsistent_games: int = 0
    """The snapshot or the history is not where the committed moves lead."""
    stored: Counter[str] = field(default_factory=Counter)
    """Undos, queued moves, computer moves, absences and substitutes."""
    turn_ends: list[TurnEnd] = field(default_factory=list)

    @property
    def lost(self) -> int:
        harm = self.lost_moves + self.applied_twice + self.inconsistent_games
        return harm + self.lost_notices + self.undelivered


def audit(data_dir: Path, parties: Iterable[Party], restore: Restore | None = None) -> Findings:
    """Call it once the bot has had time to send what it owes. Nothing is excused for being in the outbox."""
    findings, games = Findings(), ledger.read(data_dir)
    for party in parties:
        findings.games += 1
        findings.repeated_notices += sum(person.repeats for person in party.people)
        game = games.get(party.seating.channel_id, Game([], None, [], 0))
        if restore and (replaced := restore.replaced.get(party.seating.channel_id)):
            _Review(party, replaced, findings, -math.inf, restore.at).check_moves()
            _check_backup(replaced, game, restore, findings)
        review = _Review(party, game, findings, restore.at if restore else -math.inf, math.inf)
        review.check_moves()
        review.check_notices()
        findings.undelivered += game.owed
        if not (
            game.commits and game.commits[-1].table.status is Status.FINISHED and party.saw_result.is_set()
        ):
            findings.unfinished += 1
    return findings


def _check_backup(replaced: Game, restored: Game, restore: Restore, findings: Findings) -> None:
    held = {commit.table.revision for commit in restored.commits if commit.at < restore.at}
    for commit in replaced.commits:
        if commit.events and commit.table.revision not in held:
            if commit.at < restore.backup_began:
                findings.lost_moves += 1
            else:
                findings.undone_by_restore += 1


class _Review:
    """One game, over a span of time in which it had one database."""

    def __init__(self, party: Party, game: Game, findings: Findings, since: float, until: float) -> None:
        self._party, self._game, self._findings, self._since = party, game, findings, since
        self._attempts = [each for each in party.attempts if since <= each.interaction.sent_at < until]
        self._unused = list(self._attempts)
        """Each is taken out when it accounts for a change, so that it cannot account for two."""
        self._queued_turns: Counter[int | None] = Counter()

    def check_moves(self) -> None:
        game, findings = self._game, self._findings
        for tap, interaction in self._attempts:
            if interaction.answer and interaction.answered_at:
                answer = Controls(interaction.answer.message)
                earlier = [commit for commit in game.commits if commit.at <= interaction.answered_at + _TICK]
                if answer.version > 0 and not was_stored(tap, interaction.user, answer, earlier):
                    findings.lost_moves += 1
        waits = {
            (seat, occupant.wait.id)
            for commit in game.commits
            for seat, occupant in enumerate(commit.table.seats)
            if occupant.wait and commit.at >= self._since
        }
        findings.notices += len(waits)
        for before, commit in pairwise(game.commits):
            if commit.at >= self._since:
                self._count_changes(before, commit)
                if not self._is_accounted_for(before, commit):
                    findings.applied_twice += 1
        if game.state and not (
            game.events == events_left(game.commits) and leads_to(game.state, game.events)
        ):
            findings.inconsistent_games += 1

    def check_notices(self) -> None:
        """People move only when told, so a lost notice leaves its game waiting for them."""
        commits = self._game.commits
        if not commits:
            return
        people = {person.user: person for person in self._party.people}
        for seat, occupant in enumerate(commits[-1].table.seats):
            if occupant.wait is None or occupant.user_id is None:
                continue
            first = next(n for n, commit in enumerate(commits) if _wait_id(commit, seat) == occupant.wait.id)
            began = commits[first]
            if first and began.at >= self._since and _brought_it_about(commits[first - 1], began, seat):
                continue
            if not any(
                notice.at >= self._since and notice.version >= began.table.version
                for notice in people[occupant.user_id].notices
            ):
                self._findings.lost_notices += 1

    def _count_changes(self, before: Commit, commit: Commit) -> None:
        findings = self._findings
        if before.table.status is Status.LOBBY:
            return
        for seat, (was, now) in enumerate(zip(before.table.seats, commit.table.seats, strict=True)):
            if now.wait and now.wait.overdue and not (was.wait and was.wait.overdue):
                findings.made_overdue += 1
            if is_absent(commit, seat) and not is_absent(before, seat):
                findings.stored["absences"] += 1
            if now.user_id not in (None, was.user_id):
                findings.stored["substitutes"] += 1

    def _is_accounted_for(self, before: Commit, commit: Commit) -> bool:
        if commit.undone_turn is not None:
            self._findings.stored["undos"] += 1
            seat = before.table.undo_seat
            undos = self._unused_by(None if seat is None else before.table.seats[seat].user_id, commit)
            return self._take([each for each in undos if each.tap.verb is Verb.UNDO]) is not None
        if not commit.events or isinstance(first := commit.events[0], ev.Dealt | ev.RowChanged):
            return True
        occupant = before.table.seats[first.seat]
        if not occupant.attended:
            self._findings.stored["computer_moves"] += 1
            return True
        attempt = self._take(
            [
                each
                for each in self._unused_by(occupant.user_id, commit)
                if each.tap.version == before.table.version and asked_for(each.tap, commit.events)
            ]
        )
        if attempt is None:
            return first.seat in before.queues and self._was_ordered(occupant.user_id, commit)
        if attempt.interaction.answer:
            self._findings.confirmed_moves += 1
        if commit.turn and _ends_turn(commit, first.seat):
            self._findings.turn_ends.append(self._turn_end(attempt, commit))
        return True

    def _was_ordered(self, user: int | None, commit: Commit) -> bool:
        """Whether a queue has played no more turns than its person asked for."""
        self._findings.stored["queued_moves"] += 1
        self._queued_turns[user] += 1
        return self._queued_turns[user] <= sum(
            int(tap.args[-1])
            for tap, interaction in self._party.attempts
            if tap.verb is Verb.TYPED_QUEUE and interaction.user == user and interaction.sent_at <= commit.at
        )

    def _unused_by(self, user: int | None, commit: Commit) -> list[Attempt]:
        return [
            each
            for each in self._unused
            if each.interaction.user == user and each.interaction.sent_at <= commit.at + _TICK
        ]

    def _take(self, candidates: Sequence[Attempt]) -> Attempt | None:
        if not candidates:
            return None
        self._unused.remove(candidates[-1])
        return candidates[-1]

    def _turn_end(self, attempt: Attempt, commit: Commit) -> TurnEnd:
        party, tapped_at = self._party, attempt.interaction.sent_at
        # Where the game next came to rest: at a person, or at its end.
        rest = next(
            (
                later.table
                for later in self._game.commits
                if later.at >= commit.at and (later.table.is_over or any(s.wait for s in later.table.seats))
            ),
            commit.table,
        )
        waited_for = {occupant.user_id for occupant in rest.seats if occupant.wait}
        notices = [each for person in party.people if person.user in waited_for for each in person.notices]
        told = [each.at for each in notices if each.at >= tapped_at and each.version >= rest.version]
        shown = [
            each.at
            for each in party.boards
            if each.at >= tapped_at and commit.table.version <= each.version <= rest.version
        ]
        return TurnEnd(
            tapped_at,
            party.seating.channel_id,
            min(told) - tapped_at if told else None,
            min(shown) - tapped_at if shown else None,
        )


def _wait_id(commit: Commit, seat: int) -> int | None:
    seats = commit.table.seats
    return wait.id if seat < len(seats) and (wait := seats[seat].wait) else None


def _ends_turn(commit: Commit, seat: int) -> bool:
    return commit.table.seats[seat].moved_at == commit.table.version


def _brought_it_about(before: Commit, commit: Commit, seat: int) -> bool:
    """Whether it became their turn by their own undo, return or sitting down, whose answer tells them."""
    if before.table.status is Status.LOBBY:
        return False
    sat_down = before.table.seats[seat].user_id != commit.table.seats[seat].user_id
    return commit.undone_turn is not None or is_absent(before, seat) or sat_down
