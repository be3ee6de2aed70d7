"""Makes sense of what people type, forgiving what they get wrong."""
