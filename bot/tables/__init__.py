"""The game manager and its SQLite store: lobbies, seats, timers and owed messages. Knows no Discord."""
