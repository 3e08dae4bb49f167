"""Bringing a log that has been read into the journal, and taking it out again."""
