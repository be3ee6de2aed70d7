"""Screens about a table as a whole, from its lobby to its result."""
