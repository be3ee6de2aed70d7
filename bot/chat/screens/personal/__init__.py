"""Screens that belong to no table."""
