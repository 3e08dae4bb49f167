"""A pace that follows the user: a weighted staircase (Kaernbach, 1991) that settles where 85% are right."""

import math
from dataclasses import dataclass
from typing import Any

from trainer.base.options import Flag, Whole, option
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Practice, Timed, length

PACE = Whole(100, 3000, "ms", step=50)
TARGET = 0.85
_STRIDE = 0.2  # 3% faster after a right answer, 19% slower after a wrong one
_LOOK_BACK = 100


def pace(default: int) -> int:
    return option(default, PACE, "Time per card", "A pace that adapts starts again from here when you change this.")


@dataclass(frozen=True)
class Paced(Timed):
    # fmt: off
    length: int = length(10)
    pace_ms: int = pace(900)
    adapt: bool = option(True, Flag(), "Adapt the pace to me",
        "Faster after a right answer and slower after a wrong one, to hold about 85% right. It carries over.")
    # fmt: on


def next_pace(pace_ms: float, correct: bool) -> int:
    return min(max(round(pace_ms * math.exp(_STRIDE * (TARGET - correct))), PACE.low), PACE.high)


class Staircase:
    """Resumes from the last answer that adapted from the same setting, so a run at a fixed pace leaves it be."""

    def __init__(self, practice: Practice[Any], drill: str) -> None:
        self._practice = practice
        self._reached: dict[int, int] = {}  # by the pace that was set
        for answer in practice.recent(drill, _LOOK_BACK):
            asked = answer.asked
            if isinstance(asked, CardsQuestion) and asked.adapted_from and asked.pace_ms and answer.correct is not None:
                self._reached[asked.adapted_from] = next_pace(asked.pace_ms, answer.correct)

    @property
    def pace_ms(self) -> int:
        """Never faster than the dealer can speak."""
        return max(self._wanted_ms, self._practice.listening().card_ms)

    @property
    def _wanted_ms(self) -> int:
        options: Paced = self._practice.options
        return self._reached.get(options.pace_ms, options.pace_ms) if options.adapt else options.pace_ms

    def noted(self, group: int) -> CardsQuestion:
        """What the answer's question has to hold."""
        options: Paced = self._practice.options
        adapts = options.adapt and self.pace_ms == self._wanted_ms  # the voice must not undo a pace earned by eye
        return CardsQuestion(pace_ms=self.pace_ms, adapted_from=options.pace_ms if adapts else None, group=group)

    def step(self, correct: bool) -> None:
        if self._practice.options.adapt:
            self._reached[self._practice.options.pace_ms] = next_pace(self.pace_ms, correct)
