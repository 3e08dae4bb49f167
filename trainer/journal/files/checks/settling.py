"""All the checks in their order, ending with one column for each role."""

from itertools import combinations

from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.cells import is_figure
from trainer.journal.files.checks.money import (
    check_balances,
    check_expenses,
    check_payouts,
    check_rebuys,
    check_results,
)
from trainer.journal.files.checks.running import check_running_totals
from trainer.journal.files.checks.time import check_breaks, check_hours
from trainer.journal.files.columns import cell_at
from trainer.journal.files.figures import MINUTES_OFF, LogFigures, agree, known, pairs
from trainer.journal.files.roles import ADDED_UP, DURATIONS, MONEY, PLAY, Role

# It changes no figure which of two such columns is read.
_WORDS = (Role.CASINO, Role.GAME, Role.TRIP, Role.TYPE, Role.NOTES, Role.IGNORE)


def settle(figures: LogFigures) -> None:
    """Raises DoubtError at the first thing that the user must say."""
    _one_for_each(figures, Role.DATE, Role.START, Role.END, Role.CASH_OUT)
    check_balances(figures)
    check_rebuys(figures)
    _one_for_each(figures, Role.BUY_IN)
    check_expenses(figures)
    check_running_totals(figures)
    check_hours(figures)
    check_breaks(figures)
    check_payouts(figures)
    check_results(figures)
    _one_for_each(figures, *(role for role in Role if role not in ADDED_UP))


def _one_for_each(figures: LogFigures, *roles: Role) -> None:
    table = figures.table
    for role in roles:
        if len(places := table.places(role)) < 2:
            continue
        if role in PLAY and not any(pairs(*map(figures.amounts, two)) for two in combinations(places, 2)):
            continue  # each row fills one of them, as with a column for each currency
        fits = is_figure if role in MONEY else bool
        rivals = [place for place in places if any(map(fits, table.sample(place)))] or places[:1]
        rivals = [place for place in rivals if not table.is_vague(place)] or rivals
        if role in (Role.RESULT, Role.EXPECTED, *DURATIONS):  # a total of these may be a running one
            rivals = [place for place in rivals if not table.says_total(place)] or rivals
        first, *others = rivals
        if role not in _WORDS and not all(_are_alike(figures, first, other) for other in others):
            names = [table.called(place) for place in rivals]
            question = f"{' and '.join(names)} could each be the column for {role.label.lower()}. Which is it?"
            raise table.doubt(question, {table.called(place): {place: role} for place in rivals})
        fullest = first if role in _WORDS else max(rivals, key=lambda place: len(table.filled[place]))
        for place in places:
            if place != fullest:
                table.take(place, Role.IGNORE)


def _are_alike(figures: LogFigures, first: int, other: int) -> bool:
    role = figures.table.role(first)
    if role in MONEY:
        return agree(figures.amounts(first), figures.amounts(other)) or not known(figures.amounts(other))
    if role in DURATIONS:
        return agree(figures.hours(first), figures.hours(other), MINUTES_OFF)
    return all(cell_text(cell_at(line, first)) == cell_text(cell_at(line, other)) for line in figures.lines)
