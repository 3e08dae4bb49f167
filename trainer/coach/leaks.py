"""The mistakes that have cost most: plays by chart cell, and bets by the step of the ramp."""

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.base.words import counted
from trainer.counting.chart import Spot
from trainer.history.bet_review import BetsAtStep
from trainer.history.review import FEW, Plays


@dataclass(frozen=True)
class Leak:
    title: str
    figures: str
    cost: float  # in percent of one bet or unit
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
    return Leak(str(spot), plays_in_words(plays), plays.cost if plays else 0, plays.wrong if plays else 0, spot)


def plays_in_words(plays: Plays | None) -> str:
    if plays is None:
        return "not played yet"
    parts = [f"{plays.wrong:,} of {plays.graded:,} wrong"]
    if plays.priced:
        parts.append(f"cost {_hundredths(plays.cost)} bets")
    return _joined(parts, plays.wrong - plays.priced, plays.graded)


def _bet_leak(units: float, bets: BetsAtStep) -> Leak:
    title = f"When to bet {counted(units, 'unit')}" if units else "When to sit out"
    sides = {"bets too small": bets.too_small, "bets too large": bets.too_large}
    parts = [f"{wrong:,} of {bets.graded:,} {side}" for side, wrong in sides.items() if wrong]
    if bets.priced and bets.cost >= 0:
        parts.append(f"cost {_hundredths(bets.cost)} units")
    elif bets.priced:
        parts.append("no loss, but more risk" if bets.too_large else "no loss, but not your plan")
    return Leak(title, _joined(parts, bets.wrong - bets.priced, bets.graded), bets.cost, bets.wrong)


def _joined(parts: list[str], unpriced: int, graded: int) -> str:
    figures = ", ".join([*parts, f"{unpriced:,} not priced"] if unpriced > 0 else parts)
    return f"{figures} (few answers)" if graded < FEW else figures


def _hundredths(cost: float) -> str:
    return f"{cost / 100:,.{3 if abs(cost) < 10 else 2}f}".replace("-", "−")
