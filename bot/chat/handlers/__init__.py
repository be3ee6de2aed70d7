"""What each verb does. Importing this package registers them all."""

from bot.chat.handlers import guide, personal, review, servers, solo, table, tournaments, turn
from bot.chat.handlers.registry import HANDLERS, Handler, Needs

__all__ = [
    "HANDLERS",
    "Handler",
    "Needs",
    "guide",
    "personal",
    "review",
    "servers",
    "solo",
    "table",
    "tournaments",
    "turn",
]
