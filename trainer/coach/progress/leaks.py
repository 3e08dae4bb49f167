"""The mistakes that have cost most lately: plays by chart cell, bets by the step of the ramp, and side bets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from trainer.base.money import money_text
from trainer.base.words import capitalised, sentences
from trainer.coach.schedule import USUAL_COST
from trainer.counting.chart import DOUBLED_CASES, INSURANCE_SPOT, Spot
from trainer.counting.side_verdict import the_bet
from trainer.drills import basic, bets, deviations
from trainer.drills.script import Drill
from trainer.drills.skills import Skill
from trainer.game.side_bets import SIDE_BETS
from trainer.game.variants import CLASSIC
from trainer.history import review
from trainer.history.filters import Filter
from trainer.history.review import BetsAtStep, Plays
from trainer.history.statistics import answer_counts
from trainer.history.store import Store
from trainer.practice.mistakes import hand_in_words
from trainer.readiness.drilling import aimed_at_bet
from trainer.readiness.words import rough_money

DAYS = 30  # of practice, so that a mistake that was mended drops out
_LEAST_MONEY = 0.05  # that is worth naming


@dataclass(frozen=True)
class Leak:
    title: str
    figures: str
    cost: float  # in percent of one unit, and never below zero
    wrong: int
    drill: Drill[Any]
    spot: Spot | None = None  # its place on the chart; None for a bet


@dataclass(frozen=True)
class Leaks:
    cells: Mapping[Spot, Plays]
    steps: Mapping[float, BetsAtStep]
    side_bets: Mapping[str, Plays]
    unit: float
    knows_only_basics: bool
    since: date | None  # None where this is the whole history

    @property
    def missed(self) -> dict[Spot, int]:
        """By places on the chart, each with its special cases."""
        missed: Counter[Spot] = Counter()
        for spot, plays in sorted(self.cells.items()):
            missed[_place(spot)] += plays.wrong
        return +missed

    def ranked(self) -> list[Leak]:
        """The costliest first. A mistake that has no price, as an imported one, is taken to cost what is usual."""
        leaks = [self._of_hand(spot) for spot, plays in sorted(self.cells.items()) if plays.wrong]
        leaks += [self._of_bets(units, step) for units, step in sorted(self.steps.items()) if step.wrong]
        leaks += [self._of_side_bet(name) for name in SIDE_BETS if self.side_bets.get(name, Plays()).wrong]
        return sorted(leaks, key=lambda leak: (-leak.cost, -leak.wrong))

    def at(self, place: Spot) -> Leak:
        """The costliest of the hands at a place on the chart, such as a 16 of two cards or of four."""
        known = [spot for spot in sorted(self.cells) if _place(spot) == place]
        missed = [self._of_hand(spot) for spot in known if self.cells[spot].wrong]
        return max(missed, key=lambda leak: leak.cost) if missed else self._of_hand(next(iter(known), place))

    def _of_hand(self, spot: Spot) -> Leak:
        """Someone who has only drilled basic strategy is not shown a count."""
        plays = self.cells.get(spot, Plays())
        drill: Drill[Any] = basic.DRILL if self.knows_only_basics and spot != INSURANCE_SPOT else deviations.DRILL
        price = self._price(plays.cost, is_whole=plays.priced == plays.wrong)
        figures = sentences(_record(plays), price and f"At {money_text(self.unit)} a hand, that cost {price}.")
        title = capitalised(hand_in_words(spot))
        return Leak(
            title,
            figures,
            _cost(plays),
            plays.wrong,
            replace(drill, focus=(spot,)),
            _place(spot),
        )

    def _of_side_bet(self, name: str) -> Leak:
        plays = self.side_bets[name]
        price = self._price(plays.cost, is_whole=plays.priced == plays.wrong)
        figures = sentences(
            f"You chose wrongly in {plays.wrong:,} of {plays.graded:,}.", price and f"That cost {price}."
        )
        return Leak(f"When to make {the_bet(SIDE_BETS[name])}", figures, _cost(plays), plays.wrong, bets.DRILL)

    def _of_bets(self, units: float, step: BetsAtStep) -> Leak:
        amount = round(units * self.unit, 2)
        title = f"When to bet {money_text(amount)}" if units else "When to sit out"
        if not step.too_large:
            missed = f"You bet too little in {step.wrong:,} of {step.graded:,}."
        elif not step.too_small:
            missed = f"You bet too much in {step.wrong:,} of {step.graded:,}."
        else:
            missed = f"You bet too little in {step.too_small:,} of {step.graded:,}, and too much in {step.too_large:,}."
        price = self._price(step.cost, is_whole=step.priced == step.wrong)
        unpriced = min(step.wrong - step.priced, step.too_small)
        harm = f"That cost {price}." if price else "That adds risk." if step.too_large else ""
        return Leak(
            title,
            sentences(missed, harm),
            step.cost + USUAL_COST * unpriced,
            step.wrong,
            aimed_at_bet(bets.DRILL, amount),
        )

    def _price(self, cost: float, is_whole: bool) -> str:
        """Empty for a mistake that happened to cost next to nothing, or less."""
        money = cost / 100 * self.unit
        return f"{'about' if is_whole else 'at least'} {rough_money(money)}" if money >= _LEAST_MONEY else ""


def read_leaks(store: Store, system: str, unit: float, variant: str = CLASSIC.name) -> Leaks:
    since = review.start_of_latest(store, system, variant, DAYS)
    wanted = Filter(system=system, aided=False, since=since, variant=variant)
    played_in = answer_counts(store, "drill", Filter(skill=Skill.PLAY, since=since))
    knows_only_basics = all(name.removesuffix("-sprint") == basic.DRILL.name for name in played_in)
    cells, steps = review.by_cell(store, wanted), review.by_units_called_for(store, wanted)
    return Leaks(cells, steps, review.by_side_bet(store, wanted), unit, knows_only_basics, since)


def _place(spot: Spot) -> Spot:
    """Doubled hands have one place for each upcard."""
    return doubled_place(spot.up) if spot.doubled else spot._replace(case="")


def doubled_place(up: int) -> Spot:
    return Spot("hard", 16, up, DOUBLED_CASES[0])


def _cost(plays: Plays) -> float:
    return max(plays.cost, 0) + USUAL_COST * (plays.wrong - plays.priced)


def _record(plays: Plays) -> str:
    if not plays.graded:
        return "This hand has not come up."
    if not plays.wrong:
        return f"You got {plays.graded:,} of {plays.graded:,} right."
    return f"You missed {plays.wrong:,} of {plays.graded:,}."
