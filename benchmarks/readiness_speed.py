"""The CPU time and the precision of a readiness score, beside the last release's, for one simulated learner.

Usage: readiness_speed.py [SEEDS]

Precision is the standard error that chance in the computation leaves in a figure, for the same answers. The checkout's
is the scatter over seeds. The release has one seed, so its own standard errors stand in.
"""

import sys
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from readiness_learners import SimulatedLearner, kinds
from release import CHECKOUT, release_folder, run_in

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

PROBE = Path(__file__).with_name("readiness_probe.py")
LEARNER = "slips, misreads, misplays and stops at 6 units"
RAMP = "1:1,2:2,3:4,4:6,5:8"
ROUNDS = 1000
TIMES_LESS = 5


def write_history(path: Path) -> None:
    ...
