"""Does in Discord what tournaments owe: their cards and bulletins, and a thread for each table."""
