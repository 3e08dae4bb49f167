"""Every drill, in the order in which one learns them."""

from typing import Any

from trainer.drills import (
    ace_side_count,
    basic,
    bets,
    countdown,
    deviations,
    index_recall,
    running_count,
    switch,
    table_scan,
    tags,
    tray,
    true_count,
)
from trainer.drills.script import Drill
from trainer.drills.table import back_counting, check_out
from trainer.drills.table.play import TABLE

_DRILLS: list[Drill[Any]] = [
    tags.DRILL,
    running_count.DRILL,
    countdown.DRILL,
    table_scan.DRILL,
    tray.DRILL,
    true_count.DRILL,
    basic.DRILL,
    bets.DRILL,
    index_recall.DRILL,
    deviations.DRILL,
    ace_side_count.DRILL,
    switch.DRILL,
    back_counting.DRILL,
    check_out.DRILL,
]
DRILLS = {drill.name: drill for drill in _DRILLS}
TITLES = {drill.name: drill.title for drill in [TABLE, *_DRILLS]}
