"""A strategy chart: what each cell says, and the indices that change it."""

import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import signed
from trainer.base.words import span
from trainer.counting.count import Reading
from trainer.counting.swap import HandValues
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, value_name
from trainer.game.hand import Action, Situation, is_pair, total

ROWS = {"hard": tuple(range(4, 22)), "soft": tuple(range(12, 22)), "pair": (*range(2, 11), 1)}
LONGEST_CASE = 6  # `6 cards` holds longer hands too
DOUBLED_CASES = ("doubled", "doubled twice", "doubled three times")
LAYERS = ("split", "token")  # hands made by a split, and those of them that hold only a free bet
# The order in which a chart asks about the plays. A doubled hand's rescue takes the place of a surrender.
INDEXED = (Action.SURRENDER, Action.RESCUE, Action.SPLIT, Action.DOUBLE, Action.STAND)
ASKED = (*INDEXED, Action.HIT)  # hitting is what is left
COMPARISONS = {">=": operator.ge, ">": operator.gt, "<": operator.lt, "<=": operator.le}
_CODE = re.compile(r"(r?)(p?)(d?)([hsn]?)")
_SUITINGS = {suiting.value: suiting for suiting in Suiting}
_SUITED_HANDS = {"": "{}", "mixed": "{} in mixed suits", "suited": "suited {}", "spades": "{} in spades"}


class Spot(NamedTuple):
    """Where a cell is. A `case` narrows it to some hands of its row: see `cases`."""

    kind: str
    row: int  # a total, or a pair's card value
    up: int
    case: str = ""

    @property
    def row_name(self) -> str:
        return value_name(self.row) if self.kind == "pair" else str(self.row)

    @property
    def doubled(self) -> int:
        """How often its hands have been doubled."""
        return DOUBLED_CASES.index(self.case) + 1 if self.case in DOUBLED_CASES else 0

    @property
    def hand(self) -> str:
        return f"{self.kind} {self.row_name}"

    @property
    def layer(self) -> str:
        """`split` or `token`, if it holds only for such hands."""
        return next((layer for layer in LAYERS if self.case.startswith(layer)), "")

    @property
    def size(self) -> int | None:
        """The number of cards that its case names."""
        return int(self.case.split()[-2]) if self.case.endswith(" cards") else None

    @property
    def two_cards(self) -> str:
        """The values that its case names, such as `6-8`."""
        return self.case[:3] if self.case[1:2] == "-" else ""

    @property
    def suiting(self) -> Suiting | None:
        """Of those two cards, if its case names one."""
        return _SUITINGS.get(self.case[4:])

    @property
    def holding(self) -> str:
        """Its name without the upcard, such as `soft 18` or `16 (4 cards)`."""
        row = self.row_name
        hand = {"hard": row, "soft": f"soft {row}", "pair": f"{row},{row}"}[self.kind]
        if self.two_cards:
            hand = _SUITED_HANDS[self.case[4:]].format(self.two_cards.replace("-", ","))
        elif self.doubled == 1:
            hand = f"doubled {hand}"
        elif self.case:
            hand += f" ({self.case.replace(f'{LONGEST_CASE} ', f'{LONGEST_CASE}+ ')})"
        return hand

    def __str__(self) -> str:
        return "insurance" if self == INSURANCE_SPOT else f"{self.holding} v {value_name(self.up)}"


# No chart has this cell. It lets insurance be scheduled, mapped and drilled as the hands are.
INSURANCE_SPOT = Spot("insurance", 0, ACE)


class IndexKey(NamedTuple):
    """Names an index, whatever its value."""

    spot: Spot | None  # None: insurance
    action: Action


@dataclass(frozen=True)
class Index:
    """Take `action` when the count compares so with `value`, and otherwise do not."""

    action: Action
    value: Fraction
    when: str = ">="
    running: bool = False  # goes by the running count even where there is a true count

    @property
    def upward(self) -> bool:
        return self.when in (">=", ">")

    def met(self, reading: Reading) -> bool:
        return bool(COMPARISONS[self.when](reading.running if self.running else reading.level, self.value))

    def __str__(self) -> str:
        return self.counts("a running count of ")

    def counts(self, mark_of_running: str) -> str:
        """Such as `from +4`."""
        words = {">=": "from", ">": "above", "<": "below", "<=": "up to"}[self.when]
        return f"{words} {mark_of_running if self.running else ''}{signed(self.value)}"


@dataclass(frozen=True)
class Cell:
    """Four answers, asked in this order; a play that is not allowed passes to the next."""

    surrender: bool = False  # for a doubled hand, the rescue
    split: bool = False
    double: bool = False
    stand: bool | None = None  # None: a pair that is not split goes by its total
    indices: tuple[Index, ...] = ()

    @classmethod
    def parse(cls, code: str) -> "Cell":
        match = _CODE.fullmatch(code.lower())
        if not match or not (match[2] or match[3] or match[4]):
            raise InputError(f"{code!r} is not a chart code: use H, S, Dh, Ds, P, Ph, Pd, Ps, Rh, Rs, Rp or N")
        surrender, split, double, last = match.groups()
        if split and not double and not last:
            return cls(bool(surrender), split=True)
        stand = None if last == "n" else last == "s"
        return (DasCell if split else Cell)(bool(surrender), bool(split), bool(double), stand)

    @property
    def code(self) -> str:
        return self._with_surrender("p" if self.split else self._unsplit_code)

    def _with_surrender(self, code: str) -> str:
        return f"R{code}" if self.surrender else code.capitalize()

    @property
    def _unsplit_code(self) -> str:
        if self.stand is None:
            return "n"
        letter = "s" if self.stand else "h"
        return f"d{letter}" if self.double else letter

    def basic(self, action: Action, double_after_split: bool) -> bool:
        return self.surrender if action is Action.RESCUE else bool(getattr(self, action.value))

    def index(self, action: Action) -> Index | None:
        return next((index for index in self.indices if index.action is action), None)

    def with_index(self, index: Index) -> "Cell":
        others = (each for each in self.indices if each.action is not index.action)
        return replace(self, indices=tuple(sorted((*others, index), key=lambda each: each.action)))


