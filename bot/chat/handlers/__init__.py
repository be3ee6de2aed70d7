"""What each verb does. Importing this package registers them all."""

from bot.chat.handlers import (
    absence,
    adviser,
    fair_play,
    guide,
    lobby,
    lookups,
    opening,
    personal,
    play,
    queue,
    servers,
    solo,
    table,
    tournaments,
    typed_moves,
)
from bot.chat.handlers.registry import HANDLERS, Handler, Needs

__all__ = [
    "HANDLERS",
    "Handler",
    "Needs",
    "absence",
    "adviser",
    "fair_play",
    "guide",
    "lobby",
    "lookups",
    "opening",
    "personal",
    "play",
    "queue",
    "servers",
    "solo",
    "table",
    "tournaments",
    "typed_moves",
]
