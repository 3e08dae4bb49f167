"""A cell as it is played: the play at an ordinary count, and the counts at which it changes."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from trainer.counting.advice import questions
from trainer.counting.chart import Chart, Index, Spot, cases_for
from trainer.counting.count import Reading
from trainer.game.hand import Action, total_of
from trainer.game.rules import Rules

_OPPOSITES = {">=": "<", ">": "<=", "<": ">=", "<=": ">"}
_LETTERS = {Action.SURRENDER: "r", Action.SPLIT: "p", Action.DOUBLE: "d", Action.STAND: "s"}


class PlayChange(NamedTuple):
    code: str
    counts: Index  # where the code holds; its action is that of the index behind the change


@dataclass(frozen=True)
class CellPlays:
    code: str
    changes: tuple[PlayChange, ...] = ()


def other_side(index: Index) -> Index:
    """The counts at which the index is not met."""
    return replace(index, when=_OPPOSITES[index.when])


def always_doubles(rules: Rules) -> bool:
    """Whether every hand that may hit may double too."""
    split_aces_do = rules.double_split_aces or not rules.hit_split_aces
    return rules.differences.doubles_any_cards and rules.double_after_split and split_aces_do


def cell_plays(chart: Chart, rules: Rules, spot: Spot, ordinary: Reading) -> CellPlays:
    """Plays that the cell's hands may never make are left out, and so are those that they never fall back on."""
    never = barred(rules, spot)
    asked = [(action, place) for action, place in _questions_of(chart, rules, spot) if action not in never]
    indices = [index for action, place in asked if (index := chart.cells[place].index(action))]
    if not indices and (spot.kind == "pair" or not (never or spot.doubled)):
        return CellPlays(_without_fallback(chart.cells[spot].code, rules))

    def code_with(crossed: set[Index]) -> str:
        taken = []
        for action, place in asked:
            cell = chart.cells[place]
            if index := cell.index(action):
                takes = index.met(ordinary) != (index in crossed)
            else:
                takes = cell.basic(action, rules.double_after_split)
            if takes and action not in taken:
                taken.append(action)
        if spot.doubled:
            return {Action.RESCUE: "Rs", Action.DOUBLE: "Ds"}.get(next(iter(taken), Action.STAND), "S")
        return _without_fallback(_code(taken), rules)

    usual = code_with(set())
    beyond = {index: other_side(index) if index.met(ordinary) else index for index in indices}
    changes = []
    for upward in (True, False):
        ahead = [index for index in beyond if beyond[index].upward == upward]
        ahead.sort(key=lambda index: _distance(beyond[index]))
        crossed: set[Index] = set()
        last = usual
        for _, together in groupby(ahead, key=lambda index: _distance(beyond[index])):
            group = list(together)
            crossed.update(group)
            if (code := code_with(crossed)) != last:
                changes.append(PlayChange(code, beyond[group[0]]))
                last = code
    return CellPlays(usual, tuple(changes))


def barred(rules: Rules, spot: Spot) -> set[Action]:
    """The plays that the case of a cell rules out."""
    if spot.doubled:
        return {Action.DOUBLE} if spot.doubled >= rules.max_doubles else set()
    if (spot.size or 2) == 2:
        return set()
    return {Action.SURRENDER} if rules.differences.doubles_any_cards else {Action.SURRENDER, Action.DOUBLE}


def _without_fallback(code: str, rules: Rules) -> str:
    return code.replace("Ds", "Dh").replace("ds", "dh") if always_doubles(rules) else code


def _distance(counts: Index) -> tuple[Fraction, bool]:
    """Orders the changes on one side of the ordinary count as a moving count meets them."""
    return counts.value if counts.upward else -counts.value, counts.when in ("<", ">")


def _questions_of(chart: Chart, rules: Rules, spot: Spot) -> list[tuple[Action, Spot]]:
    if spot.kind != "pair":
        return questions(chart, rules, None, spot)
    points, soft = total_of([spot.row, spot.row])
    wholes = (Spot("soft" if soft else "hard", points, spot.up, case) for case in (spot.case, *cases_for(2)))
    return questions(chart, rules, spot, next(whole for whole in wholes if whole in chart.cells))


def _code(taken: list[Action]) -> str:
    letters = ""
    for action in taken:
        letters += _LETTERS[action]
        if action in (Action.SPLIT, Action.STAND):
            return letters.capitalize()
    return f"{letters}h".capitalize()
