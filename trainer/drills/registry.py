"""Every drill, in the order in which one learns them."""

from typing import Any

from trainer.drills import deviations, running_count, true_count
from trainer.drills.script import Drill
from trainer.drills.table.play import TABLE

_DRILLS: list[Drill[Any]] = [running_count.DRILL, true_count.DRILL, deviations.DRILL]
DRILLS = {drill.name: drill for drill in _DRILLS}
TITLES = {drill.name: drill.title for drill in [TABLE, *_DRILLS]}
