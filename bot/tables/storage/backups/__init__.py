"""Copies of the database: making, keeping and restoring them."""
