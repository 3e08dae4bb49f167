"""Simulated learners with known faults. They sit at the real table, and the kernel says what they are worth."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import Any, cast

from trainer.base.numbers import parse_number
from trainer.counting.advice import advise
from trainer.counting.betting import Betting
from trainer.counting.chart import Spot
from trainer.counting.count import Count, Reading
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.drills.answer import Answer
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Drill, Practice, Show
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.game.scene import Scene
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.practice.run import Run
from trainer.simulation.game import Errors


def unchanged(ramp: Ramp) -> Ramp:
    return ramp


def capped(units: int) -> Callable[[Ramp], Ramp]:
    return lambda ramp: Ramp.of((count, min(bet, Fraction(units))) for count, bet in ramp.steps)


def shifted(counts: int) -> Callable[[Ramp], Ramp]:
    return lambda ramp: Ramp.of((count + counts, bet) for count, bet in ramp.steps)


@dataclass(frozen=True)
class Faults:
    errors: Errors = field(default_factory=Errors)
    ramp: Callable[[Ramp], Ramp] = unchanged  # what they really bet, given the ramp that they have chosen


def swapped_stiffs(strategy: Strategy, rate: float) -> dict[Spot, tuple[float, Action]]:
    swaps = {}
    for spot, cell in strategy.basic.cells.items():
        if spot.kind == "pair":
            swaps[spot] = (0.0, Action.HIT)
        elif spot.kind == "hard" and 12 <= spot.row <= 16:
            swaps[spot] = (rate, Action.HIT if cell.stand else Action.STAND)
    return swaps


def kinds(strategy: Strategy) -> dict[str, Faults]:
    mixed = Errors(slip_rate=0.005, tray_bias=13, tray_noise=13, plays=swapped_stiffs(strategy, 0.015))
    return {
        "perfect": Faults(),
        "never raises the bet": Faults(ramp=capped(1)),
        "never bets above 4 units": Faults(ramp=capped(4)),
        "takes each step one count early": Faults(ramp=shifted(-1)),
        "swaps hit and stand on 3% of stiff hands": Faults(Errors(plays=swapped_stiffs(strategy, 0.03))),
        "slips by 1 or 2 once in 50 cards": Faults(Errors(slip_rate=0.02, slips=(-2, -1, 1, 2))),
        "sees a deck too many in the shoe": Faults(Errors(tray_bias=52, tray_noise=13)),
        "slips, misreads, misplays and stops at 6 units": Faults(mixed, capped(6)),
    }


class Notebook:
    """Stands in for the store during a run, so that the answers can be saved in one go."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []

    def add(self, answer: Answer, spot: str | None = None) -> None:
        self.entries.append(Entry(answer, spot))


class SimulatedLearner:
    """Sees only the pictures. Like a person, they take up the right count whenever the dealer has told it."""

    def __init__(self, strategy: Strategy, betting: Betting, faults: Faults, seed: int) -> None:
        self._strategy = strategy
        self._betting = betting
        self._own_betting = replace(betting, ramp=faults.ramp(betting.ramp))
        self._errors = faults.errors
        self._seed = seed
        self._rng = Random(f"learner {seed}")
        self._notebook = Notebook()
        self._now = 0.0
        self._scene: Scene | None = None
        self._seen: set[int] = set()
        self._running = strategy.system.initial_count(strategy.rules.decks)
        self._slipped = Fraction(0)
        self._tray_error = 0

    def practise(self, store: Store, rounds: int) -> None:
        self._take(TABLE, rounds)
        self._take(DRILLS["bets"], DRILLS["bets"].options.length)
        store.add_all(self._notebook.entries)

    def _take(self, drill: Drill[Any], length: int) -> None:
        practice = Practice(
            strategy=self._strategy,
            rng=Random(self._seed),
            options=replace(drill.options, length=length),
            betting=self._betting,
            recent=lambda _drill, _limit: (),
            weak=tuple,
        )
        run = Run(drill, practice, cast(Store, self._notebook), lambda: self._now)
        while step := run.step:
            if isinstance(step.picture.subject, Scene):
                self._watch(step.picture.subject)
            if isinstance(step, Show):
                self._now += step.ms / 1000 + 0.001
                run.tick()
                continue
            logged = len(self._notebook.entries)
            for key in self._keys(step) if isinstance(step, Ask) else ["space"]:
                self._now += 0.4
                run.press(key)
            checked = {entry.answer.skill for entry in self._notebook.entries[logged:]}
            if checked & {Skill.RUNNING_COUNT, Skill.TRUE_COUNT, Skill.CAUSE}:
                self._slipped = Fraction(0)

    def _watch(self, scene: Scene) -> None:
        system = self._strategy.system
        if self._scene and scene.in_tray != self._scene.in_tray:
            self._tray_error = math.floor(self._rng.gauss(self._errors.tray_bias, self._errors.tray_noise) + 0.5)
            if scene.in_tray < self._scene.in_tray:
                self._seen.clear()
                self._running = system.initial_count(self._strategy.rules.decks)
                self._slipped = Fraction(0)
        self._scene = scene
        for hand in (scene.dealer, *(hand for box in scene.boxes for hand in box.hands)):
            for dealt in hand.cards:
                if dealt.card and dealt.serial not in self._seen:
                    self._seen.add(dealt.serial)
                    self._running += system.tag(dealt.card)
                    if self._rng.random() < self._errors.slip_rate:
                        self._slipped += Fraction(self._rng.choice(self._errors.slips))

    def _reading(self) -> Reading:
        size = self._strategy.rules.cards
        unseen = min(max(size - len(self._seen) + self._tray_error, 0), size)
        return self._strategy.reading(Count(self._running + self._slipped, unseen))

    def _keys(self, ask: Ask) -> list[str]:
        if ask.keys:
            play = self._play(ask)
            return [key.key for key in ask.keys if key.value == play]
        return [*f"{float(self._number(ask)):g}", "enter"]

    def _number(self, ask: Ask) -> Fraction:
        reading = self._reading()
        if ask.wants is Skill.BET:
            at_table = isinstance(ask.picture.subject, Scene)
            level = reading.level if at_table else parse_number(ask.picture.facts[0][1])
            return self._own_betting.amount(self._strategy, level)
        if ask.wants is Skill.TRAY:
            return reading.decks
        return reading.level if ask.wants is Skill.TRUE_COUNT else reading.running

    def _play(self, ask: Ask) -> Action:
        scene = self._scene
        assert scene
        hand = next(hand for box in scene.boxes if box.user for hand in box.hands if hand.active)
        cards = tuple(dealt.card for dealt in hand.cards if dealt.card)
        up = next(dealt.card for dealt in scene.dealer.cards if dealt.card)
        allowed = tuple(action for key in ask.keys for action in Action if action == key.value)
        situation = Situation(cards, up, allowed)
        chart = self._strategy.chart
        if allowed != INSURANCE:
            pair, whole = chart.spots(situation)
            rate, instead = self._errors.plays.get(pair or whole, (0, Action.HIT))
            if instead in allowed and self._rng.random() < rate:
                return instead
        return advise(chart, self._strategy.rules, situation, self._reading()).action
