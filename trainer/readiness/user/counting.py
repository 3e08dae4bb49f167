"""How far the count that the user believes is from the true one: slips, the tray, the division and the aces."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.base.words import counted
from trainer.counting.system import System
from trainer.drills.skills import Skill
from trainer.game.cards import CARDS_A_HAND
from trainer.game.shoe import cut_card_place
from trainer.readiness.answers.sample import SKILLS, CountCheck, Division, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import DEPTHS, PICKS, ZONES, Player
from trainer.readiness.casino.shoes import read_levels
from trainer.readiness.result import Tries
from trainer.readiness.user.doubt import Guess, PartFinding, Witnesses, witnesses

_DOUBT = 0.4
_DRILL_WORTH = 10  # checks
_FEWEST_CHECKS = 5
_OTHER_ZONES = 4  # all the checks at other counts, and in drills, weigh as much as so many
_MIRRORED_SLIPS = 1  # a few slips in one direction do not yet make a habit
_FAR = 0.25  # what a check weighs for a depth or a count a long way from its own
_BANDS = (-3, -1, 1, 2, 3, 4.5, 6.5)  # of the true count, for tags whose standard deviation is 1
_NO_COUNT = 12  # a slip of this size in every round leaves nothing of the count


def _weighed(checks: list[Any], errors: Floats) -> Witnesses:
    """Checks are sorted by their count or their depth later on, so here only tiredness and strain set them apart."""
    occasions = [check.occasion._replace(raised=False, deep=False) for check in checks]
    return witnesses(occasions, errors != 0, by_stake=False).only(np.ones(len(checks), bool), _DRILL_WORTH)


def _other_deck(checks: Sequence[CountCheck | Division]) -> str:
    """Why these checks prove nothing, if they do not."""
    is_proof = not checks or sum(check.of_this_deck for check in checks) >= min(len(checks), _FEWEST_CHECKS)
    return "" if is_proof else "You have kept it in a game with other cards, where it starts elsewhere."


class _Checks:
    """Of one running count."""

    def __init__(self, checks: list[CountCheck], system: System, casino: Casino) -> None:
        self._slips = np.array([check.slip for check in checks], float)
        self._cards = np.array([check.table_cards for check in checks], float)
        self._checks, self._gap = _weighed(checks, self._slips), _other_deck(checks)
        self._a_round = CARDS_A_HAND * casino.strategy.rules.hands_a_round
        self._wild = np.linspace(-_NO_COUNT, _NO_COUNT, PICKS).round() * system.spread

    def _draw_in(self, zone: Flags, guess: Guess) -> tuple[Floats, Floats]:
        weights = self._checks.weights
        slipped = (self._slips != 0) & (weights > 0)
        weights = weights * np.where(zone, 1, min(1, _OTHER_ZONES / max(weights[~zone].sum(), 1)))
        rates = guess.mean(slipped.astype(float), weights) + guess.doubt(_DOUBT, self._checks)
        sizes = self._slips[slipped] if slipped.any() else np.ones(1)
        seen = weights[slipped] / weights[slipped].max() if slipped.any() else np.ones(1)
        either_way = seen * _MIRRORED_SLIPS / 2 / seen.sum()
        picks = guess.picks(np.append(sizes, -sizes), np.append(seen * slipped.any() + either_way, either_way))
        return rates / max(weights @ self._cards / max(weights.sum(), 1e-9), 1), picks


class Slips(_Checks):
    """A slip in a poor shoe brings out big bets that lose, so it is as dear as one at a high count."""

    skill = Skill.RUNNING_COUNT

    def __init__(self, sample: Sample, casino: Casino) -> None:
        super().__init__(sample.counts, casino.strategy.system, casino)
        levels = np.array([check.level for check in sample.counts], float)
        zones = np.where(np.isnan(levels), -1, casino.zones[casino.places(np.nan_to_num(levels).astype(np.intp))])
        self._zones = [zones == zone for zone in range(ZONES)]

    @property
    def rate(self) -> float:
        """For each card."""
        weights = self._checks.weights
        return float(weights @ (self._slips != 0) / max(weights @ self._cards, 1))

    def draw(self, guess: Guess) -> dict[str, Floats]:
        if guess.is_wary and self._gap:
            always = np.full((guess.players, ZONES), 1 / self._a_round)
            return {"slip_rates": always, "slips": np.tile(self._wild, (guess.players, ZONES, 1))}
        rates, sizes = zip(*(self._draw_in(zone, guess) for zone in self._zones), strict=True)
        return {"slip_rates": np.stack(rates, 1), "slips": np.stack(sizes, 1)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        wild = Player(np.full(ZONES, 1 / self._a_round), np.tile(self._wild, (ZONES, 1)))
        fewest = SKILLS[self.skill].fewest
        yield PartFinding("The running count", self.skill, self._checks.tries, fewest, wild, seen, gap=self._gap)


class SecondSlips(_Checks):
    """Someone without a second count is taken to lose it at once, and so bets and insures as off the top."""

    skill = Skill.SECOND_COUNT

    def __init__(self, sample: Sample, casino: Casino, second: System) -> None:
        super().__init__(sample.second_counts, second, casino)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        rates, sizes = self._draw_in(np.ones(len(self._slips), bool), guess)
        if len(self._slips) < _FEWEST_CHECKS or self._gap:
            lacks = guess.lacking(()) > 0.5
            rates = np.where(lacks, 1 / self._a_round, rates if self._slips.any() else 0)
            sizes = np.where(lacks[:, None], np.nan, sizes)
        return {"second_slip_rate": rates, "second_slips": sizes}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        none = Player(second_slip_rate=1 / self._a_round, second_slips=np.full(PICKS, np.nan))
        yield PartFinding("The second count", self.skill, self._checks.tries, _FEWEST_CHECKS, none, seen, gap=self._gap)


class Trays:
    skill = Skill.TRAY

    def __init__(self, sample: Sample, casino: Casino) -> None:
        rules = self._rules = casino.strategy.rules
        self._blind = Player(extra_decks=np.full((DEPTHS, PICKS), float(rules.decks)))
        self._of_this_shoe = sum(estimate.of_this_shoe for estimate in sample.trays)
        self.is_tested = self._of_this_shoe >= _FEWEST_CHECKS
        self.errors = np.array([estimate.too_many for estimate in sample.trays], float)
        self._left = np.array([estimate.decks_left for estimate in sample.trays], float)
        self._checks = _weighed(sample.trays, self.errors)
        self._at_depths = (rules.cards - (np.arange(DEPTHS) + 0.5) / DEPTHS * cut_card_place(rules)) / rules.deck.size

    def near(self, decks_left: float) -> Floats:
        """The weight of each estimate, for this depth."""
        return np.asarray(self._checks.weights * _FAR ** (4 * np.abs(self._left - decks_left) / self._rules.decks))

    def draw(self, guess: Guess) -> dict[str, Floats]:
        if guess.is_wary and not self.is_tested:
            return {"extra_decks": np.full((guess.players, DEPTHS, PICKS), self._blind.extra_decks)}
        return {"extra_decks": np.stack([guess.picks(self.errors, self.near(left)) for left in self._at_depths], 1)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        answers, misses, *_ = self._checks.tries
        evidence = f"You were off in {misses} of {counted(answers, 'estimate')}." if misses else ""
        if bias := round(self._rules.deck.size * self.errors.sum() / len(self.errors)) if misses else 0:
            evidence += f" You tend to see about {counted(abs(bias), 'card')} too {'few' if bias < 0 else 'many'} left."
        # Nobody reads a tray to the card, so only what the errors cost makes it a leak.
        tries = Tries(min(answers, self._of_this_shoe), 0)
        yield PartFinding("The decks left", self.skill, tries, _FEWEST_CHECKS, self._blind, seen, evidence=evidence)


class Divisions:
    """A wrong true count is charged to the division only so far as the user's slips and tray do not explain it."""

    skill = Skill.TRUE_COUNT

    def __init__(self, sample: Sample, casino: Casino, slips: Slips, trays: Trays) -> None:
        self._casino, self._trays, self._gap = casino, trays, _other_deck(sample.divisions)
        errors = np.array([division.too_high for division in sample.divisions], float)
        checks = _weighed(sample.divisions, errors)
        weights, self._tries = checks.weights, checks.tries
        own = np.array([1 - self._explained(each, slips.rate) if each.too_high else 0 for each in sample.divisions])
        self._is_own = own[weights > 0].sum() >= self._tries.misses / 2
        self._errors = np.append(errors, np.zeros(len(errors)))
        self._weights = np.append(weights * own, weights * (1 - own))
        self._bands = np.tile(self._band(np.array([division.level for division in sample.divisions], float)), 2)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        by_band = [
            guess.picks(self._errors, self._weights * _FAR ** abs(2 * (self._bands - band)))
            for band in range(len(_BANDS) + 1)
        ]
        return {"misdivisions": np.stack(by_band, 1)[:, self._band(self._casino.levels.astype(float)).astype(int)]}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        to_the_opening = float(self._casino.table.setup.opening_level) - self._casino.levels
        none = Player(misdivisions=np.repeat(to_the_opening[:, None], PICKS, 1))
        answers, misses, *_ = self._tries
        explained = f"You missed {misses} of {answers}, but mostly through the count or the tray."
        tries, evidence = (self._tries, "") if self._is_own else (Tries(answers, 0), explained)
        yield PartFinding(
            "The true count", self.skill, tries, _FEWEST_CHECKS, none, seen, evidence=evidence, gap=self._gap
        )

    def _band(self, levels: Floats) -> Floats:
        """Negative, small, middling and high counts are divided with errors of their own."""
        system = self._casino.strategy.system
        return np.digitize(levels / system.spread / float(system.divisor or 1), _BANDS).astype(float)

    def _explained(self, division: Division, slip_rate: float) -> float:
        near = self._trays.near(division.decks_left)
        # A tray that is often misread is now and then misread by more than any check has shown.
        errors = np.append(self._trays.errors, 1.5 * self._trays.errors)
        judged = np.maximum(division.decks_left + errors, 1 / self._casino.strategy.rules.deck.size)
        read = read_levels(self._casino.strategy, np.full(len(judged), division.running), judged)
        gives_it = np.abs(read - division.level - division.too_high) < 1
        by_tray = np.tile(near, 2) @ gives_it / max(near.sum(), 1e-300)
        by_slip = -math.expm1(-slip_rate * division.cards_counted) * (abs(division.too_high) <= 1)
        return float(min(1, 3 * by_tray + 2 * by_slip))


