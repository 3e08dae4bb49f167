"""How a run compares with the earlier ones that were like it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice

from trainer.history.run_notes import note_of
from trainer.history.scores import unaided_scores
from trainer.history.store import Store
from trainer.history.tally import Tally

RECENT_RUNS = 7
GOOD_SHARE = 0.9  # a record needs this much right: guessing is always quick


@dataclass(frozen=True)
class Likeness:
    """What an earlier run must share with this one."""

    drill: str
    system: str
    options: str
    fewest: int  # graded answers given without help


@dataclass(frozen=True)
class Comparison:
    now: Tally
    recent: tuple[Tally, ...]  # oldest first
    best_score: Tally | None  # of the earlier runs
    best_ms: float | None  # the lowest median time of an earlier run with a good score

    @property
    def score_record(self) -> bool:
        return self.best_score is not None and is_good(self.now) and _share(self.now) > _share(self.best_score)

    @property
    def speed_record(self) -> bool:
        ms = self.now.median_ms
        return ms is not None and self.best_ms is not None and is_good(self.now) and ms < self.best_ms


def is_good(tally: Tally) -> bool:
    return _share(tally) >= GOOD_SHARE


def _share(tally: Tally) -> float:
    return tally.accuracy or 0.0


def compare(store: Store, run_id: str, now: Tally, like: Likeness) -> Comparison:
    """It reads every run of the drill, so call it on a worker."""
    earlier = unaided_scores(store, like.drill, like.system, like.fewest)
    earlier.pop(run_id, None)

    @cache
    def set_up_alike(other: str) -> bool:
        return note_of(store, other).options in (None, like.options)

    def first_alike(run_ids: Iterable[str]) -> str:
        return next(filter(set_up_alike, run_ids), "")

    recent = [earlier[each] for each in islice(filter(set_up_alike, earlier), RECENT_RUNS)]
    most_right = first_alike(sorted(earlier, key=lambda each: -_share(earlier[each])))
    times = {each: ms for each, tally in earlier.items() if is_good(tally) and (ms := tally.median_ms)}
    fastest = first_alike(sorted(times, key=times.__getitem__))
    return Comparison(now, tuple(reversed(recent)), earlier.get(most_right), times.get(fastest))
