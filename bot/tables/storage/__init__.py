"""The SQLite file: what is kept in it, and its backups."""
