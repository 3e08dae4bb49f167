"""Where the user stands, for the Progress page."""
