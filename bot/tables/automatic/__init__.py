"""Turns that no person taps out: a computer's, and a queue's."""
