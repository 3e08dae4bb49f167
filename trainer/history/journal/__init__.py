"""The journal as the history keeps it."""