@dataclass(frozen=True)
class DasCell(Cell):
    """Splits only where the table doubles after a split."""

    @property
    def code(self) -> str:
        return self._with_surrender(f"p{self._unsplit_code}").replace("dh", "d")

    def basic(self, action: Action, double_after_split: bool) -> bool:
        return double_after_split if action is Action.SPLIT else super().basic(action, double_after_split)


def cases(situation: Situation) -> list[str]:
    """The cases that a hand falls under, narrowest first: `split`, `6-8 spades`, `6-8`, `4 cards`, any.

    A case with suits holds for split hands too, unless the chart has cells for those.
    """
    if situation.doubled:
        return [DOUBLED_CASES[situation.doubled - 1]]
    cards = situation.cards
    layer = "" if situation.hands == 1 else "token" if situation.token else "split"
    if len(cards) > 2:
        return cases_for(len(cards), layer)
    return cases_for(
        len(cards), layer, "-".join(map(value_name, sorted(card.value for card in cards))), Suiting.of(cards)
    )


def cases_for(size: int, layer: str = "", two_cards: str = "", suiting: Suiting = Suiting.MIXED) -> list[str]:
    """Those of a hand that is not doubled."""
    sized = f"{min(size, LONGEST_CASE)} cards"
    narrower = [f"{layer} {sized}", layer] if layer else []
    if two_cards:
        narrower += [f"{two_cards} {suiting}", *[two_cards] * (not layer)]
    return [*narrower, sized, ""]


def sizes_of(spot: Spot) -> range:
    """The numbers of cards that can make its row, up to the longest case."""
    if spot.kind == "pair":
        return range(2, 3)
    if spot.kind == "soft":
        return range(2, min(spot.row - 10, LONGEST_CASE) + 1)
    most = spot.row // 2 if spot.row < 12 else LONGEST_CASE  # an ace would make a lower total soft
    return range(3 if spot.row == 21 else 2, most + 1)


def size_span(first: int, last: int) -> str:
    """Numbers of cards, such as `3`, `2–4` or `5+`."""
    return f"{first}+" if last == LONGEST_CASE else span(first, last)


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    title: str
    cells: Mapping[Spot, Cell]
    insurance: Index | None = None
    rounding: str = ""  # the true-count rounding that its indices assume, where known
    system: str = ""  # the system that they belong to, where known
    hand_values: HandValues = field(default_factory=dict)  # in Switch, they decide the swap
    game: Mapping[str, Any] = field(default_factory=dict)  # the rules that an own chart was made for, where known
    based_on: str = ""  # the built-in chart that an own chart was edited from

    def spots(self, situation: Situation) -> tuple[Spot | None, Spot]:
        """The cells that speak to a hand: its pair's, if it is one, and its total's."""
        up, narrowest_first = situation.up.value, cases(situation)

        def find(kind: str, row: int) -> Spot:
            spots = (Spot(kind, row, up, case) for case in narrowest_first)
            return next(spot for spot in spots if spot in self.cells)

        points, soft = total(situation.cards)
        pair = find("pair", situation.cards[0].value) if is_pair(situation.cards) else None
        return pair, find("soft" if soft else "hard", points)

    def goes_by_suits(self, situation: Situation) -> bool:
        return any(spot and spot.suiting for spot in self.spots(situation))

    def is_for_two_cards(self, spot: Spot) -> bool:
        """Whether a plain cell leaves the longer hands of its row to cells of their own."""
        return not spot.case and spot._replace(case="3 cards") in self.cells

    def name_of(self, spot: Spot) -> str:
        return str(spot._replace(case="2 cards") if self.is_for_two_cards(spot) else spot)

    def plainly(self, spot: Spot) -> Spot:
        """Without its number of cards or its suits, where those change nothing in its square."""
        plain = spot._replace(case="")
        return spot if not spot.case or spot.layer or spot.doubled or plain in self._varied else plain

    @cached_property
    def _varied(self) -> set[Spot]:
        narrower = ((spot, spot._replace(case="")) for spot in self.cells if not (spot.layer or spot.doubled))
        return {plain for spot, plain in narrower if self.cells[spot] != self.cells.get(plain)}

    def indices(self) -> Iterator[tuple[Spot, Index]]:
        return ((spot, index) for spot, cell in self.cells.items() for index in cell.indices)

    def with_indices(self, indices: list[tuple[Spot, Index]]) -> "Chart":
        cells = dict(self.cells)
        for spot, index in indices:
            cells[spot] = cells[spot].with_index(index)
        return replace(self, cells=cells)

    def keyed_indices(self) -> dict[IndexKey, Index]:
        """Every index, that of insurance included."""
        insurance = {IndexKey(None, Action.INSURE): self.insurance} if self.insurance else {}
        return insurance | {IndexKey(spot, index.action): index for spot, index in self.indices()}

    def with_only(self, indices: Mapping[IndexKey, Index]) -> "Chart":
        """The same cells, with these indices and no others."""
        cells = {spot: replace(cell, indices=()) if cell.indices else cell for spot, cell in self.cells.items()}
        bare = replace(self, cells=cells, insurance=indices.get(IndexKey(None, Action.INSURE)))
        return bare.with_indices([(key.spot, index) for key, index in indices.items() if key.spot])
