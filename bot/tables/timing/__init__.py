"""The clock, the timers that a table needs, and what happens when one rings."""
