"""How the user stands up to talk and to a long sitting."""
