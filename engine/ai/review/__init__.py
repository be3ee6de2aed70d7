"""One player's review of a game that is over. `making` works it out as data, and `wording` tells it."""
