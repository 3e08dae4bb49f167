"""Users' charts, ramps and systems, as files."""
