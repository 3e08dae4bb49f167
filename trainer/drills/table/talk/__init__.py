"""What people ask in the middle of a round, to see whether the count survives it."""
