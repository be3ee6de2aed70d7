"""Players' reviews of their games: the line for making them, and where they are kept."""
