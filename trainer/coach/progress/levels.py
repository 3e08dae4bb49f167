"""The skills that have a level, and what each level takes."""

from dataclasses import dataclass

from trainer.counting.system import System
from trainer.drills.skills import Skill
from trainer.history.skill_record import SkillResults

LATEST = 100  # answers, by which a level is judged


@dataclass(frozen=True)
class Track:
    """A skill as the user thinks of it."""

    title: str
    drill: str  # where to practise it
    skill: Skill
    expert_ms: int  # the median time that the top level allows
    needs_true_count: bool = False


# In the order in which one learns them.
TRACKS = (
    Track("Basic strategy", "basic", Skill.PLAY, 1500),
    Track("Card tags", "tags", Skill.TAG, 800),
    Track("Running count", "running-count", Skill.RUNNING_COUNT, 500),
    Track("Decks left", "tray", Skill.TRAY, 2500, needs_true_count=True),
    Track("True count", "true-count", Skill.TRUE_COUNT, 3000, needs_true_count=True),
    Track("Bets", "bets", Skill.BET, 2000),
    Track("Deviations", "deviations", Skill.PLAY, 2000),
    Track("Index recall", "index-recall", Skill.INDEX, 2500),
)


@dataclass(frozen=True)
class Level:
    number: int
    title: str
    answers: int = 0
    percent_right: int = 0
    slack: float | None = None  # the time allowed, as a multiple of an expert's; None allows any

    def allowed_ms(self, track: Track) -> float | None:
        return self.slack * track.expert_ms if self.slack else None

    def is_accurate(self, results: SkillResults) -> bool:
        return 100 * results.right >= self.percent_right * results.answers

    def is_timed(self, results: SkillResults) -> bool:
        return self.slack is None or 2 * results.speeds.total() >= self.answers

    def is_fast(self, track: Track, results: SkillResults) -> bool:
        allowed = self.allowed_ms(track)
        median = results.median_ms
        return allowed is None or (median is not None and median <= allowed)

    def is_earned(self, track: Track, results: SkillResults) -> bool:
        is_proven = results.answers >= self.answers and self.is_timed(results)
        return is_proven and self.is_accurate(results) and self.is_fast(track, results)


UNRATED = Level(0, "Not rated")
SOLID = Level(3, "Solid", answers=40, percent_right=90, slack=2)
LEVELS = (
    UNRATED,
    Level(1, "Beginner", answers=10),
    Level(2, "Learner", answers=20, percent_right=75),
    SOLID,
    Level(4, "Sharp", answers=70, percent_right=95, slack=1.4),
    Level(5, "Expert", answers=LATEST, percent_right=98, slack=1),
)


def tracks_of(system: System) -> list[Track]:
    return [track for track in TRACKS if system.divisor or not track.needs_true_count]


def counts_toward(track: Track, drill: str, skill: str) -> bool:
    """A play counts as a deviation only in a drill of deviations, since most hands at a table have no index."""
    if skill == Skill.RUNNING_COUNT and "sprint" in drill:  # its counts are short, and have no pace
        return False
    if skill == Skill.TRUE_COUNT and "sprint" in drill:  # it states the decks left
        return False
    if track.drill == "deviations":
        return "deviations" in drill and skill in (Skill.PLAY, Skill.INSURANCE)
    if skill == Skill.PLAY and "deviations" in drill:
        return False
    return skill == track.skill


def level_of(track: Track, results: SkillResults) -> Level:
    return next(level for level in reversed(LEVELS) if level.is_earned(track, results))
