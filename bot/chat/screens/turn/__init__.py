"""A player's private panel, and the screens that a turn passes through."""
