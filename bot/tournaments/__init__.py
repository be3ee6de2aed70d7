"""What `/ttr-event` runs: Swiss tournaments and leagues, on top of the tables. Imports no discord."""
