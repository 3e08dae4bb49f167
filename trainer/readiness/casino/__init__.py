"""A table as a casino deals it, and what any player wins there. It knows nothing of the user."""
