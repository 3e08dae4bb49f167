"""Plays a long run in the window, and prints what a round costs near its end over what it cost near its start.

python benchmarks/long_sitting.py [--rounds 4000] [CASE ...]
"""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

from PySide6.QtWidgets import QApplication

from trainer.base.options import with_values
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Drill, Show
from trainer.drills.table.levels import CASINO, LEARNING, PRACTICE
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.practice.view import RunView
from trainer.ui.threads import collecting_garbage
from trainer.ui.window import Window

MOST_RATIO = 1.25
SAMPLE = 300  # rounds at each end
WARM_UP = 100
_REALISM = dict.fromkeys(("stacked", "dealer_errors", "bad_players", "distractions"), True)
CASES: dict[str, Drill[Any]] = {
    "learning": replace(TABLE, overrides={**LEARNING.values, "only_taught": False}),
    "practice": replace(TABLE, overrides=PRACTICE.values),
    "casino": replace(TABLE, overrides={**CASINO.values, **_REALISM}),
    **{name: replace(drill, overrides={"length": 0}) for name, drill in DRILLS.items()},
}
USUAL = ("learning", "practice", "casino", "basic", "running-count")


class Player:
    """Answers at random, so that there are mistakes to explain and to price."""

    def __init__(self, folder: Path, drill: Drill[Any]) -> None:
        self.now, self.rng = 0.0, Random(1)
        self.context = Context.of(Store(folder), 7)
        self.context.runs.clock = lambda: self.now
        settings = self.context.settings
        settings.set_options(drill, with_values(settings.options(drill), drill.overrides))
        self.window = Window(self.context)
        self.window.show()
        self.window.go(Page.TABLE) if drill.name == TABLE.name else self.window.open_drill(drill)
        QApplication.processEvents()
        self.view = next(each for each in self.window.findChildren(RunView) if each.isVisible())
        self.view.start()
        while self.view.run is None:
            QApplication.processEvents()
        self.run = self.view.run

    def step(self) -> None:
        step = self.run.step
        self.now += (self.run.time_left() or 0) + 0.4
        if isinstance(step, Show) and not self.run.paused:
            self.view.tick()
        elif isinstance(step, Ask) and step.keys and not self.run.paused:
            self.view.press(self.rng.choice(step.keys).key)
        else:
            if isinstance(step, Ask) and step.default is None:
                self.view.press(self.rng.choice("123"))
            self.view.press("space")

    def cost(self, until: int) -> tuple[float, float]:
        """Of a step, over a fixed piece of work timed between the rounds, and of a round in ms."""
        practice, first = self.run.practice, self.run.practice.done
        steps, seconds, fixed = 0, 0.0, 0.0
        while (done := practice.done) < until and self.run.step:
            began = thread_time()
            while practice.done == done and self.run.step:
                self.step()
                steps += 1
            QApplication.processEvents()
            played = thread_time()
            sum(i * i for i in range(10_000))
            seconds += played - began
            fixed += thread_time() - played
        rounds = practice.done - first
        return seconds / steps / (fixed / rounds), 1000 * seconds / rounds


def ratio(name: str, rounds: int) -> float:
    with TemporaryDirectory() as folder, collecting_garbage(lambda: False):
        player = Player(Path(folder), CASES[name])
        player.cost(WARM_UP)
        early, early_ms = player.cost(WARM_UP + SAMPLE)
        player.cost(rounds - SAMPLE)
        late, late_ms = player.cost(rounds)
        player.window.close()
        player.context.store.close()
    print(f"{name}: {late / early:.2f} ({early_ms:.1f} ms at first, {late_ms:.1f} ms by round {rounds:,})", flush=True)
    return late / early


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", default=USUAL, help="a level of the table, or a drill")
    parser.add_argument("--rounds", type=int, default=4000)
    asked = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    return int(max(ratio(name, asked.rounds) for name in asked.cases) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
