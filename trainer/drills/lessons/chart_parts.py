"""Basic strategy in parts. A part's picture and its questions come from the same plays."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import Any

from trainer.counting.chart import ROWS, Spot
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.dealing import situation_for
from trainer.drills.script import Next, Play, Practice, Say, Script
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action, Situation

SURRENDER = "surrender"
_PARTS = {
    "stiff": [("hard", row) for row in range(12, 18)],
    "low": [("hard", row) for row in range(8, 12)],
    "soft": [("soft", row) for row in range(13, 21)],
    "pairs": [("pair", row) for row in ROWS["pair"]],
    SURRENDER: [("hard", row) for row in range(14, 17)],  # and any other row in which the chart surrenders
}
_NEW_PLAYS = {"pairs": Action.SPLIT, SURRENDER: Action.SURRENDER}  # each is right in half of its part's questions
_HANDS_TRIED = 20


def spots_of(name: str) -> list[Spot]:
    return [Spot(kind, row, up) for kind, row in _PARTS[name] for up in UPCARDS]


def without(situation: Situation, action: Action) -> Situation:
    return replace(situation, allowed=tuple(each for each in situation.allowed if each is not action))


class ChartPart:
    def __init__(self, strategy: Strategy, name: str) -> None:
        chart = strategy.chart.with_only({})
        self.strategy = replace(strategy, chart=chart, basic=chart, full=None, by_depth=None)
        self._name = name
        self.hands: dict[Spot, Situation] = {}  # one for each cell, row by row
        rng = Random(0)
        for kind, row in self._rows():
            for up in UPCARDS:
                if situation := self._deal(rng, Spot(kind, row, up)):
                    self.hands[Spot(kind, row, up)] = situation
        self.plays = {spot: self.strategy.basic_play(situation) for spot, situation in self.hands.items()}

    def questions(self, rng: Random) -> Iterator[Situation]:
        """Each play is right about as often as any other, so that one answer given every time cannot pass."""
        new_play = _NEW_PLAYS.get(self._name)
        by_play: dict[Action | bool, list[Spot]] = {}
        for spot, play in self.plays.items():
            by_play.setdefault(play is new_play if new_play else play, []).append(spot)
        queues = [cycle(rng.sample(spots, len(spots))) for spots in by_play.values()]
        while True:
            for queue in rng.sample(queues * 2, 2 * len(queues)):
                yield self._hand_as_shown(rng, next(queue))

    def _rows(self) -> Sequence[tuple[str, int]]:
        if self._name != SURRENDER:
            return _PARTS[self._name]
        cells = self.strategy.chart.cells
        surrendered = {(spot.kind, spot.row) for spot, cell in cells.items() if cell.surrender and not spot.case}
        return sorted(surrendered | set(_PARTS[SURRENDER]))

    def _deal(self, rng: Random, spot: Spot) -> Situation | None:
        situation = situation_for(self.strategy, rng, spot, (2, 3))
        if situation is None or self._name == SURRENDER:
            return situation
        return without(situation, Action.SURRENDER)

    def _hand_as_shown(self, rng: Random, spot: Spot) -> Situation:
        """A chart may play a few hands of a cell otherwise, and the lesson did not show those."""
        for _ in range(_HANDS_TRIED):
            situation = self._deal(rng, spot)
            if situation and self.strategy.basic_play(situation) is self.plays[spot]:
                return situation
        return self.hands[spot]


def script(name: str, practice: Practice[Any]) -> Script:
    part, rules = ChartPart(practice.strategy, name), practice.strategy.rules
    off_the_top = Count(practice.strategy.system.initial_count(rules.decks), rules.cards)
    for situation in part.questions(practice.rng):
        yield Say()
        yield from ask_play(part.strategy, Play(situation, off_the_top), token_facts(rules, situation), 0)
        yield Next()
