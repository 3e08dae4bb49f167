"""The best ramp within the user's constraints, priced as it is really played, and what each constraint costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import signed
from trainer.counting.plan import COVER_TITLES
from trainer.counting.ramp import MOST_HANDS, Ramp
from trainer.lab.gains import PricedChange, without_side_bet
from trainer.lab.leaving import with_best_leaving
from trainer.library.sides import sides_for
from trainer.library.table import Table
from trainer.pricing.hour import Hour
from trainer.pricing.price import Hourly, Price, Priced
from trainer.simulation.game import hands_by_count
from trainer.simulation.proposal import Outlook, Proposal, Terms, merit, outlook_of, propose, walk_of
from trainer.simulation.results import Results

_MOST_TRIES = 4
_MARGIN = 0.99  # so that each try asks for a safer ramp than the last


@dataclass(frozen=True)
class BestPlan:
    outlook: Outlook
    priced: Priced

    def merit(self, terms: Terms) -> tuple[int, float]:
        return merit(self.priced.figures, self.priced.table.unit, terms, self.priced.hour.rounds)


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
    """The best ramp, with the best count at which to leave if the user can."""

    def merit_of(tried: Table) -> tuple[int, float]:
        results, proposal = _propose(tried, terms, price)
        hour = Hour.of(tried.with_ramp(proposal.ramp, proposal.unit), results)
        return merit(proposal.figures, proposal.unit, terms, hour.rounds)

    table = with_best_leaving(_flat(table), merit_of) if terms.may_leave else table.with_tactics(leave_below=None)
    return best_ramp(table, terms, price)


def best_ramp(table: Table, terms: Terms, price: Price) -> BestPlan:
    """It keeps the plan's hands, joining, leaving, cover and side bets, and chooses the bets."""
    table, asked = _flat(table), terms
    table.require_a_deal()
    for _ in range(_MOST_TRIES):
        _, proposal = _propose(table, asked, price)
        priced = price(table.with_ramp(proposal.ramp, proposal.unit))
        outlook = outlook_of(priced.figures, proposal.unit, terms)
        if not (proposal.outlook is Outlook.GOOD and outlook is Outlook.SHORT):
            break
        # It is riskier as it is really played, so choose again as if the bankroll were smaller by as much.
        expected, needed = (
            walk_of(figures, proposal.unit, terms.bankroll).bankroll_for(terms.risk)
            for figures in (proposal.figures, priced.figures)
        )
        asked = replace(asked, bankroll=_MARGIN * terms.bankroll * expected / needed)
    return BestPlan(outlook, priced)


def _flat(table: Table) -> Table:
    """One unit on each of the plan's hands, for which a full table may have no room."""
    ramp = table.betting.ramp if hands_by_count(table.betting, table.setup.rules) else Ramp()
    return table.with_ramp(replace(ramp, steps=tuple((count, Fraction(1)) for count, _ in ramp.steps)))


def _propose(flat: Table, terms: Terms, price: Price) -> tuple[Results, Proposal]:
    """Cover is left out, since no run with it can price another ramp."""
    results, rules = price.to_choose(flat.with_tactics(cover=frozenset())).results, flat.setup.rules
    terms = replace(terms, sit_out=terms.sit_out and rules.allows_sitting_out)
    return results, propose(results, flat.betting, rules, terms)


def plan_and_costs(table: Table, terms: Terms, price: Price) -> Iterator[BestPlan | PricedChange]:
    """The best plan, and then what each constraint gains: against the best plan without it, at the same risk."""
    best = best_plan(table, terms, price)
    yield best
    table = table.with_tactics(leave_below=best.priced.table.betting.tactics.leave_below)
    for title, freed in _each_limit_lifted(table, terms, price):
        if freed.merit(terms) > best.merit(terms):
            yield PricedChange(title, _without_it(freed), best.priced.beats(freed.priced))
        else:
            yield PricedChange(title, "This does not hold your ramp back.", Hourly(0, 0))
    for title, without in _each_part_dropped(table):
        freed = best_ramp(without, terms, price)
        yield PricedChange(title, _without_it(freed), best.priced.beats(freed.priced))


def _without_it(freed: BestPlan) -> str:
    if freed.outlook is Outlook.GOOD:
        win, top = estimate_text(freed.priced.win.mean), money_text(freed.priced.table.top_bet)
        return f"Without this, the best ramp wins {win} an hour, with bets of up to {top}."
    if freed.outlook is Outlook.SHORT:
        return "Without this, even the safest ramp would be too risky for you."
    return "Without this, no ramp would clearly win."


def _each_limit_lifted(table: Table, terms: Terms, price: Price) -> Iterator[tuple[str, BestPlan]]:
    rules = table.setup.rules
    tables_top = rules.table_max * MOST_HANDS * rules.differences.hands_per_box
    yield f"A top bet of {money_text(terms.top_bet)}", best_ramp(table, replace(terms, top_bet=tables_top), price)
    if table.unit > rules.table_min:
        smaller = table.with_ramp(table.betting.ramp, rules.table_min)
        yield f"A unit of {money_text(table.unit)}", best_ramp(smaller, terms, price)
    if rules.allows_sitting_out and not terms.sit_out and table.betting.tactics.enter_at is None:
        yield "Never sitting a round out", best_ramp(table, replace(terms, sit_out=True), price)
    if not (terms.may_leave or rules.continuous):
        yield "Never changing tables", best_plan(table, replace(terms, may_leave=True), price)


def _each_part_dropped(table: Table) -> Iterator[tuple[str, Table]]:
    betting, tactics = table.betting, table.betting.tactics
    if hands_by_count(betting, table.setup.rules):
        start = start_of_two_hands(betting.ramp)
        title = "Your plan's numbers of hands" if start is None else f"Two hands from {signed(start)}"
        yield title, table.with_ramp(Ramp())
    if tactics.enter_at is not None:
        yield f"Joining from {signed(tactics.enter_at)}", table.with_tactics(enter_at=None, exit_below=None)
    if tactics.leave_below is not None and not _flat(table).with_tactics(leave_below=None).deals_to_nobody:
        yield f"Leaving below {signed(tactics.leave_below)}", table.with_tactics(leave_below=None)
    for rule, title in COVER_TITLES.items():
        if rule in tactics.cover:
            yield title, table.with_tactics(cover=tactics.cover - {rule})
    for wager in sides_for(table.setup).wagers:
        yield f"{money_text(wager.stake)} on {wager.offer.bet.title}", without_side_bet(table, wager.offer.name)
