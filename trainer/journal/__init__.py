"""Real play in casinos: the journal's files, and what its results mean. The history keeps its entries."""
