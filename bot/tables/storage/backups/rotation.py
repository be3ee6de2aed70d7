"""Makes a backup each day, deletes the old ones, and says when the games lack one that restores."""

import asyncio
import logging
from pathlib import Path

from bot.tables.limits import BACKUP_DAYS
from bot.tables.model import DAY, HOUR
from bot.tables.storage.backups.backup import (
    DATABASE_FILE,
    FAILURE_FILE,
    Backup,
    back_up,
    backups,
    check_not_lost,
    restores,
)
from bot.tables.timing.clock import Clock, Timer

log = logging.getLogger(__name__)

BACKUP_JOB = "backup"
_DAILY = "daily"
_LONGEST_GAP = 2 * DAY
"""Between the latest backup and the latest write, before the host is told."""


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
    """Make the day's backup if it is owed, delete what has expired, and say when to come again."""
    # Before as well as after, since the copy may need their room.
    _delete_expired(data_dir, now)
    latest = _dailies(data_dir, now)[-1:]
    try:
        if not any(at + DAY > now + 1 and restores(path) for at, path in latest):
            back_up(data_dir, _DAILY, now)
            _delete_expired(data_dir, now)
        due = _next_daily(data_dir, now)
    except OSError as fault:
        log.warning("Backups are failing, and will be tried again within the hour: %s", fault)
        due = now + HOUR
    return min([due, *(at for at in _expiries(data_dir) if at > now + 1)])


def backup_trouble(data_dir: Path, *, thorough: bool = False) -> str | None:
    """Why the games lack a recent backup, in one line. Only if `thorough` is a backup read through."""
    try:
        check_not_lost(data_dir)
        found = backups(data_dir)
        if (data_dir / FAILURE_FILE).exists():
            # On a full disk the file is made, but takes no text.
            cause = (data_dir / FAILURE_FILE).read_text("utf-8", "replace") or "the disk is too full"
            return f"the last backup failed: {cause}"
        if found and _last_write(data_dir) - found[-1].made_at > _LONGEST_GAP:
            return f"there is no backup since {found[-1].path.name}. `ttr backup` makes one, or says why not"
        if found and thorough and not restores(found[-1].path):
            return f"the latest backup, {found[-1].path}, is damaged. `ttr backup` makes another"
    except OSError as fault:
        return str(fault)
    return None


def _delete_expired(data_dir: Path, now: float) -> None:
    """All but the newest that restores, which stays at any age."""
    expired = [path for at, path in backups(data_dir, leftovers=True) if at + BACKUP_DAYS * DAY <= now + 1]
    if not expired:
        return
    kept = next((path for at, path in reversed(backups(data_dir)) if at <= now and restores(path)), None)
    if kept:
        # One dated by a clock that ran ahead has no known age, so it goes with the next to expire.
        expired += [path for at, path in backups(data_dir, leftovers=True) if at > now + DAY]
    for path in expired:
        try:
            if path != kept:
                path.unlink(missing_ok=True)
        except OSError as fault:
            log.warning("An old backup cannot be deleted: %s", fault)


def _last_write(data_dir: Path) -> float:
    """Merely reading the database can leave an empty log beside it."""
    files = [data_dir / DATABASE_FILE, *data_dir.glob(f"{DATABASE_FILE}-wal")]
    return max((status.st_mtime for status in map(Path.stat, files) if status.st_size), default=0)


def _next_due(data_dir: Path, now: float) -> float:
    return min([_next_daily(data_dir, now), *_expiries(data_dir)])


def _next_daily(data_dir: Path, now: float) -> float:
    return max((each.made_at for each in _dailies(data_dir, now)), default=now) + DAY


def _dailies(data_dir: Path, now: float) -> list[Backup]:
    """One dated in the future, by a clock that was wrong, must not hold up the rest."""
    return [each for each in backups(data_dir) if f"-{_DAILY}" in each.path.stem and each.made_at <= now]


def _expiries(data_dir: Path) -> list[float]:
    return [each.made_at + BACKUP_DAYS * DAY for each in backups(data_dir, leftovers=True)]
