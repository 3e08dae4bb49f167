"""The mistakes that have cost most: plays by chart cell, and bets by the step of the ramp."""

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.base.words import capitalised, counted, sentences
from trainer.counting.chart import Spot
from trainer.history.review import BetsAtStep, Plays

MEASURE = "Costs are in betting units. A wrong play is priced as if you had bet one unit."


@dataclass(frozen=True)
class Leak:
    title: str
    figures: str
    cost: float  # in percent of one unit
    wrong: int
    spot: Spot | None = None  # None for a step of the ramp


def ranked_leaks(cells: Mapping[Spot, Plays], steps: Mapping[float, BetsAtStep]) -> list[Leak]:
    """A play that happened to pay is no leak. A bet that wins more by risking more is one, and comes last."""
    leaks = [
        play_leak(spot, plays) for spot, plays in sorted(cells.items()) if plays.cost > 0 or plays.wrong > plays.priced
    ]
    leaks += [_bet_leak(units, bets) for units, bets in sorted(steps.items()) if bets.wrong]
    return sorted(leaks, key=lambda leak: (-leak.cost, -leak.wrong))


def play_leak(spot: Spot, plays: Plays | None) -> Leak:
    title = capitalised(str(spot))
    if plays is None:
        return Leak(title, plays_in_words(plays), cost=0, wrong=0, spot=spot)
    return Leak(title, plays_in_words(plays), plays.cost, plays.wrong, spot)


def plays_in_words(plays: Plays | None) -> str:
    if plays is None:
        return "You have not played this hand yet."
    if not plays.wrong:
        return f"You got {plays.graded:,} of {plays.graded:,} right."
    missed = f"You missed {plays.wrong:,} of {plays.graded:,}."
    if plays.priced and plays.cost <= 0:
        return f"{missed} By luck, that cost nothing."
    return sentences(missed, _cost_in_words(plays.cost, plays.priced, plays.wrong))


def _bet_leak(units: float, bets: BetsAtStep) -> Leak:
    title = f"When to bet {counted(units, 'unit')}" if units else "When to sit out"
    if not bets.too_large:
        missed = f"You bet too little in {bets.wrong:,} of {bets.graded:,}."
    elif not bets.too_small:
        missed = f"You bet too much in {bets.wrong:,} of {bets.graded:,}."
    else:
        missed = f"You bet too little in {bets.too_small:,} of {bets.graded:,}, and too much in {bets.too_large:,}."
    if bets.cost >= 0:
        price = _cost_in_words(bets.cost, bets.priced, bets.wrong)
    elif bets.too_large:
        price = "That lost nothing, but it added risk."
    else:
        price = "That lost nothing, but it was not your plan."
    return Leak(title, sentences(missed, price), bets.cost, bets.wrong)


def _cost_in_words(cost: float, priced: int, wrong: int) -> str:
    if not priced:
        return ""
    amount = "less than 0.01 units" if cost < 1 else f"{cost / 100:,.2f} units"
    if priced < wrong:
        return f"The {priced:,} that could be priced cost {amount}."
    return f"That cost {amount}."
