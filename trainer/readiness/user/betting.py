"""What the user bets at each step of the ramp, and on how many hands. No step vouches for another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.drills.skills import Skill
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import Player
from trainer.readiness.user.doubt import Guess, PartFinding, Witnesses, nearness, witnesses

_DOUBT = 0.15
_DRILL_WORTH = 3  # bets at one step
_FEWEST = 3


@dataclass(frozen=True)
class _Step:
    """The levels at which the plan calls for one thing, and the bets that were made there."""

    what: str
    levels: Flags
    lacking: Floats  # at each of its levels, the departure of someone who has not learned it
    at: Floats
    extras: Floats
    answers: Witnesses
    amount: float | None = None

    @property
    def lost(self) -> float:
        return float(np.average(self.extras, weights=self.answers.weights) / self.lacking.mean())


class Bets:
    skill = Skill.BET

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._casino = casino
        self._at = np.array([bet.level for bet in sample.bets], float)
        self._places = casino.places(self._at.astype(np.intp))
        units = np.array([bet.extra_units for bet in sample.bets], float)
        self._hands = hands = np.array([bet.extra_hands for bet in sample.bets], float)
        self._deep = np.array([bet.occasion.deep for bet in sample.bets], bool)
        occasions = [bet.occasion._replace(deep=False) for bet in sample.bets]
        self._everyone = witnesses(occasions, (units != 0) | (hands != 0), by_stake=False)
        self._steps = list(self._steps_of_the_ramp(units))
        self._more_hands = list(self._steps_of_hands(hands))

    def draw(self, guess: Guess) -> dict[str, Floats]:
        units, scatter = self._drawn(self._steps, guess)
        hands, _ = self._drawn(self._more_hands, guess)
        elsewhere = self._casino.boxes == self._casino.boxes.min()
        if self._hands[chosen := elsewhere[self._places]].any():
            near = nearness(self._at[chosen], self._casino.levels[elsewhere].astype(float), self._casino.stride)
            hands[:, elsewhere] = guess.nearby_means(self._hands[chosen], self._everyone.weights[chosen], near)
        return {"extra_units": units, "scatter": scatter, "extra_hands": hands}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        for name, steps in (("extra_units", self._steps), ("extra_hands", self._more_hands)):
            for step in steps:
                lacking = np.zeros(len(step.levels))
                lacking[step.levels] = step.lacking
                departures: list[Any] = [lacking, getattr(seen, name) * step.levels]
                without, as_seen = (Player(**{name: each}) for each in departures)
                yield PartFinding(
                    step.what, self.skill, step.answers.tries, _FEWEST, without, as_seen, amount=step.amount
                )

    def _drawn(self, steps: list[_Step], guess: Guess) -> tuple[Floats, Floats]:
        """The mean departure at each level, and its variance."""
        casino = self._casino
        means, variances = np.zeros((2, guess.players, len(casino.levels)))
        untested = guess.lacking(step.lost for step in steps if len(step.at) and step.lacking.mean() < 0)
        for step in steps:
            lacks = guess.doubt(_DOUBT, step.answers) if len(step.at) >= _FEWEST else untested
            near = nearness(step.at, casino.levels[step.levels].astype(float), casino.stride)
            seen = guess.nearby_means(step.extras, step.answers.weights, near)
            means[:, step.levels] = seen + lacks[:, None] * np.where(seen / step.lacking < 1, step.lacking - seen, 0)
            if len(step.at):
                variances[:, step.levels] = np.cov(step.extras, aweights=step.answers.weights, ddof=0)
        return means, variances

    def _step(self, what: str, levels: Flags, lacking: Floats, extras: Floats, amount: float | None = None) -> _Step:
        chosen = levels[self._places]
        answers = self._everyone.only(chosen, _DRILL_WORTH, extras != 0)
        # The least bet is mostly made early in a shoe and the top bet late, whenever practice happened to ask for them.
        deep, early = (answers.at_table & (self._deep[chosen] == is_deep) for is_deep in (True, False))
        if min(deep.sum(), early.sum()) >= _FEWEST:
            usual = np.average(self._casino.deep_shares[levels], weights=self._casino.shares[levels] + 1e-9)
            scale = np.select(
                [deep, early], [usual / deep.sum(), (1 - usual) / early.sum()], 1 / answers.at_table.sum()
            )
            answers = replace(answers, weights=answers.weights * np.maximum(scale * answers.at_table.sum(), 0.05))
        return _Step(what, levels, lacking[levels], self._at[chosen], extras[chosen], answers, amount)

    def _steps_of_the_ramp(self, extras: Floats) -> Iterator[_Step]:
        """Someone who lacks a raise bets the least, and someone who lacks the least bets the next step up."""
        casino = self._casino
        dealt_in = casino.joins[1] & ~casino.leaves
        if not dealt_in.any():
            return
        sizes = np.unique(casino.units[dealt_in])
        for size in sizes:
            levels, amount = casino.units == size, float(size * casino.table.unit)
            others = sizes[(sizes != size) & (sizes > 0)]
            instead = others[0] if len(others) else size + 1
            first, last = casino.levels[levels][[0, -1]].tolist()
            where = "" if levels.all() else f" below {signed(last + 1)}" if levels[0] else f" from {signed(first)}"
            what = f"Betting {money_text(amount)}{where}" if size else f"Sitting out{where}"
            yield self._step(what, levels, instead - casino.units, extras, amount)

    def _steps_of_hands(self, extras: Floats) -> Iterator[_Step]:
        casino = self._casino
        for boxes in np.unique(casino.boxes)[1:]:
            levels = casino.boxes == boxes
            first = int(casino.levels[levels][0])
            what = f"Playing {boxes:.0f} hands" + ("" if levels[0] else f" from {signed(first)}")
            amount = float(casino.units[levels][0] * casino.table.unit)
            yield self._step(what, levels, casino.boxes.min() - casino.boxes, extras, amount)
