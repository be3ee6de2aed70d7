"""A table as a whole, from opening it to looking back at it."""

from bot.chat.handlers.table import absence, fair_play, lobby, lookups, opening, running

__all__ = ["absence", "fair_play", "lobby", "lookups", "opening", "running"]
