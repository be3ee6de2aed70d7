"""Sentences and terms that several screens share."""
