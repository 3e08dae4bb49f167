"""Simulated players who make side bets and keep a second count, from what the screen shows."""

import math
from dataclasses import replace
from fractions import Fraction

from tests.drills.screen_players import PerfectPlayer, setup_of
from trainer.counting.sides import SidePlan
from trainer.drills.skills import Skill
from trainer.game.hand import Action
from trainer.library import catalog


def with_sides(offered, planned="", second=None, by_second="", game="shoe-s17", system="hi-lo", **values):
    """The bets that are planned stake $5."""
    setup = setup_of(game, system, side_bets=offered, **values)
    second = second and (catalog.systems() | catalog.second_systems())[second]
    stakes = tuple((name, Fraction(5)) for name in sorted(planned.split()))
    return replace(setup, sides=SidePlan(stakes, second, frozenset(by_second.split())))


class SidePlayer(PerfectPlayer):
    """Knows its triggers, and does its own arithmetic."""

    def __init__(self, driver):
        super().__init__(driver)
        self.sides = driver.strategy.sides

    def second(self):
        return self.sides.second.initial_count(self.rules.decks) + self.sides.second.count(self.seen.values())

    def second_level(self):
        divisor = self.sides.second.divisor
        return self.second() if divisor is None else math.floor(self.second() * divisor / self.decks_left())

    def wants(self, name):
        for wager in self.sides.wagers:
            if wager.offer.name == name:
                main = self.running() if self.system.divisor is None else self.true(self.running())
                return wager.trigger.met(self.second_level() if wager.by_second else main)
        return False

    def answer(self, step):
        for spot in self.driver.subject.spots if step.opens_round else ():
            if spot.placed != self.wants(spot.name):
                self.driver.press(spot.key)
        super().answer(step)

    def number(self, wanted):
        return self.second() if wanted is Skill.SECOND_COUNT else super().number(wanted)

    def choice(self, offered):
        index = self.sides.insurance
        if index and Action.INSURE in offered:
            return Action.INSURE if (self.second_level() >= index.value) == index.upward else Action.DECLINE
        return super().choice(offered)


class NeverPlayer(SidePlayer):
    def wants(self, name):
        return False


class AlwaysPlayer(SidePlayer):
    def wants(self, name):
        return True
