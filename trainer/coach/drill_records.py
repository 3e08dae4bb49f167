"""What the Drills page says of each drill, and which drills it leads with."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from trainer.base.words import counted
from trainer.coach.rating.ladder import Ladder, Rating, read_ladder
from trainer.coach.rating.tracks import track_of_drill, tracks_of
from trainer.counting.system import System
from trainer.drills import ace_side_count, switch
from trainer.drills.judgement import Judgement
from trainer.drills.registry import CASINO_DRILLS, DRILLS
from trainer.drills.script import Drill
from trainer.drills.table import check_out, strict_check_out
from trainer.history.run_notes import note_of
from trainer.history.scores import latest_runs
from trainer.history.store import Store
from trainer.library.setup import Setup

_RUNS_READ = 10  # of a check-out, to find the last one that was finished
_LONG_AGO = 100  # days, which a narrow tile has no room for


@dataclass(frozen=True)
class DrillRecord:
    """A drill shows its skill's rating if it is the one that is named for that skill, and otherwise some words."""

    is_tried: bool = False
    rating: Rating | None = None
    words: str = ""
    judgement: Judgement | None = None


def read_records(store: Store, system: System, today: date) -> dict[str, DrillRecord]:
    """Call it on a worker."""
    ladder = read_ladder(store, system)
    runs = {name: latest_runs(store, name, system.name, _RUNS_READ) for name in DRILLS}
    return {name: _record(store, drill, runs[name], ladder, today) for name, drill in DRILLS.items()}


def _record(store: Store, drill: Drill[Any], runs: Mapping[str, date], ladder: Ladder, today: date) -> DrillRecord:
    if drill.name not in CASINO_DRILLS and (track := track_of_drill(drill.name)):
        if track not in ladder.skills:
            return DrillRecord(bool(runs), words="Not for your count")
        if track.drill != drill.name:
            return DrillRecord(bool(runs), words=f"Rated as {track.title.lower()}")
        return DrillRecord(bool(runs), rating=ladder.skills[track])
    if not runs:
        return DrillRecord(words="Not taken yet" if drill.report else "Not played yet")
    if not drill.report:
        return DrillRecord(True, words=_played((today - max(runs.values())).days))
    judged = (note_of(store, run_id).judgement for run_id in runs)
    last = next((each for each in judged if each and each is not Judgement.NOT_FINISHED), Judgement.NOT_FINISHED)
    return DrillRecord(True, words=f"{last.sign} {last.label}", judgement=last)


def _played(days_ago: int) -> str:
    when = "today" if days_ago < 1 else "yesterday" if days_ago == 1 else f"{counted(days_ago, 'day')} ago"
    return f"Played {when if days_ago < _LONG_AGO else 'long ago'}"


def set_aside(setup: Setup, records: Mapping[str, DrillRecord], course_is_done: bool) -> set[str]:
    """The drills for another count or another game, and those whose time has not come."""
    tracks = tracks_of(setup.system)
    names = {name for name in DRILLS if (track := track_of_drill(name)) and track not in tracks}
    if not (setup.system.ace_adjustment or setup.sides.second):
        names.add(ace_side_count.DRILL.name)
    if setup.rules.variant != setup.with_game(switch.DRILL.game).rules.variant:
        names.add(switch.DRILL.name)
    usual, strict = (records.get(each.DRILL.name, DrillRecord()) for each in (check_out, strict_check_out))
    if usual.judgement is not Judgement.PASSED and not strict.is_tried:
        names.add(strict_check_out.DRILL.name)
    if not course_is_done:
        names.update(name for name in CASINO_DRILLS if not records.get(name, DrillRecord()).is_tried)
    return names
