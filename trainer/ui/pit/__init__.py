"""What the pit sees, in a window of its own."""
