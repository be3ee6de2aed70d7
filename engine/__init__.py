"""The rules of Ticket to Ride: pure, with no clock and no input but board data."""

from engine import moved

# Here, because `render` and `bot.tables` import the engine too.
moved.install()
