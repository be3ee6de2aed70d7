"""Putting things into a person's language, and the game's own terms that text and pictures share."""
