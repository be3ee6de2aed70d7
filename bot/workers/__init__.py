"""Processes that do heavy work for the event loop."""
