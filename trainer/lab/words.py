"""The Lab's figures and verdicts, in words."""

import math

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import counted
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.simulation.proposal import SURE
from trainer.simulation.results import Figures
from trainer.simulation.risk import Walk

FREE_LEAVING = "No time is allowed for finding a new table when you leave, so a real hour wins less."


def percent_give_or_take(number: float, error: float) -> str:
    """A small error is rounded up, since 0.00 would call the figure exact."""
    return f"{round(number, 2) + 0.0:+.2f} ± {error and max(error, 0.01):.2f}%".replace("-", "−")


def rounded_alike(number: float, error: float) -> tuple[str, str]:
    """A large number and its error, without the digits that the error leaves meaningless."""
    places = min(0, 1 - math.floor(math.log10(max(error, 1))))
    return f"{round(number, places):,.0f}", f"{round(error, places):,.0f}"


def chance(share: float) -> str:
    if 0 < share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < share < 1 else f"{share:.1%}".replace(".0%", "%")


def score_error(figures: Figures) -> float:
    return 2 * figures.score * figures.standard_error / figures.mean if figures.score else 0.0


def depth(rules: Rules) -> str:
    if rules.continuous:
        return "A shuffler has no cut card."
    dealt = f"{shown(rules.penetration * rules.decks)} of {counted(rules.decks, 'deck')}"
    return f"{float(rules.penetration):.0%}, or {dealt}"


def basis(setup: Setup, rounds: int) -> str:
    limits = f"{money_text(setup.rules.table_min)} to {money_text(setup.rules.table_max)}"
    return f"These figures come from {rounds:,} rounds of {setup.system.title}, played without a mistake at {limits}."


def worth(figures: Figures, rounds_per_hour: int) -> tuple[str, str]:
    """A verdict, and the role to show it in."""
    if abs(figures.mean) <= SURE * figures.standard_error:
        return "It is too close to call: you about break even.", "warn"
    if figures.n0 is None:
        return "✗ With this plan, the house wins.", "bad"
    hours = counted(max(1, round(figures.n0 / rounds_per_hour)), "hour")
    return f"✓ You have the edge. Even so, one player in six is still behind after {hours}.", "good"


def ruin(walk: Walk) -> str:
    bankroll = f"your bankroll of {money_text(walk.bankroll)}"
    if walk.mean <= 0:
        return f"Sooner or later, you would lose all {bankroll}."
    return f"With {bankroll}, the risk of ruin is {chance(walk.lifetime_ruin)}."


def pace_source(pace: int, by_players: int) -> str:
    if pace == by_players:
        return f"The dealer deals about {pace} rounds an hour."
    return f"You set {pace} rounds an hour. With these players, {by_players} would be usual."
