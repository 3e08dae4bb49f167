"""One rating for each skill and one overall, worked out from the stored answers."""
