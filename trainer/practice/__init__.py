"""Runs a drill against a clock and keys, and prices, explains and replays its answers."""
