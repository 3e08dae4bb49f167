"""The user's own charts, ramps and systems: in, previewed, edited and out."""
