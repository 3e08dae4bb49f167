"""The tables at which learners are judged. At each, a perfect counter has a clear edge: a SCORE of 13 or more."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import BetOptions, Betting
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.library.table import Table


def table_for(setup: Setup) -> Table:
    """With the usual ramp. A system that adjusts for aces has its side count."""
    return Table(setup, Betting(usual_ramp(setup), BetOptions(ace_side_count=bool(setup.system.ace_adjustment))))


_USUAL = Setup.default()
TABLES = {
    name: replace(table, name=name)
    for name, table in {
        "shoe": table_for(_USUAL),
        "double-deck": table_for(_USUAL.with_game("double-deck")),
        "ko": table_for(_USUAL.with_system("ko")),
        "leaving": table_for(_USUAL).with_tactics(leave_below=Fraction(-1)),
        "aces": table_for(_USUAL.with_system("hi-opt-2")),
    }.items()
}
