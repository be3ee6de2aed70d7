"""The limits that players are told of, here so that a screen can quote them."""

from bot.tables.model import DAY

MAX_TABLES_PER_PERSON = 25

MAX_TABLES_PER_SERVER = 500


IDLE_WARNING = 30 * DAY

SHELVE_AFTER_WARNING = 3 * DAY


BACKUP_DAYS = 7


KEPT_AFTER_REMOVAL = 30 * DAY


OWN_SHARE = 0.8
"""A game goes on a person's record only if they had the seat throughout and played this much of it."""
