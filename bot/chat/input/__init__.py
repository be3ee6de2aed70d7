"""From Discord to a handler: commands, suggestions, the router and its refusals."""
