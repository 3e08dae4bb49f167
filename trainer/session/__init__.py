"""All that the window does, without Qt."""
