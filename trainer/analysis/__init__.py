"""Exact values: the dealer's odds, what each play is worth, and the charts and indices that follow."""

import os

# The matrices here are small. More threads would only spin, and take cores from the window.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
