"""Holds what a table says against itself. What its figures prove is settled, and the rest is asked."""
