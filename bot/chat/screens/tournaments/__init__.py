"""A tournament: its card, its standings, its bulletins, and what one person is told of it."""
