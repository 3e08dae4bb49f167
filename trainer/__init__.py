"""Countroom. Only the command line, `trainer.cli.main` and the file formats are public."""

import os

__version__ = "0.3.0"

# The matrices here are small. More threads would only spin, and take cores from the window.
# numpy's library reads one of these when it is first imported, whichever package does that. A Mac's is the last.
for _threads in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_threads, "1")
