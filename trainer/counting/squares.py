"""Folds a chart's cells into the squares of one grid, as published charts of Spanish 21 do.

`D4` doubles, but hits with four cards or more. A letter after the number is the play in place of hitting, so `D4S6`
doubles, stands with four or five cards, and hits with six. A mark says which draws to 6-7-8 or 7-7-7 hit.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from trainer.counting.cell_plays import CellPlays, cell_plays
from trainer.counting.chart import DOUBLED_CASES, Chart, Spot, cases_for, sizes_of
from trainer.counting.count import Reading
from trainer.game.bonuses import BONUS_DRAWS, Suiting
from trainer.game.rules import Rules

SUIT_MARKS = {"*": tuple(Suiting), "†": (Suiting.SUITED, Suiting.SPADES), "♠": (Suiting.SPADES,)}  # those that hit
DRAWS = {("pair", low) if low == high else ("hard", low + high): f"{low}-{high}" for low, high in BONUS_DRAWS}  # by row
_SHORTENED = {"Dh": "D", "Rh": "R"}  # hitting is what one does otherwise, unless a second letter says not
_SHORTENED_IF_DOUBLED = {"Ds": "D", "Rs": "R"}


class PlayedHands(NamedTuple):
    """Some hands of a square, and how they are played. Just one of the last three fields says which they are."""

    spot: Spot  # the cell that decides
    plays: CellPlays
    sizes: tuple[int, ...] = ()
    suitings: tuple[Suiting, ...] = ()  # of the two cards that the spot names
    doubles: tuple[int, ...] = ()


@dataclass(frozen=True)
class ChartSquare:
    code: str  # the play of its first hands
    written: str  # such as `S4*`
    hands: tuple[PlayedHands, ...]
    exceptions: tuple[PlayedHands, ...] = ()  # those whose play `written` cannot say

    @property
    def spot(self) -> Spot:
        return self.hands[0].spot


def written(code: str, doubled: bool = False) -> str:
    """As it is shown. Files keep the long form."""
    return (_SHORTENED_IF_DOUBLED if doubled else _SHORTENED).get(code, code)


def square_of(spot: Spot) -> Spot:
    """Where in the grid a cell is shown."""
    return spot._replace(case=DOUBLED_CASES[0] if spot.doubled else "")


def squares(chart: Chart, rules: Rules, ordinary: Reading, layer: str = "") -> Mapping[Spot, ChartSquare]:
    """By `square_of`, and as they are played at the `ordinary` count. With a `layer`, they are for such hands."""
    named: dict[Spot, set[str]] = defaultdict(set)
    for spot in chart.cells:
        named[square_of(spot)].add(spot.two_cards)
    folding = _Folding(chart, rules, ordinary, layer)
    return {
        place: folding.doubled(place) if place.doubled else folding.square(place, sorted(two_cards - {""}))
        for place, two_cards in named.items()
        if place in chart.cells
    }


def alike_together(hands: Sequence[PlayedHands]) -> list[PlayedHands]:
    """Joins neighbours that differ only in their size, their suits or their doubles, and are played alike."""
    return [
        PlayedHands(
            run[0].spot,
            run[0].plays,
            tuple(size for each in run for size in each.sizes),
            tuple(suiting for each in run for suiting in each.suitings),
            tuple(times for each in run for times in each.doubles),
        )
        for run in (list(run) for _, run in groupby(hands, lambda each: (each.spot.two_cards, each.plays)))
    ]


@dataclass(frozen=True)
class _Folding:
    chart: Chart
    rules: Rules
    ordinary: Reading
    layer: str

    def square(self, place: Spot, two_cards: list[str]) -> ChartSquare:
        sized = self._by_size(place)
        named = [each for cards in two_cards for each in self._by_suit(place, cards)]
        if place.kind == "pair" and sum(len(each.suitings) for each in named) == len(Suiting):
            sized = []  # no pair is left for the plain cell
        hands = (*sized, *named)
        code = hands[0].plays.code
        unlike = [each for each in named if each.plays.code != code]
        mark, marked = self._mark(place, unlike)
        exceptions = alike_together([each for each in unlike if each not in marked])
        return ChartSquare(code, written(code) + self._changes_by_size(sized) + mark, hands, tuple(exceptions))

    def doubled(self, place: Spot) -> ChartSquare:
        spots = [place._replace(case=case) for case in DOUBLED_CASES[: self.rules.max_doubles]]
        hands = [
            PlayedHands(spot, self._plays(spot), doubles=(spot.doubled,)) for spot in spots if spot in self.chart.cells
        ]
        first = hands[0].plays.code
        unlike = [each for each in hands if each.plays.code != first]
        code = first
        if first == "Ds":  # the last double's play is what one falls back on
            code = "Dr" if (hands[-1].spot, hands[-1].plays.code) == (spots[-1], "Rs") else first
            unlike = [each for each in unlike if each.spot != spots[-1]]
        return ChartSquare(code, written(code, doubled=True), tuple(hands), tuple(alike_together(unlike)))

    def _by_size(self, place: Spot) -> list[PlayedHands]:
        sizes = [size for size in sizes_of(place) if not 0 < self.rules.charlie <= size] or [2]
        runs = groupby(sizes, lambda size: self._find(place, cases_for(size, self.layer)))
        return [PlayedHands(spot, self._plays(spot), sizes=tuple(run)) for spot, run in runs]

    def _by_suit(self, place: Spot, two_cards: str) -> Iterator[PlayedHands]:
        for spot, run in groupby(Suiting, lambda each: self._find(place, cases_for(2, self.layer, two_cards, each))):
            if spot.two_cards:
                yield PlayedHands(spot, self._plays(spot), suitings=tuple(run))

    def _changes_by_size(self, sized: list[PlayedHands]) -> str:
        codes = [(size, each.plays.code) for each in sized for size in each.sizes]
        changes = [
            f"{size}{written(self._with_more_cards(code))}"
            for (_, before), (size, code) in pairwise(codes)
            if self._with_more_cards(code) != self._with_more_cards(before)
        ]
        return "".join(changes).removesuffix("H")

    def _with_more_cards(self, code: str) -> str:
        return code.lower().lstrip("r" if self.rules.differences.doubles_any_cards else "rd").capitalize()

    def _mark(self, place: Spot, unlike: list[PlayedHands]) -> tuple[str, list[PlayedHands]]:
        """With the hands that it speaks for."""
        draw = DRAWS.get((place.kind, place.row))
        draws = [each for each in unlike if each.spot.two_cards == draw and each.plays.code == "H"]
        suitings = tuple(suiting for each in draws for suiting in each.suitings)
        return next(((mark, draws) for mark, hit in SUIT_MARKS.items() if hit == suitings), ("", []))

    def _find(self, place: Spot, cases: list[str]) -> Spot:
        return next(spot for case in cases if (spot := place._replace(case=case)) in self.chart.cells)

    def _plays(self, spot: Spot) -> CellPlays:
        return cell_plays(self.chart, self.rules, spot, self.ordinary)
