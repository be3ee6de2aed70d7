"""What is printed on each board, and reading it from its folder."""
