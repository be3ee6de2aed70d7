"""The `ttr` command."""
