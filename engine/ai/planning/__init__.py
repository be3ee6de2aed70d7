"""Working out which routes to build and which cards and tickets to take."""
