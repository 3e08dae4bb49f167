"""A tally's figures as the window and the command line write them."""

from trainer.history.tally import Tally

NO_FIGURE = "–"


def accuracy(tally: Tally) -> str:
    if not tally.graded:
        return NO_FIGURE
    # Rounded down, so that 100% means no mistake.
    return f"{1000 * tally.right // tally.graded / 10:g}%"


def seconds(ms: float | None) -> str:
    return NO_FIGURE if ms is None else f"{ms / 1000:.{2 if ms < 995 else 1}f} s"
