"""Users' own charts, ramps and systems, as they keep them in spreadsheets and notes."""
