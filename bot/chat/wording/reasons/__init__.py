"""Why something did not happen: the rules, a table, a tournament, or a fault of ours."""
