"""The real bot in a chat page of our own, over a simulated Discord."""
