"""The database of answers and settings, with its backups, queries, export and import."""
