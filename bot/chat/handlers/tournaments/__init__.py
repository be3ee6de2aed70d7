"""What a tournament's buttons and `/ttr-event` do."""

from bot.chat.handlers.tournaments import entrants, organisers

__all__ = ["entrants", "organisers"]
