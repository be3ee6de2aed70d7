"""Tables among strangers, and `/ttr-admin`. Importing this package registers its verbs."""

from bot.chat.handlers.servers import moderation, open_seats, seating, settings

__all__ = ["moderation", "open_seats", "seating", "settings"]
