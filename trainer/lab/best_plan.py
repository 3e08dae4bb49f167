"""The best ramp within the user's constraints, priced as it is really played, and what each constraint costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import signed
from trainer.base.words import counted, sentences
from trainer.counting.betting import leave_at
from trainer.counting.plan import COVER_TITLES
from trainer.counting.ramp import Ramp
from trainer.lab.gains import PricedChange
from trainer.library.table import Table
from trainer.pricing.price import Hourly, Price, Priced
from trainer.simulation.game import hands_by_count
from trainer.simulation.proposal import Outlook, Terms, outlook_of, propose, walk_of

WIDEST_SPREAD = 100
_MOST_TRIES = 4
_MARGIN = 0.99  # so that each try asks for a safer ramp than the last


@dataclass(frozen=True)
class BestPlan:
    outlook: Outlook
    priced: Priced


def two_hands_from(count: Fraction | None) -> Ramp:
    """A flat ramp, of which only the hands matter."""
    if count is None:
        return Ramp()
    return Ramp.of([(count - 1, Fraction(1)), (count, Fraction(1))], {count: 2})


def start_of_two_hands(ramp: Ramp) -> Fraction | None:
    """The count from which a ramp plays two hands, if that is all that it says of hands."""
    start = next((count for count, number in ramp.hands if number == 2), None)
    if start is None or start == ramp.steps[0][0]:
        return None
    simple = all((ramp.hands_at(count) or 1) == (2 if count >= start else 1) for count, _ in ramp.steps)
    return start if simple else None


def best_plan(table: Table, terms: Terms, price: Price) -> BestPlan:
    """It keeps the game's hands, leaving and cover, and chooses the unit and the units."""
    has_hands = hands_by_count(table.betting, table.setup.rules)  # a full table has no room for more
    ramp = table.betting.ramp if has_hands else Ramp()
    flat = replace(ramp, steps=tuple((count, Fraction(1)) for count, _ in ramp.steps))
    uncovered = price(table.with_ramp(flat).with_tactics(cover=frozenset())).results
    asked = replace(terms, hands_of=ramp)
    for _ in range(_MOST_TRIES):
        proposal = propose(uncovered, asked)
        priced = price(table.with_ramp(proposal.ramp, proposal.unit))
        outlook = outlook_of(priced.figures, proposal.unit, terms)
        if not (proposal.outlook is Outlook.GOOD and outlook is Outlook.SHORT):
            break
        # The cover or the sitting out has raised the risk, so choose again as if the bankroll were smaller by as much.
        needed_without, needed = (
            walk_of(figures, proposal.unit, terms.bankroll).bankroll_for(terms.risk)
            for figures in (proposal.figures, priced.figures)
        )
        asked = replace(asked, bankroll=_MARGIN * terms.bankroll * needed_without / needed)
    return BestPlan(outlook, priced)


def plan_and_costs(table: Table, terms: Terms, price: Price) -> Iterator[BestPlan | PricedChange]:
    """The best plan, and then what each constraint gains: against the best plan without it, at the same risk."""
    best = best_plan(table, terms, price)
    yield best
    for title, freed_table, freed_terms in _each_lifted(table, terms):
        freed = best_plan(freed_table, freed_terms, price)
        if freed_table is table and not _is_better(freed, best, terms):
            yield PricedChange(title, "This does not hold your ramp back.", Hourly(0, 0))
            continue
        leaving = freed_table.betting.tactics.leave_below != table.betting.tactics.leave_below
        about = sentences(_without_it(freed), "No time is allowed for changing tables." if leaving else "")
        yield PricedChange(title, about, best.priced.beats(freed.priced))


def _without_it(freed: BestPlan) -> str:
    if freed.outlook is Outlook.GOOD:
        win, top = estimate_text(freed.priced.win.mean), money_text(freed.priced.top_bet)
        return f"Without this, the best ramp wins {win} an hour, with bets of up to {top}."
    if freed.outlook is Outlook.SHORT:
        return "Without this, even the safest ramp would be too risky for you."
    return "Without this, no ramp would clearly win."


def _is_better(plan: BestPlan, other: BestPlan, terms: Terms) -> bool:
    if plan.outlook is other.outlook is Outlook.SHORT:
        return plan.priced.walk(terms.bankroll).lifetime_ruin < other.priced.walk(terms.bankroll).lifetime_ruin
    if plan.outlook is other.outlook:
        return plan.priced.win.mean > other.priced.win.mean
    return plan.outlook.value < other.outlook.value


def _each_lifted(table: Table, terms: Terms) -> Iterator[tuple[str, Table, Terms]]:
    betting, tactics = table.betting, table.betting.tactics
    if terms.spread < WIDEST_SPREAD:
        yield f"A top bet of {counted(terms.spread, 'unit')}", table, replace(terms, spread=WIDEST_SPREAD)
    if not terms.sit_out:
        yield "Never sitting a round out", table, replace(terms, sit_out=True)
    if hands_by_count(betting, table.setup.rules):
        start = start_of_two_hands(betting.ramp)
        title = "Your plan's numbers of hands" if start is None else f"Two hands from {signed(start)}"
        yield title, table.with_ramp(Ramp()), terms
    if tactics.leave_below is not None:
        title = f"Leaving at {signed(leave_at(tactics.leave_below))} or below"
        yield title, table.with_tactics(leave_below=None), terms
    for rule, title in COVER_TITLES.items():
        if rule in tactics.cover:
            yield title, table.with_tactics(cover=tactics.cover - {rule}), terms
