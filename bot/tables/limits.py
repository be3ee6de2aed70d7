"""The limits that players are told of, here so that a screen can quote them."""

from bot.tables.model import DAY, HOUR, MINUTE

MAX_TABLES_PER_PERSON = 25
MAX_TABLES_PER_SERVER = 500

IDLE_WARNING = 30 * DAY
SHELVE_AFTER_WARNING = 3 * DAY

BACKUP_DAYS = 7
"""A backup is deleted at this age, unless it is the newest that restores."""
KEPT_AFTER_REMOVAL = 30 * DAY
KEPT_WITHOUT_CHANNEL = 30 * DAY
"""From when such a game ends or is shelved."""
GUIDED_GAME_LIFE = DAY
"""From when it was last played."""

OWN_SHARE = 0.8
"""Whoever plays less of their turns places last. Alone against computers, the game is not recorded."""
RECENT_GAMES = 20
"""A person's usual turn is taken from this many of their latest games."""
MOST_RIVALS = 8
LEADERBOARD_TOP = 15

THREADS_AN_HOUR = 5
"""That one member can have the bot open in a server."""
PING_AFTER = 2 * MINUTE
"""Time for friends to sit down, or be invited, before a lobby is advertised."""
PING_EVERY = HOUR
