"""Shapes, lettering and colours. Knows nothing of any board."""
