"""What a game is worth, and comparisons between games."""
