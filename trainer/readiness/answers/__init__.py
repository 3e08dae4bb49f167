"""What the history says of the user. None of it needs numpy."""
