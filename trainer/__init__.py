"""Countroom. Only the command line, `trainer.cli.main` and the file formats are public."""

import os

__version__ = "0.3.0"

# The matrices here are small. More threads would only spin, and take cores from the window.
# numpy reads this when it is first imported, whichever package does that.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
