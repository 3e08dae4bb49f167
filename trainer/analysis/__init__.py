"""Exact values: the dealer's odds, what each play is worth, and the charts and indices that follow."""