class Aces:
    skill = Skill.ACES

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._errors = np.array([check.too_many for check in sample.aces], float)  # nan for no count
        self._checks = _weighed(sample.aces, self._errors)
        self._cards = np.array([max(check.cards, 1) for check in sample.aces], float)
        self._dealt = cut_card_place(casino.strategy.rules)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        errors = np.stack([self._at((depth + 0.5) / DEPTHS * self._dealt, guess) for depth in range(DEPTHS)], 1)
        lost = guess.doubt(_DOUBT, self._checks) if len(self._errors) >= _FEWEST_CHECKS else guess.lacking(())
        scattered = np.random.default_rng(0).permutation(PICKS) + 0.5
        return {"extra_aces": np.where(scattered < PICKS * lost[:, None, None], np.nan, errors)}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        none = Player(extra_aces=np.full((DEPTHS, PICKS), np.nan))
        yield PartFinding("The ace side count", self.skill, self._checks.tries, _FEWEST_CHECKS, none, seen)

    def _at(self, cards: float, guess: Guess) -> Floats:
        """Errors add up, so one that was seen after fewer cards is taken to have grown."""
        near = _FAR ** (4 * np.abs(self._cards - cards) / self._dealt)
        return guess.picks(self._errors * np.sqrt(np.maximum(cards / self._cards, 1)), self._checks.weights * near)
