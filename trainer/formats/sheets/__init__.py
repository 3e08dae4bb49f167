"""The one reader of sheets, which knows nothing of what they hold."""
