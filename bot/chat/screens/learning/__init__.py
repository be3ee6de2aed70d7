"""Help, and the coaching of the guided first game."""
