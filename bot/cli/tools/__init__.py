"""Commands that need no Discord: scoring, drawing and self-play."""
