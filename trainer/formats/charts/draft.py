"""What a file has said so far about each cell, and the chart that this makes."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from trainer.base.errors import InputError
from trainer.counting.cell_plays import always_doubles
from trainer.counting.chart import INDEXED, Cell, Chart, Index, Spot
from trainer.counting.count import Reading
from trainer.counting.system import System
from trainer.formats.plays import Bound
from trainer.game.hand import Action
from trainer.game.rules import Rules

K = TypeVar("K")
V = TypeVar("V")
OTHER_GAME = "belongs in a chart for Spanish 21: choose that game first, and then import the file"
_IF_DOUBLED = {"d": "ds", "r": "rs", "y": "rs", "n": "s"}
_OPPOSITE = {">=": "<", ">": "<=", "<": ">=", "<=": ">"}


def usual_action(spot: Spot) -> Action:
    """What an index means where it names no play."""
    if spot.doubled:
        return Action.RESCUE
    if spot.kind == "pair":
        return Action.SPLIT
    return Action.STAND if spot.kind == "hard" and spot.row >= 12 else Action.DOUBLE


@dataclass
class Draft:
    basic: Chart
    system: System
    rules: Rules
    has_numbers: bool = False  # a plain S then stands with any number of cards
    has_marks: bool = False  # and with a possible 6-7-8
    codes: dict[Spot, str] = field(default_factory=dict)  # an empty code: the cell holds only an index
    surrenders: dict[Spot, bool] = field(default_factory=dict)
    indices: dict[tuple[Spot | None, Action], Index] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)  # a set that keeps its order

    @property
    def goes_by_cards(self) -> bool:
        """Whether the number of cards can change a play in this game."""
        return bool(self.rules.charlie or self.rules.bonuses.long_21)

    def note(self, text: str) -> None:
        self.notes[text] = None

    def basic_cell(self, spot: Spot) -> Cell:
        return self.basic.cells.get(spot) or self.basic.cells[spot._replace(case="")]

    def set_code(self, spot: Spot, code: str) -> None:
        if spot.kind != "pair" and set(code) & set("p" if spot.doubled else "pyn"):
            raise InputError(f"{spot} is no pair, so it cannot be split: write H, S, D or R")
        if spot.doubled and code == "h":
            raise InputError(f"{spot} cannot hit: write S to stand, D to double again or R to rescue")
        if self._can_be_held(spot):
            _once(self.codes, spot, _IF_DOUBLED.get(code, code) if spot.doubled else code, str(spot))

    def set_surrender(self, spot: Spot, surrenders: bool) -> None:
        if self._can_be_held(spot):
            _once(self.surrenders, spot, surrenders, f"surrender with {spot}")

    def set_index(self, spot: Spot | None, index: Index) -> None:
        if spot and index.action is Action.SPLIT and spot.kind != "pair":
            raise InputError(f"{spot} is no pair, so it cannot be split")
        if spot and spot.doubled and index.action is Action.SURRENDER:
            index = replace(index, action=Action.RESCUE)
        if spot is None or self._can_be_held(spot):
            _once(self.indices, (spot, index.action), index, f"the index for {spot or 'insurance'}")

    def index(self, action: Action, bound: Bound, taken: bool = True, running: bool = False) -> Index:
        """The action is `taken`, or not, where the count is within the bound."""
        when = bound.when or ">="
        if bound.suffixed and not bound.value:  # 0+ and 0- go by the running count, and leave out 0 itself
            when, running = when[0], True
        if taken:
            return Index(action, bound.value, when, running)
        when, whole = _OPPOSITE[when], self.system.divisor and not running and bound.value.denominator == 1
        # A true count is whole, so "above -1" can take the usual form, "from 0".
        return Index(action, bound.value + 1) if whole and when == ">" else Index(action, bound.value, when, running)

    def chart(self, name: str, title: str) -> Chart:
        spots = dict.fromkeys([*self.codes, *self.surrenders, *(spot for spot, _ in self.indices if spot)])
        plain_double = "" if any(code == "ds" and not spot.doubled for spot, code in self.codes.items()) else "d"
        cells = {spot: self._cell(spot, plain_double) for spot in spots}
        chart = Chart(name, title, cells, self.indices.get((None, Action.INSURE)))
        return chart.with_indices([(spot, index) for (spot, _), index in self.indices.items() if spot])

    def _can_be_held(self, spot: Spot) -> bool:
        """A table of doubled hands may have rows that no double reaches."""
        rules = self.rules
        if (spot.doubled and not rules.differences.rescues) or (spot.suiting and not rules.bonuses.go_by_suit):
            raise InputError(f"{spot} {OTHER_GAME}")
        if spot.doubled and spot.kind == "pair":
            raise InputError("a pair cannot be a doubled hand: put the title Pairs above it")
        return not spot.doubled or spot in self.basic.cells

    def _cell(self, spot: Spot, plain_double: str) -> Cell:
        basic, code = self.basic_cell(spot), self.codes.get(spot)
        if code is None:
            cell = basic
        elif code == "r":
            cell = replace(basic, surrender=True)
        elif code == plain_double == "d" and spot.kind == "soft" and basic.stand:
            if not always_doubles(self.rules):
                self.note("D on a soft total that basic strategy would not hit was read as Ds.")
            cell = Cell.parse("ds")
        elif code:
            cell = Cell.parse({"y": "p", "yn": "pn"}.get(code, code))
        else:
            cell = self._around_index(spot, basic)
        return replace(cell, surrender=self.surrenders.get(spot, cell.surrender) or (code or "").startswith("r"))

    def _around_index(self, spot: Spot, basic: Cell) -> Cell:
        """The cell's plain play is that of a neutral count."""
        cell = Cell() if spot.kind == "pair" else replace(basic, surrender=False)
        for action in INDEXED:
            if index := self.indices.get((spot, action)):
                taken = self.at_neutral(index, basic)
                answer = Action.SURRENDER if action is Action.RESCUE else action
                cell = replace(cell, **{answer.value: taken})  # type: ignore[arg-type]
        return cell

    def at_neutral(self, index: Index, basic: Cell) -> bool:
        if self.system.imbalance and (index.running or self.system.divisor is None):
            return basic.basic(index.action, True)
        return index.met(Reading(Fraction(0), Fraction(1), self.system.neutral_true_count))


def _once(said: dict[K, V], key: K, value: V, what: str) -> None:
    if said.setdefault(key, value) != value:
        raise InputError(
            f"{what} was already given differently; if these are two blocks, title them Hard, Soft or Rescue"
        )
