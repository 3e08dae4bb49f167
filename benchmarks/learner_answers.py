"""Checks that a learner without faults gets every answer right, in every drill and with many ways of playing."""

import sys
import time
from dataclasses import replace
from fractions import Fraction
from typing import Any

from learners.learner import Learner
from learners.tables import TABLES, table_for

from trainer.counting.plan import CoverRule
from trainer.counting.ramp import Ramp
from trainer.drills.registry import CASINO_DRILLS, DRILLS
from trainer.drills.script import Drill
from trainer.drills.table.levels import CASINO
from trainer.drills.table.play import TABLE
from trainer.library.setup import Setup

USUAL, SHOE = Setup.default(), TABLES["shoe"]
OTHERS = {
    "ko-preferred": table_for(replace(USUAL.with_system("ko"), chart="ko-preferred")),
    "red-7": table_for(replace(USUAL.with_system("red-7"), chart="red-7-simple")),
    "apprenticeship": table_for(replace(USUAL.with_game("shoe-h17"), chart="apprenticeship")),
    "halves": table_for(USUAL.with_system("halves").with_values({"deck_resolution": "exact", "tc_rounding": "round"})),
    "european": table_for(USUAL.with_game("european").with_values({"tc_rounding": "truncate", "deck_rounding": "up"})),
    "extra-hands": SHOE.with_ramp(Ramp.parse("0:1,1:2,2:2x4,3:3x6")).with_rules(players=3),
    "back-counting": SHOE.with_rules(players=3).with_tactics(
        enter_at=Fraction(1), exit_below=Fraction(0), leave_below=Fraction(-2)
    ),
    "sitting-out": SHOE.with_rules(players=2).with_ramp(Ramp.parse("-1:0,0:1,2:6")),
    "cover": SHOE.with_tactics(cover=frozenset(CoverRule)),
}
RUNS: list[tuple[Drill[Any], dict[str, Any]]] = [
    (TABLE, {"length": 60}),
    (TABLE, {"length": 40, "stacked": True}),
    (TABLE, {**CASINO.values, "distractions": False, "length": 40}),
    (DRILLS["bets"], {"count_as": "tray"}),
    (DRILLS["deviations"], {"count_as": "parts"}),
    *((drill, {}) for name, drill in DRILLS.items() if name not in ("switch", "strict-check-out", *CASINO_DRILLS)),
    (DRILLS["nerve"], {}),
]

if __name__ == "__main__":
    wrong = 0
    for name in sys.argv[1:] or [*TABLES, *OTHERS]:
        learner, started, asked = Learner(1, (TABLES | OTHERS)[name]), time.process_time(), 0
        with learner.practising():
            runs = [learner.take(drill, **options) for drill, options in RUNS] + learner.follow_plan(20)
        for answer in (answer for run in runs for answer in run.score.answers):
            asked += 1
            if not answer.correct or answer.mark:
                wrong += 1
                print(f"  {answer.drill}, {answer.skill}: gave {answer.given}. {answer.reason}")
        print(f"{name}: {asked} answers in {learner.minutes:.0f} minutes, {time.process_time() - started:.1f} s")
    sys.exit(bool(wrong))
