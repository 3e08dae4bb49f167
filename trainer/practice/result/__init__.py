"""What a run that has ended came to, worked out without Qt."""
