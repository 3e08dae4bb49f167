"""The ratings that a history earns: now, on earlier days, and before and after one run."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean

from trainer.coach.rating.ranks import SOLID, START, Rank, next_rank, rank_of
from trainer.coach.rating.showing import Hindrance, Showing, showing_of
from trainer.coach.rating.tracks import Track, track_of_answer, tracks_of
from trainer.counting.system import System
from trainer.history.filters import Filter
from trainer.history.rated_runs import RunPart, graded_by_day, practised, rated_answers, run_parts
from trainer.history.statistics import practice_days
from trainer.history.store import Store

_Parts = tuple[RunPart, ...]  # the latest first. Answers that name no run count as one run a day.

MOST_DAYS = 40  # in a plot
_FEWER_DAYS, _LONG_HISTORY = 12, 30_000  # beyond so many answers, each day of a plot takes its own reading
RUSTY_DAYS = 14
_WINDOW = 6  # memories of answers are read. What lies before them would weigh about a thousandth.
_FIRST_WEIGHT = 1 / 6  # of a memory stands behind the start, so that a new rating finds its place quickly
_LATEST = 100  # answers, of which the share right is told
_RUST = 300  # points that a skill left for RUSTY_DAYS is taken to have lost, in choosing what to work on


@dataclass(frozen=True)
class Rating:
    points: int = START
    answers: int = 0  # of the latest runs
    right: int = 0
    last_day: date | None = None

    @property
    def is_rated(self) -> bool:
        return self.answers > 0

    @property
    def rank(self) -> Rank:
        return rank_of(self.points)

    @property
    def toward_next_rank(self) -> float:
        floor, following = self.rank.floor, next_rank(self.points)
        return (self.points - floor) / (following.floor - floor) if following else 1


@dataclass(frozen=True)
class Ladder:
    skills: Mapping[Track, Rating]
    unrated_answers: int = 0  # the latest, of skills that have no rating, such as side bets
    unrated_right: int = 0

    @property
    def overall(self) -> Rating:
        """A skill that has not been tried counts at the start, so leaving out the hard ones gains nothing."""
        each = self.skills.values()
        return Rating(
            points=round(fmean(rating.points for rating in each)) if each else START,
            answers=sum(rating.answers for rating in each),
            right=sum(rating.right for rating in each),
            last_day=max((rating.last_day for rating in each if rating.last_day), default=None),
        )

    @property
    def lately(self) -> tuple[int, int]:
        """The right answers and all the answers, whether or not their skills have a rating."""
        return self.overall.right + self.unrated_right, self.overall.answers + self.unrated_answers

    def weakest(self, drills: Collection[str], today: date) -> Track | None:
        """Among the skills of these drills, the weakest that has been begun. Once all are solid, a new one."""
        skills = {track: rating for track, rating in self.skills.items() if track.drill in drills}

        def strength(track: Track) -> float:
            rating = skills[track]
            if rating.last_day is None:
                return SOLID.floor - 0.5
            return rating.points - _RUST * ((today - rating.last_day).days >= RUSTY_DAYS)

        return min(skills, key=strength, default=None)


@dataclass(frozen=True)
class Moved:
    before: Ladder
    after: Ladder
    tracks: Sequence[Track]  # that the run tested, the one with most answers first
    hindrances: Mapping[Track, Hindrance | None]


class _Replay:
    """Reads each run once, however many ratings it is a part of."""

    def __init__(self, store: Store, system: System) -> None:
        self._store, self._system = store, system.name
        self._showings: dict[_Parts, Showing] = {}
        self._indexed: dict[str, set[str] | None] = {}
        self._sources: dict[Track, list[tuple[str, str]]] = {track: [] for track in tracks_of(system)}
        self.answers = 0
        for drill, skill, answers in practised(store, system.name):
            if (track := track_of_answer(drill, skill)) and track in self._sources:
                self._sources[track].append((drill, skill))
                self.answers += answers

    @property
    def tracks(self) -> list[Track]:
        return list(self._sources)

    def ladder(self, until: date = date.max, without: str = "", spare: int = 0) -> Ladder:
        return Ladder({track: self._rating(track, until, without, spare) for track in self._sources})

    def with_unrated(self, ladder: Ladder) -> Ladder:
        answers: Counter[str] = Counter()
        right = 0
        for drill, skill, graded, were_right in graded_by_day(self._store, self._system):
            if track_of_answer(drill, skill) not in self._sources and answers[skill] < _LATEST:
                answers[skill] += graded
                right += were_right
        return replace(ladder, unrated_answers=answers.total(), unrated_right=right)

    def runs(self, track: Track, until: date = date.max, spare: int = 0) -> list[_Parts]:
        """Enough for a rating, and `spare` answers more. The newest is first."""
        by_run: dict[object, list[RunPart]] = {}
        for drill, skill in self._sources[track]:
            for part in run_parts(self._store, self._system, drill, skill, until, _WINDOW * track.memory + spare):
                by_run.setdefault((drill, part.run_id or part.day), []).append(part)
        runs = (tuple(sorted(parts, key=lambda part: -part.last_ms)) for parts in by_run.values())
        return sorted(runs, key=lambda run: -run[0].last_ms)

    def showing(self, track: Track, run: _Parts) -> Showing:
        if run not in self._showings:
            limit = _WINDOW * track.memory
            answers = [each for part in run for each in rated_answers(self._store, self._system, part, limit)]
            self._showings[run] = showing_of(track, run[0].drill, answers, self._indexed_spots)
        return self._showings[run]

    def _rating(self, track: Track, until: date, without: str, spare: int) -> Rating:
        window: list[Showing] = []
        read = answers = right = 0
        last_day = None
        for run in self.runs(track, until, spare):
            if read >= _WINDOW * track.memory:
                break
            if not without or run[0].run_id != without:
                window.append(showing := self.showing(track, run))
                last_day = last_day or run[0].day
                read += showing.answers
                if answers < _LATEST:
                    answers, right = answers + showing.answers, right + showing.right
        points, behind = float(START), _FIRST_WEIGHT * track.memory
        for showing in reversed(window):
            target, weight = showing.target(points)
            points += (target - points) * weight / (weight + behind)
            behind = min(behind + weight, track.memory)
        return Rating(round(points), answers, right, last_day)

    def _indexed_spots(self, setup_id: str) -> set[str] | None:
        if setup_id not in self._indexed:
            chart = (self._store.setup(setup_id) or {}).get("chart")
            lines = chart.get("indices", ()) if isinstance(chart, Mapping) else None
            is_known = isinstance(lines, list | tuple)
            self._indexed[setup_id] = {str(line).partition(": ")[0] for line in lines or ()} if is_known else None
        return self._indexed[setup_id]


def read_ladder(store: Store, system: System) -> Ladder:
    return _Replay(store, system).ladder()


def ladder_and_gain(store: Store, system: System, today: date) -> tuple[Ladder, int]:
    """With what the overall rating has gained today."""
    replay = _Replay(store, system)
    ladder = replay.ladder()
    return ladder, ladder.overall.points - replay.ladder(until=today - date.resolution).overall.points


def ladder_over_time(store: Store, system: System) -> list[tuple[date, Ladder]]:
    """At the end of each day of practice, oldest first. A long history is thinned out, keeping both ends.

    The last is the one that Progress describes, so it alone has the unrated answers.
    """
    replay = _Replay(store, system)
    days = practice_days(store, Filter(system=system.name, aided=False)) if replay.answers else []
    most = MOST_DAYS if replay.answers <= _LONG_HISTORY else _FEWER_DAYS
    if len(days) > most:
        days = [days[round(place * (len(days) - 1) / (most - 1))] for place in range(most)]
    ladders = [(day, replay.ladder(until=day)) for day in days]
    ladders[-1:] = [(day, replay.with_unrated(ladder)) for day, ladder in ladders[-1:]]
    return [(day, ladder) for day, ladder in ladders if ladder.overall.is_rated]


def moved_by(store: Store, system: System, run_id: str) -> Moved | None:
    """For the latest run. None if it had nothing to rate."""
    replay = _Replay(store, system)
    showings = {
        track: replay.showing(track, run)
        for track in replay.tracks
        for run in replay.runs(track)
        if run_id and run[0].run_id == run_id
    }
    if not showings:
        return None
    tested = sorted(showings, key=lambda track: -showings[track].answers)
    before = replay.ladder(without=run_id, spare=showings[tested[0]].answers)
    hindrances = {track: showing.hindrance(before.skills[track].points) for track, showing in showings.items()}
    return Moved(before, replay.ladder(), tested, hindrances)
