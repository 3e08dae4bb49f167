"""The share of a perfect counter's edge that the user keeps. Only `work_out` loads the simulator."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any, NamedTuple

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.numbers import shown
from trainer.base.options import values_of
from trainer.base.words import counted
from trainer.coach.measuring import SKILLS, Sample, measure, mended
from trainer.counting.betting import Betting
from trainer.counting.derived import Progress, silently
from trainer.drills.answer import Answer
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.profile import schema
from trainer.simulation.game import Errors, Game

# The latest answers that are read. Of two at the same moment, a decision comes before the check that follows it.
WINDOWS = {
    "play": 1500,
    "insurance": 150,
    "bet": 300,
    "cause": 200,
    "running-count": 150,
    "true-count": 100,
    "tray": 100,
}
SECONDS = 13
MOST_ROUNDS = 200_000_000
FEWEST_BATCHES = 4
PERFECT_SHARE = 0.25  # of the time: every share is divided by the perfect counter's edge
Z = 1.645  # nine times in ten


class Gain(NamedTuple):
    """The share of the edge that mending one skill would win back."""

    skill: str
    share: float
    margin: float
    evidence: str

    @property
    def is_clear(self) -> bool:
        return self.share > self.margin


@dataclass(frozen=True)
class Readiness:
    day: str
    game: str  # in words
    game_id: str
    rounds: int
    perfect: float  # units won in 100 rounds
    perfect_margin: float
    kept: float | None = None  # None where there is no clear edge to keep
    low: float = 0.0
    high: float = 0.0
    gains: Sequence[Gain] = ()  # the largest first

    @property
    def ranking(self) -> list[str]:
        return [gain.skill for gain in self.gains if gain.is_clear]

    def save(self, store: Store, system: str) -> None:
        schema.last_readiness(system, Readiness.from_data).write(store, self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Readiness":
        gains = [Gain(*gain) for gain in data["gains"]]
        return cls(**{**data, "gains": [gain for gain in gains if gain.skill in SKILLS]})


@dataclass(frozen=True)
class Status:
    last: Readiness | None = None
    is_current: bool = False  # the game, chart and ramp are still those of `last`
    missing: Mapping[str, int] = field(default_factory=dict)


def last_result(store: Store, system: str) -> Readiness | None:
    return schema.last_readiness(system, Readiness.from_data).read(store)


def ranking(store: Store, setup: Setup, betting: Betting) -> list[str]:
    """For the plan: skills, and for insurance its drill."""
    last = last_result(store, setup.system.name)
    skills = last.ranking if last and last.game_id == _game_id(setup, betting) else []
    return [SKILLS[skill].drill if skill == "insurance" else skill for skill in skills]


def status(store: Store, setup: Setup, betting: Betting) -> Status:
    last = last_result(store, setup.system.name)
    missing = sample_of(store, setup).missing(setup.system, betting.ramp)
    return Status(last, last is not None and last.game_id == _game_id(setup, betting), missing)


def wanted(skill: str, more: int) -> str:
    return counted(more, f"more {skill} answer")


def sample_of(store: Store, setup: Setup) -> Sample:
    def of_this_game(answer: Answer) -> bool:
        rules, variant = answer.setup.get("rules"), setup.rules.variant
        return answer.skill != "play" or not isinstance(rules, Mapping) or rules.get("variant", variant) == variant

    latest = [each for skill, limit in WINDOWS.items() for each in store.recent(limit, skill, system=setup.system.name)]
    answers = sorted(filter(of_this_game, latest), key=lambda answer: answer.time)
    return measure(answers, setup.system, setup.convention)


def work_out(
    store: Store, setup: Setup, betting: Betting, progress: Progress = silently, rounds: int | None = None
) -> Readiness:
    """Writes nothing. Without `rounds`, each counter plays as many as fit the time."""
    setup.rules.require_dealable()
    sample = sample_of(store, setup)
    if missing := sample.missing(setup.system, betting.ramp):
        raise InputError(f"Readiness needs {', '.join(wanted(*each) for each in missing.items())}.")
    game = Game(strategy_for(setup), betting)
    user, best, worst = (sample.errors(game.strategy.chart, lean) for lean in (0, -Z, Z))
    cures = {skill: cure for skill in SKILLS if (cure := mended(user, skill)) != user}
    race = _Race(game, [user, best, worst, *cures.values()], progress, rounds)
    edge, margin = race.edge.mean, Z * race.edge.standard_error
    bets = sorted({units for _, units in betting.ramp.steps})
    spread = f"bets of {shown(bets[0])} to {shown(bets[-1])} units" if len(bets) > 1 else "a flat bet"
    words = f"{setup.system.title}, {counted(setup.rules.decks, 'deck')} and {spread}"
    result = Readiness(
        date.today().isoformat(), words, _game_id(setup, betting), race.edge.rounds, 100 * edge, 100 * margin
    )
    if edge <= margin:
        return result

    def gap(better: Errors, worse: Errors) -> tuple[float, float]:
        mean, reach = race.difference(better, worse)
        return mean / edge, math.hypot(reach, mean / edge * margin) / edge

    lost, noise = gap(Errors(), user)
    kept = min(1, 1 - lost)  # errors that seem to pay are luck
    low = kept - math.hypot(noise, *gap(user, worst))
    high = min(1, kept + math.hypot(noise, *gap(best, user)))
    evidence = sample.evidence()
    gains = [Gain(skill, *gap(cure, user), evidence[skill]) for skill, cure in cures.items()]
    gains.sort(key=lambda gain: (not gain.is_clear, -gain.share))
    return replace(result, kept=kept, low=low, high=high, gains=gains)


def _game_id(setup: Setup, betting: Betting) -> str:
    chart = setup.chart if isinstance(setup.chart, str) else [setup.chart.name, str(list(setup.chart.indices()))]
    values = values_of(setup.rules) | values_of(setup.convention)
    return content_id([values, chart, str(betting.ramp), betting.options.ace_side_count])


class _Race:
    """Counters who meet the same shoes. The perfect one goes first, and shows how many rounds there is time for."""

    def __init__(self, game: Game, counters: Sequence[Errors], progress: Progress, rounds: int | None) -> None:
        from trainer.simulation.runner import BATCH, compile_kernel, simulate

        self._game, self._progress = game, progress
        progress(0)
        compile_kernel(game)
        began, allowed, wins = time.perf_counter(), PERFECT_SHARE * SECONDS, [0.0]
        for results in simulate(game, rounds or MOST_ROUNDS):
            self.edge, used = results.priced(game.betting.ramp), (time.perf_counter() - began) / allowed
            wins.append(self.edge.mean * self.edge.rounds)
            progress(PERFECT_SHARE * min(1, self.edge.rounds / rounds if rounds else used))
            if not rounds and used >= 1 and len(wins) > FEWEST_BATCHES:
                break
        self._others = sum(each not in [Errors(), *counters[:place]] for place, each in enumerate(counters))
        # An erring counter takes about half as long again.
        fitting = int((len(wins) - 1) * (1 / PERFECT_SHARE - 1) / (1.5 * max(self._others, 1)))
        self._rounds = rounds or BATCH * min(max(fitting, FEWEST_BATCHES), len(wins) - 1)
        self._runs = [(Errors(), wins)]

    def difference(self, first: Errors, second: Errors) -> tuple[float, float]:
        """In units a round, with its margin."""
        totals = [one - other for one, other in zip(self._wins(first), self._wins(second), strict=False)]
        steps = [(after - before) * (len(totals) - 1) / self._rounds for before, after in pairwise(totals)]
        student = Z * (1 + 1.3 / (len(steps) - 1))  # close to Student's t, since batches are few
        return fmean(steps), student * stdev(steps) / math.sqrt(len(steps))

    def _wins(self, errors: Errors) -> list[float]:
        """Units won so far, before the first batch and after each."""
        from trainer.simulation.runner import BATCH, simulate

        wins = next((wins for each, wins in self._runs if each == errors), None)
        if wins is None:
            wins = [0.0]
            for results in simulate(replace(self._game, errors=errors), self._rounds):
                wins.append(results.priced(self._game.betting.ramp).mean * results.rounds)
                done = (len(self._runs) - 1 + results.rounds / self._rounds) / self._others
                self._progress(PERFECT_SHARE + (1 - PERFECT_SHARE) * done)
            self._runs.append((errors, wins))
        return wins[: 1 + -(-self._rounds // BATCH)]
