"""The skills that have a rating, and the answers that count toward each."""

from dataclasses import dataclass

from trainer.counting.system import System
from trainer.drills.skills import Skill


@dataclass(frozen=True)
class Track:
    """A skill as the user thinks of it."""

    title: str
    drill: str  # where to practise it
    expert_ms: int  # for an answer, or for each card of a running count
    memory: int  # the answers that it takes to move a settled rating most of the way to a new standard
    needs_true_count: bool = False


TAGS = Track("Tags", "tags", 800, 300)
RUNNING_COUNT = Track("Running count", "running-count", 500, 100)
BASIC = Track("Basic strategy", "basic", 1500, 200)
TRAY = Track("Tray", "tray", 2500, 80, needs_true_count=True)
TRUE_COUNT = Track("True count", "true-count", 3000, 80, needs_true_count=True)
BETS = Track("Bets", "bets", 2000, 120)
DEVIATIONS = Track("Deviations", "deviations", 2000, 120)
INDEX_RECALL = Track("Index recall", "index-recall", 2500, 100)
# In the order in which the course teaches them.
TRACKS = (TAGS, RUNNING_COUNT, BASIC, TRAY, TRUE_COUNT, BETS, DEVIATIONS, INDEX_RECALL)

_BY_SKILL: dict[str, Track] = {
    Skill.TAG: TAGS,
    Skill.RUNNING_COUNT: RUNNING_COUNT,
    Skill.COUNTDOWN: RUNNING_COUNT,
    Skill.REAL_DECK: RUNNING_COUNT,
    Skill.TWO_COUNTS: RUNNING_COUNT,
    Skill.PLAY: BASIC,
    Skill.TRAY: TRAY,
    Skill.TRUE_COUNT: TRUE_COUNT,
    Skill.BET: BETS,
    Skill.INDEX: INDEX_RECALL,
}
_BY_DRILL = {track.drill: track for track in TRACKS} | dict.fromkeys(
    ("countdown", "real-deck", "table-scan", "daily-shoe"), RUNNING_COUNT
)


def tracks_of(system: System) -> list[Track]:
    return [track for track in TRACKS if system.divisor or not track.needs_true_count]


def track_of_drill(name: str) -> Track | None:
    """None for a drill that tests several skills at once, or one that has no rating."""
    return _BY_DRILL.get(name.removesuffix("-sprint"))


def track_of_answer(drill: str, skill: str) -> Track | None:
    """A play counts as a deviation only in a drill of deviations, since most hands at a table have no index."""
    if track_of_drill(drill) is DEVIATIONS and skill in (Skill.PLAY, Skill.INSURANCE):
        return DEVIATIONS
    return _BY_SKILL.get(skill)
