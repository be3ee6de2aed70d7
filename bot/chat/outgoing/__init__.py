"""From a screen to what discord.py sends: its layout, its pictures and its emojis."""
