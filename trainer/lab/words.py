"""The Lab's figures, verdicts, comparisons and proposals, in words."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import shown, signed
from trainer.base.words import counted, listed, sentences
from trainer.counting.betting import limits_in_words
from trainer.counting.plan import Bet
from trainer.game.rules import Rules
from trainer.lab.best_plan import BestPlan
from trainer.library.table import Table
from trainer.pricing.hour import Hour
from trainer.pricing.price import Hourly, Priced
from trainer.simulation.proposal import SURE, Outlook, Terms
from trainer.simulation.results import Figures
from trainer.simulation.risk import Walk

NOBODY_DEALT_TO = (
    "Your plan sits out, and with nobody else at the table no cards would be dealt.\n\n"
    "Add a player, or bet in every round."
)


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


def basis(priced: Priced) -> str:
    figures, setup = priced.figures, priced.table.setup
    win = f"{100 * figures.mean:+.3f} ± {100 * figures.standard_error:.3f}".replace("-", "−")
    return (
        f"In 100 rounds you make {win} units, with a standard deviation of {10 * figures.deviation:.1f}. "
        f"This comes from {figures.rounds:,} rounds, played without a mistake at {limits_in_words(setup.rules)}."
    )


def counting(table: Table) -> str:
    """Such as "Hi-Opt II with the ace side count"."""
    system = table.setup.system
    is_on = table.betting.options.ace_side_count and system.ace_adjustment
    return f"{system.title} with {'the' if is_on else 'no'} ace side count"


def worth(priced: Priced) -> tuple[str, str]:
    """A verdict, and the role to show it in."""
    figures = priced.figures
    if not figures.played_share:
        why = (
            "the count never gets there" if priced.table.setup.rules.allows_entry else "it allows no entry in mid-shoe"
        )
        return f"✗ With this plan you never get to bet at this table, because {why}.", "bad"
    if abs(figures.mean) <= SURE * figures.standard_error:
        return "It is too close to call: you about break even.", "warn"
    if figures.n0 is None:
        return "✗ With this plan, the house wins.", "bad"
    hours = counted(max(1, round(figures.n0 / priced.hour.rounds)), "hour")
    return f"✓ You have the edge. Even so, one player in six is still behind after {hours}.", "good"


def ruin(walk: Walk) -> str:
    bankroll = f"your bankroll of {money_text(walk.bankroll)}"
    if walk.mean <= 0:
        return f"Sooner or later, you would lose all {bankroll}."
    return f"With {bankroll}, the risk of ruin is {chance(walk.lifetime_ruin)}."


def timing(table: Table) -> str:
    pace, rules = table.timing, table.setup.rules
    return sentences(
        f"The table deals {pace.rounds_per_hour:g} rounds an hour." if pace.rounds_per_hour else "",
        "" if rules.continuous else f"A shuffle takes {pace.shuffle_seconds(rules):g} seconds.",
        f"A move to another table takes {counted(pace.move_minutes, 'minute')}.",
    )


def moves(hour: Hour) -> str:
    return "0" if not hour.moves else "under 0.1" if hour.moves < 0.05 else f"{hour.moves:.1f}"


def hourly(win: Hourly) -> str:
    return win.text(signed=True)


def size(gap: Hourly) -> str:
    return f"{abs(gap).text()} an hour"


def effect(gap: Hourly) -> tuple[str, str]:
    """Whether it gains or costs, and the role to show that in."""
    if not gap.mean and not gap.error:
        return "No effect", "muted"
    if not gap.is_clear:
        return "Within its error", "muted"
    return ("Gains", "good") if gap.mean > 0 else ("Costs", "bad")


def against_own(gap: Hourly) -> str:
    if max(abs(gap.mean), gap.error) < 0.005:
        return "This trial wins the same as what you train."
    if not gap.is_clear:
        return f"This trial is not clearly better or worse than what you train: a gap of {size(gap)} could be luck."
    return f"This trial is {size(gap)} {'better' if gap.mean > 0 else 'worse'} than what you train."


def winner(priced: Sequence[Priced]) -> str:
    """Sets the game that wins most an hour against the next best."""
    best, *others = sorted(priced, key=lambda each: -each.win.mean)
    if not others:
        return f"“{best.table.name}” makes {hourly(best.win)} an hour. Tick another table to compare it with."
    first, second, gap = best.table.name, others[0].table.name, best.beats(others[0])
    if not gap.mean and not gap.error:
        said = f"“{first}” and “{second}” make the same."
    elif not gap.is_clear:
        said = f"There is no clear difference between “{first}” and “{second}”: the gap, {size(gap)}, could be luck."
    elif len(others) > 1:
        said = f"“{first}” comes first. It beats the next best, “{second}”, by {size(gap)}."
    else:
        said = f"“{first}” beats “{second}” by {size(gap)}."
    if best.win.mean <= 0:
        return f"None of these wins money. {said}"
    safest = max(priced, key=lambda each: each.figures.score)
    if safest.figures.score - best.figures.score > 2 * (score_error(safest.figures) + score_error(best.figures)):
        return f"{said} For the risk that it takes, “{safest.table.name}” wins most: it has the highest SCORE."
    return said


def summary(table: Table) -> str:
    """The game, the count and the plan, in one line."""
    setup, tactics = table.setup, table.betting.tactics
    parts = ["sit out"] * (not all(units for _, units in table.placed.steps))
    parts += [f"{title.lower()} {signed(count)}" for title, count in tactics.counts.items()]
    parts += ["use cover"] * bool(tactics.cover)
    count = counting(table) if setup.system.ace_adjustment else setup.system.title
    return sentences(shoe(setup.rules), f"{count}, betting {spread(table)}.", f"You {listed(parts)}." if parts else "")


def shoe(rules: Rules) -> str:
    dealt = "continuous shuffler" if rules.continuous else f"{float(rules.penetration):.0%} dealt"
    entry = "" if rules.allows_entry else ", no entry in mid-shoe"
    return f"{counted(rules.decks, 'deck')}, {dealt}, {counted(rules.players, 'player')}{entry}."


def spread(table: Table) -> str:
    """Such as "$25 up to 2 hands of $200"."""
    bets = sorted((bet for _, bet in bets_by_count(table) if bet.amount), key=lambda bet: bet.hands * bet.amount)
    return " up to ".join(dict.fromkeys(bet_on(*bet) for bet in (bets[0], bets[-1])))


def bet_on(hands: int, bet: Fraction | float) -> str:
    return f"{hands} hands of {money_text(bet)}" if hands > 1 else money_text(bet)


def bets_by_count(table: Table) -> list[tuple[Fraction, Bet]]:
    """As they are placed: a step for each change of bet, with all its hands. The first holds below its count too."""
    rules, system, placed = table.setup.rules, table.setup.system, table.placed
    first, *counts = (count for count, _ in placed.steps)
    if system.divisor is not None or system.step == 1:  # the count is whole, so a step from +1.5 begins at +2
        counts = [Fraction(math.ceil(count)) for count in counts]

    def bet(count: Fraction) -> Bet:
        hands, units = table.betting.hands(rules, count) * rules.differences.hands_per_box, placed.units(count)
        return Bet(hands if units else 0, units * table.unit)

    return [(next(alike), same) for same, alike in groupby([first - 1, *counts], bet)]


def steps(table: Table) -> list[tuple[str, str]]:
    rows, bets = [], bets_by_count(table)
    for place, (count, bet) in enumerate(bets):
        last = bets[place + 1][0] - 1 if place + 1 < len(bets) else None
        if last is None:
            counts = f"{signed(count)} and up" if place else "Any"
        elif not place:
            counts = f"{signed(last)} and below"
        else:
            counts = signed(count) if last <= count else f"{signed(count)} to {signed(last)}"
        rows.append((counts, bet_on(*bet) if bet.amount else "Sit out"))
    return rows


def outlook(plan: BestPlan, terms: Terms) -> tuple[str, str]:
    """A verdict, and the role to show it in."""
    walk, win = plan.priced.walk(terms.bankroll), f"{hourly(plan.priced.win)} an hour"
    risk = f"a lifetime risk of ruin of {chance(walk.lifetime_ruin)}"
    remedies = ["a higher top bet"]
    if not terms.sit_out and plan.priced.table.setup.rules.allows_sitting_out:
        remedies.append("sitting out bad counts")
    if plan.priced.table.betting.tactics.cover:
        remedies.append("less cover")
    remedy = listed([*remedies, "another game"], "or")
    match plan.outlook:
        case Outlook.GOOD:
            return f"✓ With a unit of {money_text(plan.priced.table.unit)}, this ramp wins most, at {risk}.", "good"
        case Outlook.SHORT:
            needed = f"You need about {estimate_text(walk.bankroll_for(terms.risk))}, or a lower table minimum."
            return f"✗ The bankroll is too small for this table: the safest ramp found has {risk}. {needed}", "bad"
        case Outlook.UNSURE:
            return f"No ramp clearly wins: the best makes {win}. Try {remedy}.", "warn"
    return f"✗ No ramp was found that beats this game within your limits: the best makes {win}. Try {remedy}.", "bad"
