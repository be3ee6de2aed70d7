"""The limits that players are told of, here so that a screen can quote them."""

from bot.tables.model import DAY, HOUR, MINUTE, Pace

MAX_TABLES_PER_PERSON = 25
MAX_TABLES_PER_SERVER = 500
REVIEWS_PER_HOUR = 6
"""New ones, for one person."""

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
MISSED_TO_FORFEIT = 3
"""Fewer missed turns cost nobody their place, however early the game stops."""
TIME_OFF = {Pace.LIVE: 10 * MINUTE, Pace.ASYNC: 14 * DAY}
"""For how long in one game a player can make the others wait, by pausing or going away."""
GRACE = {Pace.LIVE: 5 * MINUTE, Pace.ASYNC: 12 * HOUR}
"""The waking time from a warning until an absent player can lose their seat or their place."""
BANK = MINUTE
"""What each player can add to their turns over a game with a clock."""
OPENING_TIME = 2 * MINUTE
"""Added to the clock for choosing the first tickets."""
TIMEOUTS_TO_AUTOPILOT = 3
VOTE_ROUNDS = 2
"""Votes to end a game lapse this long after the first."""

# For each turn.
MOST_TURN_NOTICES = 3
MOST_NUDGES = 3
MOST_UNDOS = 2
MOST_ANNOUNCEMENTS = 6
"""Pauses, absences, proposals and the like, by one player."""

RECENT_GAMES = 20
"""A person's usual turn is taken from this many of their latest games."""
MOST_RIVALS = 8
LEADERBOARD_TOP = 15

THREADS_AN_HOUR = 5
"""That one member can have the bot open in a server."""
PING_AFTER = 2 * MINUTE
"""Time for friends to sit down, or be invited, before a lobby is advertised."""
PING_EVERY = HOUR
