"""What a person is told when the fault is not theirs."""

from engine.words.language import mark

UNKNOWN = mark(
    "I don't recognise that button. `/ttr hand` opens a fresh panel, and `/ttr games` lists your games."
)
BROKEN = mark("Something went wrong on my side. `/ttr hand` shows where your game stands.")
DISCORD_FAILED = mark(
    "Discord turned down part of that. `/ttr hand` shows where your game stands; try again in a moment."
)
SLOW = mark("This is taking longer than it should. I'm still at it, so there's no need to tap again.")
TOO_FAST = mark("That's faster than I can follow. Wait a second, then tap again.")
RESTARTING = mark("I'm restarting. Nothing changed; try again in a moment.")
DISK_FULL = mark("The bot's disk is full, so nothing changed. Please tell its host, and try again later.")
NO_DATABASE = mark(
    "I can't reach my saved games, so nothing changed. Please tell its host, and try again later."
)
LOBBY_DELAYED = mark(
    "Your table is open, and its lobby is on its way. If it doesn't come, try `/ttr doctor`."
)
