"""A player's own turn: moves by tap and by command, advice, and the queue."""

from bot.chat.handlers.turn import adviser, depots, play, queue, typed_moves

__all__ = ["adviser", "depots", "play", "queue", "typed_moves"]
