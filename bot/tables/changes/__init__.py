"""Everything that can be done to a table, each a plain function of its draft."""
