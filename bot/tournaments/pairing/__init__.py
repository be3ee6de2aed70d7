"""Who plays whom, and who starts: pure functions of the results so far."""
