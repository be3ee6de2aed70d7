"""Rescues what was dated by a wall clock that has since been set back."""

from bot.tables.limits import KEPT_AFTER_REMOVAL
from bot.tables.storage.database import Statement


def after_setback(now: float) -> list[Statement]:
    """Bring forward what has a fixed date. Elastic timers need nothing: they move with the downtime.

    All but a purge can ring at once, as their jobs look again before they act: a message held for quiet
    hours is held again, a return goes back to its date, and backups are planned from their files.
    """
    return [
        ("UPDATE outbox SET due = ?1 WHERE due > ?1", (now,)),
        ("UPDATE timers SET due = ?1 WHERE elastic = 0 AND due > ?1 AND job != 'purge'", (now,)),
        ("UPDATE timers SET due = ?1 WHERE due > ?1 AND job = 'purge'", (now + KEPT_AFTER_REMOVAL,)),
    ]
