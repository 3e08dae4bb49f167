"""When the user makes each side bet. Making it vouches no more for passing it up than the other way round."""

from collections.abc import Iterator

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.base.money import money_text
from trainer.base.words import counted, sentences
from trainer.counting.chart import INSURANCE_SPOT
from trainer.counting.chart_data import spot_key
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.readiness.answers.sample import Sample, SideBetChoice
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import Player
from trainer.readiness.casino.sides import Side, SideBets
from trainer.readiness.result import Tries
from trainer.readiness.user.doubt import Guess, PartFinding, Witnesses, nearness, witnesses

_DOUBT, _DOUBT_OF_PASSING = 0.15, 0.03
_DRILL_WORTH = 3
_GOLDEN = 0.618034  # its multiples fall evenly between whole numbers
_FEWEST, _FEWEST_PASSES = 3, 10  # at a trigger or near it, and in all


class _Wager:
    """Departures are in stakes. Whoever bets too soon does so near the trigger, so those counts are proven apart."""

    def __init__(self, side: Side, sides: SideBets, sample: Sample, casino: Casino) -> None:
        self.side, self._levels, self._stride = side, sides.levels.astype(float), casino.stride_of(side.by_second)
        self._near = np.zeros(len(self._levels), bool)
        for end, _ in side.trigger.ends:
            reach = max(abs(end - side.opening) / 2, 2 * self._stride)
            self._near |= ~side.met & (np.abs(self._levels - end) <= reach)
        made = [each for each in sample.side_bets if self._is_called_for_today(each)]
        self._at = np.array([each.level for each in made], float)
        if (unknown := np.isnan(self._at)).any():  # they are spread over the far counts, as often as those come
            sums = (casino.side_shares(side) * (~side.met & ~self._near) + 1e-12).cumsum()
            self._at[unknown] = self._levels[
                np.searchsorted(sums, sums[-1] * ((np.arange(unknown.sum()) + 1) * _GOLDEN % 1))
            ]
        self._places = sides.places(self._at.astype(np.intp))
        self._extras = np.array([each.made - each.called for each in made], float) / float(side.stake)
        occasions = [each.occasion._replace(deep=False) for each in made]
        self._everyone = witnesses(occasions, self._extras != 0, by_stake=False)

    def draw(self, guess: Guess) -> Floats:
        met, extras = self.side.met, np.zeros((guess.players, len(self._levels)))
        for levels, doubt, fewest in (
            (met, _DOUBT, _FEWEST),
            (self._near, _DOUBT, _FEWEST),
            (~met & ~self._near, _DOUBT_OF_PASSING, _FEWEST_PASSES),
        ):
            alike = met if levels is met else ~met
            chosen = alike[self._places]
            near = nearness(self._at[chosen], self._levels[levels], self._stride)
            seen = guess.nearby_means(self._extras[chosen], self._answers(alike).weights, near)
            answers = self._answers(levels if levels is self._near else alike)
            if len(answers.weights) >= fewest:
                lacks = guess.doubt(doubt, answers)
            elif levels is met:
                lacks = guess.lacking(())
            else:  # nobody has to learn to pass a bet up, so only the low end doubts it
                lacks = np.full(guess.players, float(guess.is_wary))
            worst = np.minimum(seen, -1) if levels is met else np.maximum(seen, 1)
            extras[:, levels] = seen + lacks[:, None] * (worst - seen)
        return extras

    @property
    def lacking(self) -> Floats:
        """Someone who has not learned a wager never makes it, and one who has not learned to pass always bets."""
        return -self.side.met.astype(float) if self.side.met.any() else np.ones(len(self._levels))

    def finding(self, lacking: Player, seen: Player) -> PartFinding:
        side = self.side
        betting, near, passing = (self._answers(levels).tries for levels in (side.met, self._near, ~side.met))
        gap = ""
        if side.met.any() and betting.answers < _FEWEST:
            gap = f"The count has called for it {_seldom(betting.answers)}."
        elif self._near.any() and near.answers < _FEWEST:
            gap = f"The count has fallen just short of it {_seldom(near.answers)}."
        elif not side.met.all() and passing.answers < _FEWEST_PASSES:
            gap = f"You have had to pass it up {_seldom(passing.answers)}."
        evidence = sentences(
            f"You missed {betting.misses} of the {betting.answers:,} that were called for." if betting.misses else "",
            f"You made it in {passing.misses:,} of {counted(passing.answers, 'round')} in which your plan does not."
            if passing.misses
            else "",
        )
        tries = max(betting, passing, key=lambda each: each.misses / max(each.answers, 1))
        if not tries.misses:
            tries = Tries(betting.answers + passing.answers, 0)
        skill = Skill.INSURANCE if side.is_insurance else Skill.SIDE_BET
        # Even a stacked shoe takes long to reach a trigger, and the Bets drill asks about it at once.
        is_about_trigger = self._near.any() and (betting.misses or min(betting.answers, near.answers) < _FEWEST)
        drill = "bets" if is_about_trigger and not side.is_insurance else TABLE.name
        spots = (spot_key(INSURANCE_SPOT),) * side.is_insurance
        return PartFinding(self._title, skill, tries, 0, lacking, seen, spots, drill, evidence=evidence, gap=gap)

    @property
    def _title(self) -> str:
        side = self.side
        if side.trigger.never:
            return f"Passing up {side.title}"
        what = "Taking insurance" if side.is_insurance else f"Betting {money_text(side.stake)} on {side.title}"
        return f"{what} {side.trigger}" + (", by your second count" if side.by_second else "")

    def _answers(self, levels: Flags) -> Witnesses:
        return self._everyone.only(levels[self._places], _DRILL_WORTH)

    def _is_called_for_today(self, bet: SideBetChoice) -> bool:
        side = self.side
        called = float(side.stake) * (bet.level is not None and side.trigger.met(bet.level))
        return (bet.name, bet.by_second) == (side.name, side.by_second) and abs(bet.called - called) < 0.005


class Wagers:
    def __init__(self, sample: Sample, casino: Casino, sides: SideBets) -> None:
        self._wagers = [_Wager(side, sides, sample, casino) for side in sides.bets]
        self.skill = Skill.SIDE_BET if casino.strategy.rules.side_offers else Skill.INSURANCE

    def draw(self, guess: Guess) -> dict[str, Floats]:
        return {"extra_sides": np.stack([wager.draw(guess) for wager in self._wagers], 1)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        assert seen.extra_sides is not None
        for wager, row in zip(self._wagers, np.eye(len(self._wagers))[:, :, None], strict=True):
            yield wager.finding(Player(extra_sides=row * wager.lacking), Player(extra_sides=row * seen.extra_sides))


def _seldom(times: int) -> str:
    return "in no round yet" if not times else "only once" if times == 1 else f"only {times} times"
