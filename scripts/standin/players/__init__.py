"""People at a table. They know only what Discord shows them, and move only when told to."""

from scripts.standin.players.manners import Manners, Turnstile
from scripts.standin.players.party import Attempt, Party, Seating

__all__ = ["Attempt", "Manners", "Party", "Seating", "Turnstile"]
