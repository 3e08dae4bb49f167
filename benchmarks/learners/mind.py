"""What a learner counts and decides, faults and all. Practice and the casino both ask here, so they cannot differ."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from learners.choices import Choice
from learners.faults import Fault, Moment
from trainer.counting.betting import ACES_PER_DECK
from trainer.counting.chart import COMPARISONS, Index, IndexKey
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.plan import LastRound, Presence, Tactics
from trainer.drills.skills import Skill
from trainer.game.cards import Card
from trainer.game.hand import Action
from trainer.library.table import Table

USUAL_SECONDS = 0.8, 2.5
STUCK_SECONDS = 8.0
_HAIR = 1e-9  # a float that should be whole must round as if it were


class Stake(NamedTuple):
    units: float  # on each hand; 0 sits the round out
    hands: int = 1
    leaves: bool = False


LEAVING, SITTING_OUT = Stake(0, leaves=True), Stake(0)


class Mind:
    """It works in floats, since the casino deals it a few hundred thousand rounds."""

    def __init__(self, table: Table, faults: Sequence[Fault], rng: Random) -> None:
        self.table, self.now = table, Moment(rng)
        rules, system, convention = table.setup.rules, table.setup.system, table.setup.convention
        own = deepcopy(list(faults))
        self._hooks: dict[str, list[Callable[..., Any]]] = {
            name: [getattr(fault, name) for fault in own if getattr(type(fault), name) is not hook]
            for name, hook in vars(Fault).items()
            if not name.startswith("_")
        }
        self._on_tag, self._on_running, self._on_ace = (self._hooks[name] for name in ("card_seen", "running", "ace"))
        self.takes_time = bool(self._hooks["seconds"] or self._hooks["freezes"])
        self.errs_in_play = any(self._hooks[name] for name in ("divide", "index", "play", "freezes"))
        self.deck_size = rules.deck.size
        self._cards = {card: (float(system.tag(card)), int(card.rank == "A")) for card in rules.deck.cards}
        self.size, self.start = rules.cards, float(system.initial_count(rules.decks))
        self._drift = float(system.imbalance) / self.deck_size
        self.like_hi_lo = HI_LO_SPREAD / system.spread
        self._divisor = float(system.divisor or 0)
        self._step, self._decks_up = float(convention.step(rules.deck)), convention.deck_rounding == "up"
        self._rounding = convention.tc_rounding
        self.for_aces = float(system.ace_adjustment) if table.betting.options.ace_side_count else 0.0
        self._opening = float(table.setup.opening_level)
        self.least, self._most = float(rules.table_min / table.unit), float(rules.table_max / table.unit)
        self._stakes: dict[float, Stake] = {}
        self.follow(table.betting.tactics)
        self.tray_error, self.decks = 0.0, float(rules.decks)
        self.shuffled()

    def follow(self, tactics: Tactics) -> None:
        self.tactics = tactics
        self._leave_below = -math.inf if tactics.leave_below is None else float(tactics.leave_below)

    def sit_down(self) -> None:
        now = self.now
        now.minutes = now.net = now.units = 0.0
        now.results.clear()
        self._tell("sat_down")

    def shuffled(self) -> None:
        self.presence = Presence.WATCHING
        self.last: tuple[float, float] | None = None  # the units on each hand, and the net
        self.now.rounds = 0
        self.count_from(self.start)

    def count_from(self, start: float) -> None:
        now = self.now
        self.seen = self.aces = self.real_aces = 0
        self.real_running = start
        now.level, now.count, now.depth = self._opening, 0.0, 0.0
        self.take_up_the_count()

    def take_up_the_count(self) -> None:
        self.now.running, self.now.lost = self.real_running, False
        self._tell("restarted")

    def see(self, card: Card) -> None:
        now = self.now
        tag, ace = self._cards[card]
        self.seen += 1
        self.real_running += tag
        self.real_aces += ace
        for hook in self._on_ace:
            ace = hook(now, card, ace)
        self.aces += ace
        if now.lost:
            return
        for hook in self._on_tag:
            tag = hook(now, card, tag)
        running = now.running + tag
        for hook in self._on_running:
            if (running := hook(now, running)) is None:
                now.lost = True
                return
        now.running = running

    def tag(self, card: Card) -> float:
        tag = self._cards[card][0]
        for hook in self._on_tag:
            tag = hook(self.now, card, tag)
        return tag

    def settle(self, units: float, net: float) -> None:
        now = self.now
        now.rounds += 1
        self.last = (units, net) if units else None
        if units:
            now.results.append(net)
            now.net += net
        self._tell("settled")

    def look_at_tray(self) -> None:
        self.now.depth = self.seen / self.size
        unseen: float = self.size - self.seen
        for hook in self._hooks["tray"]:
            unseen = hook(self.now, unseen)
        self.tray_error = unseen - (self.size - self.seen)

    def decks_in(self, cards: float, step: float = 0.0) -> float:
        step = step or self._step
        steps = min(cards, self.size) / self.deck_size / step
        return step * max(1, math.ceil(steps - _HAIR) if self._decks_up else math.floor(steps + 0.5 + _HAIR))

    def per_deck(self, running: float) -> float:
        """From a neutral shoe, whatever the system's divisor and balance."""
        return (running - self.start - self._drift * self.seen) * self.deck_size / max(self.size - self.seen, 1)

    def read(self, for_bet: bool = False) -> None:
        """Works out `now.level`. Someone without a count takes the shoe for a fresh one."""
        now = self.now
        self.decks = decks = self.decks_in(self.size - self.seen + self.tray_error)
        if now.lost:
            now.level, now.count = self._opening, 0.0
            return
        level = running = now.running + (self._surplus(self.aces, decks) if for_bet and self.for_aces else 0)
        now.count = self.per_deck(running) * self.like_hi_lo
        if self._divisor:
            level = running * self._divisor / decks
            for hook in self._hooks["divide"]:
                level = hook(now, running, decks / self._divisor, level)
            level = self._rounded(level)
        now.level = level

    def given_true_count(self, true: float) -> None:
        self.now.level, self.now.count = true, self.table.setup.system.per_deck_at(true) * self.like_hi_lo

    def real_level(self, for_bet: bool = False) -> float:
        """A perfect counter's."""
        decks = self.decks_in(self.size - self.seen)
        running = self.real_running + (self._surplus(self.real_aces, decks) if for_bet and self.for_aces else 0)
        return self._rounded(running * self._divisor / decks) if self._divisor else running

    def planned(self, level: float) -> Stake:
        if level not in self._stakes:
            table = self.table
            self._stakes[level] = Stake(float(table.placed.units(level)), table.betting.hands(table.setup.rules, level))
        return self._stakes[level]

    def stake(self, may_leave: bool) -> Stake:
        """At the level that was last read."""
        now, hooks, tactics = self.now, self._hooks, self.tactics
        if may_leave:
            leaves = now.level < self._leave_below and not now.lost
            for hook in hooks["leaves"]:
                leaves = hook(now, leaves)
            if leaves:
                return LEAVING
        joins = tactics.plays_at(now.level, self.presence)
        for hook in hooks["joins"]:
            joins = hook(now, joins)
        if not joins or self.presence is Presence.SHUT_OUT:
            return SITTING_OUT
        units, hands, _ = self.planned(now.level)
        if tactics.cover and self.last:
            units = float(tactics.covered(Fraction(units), LastRound(*map(Fraction, self.last))))
        for hook in hooks["bet"]:
            units = hook(now, units)
        for hook in hooks["hands"]:
            hands = hook(now, hands)
        return Stake(min(max(units, self.least), self._most) if units > 0 else 0, max(hands, 1))

    def guessed_stake(self) -> Stake:
        """By someone who does not know the bet: the same again."""
        if self.last:
            return Stake(self.last[0], self.table.setup.rules.boxes)
        return self.planned(self._opening) if self.tactics.plays_at(self._opening, self.presence) else SITTING_OUT

    def place(self, units: float) -> None:
        self.now.units = units
        if units:
            self.presence = Presence.PLAYING
        else:
            table, level = self.table, Fraction(self.now.level)
            self.presence = table.betting.presence_after(table.setup.rules, self.presence, level, Fraction(0))

    def remembered(self, key: IndexKey, index: Index) -> Index | None:
        for hook in self._hooks["index"]:
            if (index := hook(self.now, key, index)) is None:
                return None
        return index

    def play(self, choice: Choice) -> Action:
        """At the level that was last read."""
        now = self.now
        if not choice.steps or now.lost:
            action = choice.basic
        elif self._hooks["index"]:
            action = self._by_memory(choice)
        else:
            action = choice.by_chart(now.running, now.level)
        for hook in self._hooks["play"]:
            if (other := hook(now, choice, action)) is not action and other in choice.situation.allowed:
                action = other
        return action

    def hesitate(self, skill: Skill, choice: Choice | None = None, share: float = 1.0) -> tuple[float, bool]:
        """The seconds that an answer takes, and whether the learner is stuck. A quick kind takes a `share` of them."""
        now, (least, most) = self.now, USUAL_SECONDS
        seconds = share * (least + (most - least) * now.rng.random())
        for hook in self._hooks["seconds"]:
            seconds = hook(now, skill, choice, seconds)
        for hook in self._hooks["freezes"]:
            if hook(now, skill, choice):
                return max(seconds, STUCK_SECONDS), True
        return seconds, False

    def _by_memory(self, choice: Choice) -> Action:
        now = self.now
        for step in choice.steps:
            taken = step.is_basic
            if index := self.remembered(step.key, step.index):
                taken = COMPARISONS[index.when](now.running if index.running else now.level, float(index.value))
            if taken:
                return step.action
        return choice.otherwise

    def _surplus(self, aces_seen: int, decks: float) -> float:
        return self.for_aces * ACES_PER_DECK * (self.size / self.deck_size - decks) - self.for_aces * aces_seen

    def _rounded(self, true: float) -> float:
        if self._rounding == "truncate" and true < 0:
            return -math.floor(_HAIR - true)
        return math.floor(true + _HAIR + 0.5 * (self._rounding == "round"))

    def _tell(self, name: str) -> None:
        for hook in self._hooks[name]:
            hook(self.now)
