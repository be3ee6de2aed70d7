"""Owed messages as rows, in lanes: one for a table's channel and one for each person's DM."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from bot.tables.mail import Mail, Post
from bot.tables.storage.database import Conflict, Database, Statement
from bot.tables.timing.clock import Clock, Timer

MAIL_JOB = "mail"
LONGEST_RETRY = 15 * 60

NEW_NONCES: Statement = ("UPDATE outbox SET nonce = hex(randomblob(10))", ())

_OWE = """
    INSERT INTO outbox (table_id, recipient, due, message, nonce) VALUES (?, ?, ?, ?, hex(randomblob(10)))"""
_SET_POST = "INSERT OR REPLACE INTO posts (table_id, recipient, post) VALUES (?, ?, ?)"
_decode_mail = msgspec.json.Decoder(Mail).decode


class Lane(NamedTuple):
    table_id: int
    recipient: int


class Owed(NamedTuple):
    id: int
    mail: Mail
    failures: int
    nonce: str = ""
    """The same at every try of this message, and never that of another, even after a restore."""


@dataclass
class Receipt:
    """What came of delivering some owed messages."""

    post: Post | None = None
    then: list[tuple[int, Mail, float]] = field(default_factory=list)
    """Messages now owed in turn: recipient, message, and when."""


def owe(table_id: int, recipient: int, mail: Mail, due: float) -> Statement:
    return _OWE, (table_id, recipient, due, msgspec.json.encode(mail))


class Outbox:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self.listeners: list[Callable[[Lane], None]] = []
        """Told of each lane that has something to send."""
        clock.jobs[MAIL_JOB] = self._come_due

    def alert(self, lanes: Iterable[Lane]) -> None:
        for lane in dict.fromkeys(lanes):
            for listener in self.listeners:
                listener(lane)

    async def resume(self) -> None:
        """Alert every lane that was left with something to send."""
        self.alert(Lane(*row) for row in await self._database.rows("SELECT table_id, recipient FROM outbox"))

    async def pending(self, lane: Lane) -> tuple[list[Owed], Post | None]:
        """What a lane should send now, oldest first, and its latest post. Sets the alarm for the rest."""
        rows = await self._database.rows(
            "SELECT id, message, failures, due, "
            "   (SELECT post FROM posts WHERE table_id = ?1 AND recipient = ?2), nonce "
            "FROM outbox WHERE table_id = ?1 AND recipient = ?2 ORDER BY id",
            *lane,
        )
        now = self._clock.now() + 0.001
        if not any(row[3] <= now for row in rows):
            if rows:
                await self._set_alarm(lane, min(row[3] for row in rows))
            return [], None
        # A message waiting to be tried again goes with any that is due, so that the order holds.
        owed = [
            Owed(number, _decode_mail(message), failures, nonce)
            for number, message, failures, due, _, nonce in rows
            if due <= now or failures
        ]
        return owed, rows[0][4] and msgspec.json.decode(rows[0][4], type=Post)

    async def sent(self, lane: Lane, owed: Sequence[Owed], receipt: Receipt) -> None:
        statements: list[Statement] = [("DELETE FROM outbox WHERE id = ?", (each.id,)) for each in owed]
        if receipt.post:
            row = (*lane, msgspec.json.encode(receipt.post))
            statements.append((_SET_POST, row))
        statements += [owe(lane.table_id, *each) for each in receipt.then]
        try:
            # If this record is lost, the message is sent again, which is not worth a wait for the disk.
            await self._database.commit_lazily(statements)
        except Conflict:
            return  # The table was deleted meanwhile, and its rows with it.
        self.alert(Lane(lane.table_id, recipient) for recipient, _, _ in receipt.then)

    async def retry_later(self, owed: Sequence[Owed], at_least: float = 0) -> None:
        failures = max(each.failures for each in owed) + 1
        due = self._clock.now() + max(at_least, min(LONGEST_RETRY, 2 ** min(failures, 10)))
        await self._database.commit(
            ("UPDATE outbox SET due = ?, failures = ? WHERE id = ?", (due, failures, each.id))
            for each in owed
        )

    async def _set_alarm(self, lane: Lane, due: float) -> None:
        timer = Timer(due, elastic=False)
        await self._database.commit([self._clock.set(MAIL_JOB, lane.table_id, timer, str(lane.recipient))])
        self._clock.wake(due)

    async def _come_due(self, table_id: int) -> None:
        # Every lane of the table looks again, and those not yet due set their alarms anew.
        await self._database.commit(
            [("DELETE FROM timers WHERE job = ? AND subject = ?", (MAIL_JOB, table_id))]
        )
        rows = await self._database.rows("SELECT recipient FROM outbox WHERE table_id = ?", table_id)
        self.alert(Lane(table_id, recipient) for (recipient,) in rows)
