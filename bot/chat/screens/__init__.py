"""Screens: pure functions from what someone may see to a message."""
