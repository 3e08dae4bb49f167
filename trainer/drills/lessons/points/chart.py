"""Basic strategy in parts. A part's picture and its questions come from the same plays."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random

from trainer.counting.chart import ROWS, Spot
from trainer.counting.strategy import Strategy
from trainer.drills.asking import KEYS, ask_play, token_facts
from trainer.drills.dealing import situation_for
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.helping import edited
from trainer.drills.script import Ask, Play, Script, Step
from trainer.game.cards import UPCARDS, parse_card
from trainer.game.hand import Action, Situation

SURRENDER = "surrender"
_PARTS = {
    "stiff": [("hard", row) for row in range(12, 18)],
    "low": [("hard", row) for row in range(8, 12)],
    "soft": [("soft", row) for row in range(13, 21)],
    "pairs": [("pair", row) for row in ROWS["pair"]],
    SURRENDER: [("hard", row) for row in range(14, 17)],  # and any other row in which the chart surrenders
}
_PLAYS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_TAUGHT = {"stiff": 2, "low": 3, "soft": 3, "pairs": 4, SURRENDER: 5}  # how many of those, by then
_ONLY_AFTER_A_SPLIT = {("hard", 4), ("soft", 12)}
_CELLS = re.compile(r"(hard|soft|pair) (\w+)(?:-(\w+))?(?: v (\w)-(\w))?")
_HANDS_TRIED = 20
_LOWEST_TOTAL = 5  # that is no pair


def spots_of(name: str) -> list[Spot]:
    return [Spot(kind, row, up) for kind, row in _PARTS[name] for up in UPCARDS]


def without(situation: Situation, action: Action) -> Situation:
    return replace(situation, allowed=tuple(each for each in situation.allowed if each is not action))


def basics_of(strategy: Strategy) -> Strategy:
    """The user's own chart, with no index."""
    chart = strategy.chart.with_only({})
    return replace(strategy, chart=chart, basic=chart, full=None, by_depth=None)


