"""Count systems, true counts, charts and verdicts."""
