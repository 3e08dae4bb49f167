"""The Lab's figures and verdicts, in words."""

import math
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.base.words import counted
from trainer.counting.ramp import Ramp
from trainer.library import catalog
from trainer.library.setup import Setup
from trainer.simulation.proposal import SURE, Outlook, Proposal, Terms, walk_of
from trainer.simulation.results import Figures


def amount(number: float, sign: str = "") -> str:
    return f"{round(number, 2) + 0.0:{sign},.{0 if abs(number) >= 100 else 2}f}".replace("-", "−")


def give_or_take(number: float, error: float) -> str:
    return f"{amount(number, '+')} ± {amount(error)}"


def chance(share: float) -> str:
    if 0 < share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if 0.999 < share < 1 else f"{share:.1%}".replace(".0%", "%")


def score_error(figures: Figures) -> float:
    return 2 * figures.score * figures.standard_error / figures.mean if figures.score else 0.0


def count_name(setup: Setup) -> str:
    return "running count" if setup.system.divisor is None else "true count"


def describe(setup: Setup) -> str:
    rules, preset = setup.rules, setup.preset
    game = catalog.presets()[preset].title if preset else f"Your own {rules.decks}-deck rules"
    dealt = "continuous shuffler" if rules.continuous else f"{float(rules.penetration):.0%} dealt"
    return f"{game}  ·  {dealt}  ·  {setup.system.title}  ·  bets {shown(rules.table_min)} to {shown(rules.table_max)}"


def worth(figures: Figures, rounds_per_hour: int) -> tuple[str, str]:
    """A verdict, and the role to show it in."""
    if abs(figures.mean) <= SURE * figures.standard_error:
        return "It is too close to call: a result this small could be luck. Run more rounds.", "warn"
    if figures.n0 is None:
        return "✗ With this ramp, the house wins.", "bad"
    hours = f"{figures.n0 / rounds_per_hour:,.0f}"
    return f"✓ You have the edge. Even so, one player in six is still behind after {hours} hours.", "good"


def difference(titles: tuple[str, str], first: Figures, second: Figures, per_hour: float) -> str:
    """`per_hour` turns units a round into money an hour."""
    gap, error = second.mean - first.mean, math.hypot(first.standard_error, second.standard_error)
    size = f"{amount(abs(gap) * per_hour)} ± {amount(error * per_hour)} an hour"
    if abs(gap) <= SURE * error:
        return f"There is no clear difference: a gap of {size} could be luck."
    said = f"{titles[gap > 0]} beats {titles[gap < 0]} by {size}."
    if abs(gap) < (SURE + 1) * error:
        return f"{said} One run in 20 shows such a gap by chance alone."
    return said


def steps(ramp: Ramp, unit: Fraction) -> list[tuple[str, str]]:
    rows = []
    for place, (count, units) in enumerate(ramp.steps):
        last = ramp.steps[place + 1][0] - 1 if place + 1 < len(ramp.steps) else None
        if last is None:
            counts = f"{signed(count)} and up" if place else "Any"
        elif not place:
            counts = f"{signed(last)} and below"
        else:
            counts = signed(count) if last == count else f"{signed(count)} to {signed(last)}"
        bet, hands = shown(units * unit), ramp.hands_at(count)
        if hands:
            bet = f"{counted(hands, 'hand')} of {bet}"
        rows.append((counts, bet if units else "Sit out"))
    return rows


def outlook(proposal: Proposal, terms: Terms, rounds_per_hour: int) -> tuple[str, str]:
    walk = walk_of(proposal.figures, proposal.unit, terms.bankroll)
    error = proposal.figures.standard_error * float(proposal.unit)
    win = f"{give_or_take(walk.mean * rounds_per_hour, error * rounds_per_hour)} an hour"
    risk = f"a lifetime risk of ruin of {chance(walk.lifetime_ruin)}"
    remedy = "a higher top bet" if terms.sit_out else "a higher top bet, sitting out bad counts"
    match proposal.outlook:
        case Outlook.GOOD:
            return f"✓ With a unit of {shown(proposal.unit)}, this ramp wins {win}, at {risk}.", "good"
        case Outlook.SHORT:
            needed = f"You need about {amount(walk.bankroll_for(terms.risk))}, or a lower table minimum"
            return (
                f"✗ The bankroll is too small for this table: even the safest ramp has {risk}. {needed}.",
                "bad",
            )
        case Outlook.UNSURE:
            return (
                f"No ramp clearly wins: the best makes {win}. Run more rounds, or try {remedy} or another game.",
                "warn",
            )
    return (
        f"✗ This game cannot be beaten within your limits: the best ramp makes {win}. Try {remedy} or another game.",
        "bad",
    )
