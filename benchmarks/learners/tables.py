"""The tables at which learners are judged. At each, a perfect counter has a clear edge."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.ramp import Ramp
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.library.table import Table


def table_for(setup: Setup, wider: Fraction = Fraction(1)) -> Table:
    """With the usual ramp, whose raised bets may be made `wider`. A system that adjusts for aces has its side count."""
    ramp = Ramp.of((count, units if units == 1 else units * wider) for count, units in usual_ramp(setup).steps)
    return Table(setup, Betting(ramp, BetOptions(ace_side_count=bool(setup.system.ace_adjustment))))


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
