"""Lays a board out and paints its terrain, once. It needs NumPy, so only baking imports it."""
