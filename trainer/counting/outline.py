"""A chart's cells in the usual notation, for readers who do not follow a pair to its total."""

from fractions import Fraction

from trainer.counting.cell_plays import barred
from trainer.counting.chart import Cell, Chart, Index, Spot
from trainer.counting.count import Reading
from trainer.game.cards import ACE
from trainer.game.hand import Action
from trainer.game.rules import Rules


def total_spot(pair: Spot) -> Spot:
    return pair._replace(kind="soft", row=12) if pair.row == ACE else pair._replace(kind="hard", row=2 * pair.row)


def plain_code(chart: Chart, rules: Rules, spot: Spot) -> str:
    """One of H, S, Dh, Ds, P, Rh, Rs and Rp."""
    cell = chart.cells[spot]
    if cell.basic(Action.SPLIT, rules.double_after_split):
        return Cell(cell.surrender, split=True).code
    unsplit = _unsplit(chart, spot)
    surrender = cell.surrender or unsplit.surrender
    return Cell(surrender, False, unsplit.double and not surrender, unsplit.stand).code


def beside_index(chart: Chart, rules: Rules, spot: Spot, index: Index) -> str:
    """The play just on the other side of an index."""
    if index.action is Action.SURRENDER:
        return "play on"
    count = index.value
    if index.when in (">=", "<="):
        count += -1 if index.upward else 1
    cell, reading = _unsplit(chart, spot), Reading(count, Fraction(1), None)
    later = {Action.STAND: (), Action.DOUBLE: (Action.STAND,)}.get(index.action, (Action.DOUBLE, Action.STAND))
    for action in (each for each in later if each not in barred(rules, spot)):
        other = cell.index(action)
        if other.met(reading) if other else cell.basic(action, rules.double_after_split):
            return action.value
    return (Action.STAND if spot.doubled else Action.HIT).value


def _unsplit(chart: Chart, spot: Spot) -> Cell:
    cell = chart.cells[spot]
    if cell.stand is not None:
        return cell
    whole = total_spot(spot)
    return chart.cells.get(whole) or chart.cells[whole._replace(case="")]
