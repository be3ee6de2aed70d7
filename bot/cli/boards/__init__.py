"""`ttr board`: a host's own boards."""
