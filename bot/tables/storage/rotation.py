"""Makes a backup each day, and deletes each one when it is `BACKUP_DAYS` old."""

import asyncio
import logging
from pathlib import Path

from bot.tables.limits import BACKUP_DAYS
from bot.tables.model import DAY, HOUR
from bot.tables.storage.backup import back_up, backups
from bot.tables.timing.clock import Clock, Timer

log = logging.getLogger(__name__)

BACKUP_JOB = "backup"
_DAILY = "daily"


class Rotation:
    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._data_dir = data_dir
        self._clock = clock
        clock.jobs[BACKUP_JOB] = self._come_due

    async def start(self) -> None:
        """Set the timer, which a new database lacks and a restored one has from another day."""
        now = self._clock.now()
        due = await asyncio.to_thread(_next_due, self._data_dir, now)
        if due < now + DAY or not await self._clock.is_set(BACKUP_JOB, 0):
            await self._clock.schedule(BACKUP_JOB, 0, Timer(due, elastic=False))

    async def _come_due(self, subject: int) -> None:
        due = await asyncio.to_thread(rotate, self._data_dir, self._clock.now())
        await self._clock.schedule(BACKUP_JOB, subject, Timer(due, elastic=False))


def rotate(data_dir: Path, now: float) -> float:
    """Delete what has expired, make the day's backup if it is owed, and say when to come again."""
    try:
        for each in backups(data_dir, leftovers=True):
            if each.made_at + BACKUP_DAYS * DAY <= now + 1:
                each.path.unlink(missing_ok=True)
        if not any(at + DAY > now + 1 for at in _dailies(data_dir, now)):
            back_up(data_dir, _DAILY, now)
    except OSError as fault:
        log.warning("Backups are failing, and will be tried again within the hour: %s", fault)
        return min([now + HOUR, *(at for at in _expiries(data_dir) if at > now + 1)])
    return _next_due(data_dir, now)


def _next_due(data_dir: Path, now: float) -> float:
    return min([max(_dailies(data_dir, now), default=now) + DAY, *_expiries(data_dir)])


def _dailies(data_dir: Path, now: float) -> list[float]:
    """One dated in the future, by a clock that was wrong, must not hold up the rest."""
    return [at for at, path in backups(data_dir) if path.stem.endswith(_DAILY) and at <= now]


def _expiries(data_dir: Path) -> list[float]:
    return [each.made_at + BACKUP_DAYS * DAY for each in backups(data_dir, leftovers=True)]
