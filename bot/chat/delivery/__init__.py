"""Sends what the outbox owes, to channels and DMs."""
