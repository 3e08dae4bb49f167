"""The course: its lessons, worded for the user's own system and table, and how far the user has come."""
