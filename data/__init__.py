"""Board folders and the font, read through importlib.resources."""