class ChartPart:
    def __init__(self, strategy: Strategy, name: str) -> None:
        self.strategy = basics_of(strategy)
        self._name = name
        self.hands: dict[Spot, Situation] = {}  # one for each cell, row by row
        rng = Random(0)
        for kind, row in self._rows():
            for up in UPCARDS:
                if situation := self._deal(rng, Spot(kind, row, up)):
                    self.hands[Spot(kind, row, up)] = situation
        self.plays = {spot: self.strategy.basic_play(situation) for spot, situation in self.hands.items()}

    def instead(self, spot: Spot) -> Action:
        """The play where the cell's own is not allowed."""
        return self.strategy.basic_play(without(self.hands[spot], self.plays[spot]))

    def points(self, name: str) -> list[TaughtPoint]:
        """docs/course.md lists the names."""
        if name == "under 8":
            low = [Spot("hard", row, up) for row in range(_LOWEST_TOTAL, 8) for up in UPCARDS]
            return [TaughtPoint(0, partial(self._ask, low, None, (2,)))]
        if name == "three cards":
            return self._with_three_cards()
        if name == "surrenders":
            return self._row_by_row(spot for spot, play in self.plays.items() if play is Action.SURRENDER)
        if name == "near misses":
            return self._row_by_row(filter(self._is_beside_a_surrender, spots_of(SURRENDER)))
        return self._in_cells(name)

    def _in_cells(self, name: str) -> list[TaughtPoint]:
        """A row that is named alone is asked on each stretch of one play."""
        match = _CELLS.fullmatch(name)
        assert match, name
        kind, first, last, first_up, last_up = match.groups()
        low, high = (int(each) if each.isdigit() else parse_card(each).value for each in (first, last or first))
        left, right = (UPCARDS.index(parse_card(each).value) for each in (first_up or "2", last_up or "A"))
        cells = [Spot(kind, row, up) for row in range(low, high + 1) for up in UPCARDS[left : right + 1]]
        cells = [spot for spot in cells if spot in self.plays]
        if last:
            return self._row_by_row(cells)
        return [self._point(list(stretch)) for _, stretch in groupby(cells, self.plays.get)]

    def _row_by_row(self, cells: Iterable[Spot]) -> list[TaughtPoint]:
        """Every row, and every play of each. Rows that are played alike share their plays out among them."""
        alike: dict[object, list[list[Spot]]] = {}
        for (kind, _), row in groupby(cells, lambda spot: spot[:2]):
            spots = list(row)
            alike.setdefault((kind, *((spot.up, self.plays[spot]) for spot in spots)), []).append(spots)
        found = []
        for rows in alike.values():
            plays = list(dict.fromkeys(self.plays[spot] for spot in rows[0]))
            for turn in range(max(len(rows), len(plays))):
                play = plays[turn % len(plays)]
                found.append(self._point([spot for spot in rows[turn % len(rows)] if self.plays[spot] is play]))
        return found

    def _point(self, cells: list[Spot]) -> TaughtPoint:
        """The more often its row changes its play, the harder it is."""
        row = (self.plays.get(cells[0]._replace(up=up)) for up in UPCARDS)
        stretches = len(list(groupby(row)))
        return TaughtPoint(min(stretches, 3), partial(self._ask, cells, self.plays[cells[0]], (2, 3)))

    def _is_beside_a_surrender(self, spot: Spot) -> bool:
        place = UPCARDS.index(spot.up)
        near = [spot._replace(up=up) for up in UPCARDS[max(0, place - 1) : place + 2]]
        near += [spot._replace(row=spot.row + 1)]
        return self.plays[spot] is not Action.SURRENDER and Action.SURRENDER in map(self.plays.get, near)

    def _with_three_cards(self) -> list[TaughtPoint]:
        barred = Action.SURRENDER if self._name == SURRENDER else Action.DOUBLE
        by_play: dict[Action, list[Spot]] = {}
        for spot, play in self.plays.items():
            if play is barred and spot.kind != "pair":
                by_play.setdefault(self.instead(spot), []).append(spot)
        return [TaughtPoint(4, partial(self._ask, cells, play, (3, 2))) for play, cells in by_play.items()]

    def _ask(self, cells: Sequence[Spot], play: Action | None, sizes: Sequence[int], rng: Random, _: bool) -> Script:
        strategy, rules = self.strategy, self.strategy.rules
        situation = self._hand_as_shown(rng, cells, play, sizes)
        taught = {*_PLAYS[: _TAUGHT[self._name]], *self.plays.values(), strategy.basic_play(situation)}
        places = tuple(KEYS[action] for action in _PLAYS if action in taught)

        def as_taught(step: Step) -> Step:
            if isinstance(step, Ask):
                return replace(step, keys=tuple(key for key in step.keys if key in places), places=places)
            return step

        yield from edited(
            ask_play(strategy, Play(situation, strategy.fresh_shoe), token_facts(rules, situation), 0), as_taught
        )

    def _rows(self) -> Sequence[tuple[str, int]]:
        cells = self.strategy.chart.cells
        if self._name == "low":  # a table that redoubles makes even a 5 worth doubling
            doubled = (
                spot.row for spot, cell in cells.items() if cell.double and spot.kind == "hard" and not spot.case
            )
            return [("hard", row) for row in range(max(min([8, *doubled]), _LOWEST_TOTAL), 12)]
        if self._name != SURRENDER:
            return _PARTS[self._name]
        surrendered = {(spot.kind, spot.row) for spot, cell in cells.items() if cell.surrender and not spot.case}
        return sorted((surrendered - _ONLY_AFTER_A_SPLIT) | set(_PARTS[SURRENDER]))

    def _deal(self, rng: Random, spot: Spot, sizes: Sequence[int] = (2, 3)) -> Situation | None:
        situation = situation_for(self.strategy, rng, spot, sizes)
        if situation is None or self._name == SURRENDER:
            return situation
        return without(situation, Action.SURRENDER)

    def _hand_as_shown(
        self, rng: Random, cells: Sequence[Spot], play: Action | None, sizes: Sequence[int]
    ) -> Situation:
        """A chart may play a few hands of a cell otherwise, and the lesson did not show those."""
        for _ in range(_HANDS_TRIED):
            situation = self._deal(rng, rng.choice(cells), sizes)
            if situation and play in (None, self.strategy.basic_play(situation)):
                return situation
        return self.hands[cells[0]]
