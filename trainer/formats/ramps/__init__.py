"""Users' bet ramps, as tables or as sentences."""
