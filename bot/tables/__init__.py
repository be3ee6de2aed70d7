"""The game manager and its SQLite store: lobbies, seats, timers and owed messages. Knows no Discord."""

import engine  # noqa: F401  It makes this package's old module paths importable.
