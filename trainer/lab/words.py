"""The Lab's figures, verdicts, comparisons and proposals, in words."""

import math
from collections.abc import Sequence

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import shown
from trainer.base.words import counted, listed
from trainer.counting.sides import ALWAYS, bet_title
from trainer.game.rules import Rules
from trainer.lab.best_plan import BestPlan
from trainer.library import sides
from trainer.pricing.hour import Hour
from trainer.pricing.price import Hourly, Priced
from trainer.simulation.proposal import SURE, Outlook, Terms
from trainer.simulation.results import Figures
from trainer.simulation.risk import Walk

NO_BANKROLL = "Your bankroll is gone, so no bet is small enough.\n\nYou can try another figure under Bankroll."
NEVER_BETS = "With this plan you would never bet, because the count never gets there. Check your tactics."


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


def probable_range(low: float, high: float) -> str:
    return "" if chance(low) == chance(high) else f"It is probably {chance(low)} to {chance(high)}."


def hours_text(rounds: float, pace: float) -> str:
    return counted(math.ceil(rounds / pace), "hour")


def score_error(figures: Figures) -> float:
    return 2 * figures.score * figures.standard_error / figures.mean if figures.score else 0.0


def depth(rules: Rules) -> str:
    if rules.continuous:
        return "A shuffler has no cut card."
    dealt = f"{shown(rules.penetration * rules.decks)} of {counted(rules.decks, 'deck')}"
    return f"{float(rules.penetration):.0%}, or {dealt}"


def swing(priced: Priced) -> str:
    return f"An hour's standard deviation is {estimate_text(priced.swing)}."


def side_wins(priced: Priced) -> dict[str, str]:
    """For each side bet that the plan makes, by its name."""
    missed = "With your plan, you are never in the game at that count."
    return {
        name: f"It adds {priced.side_win(name).text()} an hour." if side.share_bet else missed
        for name, side in priced.sides.items()
    }


def side_share(priced: Priced) -> str:
    """Empty unless the plan makes a side bet."""
    made = (name for name, side in priced.sides.items() if side.share_bet)
    parts = [f"{bet_title(name)} adds {priced.side_win(name).text()}" for name in made]
    return f"{listed(parts)} an hour. Your side bets are in both figures above." if parts else ""


def worth(priced: Priced, ruin: float, accepted: float) -> tuple[str, str]:
    """A verdict, and the role to show it in. `ruin` is the risk, beside the one that is `accepted`."""
    figures = priced.figures
    if abs(figures.mean) <= SURE * figures.standard_error:
        return "It is too close to call: you about break even.", "warn"
    if figures.n0 is None:
        return "✗ With this plan, the house wins.", "bad"
    if gifts := [bet_title(name) for name in priced.sides if sides.outlook(priced.table.setup, name).win(ALWAYS) > 0]:
        return (
            f"Check the prizes of {listed(gifts)}: they would win without counting, which casinos seldom allow.",
            "warn",
        )
    if ruin > accepted:
        return (
            f"You have the edge, but these bets risk ruin more often than the {chance(accepted)} that you accept.",
            "warn",
        )
    hours = round(figures.n0 / priced.hour.rounds)
    behind = f" Even so, one player in six is still behind after {counted(hours, 'hour')}." if hours else ""
    return f"✓ You have the edge.{behind}", "good"


def ruin(walk: Walk, is_theirs: bool = True) -> str:
    if not walk.bankroll:
        return "Your bankroll is gone."
    held = f"{'your ' if is_theirs else ''}{money_text(walk.bankroll)}"
    if walk.mean <= 0:
        return f"Sooner or later, you would lose all of {held}."
    return f"This is the chance of ever losing all of {held}."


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


def beside_own(plan: BestPlan, own: Priced, terms: Terms) -> str:
    """Empty unless the user's own plan wins more than the proposal."""
    if own.table.deals_to_nobody or plan.outlook is not Outlook.GOOD or not own.win.clearly_above(plan.priced.win):
        return ""
    if own.table.top_bet > terms.top_bet:
        return f"Your own plan wins more, but it bets up to {money_text(own.table.top_bet)}."
    if own.walk(terms.bankroll).lifetime_ruin > terms.risk:
        return "Your own plan wins more, but at more risk than you accept."
    return "Your own plan wins more."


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
            ways = ["a lower table minimum", *["smaller side bets"] * bool(plan.priced.sides)]
            needed = f"You need about {estimate_text(walk.bankroll_for(terms.risk))}, or {listed(ways, 'or')}."
            return f"✗ The bankroll is too small for this table: the safest ramp found has {risk}. {needed}", "bad"
        case Outlook.UNSURE:
            return f"No ramp clearly wins: the best makes {win}. Try {remedy}.", "warn"
    return f"✗ No ramp was found that beats this game within your limits: the best makes {win}. Try {remedy}.", "bad"
