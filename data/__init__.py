"""Board folders, fonts and time zone names, read through importlib.resources."""
