"""Discord: slash commands, the component router, screens and delivery. Holds no SQL and no rule."""
