"""The real bot in a local Discord look-alike."""
