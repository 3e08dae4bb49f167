"""How far the count that the user believes is from the true one: slips, the tray, the division and the aces."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from trainer.analysis.hands import Floats
from trainer.base.words import counted
from trainer.drills.skills import Skill
from trainer.game.cards import CARDS_A_HAND, DECK_SIZE
from trainer.game.shoe import cut_card_place
from trainer.readiness.answers.sample import SKILLS, Division, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import DEPTHS, PICKS, Player
from trainer.readiness.casino.shoes import read_levels
from trainer.readiness.user.doubt import Guess, PartFinding, Witnesses, witnesses

_DOUBT = 0.4
_DRILL_WORTH = 10  # checks
_FEWEST_ACE_CHECKS = 5
_MIRRORED_SLIPS = 2  # a few slips in one direction do not yet make a habit
_FAR = 0.25  # what a check weighs for a depth or a count a long way from its own
_NO_COUNT = 12  # a slip of this size in every round leaves nothing of the count


def _weighed(checks: list[Any], errors: Floats) -> Witnesses:
    everyone = witnesses([check.occasion for check in checks], errors != 0)
    return everyone.only(np.ones(len(checks), bool), _DRILL_WORTH)


class Slips:
    skill = Skill.RUNNING_COUNT

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._slips = np.array([check.slip for check in sample.counts], float)
        self._cards = np.array([check.table_cards for check in sample.counts], float)
        self._checks, self._spread = _weighed(sample.counts, self._slips), casino.strategy.system.spread
        self._a_round = CARDS_A_HAND * casino.strategy.rules.hands_a_round

    @property
    def rate(self) -> float:
        """For each card."""
        weights = self._checks.weights
        return float(weights @ (self._slips != 0) / max(weights @ self._cards, 1))

    def draw(self, guess: Guess) -> dict[str, Floats]:
        slipped, weights = self._slips != 0, self._checks.weights
        rates = guess.mean(slipped.astype(float), weights) + guess.doubt(_DOUBT, self._checks)
        sizes = self._slips[slipped] if slipped.any() else np.ones(1)
        seen = weights[slipped] / weights[slipped].mean() if slipped.any() else np.zeros(1)
        either_way = np.full(len(sizes), _MIRRORED_SLIPS / 2 / len(sizes))
        return {
            "slip_rate": rates / max(weights @ self._cards / max(weights.sum(), 1e-9), 1),
            "slips": guess.picks(np.append(sizes, -sizes), np.append(seen + either_way, either_way)),
        }

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        wild = Player(1 / self._a_round, np.linspace(-_NO_COUNT, _NO_COUNT, PICKS).round() * self._spread)
        misses, fewest = int(np.count_nonzero(self._slips)), SKILLS[self.skill].fewest
        yield PartFinding("The running count", self.skill, len(self._slips), misses, fewest, wild, seen)


class Trays:
    skill = Skill.TRAY

    def __init__(self, sample: Sample, casino: Casino) -> None:
        rules = self._rules = casino.strategy.rules
        self.errors = np.array([estimate.too_many for estimate in sample.trays], float)
        self._left = np.array([estimate.decks_left for estimate in sample.trays], float)
        self._checks = _weighed(sample.trays, self.errors)
        self._at_depths = (rules.cards - (np.arange(DEPTHS) + 0.5) / DEPTHS * cut_card_place(rules)) / DECK_SIZE

    def near(self, decks_left: float) -> Floats:
        """The weight of each estimate, for this depth."""
        return np.asarray(self._checks.weights * _FAR ** (4 * np.abs(self._left - decks_left) / self._rules.decks))

    def draw(self, guess: Guess) -> dict[str, Floats]:
        return {"extra_decks": np.stack([guess.picks(self.errors, self.near(left)) for left in self._at_depths], 1)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        blind = Player(extra_decks=np.full((DEPTHS, PICKS), float(self._rules.decks)))
        answers, misses = len(self.errors), int(np.count_nonzero(self.errors))
        evidence = f"You were off in {misses} of {counted(answers, 'estimate')}." if misses else ""
        if bias := round(DECK_SIZE * self.errors.sum() / max(answers, 1)):
            evidence += f" You tend to see about {counted(abs(bias), 'card')} too {'few' if bias < 0 else 'many'} left."
        # Nobody reads a tray to the card, so only what the errors cost makes it a leak.
        yield PartFinding(
            "The decks left", self.skill, answers, 0, SKILLS[self.skill].fewest, blind, seen, evidence=evidence
        )


class Divisions:
    """A wrong true count is charged to the division only so far as the user's slips and tray do not explain it."""

    skill = Skill.TRUE_COUNT

    def __init__(self, sample: Sample, casino: Casino, slips: Slips, trays: Trays) -> None:
        self._casino, self._trays = casino, trays
        errors = np.array([division.too_high for division in sample.divisions], float)
        weights = _weighed(sample.divisions, errors).weights
        own = np.array([1 - self._explained(each, slips.rate) if each.too_high else 0 for each in sample.divisions])
        self._answers, self._misses = len(errors), round(own.sum())
        self._errors = np.append(errors, np.zeros(len(errors)))
        self._weights = np.append(weights * own, weights * (1 - own))
        self._bands = np.tile(self._band(np.array([division.level for division in sample.divisions], float)), 2)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        by_band = [
            guess.picks(self._errors, self._weights * _FAR ** abs(2 * (self._bands - band))) for band in range(4)
        ]
        return {"misdivisions": np.stack(by_band, 1)[:, self._band(self._casino.levels.astype(float)).astype(int)]}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        always_zero = Player(misdivisions=-np.repeat(self._casino.levels[:, None], PICKS, 1).astype(float))
        fewest = SKILLS[self.skill].fewest
        yield PartFinding("The true count", self.skill, self._answers, self._misses, fewest, always_zero, seen)

    def _band(self, levels: Floats) -> Floats:
        """Negative, small, middling and high counts are divided with errors of their own."""
        system = self._casino.strategy.system
        return np.digitize(levels / system.spread / float(system.divisor or 1), (0, 2, 4.5)).astype(float)

    def _explained(self, division: Division, slip_rate: float) -> float:
        near = self._trays.near(division.decks_left)
        # A tray that is often misread is now and then misread by more than any check has shown.
        errors = np.append(self._trays.errors, 1.5 * self._trays.errors)
        judged = np.maximum(division.decks_left + errors, 1 / DECK_SIZE)
        read = read_levels(self._casino.strategy, np.full(len(judged), division.running), judged)
        gives_it = np.abs(read - division.level - division.too_high) < 1
        by_tray = np.tile(near, 2) @ gives_it / max(near.sum(), 1e-300)
        by_slip = -math.expm1(-slip_rate * division.cards_counted) * (abs(division.too_high) <= 1)
        return float(min(1, 3 * by_tray + 2 * by_slip))


class Aces:
    skill = Skill.ACES

    def __init__(self, sample: Sample, casino: Casino) -> None:
        # A drill shows fewer cards than a shoe does, and errors add up.
        usual = cut_card_place(casino.strategy.rules) / 2
        growth = [1 if each.occasion.at_table else max(1, usual / max(each.cards, 1)) ** 0.5 for each in sample.aces]
        self._errors = np.array([check.too_many for check in sample.aces], float) * growth  # nan for no count
        self._checks = _weighed(sample.aces, self._errors)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        errors = guess.picks(self._errors, self._checks.weights)
        lost = guess.doubt(_DOUBT, self._checks) if len(self._errors) >= _FEWEST_ACE_CHECKS else guess.lacking(())
        return {"extra_aces": np.where(np.arange(PICKS) * 37 % PICKS < PICKS * lost[:, None] - 0.5, np.nan, errors)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        none = Player(extra_aces=np.full(PICKS, np.nan))
        misses = int(np.count_nonzero(self._errors))
        yield PartFinding("The ace side count", self.skill, len(self._errors), misses, _FEWEST_ACE_CHECKS, none, seen)
