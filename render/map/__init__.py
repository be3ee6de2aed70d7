"""The map itself, and everything that is laid on it."""
