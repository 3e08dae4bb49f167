"""Simulated players for every drill and the table. They count the painted cards and read the painted tray."""

import math
import re
from fractions import Fraction

from tests.drills.driver import Driver
from tests.drills.methods import ChartMethod
from tests.drills.seeing import all_hands, own_hands
from tests.drills.table.talking import chats
from trainer.base.money import parse_money
from trainer.base.numbers import parse_number
from trainer.counting.ramp import count_like_hi_lo
from trainer.drills.asking import FOR_LESS
from trainer.drills.picture import Flash, Matchup, Notice, Tray
from trainer.drills.registry import DRILLS
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.game.hand import Action, Situation
from trainer.game.scene import Scene
from trainer.library.setup import Setup

_STEPS = {"full": Fraction(1), "half": Fraction(1, 2), "quarter": Fraction(1, 4)}
_NUMBER = re.compile(r"[+−]?\d+(?:\.\d+)?")


class MemoryLog:
    """Stands in for the store, which would take most of a long run's time."""

    def __init__(self):
        self.answers = []
        self.spots = []

    def add(self, answer, spot=None):
        self.answers.append(answer)
        self.spots.append(spot)

    def recent(self, limit, **_):
        return []

    @property
    def graded(self):
        return [answer for answer in self.answers if answer.correct is not None]

    @property
    def mistakes(self):
        return [(each.skill, each.given, each.reason, each.question) for each in self.graded if not each.correct]

    @property
    def share_right(self):
        return sum(answer.correct for answer in self.graded) / len(self.graded)


def setup_of(game, system="hi-lo", chart="generated", **values):
    setup = Setup.default().with_game(game).with_values(values).with_system(system)
    return Setup(setup.rules, setup.convention, setup.system, chart)


def sit_down(name, setup, **options):
    return Driver(TABLE if name == TABLE.name else DRILLS[name], MemoryLog(), setup, **options)


class WatchedRound:
    """Adds up what the user's hands are paid, as each is settled."""

    def __init__(self, amount):
        self.amount = amount
        self.paid = {}
        self.insured = {}
        self.dealer_has_blackjack = False

    def watch(self, scene):
        self.paid |= {
            hand.cards[0].serial: hand.net for hand in own_hands(scene) if hand.cards and hand.net is not None
        }
        self.insured |= {box.seat: box.insurance for box in scene.boxes if box.user and box.insurance}
        values = sorted(each.card.value for each in scene.dealer.cards if each.card)
        self.dealer_has_blackjack |= values == [1, 10]

    @property
    def net(self):
        return sum(self.paid.values()) + sum(self.insured.values()) * (2 if self.dealer_has_blackjack else -1)


class PerfectPlayer:
    """Knows the tags, the convention, the ramp and a method, and does its own arithmetic."""

    def __init__(self, driver, method=None):
        self.driver = driver
        self.log = driver.store
        self.rules = driver.strategy.rules
        self.system = driver.strategy.system
        self.convention = driver.strategy.convention
        self.method = method or ChartMethod(driver.strategy)
        self.start = self.system.initial_count(self.rules.decks)
        self.seen = {}
        self.in_tray = 0
        self.last = None  # the round before, in this shoe
        self.joined = False

    def play(self, until=lambda step: False):
        while (step := self.look()) and not until(step):
            self.answer(step)
        return self.log

    def look(self):
        """Gives the next question, or None at the end."""
        for subject in self.driver.watch():
            self._take_in(subject)
        return self.driver.step

    def answer(self, step):
        if chats(self.driver):
            return
        if step.placing:
            self._wager(step)
        elif step.keys:
            self.driver.choose(self.choice(self.driver.offered))
        else:
            self.driver.type(self.number(step.wants))

    def _wager(self, step):
        if not self.seen and step.placing.seatings + step.keys:
            self.joined = False
        amount = self.number(Skill.BET) if self.plays(self.joined or not (step.opens_round or step.keys)) else 0
        if step.placing.can_leave and self.leaves():
            self.last = None
            self.driver.press("L")
        elif step.keys and amount and "come-back" in self.driver.offered:
            self.driver.press("space")
        elif step.keys:
            self.driver.let_time_run_out()
        else:
            if self.driver.betting.ramp.hands:
                self.driver.take_hands(self.hands())
            self.last = WatchedRound(amount) if amount and step.opens_round else None
            self.joined = bool(amount)
            self.driver.type(amount)

    def plays(self, joined):
        tactics = self.driver.betting.tactics
        line = tactics.exit_below if joined and tactics.exit_below is not None else tactics.enter_at
        return line is None or self.betting_level() >= line

    def leaves(self):
        line = self.driver.betting.tactics.leave_below
        return line is not None and self.betting_level() < line

    def hands(self):
        return self.driver.betting.ramp.hands_at(self.betting_level()) or self.rules.boxes

    def number(self, wanted):
        if wanted is Skill.BET:
            return self.bet()
        if wanted is Skill.TRUE_COUNT:
            return self.true(self.running())
        if wanted is Skill.TRAY:
            return self.decks_left()
        if wanted is Skill.ACES:
            return self.aces_seen()
        if wanted is Skill.INDEX:
            play = self.driver.step.prompt.split()[0]
            return self.method.index(self.driver.facts["Index for"], Action(play.lower()))
        return self.running()

    def choice(self, offered):
        subject = self.driver.subject
        if isinstance(subject, Flash):
            return offered[0] if len(offered) == 1 else str(self.system.count(subject.cards))
        if "out" in offered:
            return self._place(offered)
        situation = self._situation(tuple(Action(value) for value in offered if value != FOR_LESS.value))
        if isinstance(subject, Matchup) and not {"True count", "Running count"} & set(self.driver.facts):
            return self.method.basic_play(situation)
        return self.method.play(situation, self.running(), self.true(self.running()))

    def running(self):
        return self._fact("Running count", self.start + self.system.count(self.seen.values()))

    def aces_seen(self):
        return self._fact("Aces seen", sum(card.rank == "A" for card in self.seen.values()))

    def decks_left(self):
        size = self.rules.deck.size
        step = self._fact("Estimate to", _STEPS.get(self.convention.deck_resolution, Fraction(1, size)))
        steps = (self.rules.decks - Fraction(self.in_tray, size)) / step
        whole = math.ceil(steps) if self.convention.deck_rounding == "up" else math.floor(steps + Fraction(1, 2))
        return self._fact("Decks left", max(whole, 1) * step)

    def true(self, running):
        if self.system.divisor is None:
            return None
        exact = running * self.system.divisor / self.decks_left()
        rounded = {"floor": math.floor(exact), "truncate": int(exact), "round": math.floor(exact + Fraction(1, 2))}
        return self._fact("True count", rounded[self.convention.tc_rounding])

    def betting_level(self):
        running = self.running()
        if self.driver.betting.options.ace_side_count:
            surplus = 4 * self.rules.decks - self.aces_seen() - 4 * self.decks_left()
            running += self.system.ace_adjustment * surplus
        return running if self.system.divisor is None else self.true(running)

    def bet(self):
        betting = self.driver.betting
        wanted = betting.ramp.units(self.betting_level()) * betting.options.unit
        return self._with_cover(wanted and min(max(wanted, self.rules.table_min), self.rules.table_max))

    def _with_cover(self, wanted):
        cover, facts = self.driver.betting.tactics.cover, self.driver.facts
        if "Last bet" in facts:
            last, net = parse_money(facts["Last bet"]), {"Won": 1, "Pushed": 0, "Lost": -1}[facts["Last round"]]
        elif self.last:
            last, net = self.last.amount, self.last.net
        else:
            return wanted
        held = (
            ("no-raise-after-loss" in cover and net < 0 and wanted > last)
            or ("no-cut-after-win" in cover and net > 0 and wanted < last)
            or ("same-after-push" in cover and net == 0)
        )
        if held:
            return last
        return min(wanted, 2 * last) if "at-most-double" in cover else wanted

    def _fact(self, label, otherwise):
        found = _NUMBER.search(self.driver.facts.get(label, ""))
        return parse_number(found[0]) if found else otherwise

    def _take_in(self, subject):
        if isinstance(subject, Notice):
            # Instructions before a run of cards name the count that it starts from.
            if start := re.search(rf"from ({_NUMBER.pattern})$", "\n".join([subject.title, *subject.lines]), re.M):
                self.start = parse_number(start[1])
                self.seen = {}
        elif isinstance(subject, Flash):
            self.seen |= {(subject.serial, place): card for place, card in enumerate(subject.cards)}
        elif isinstance(subject, Tray):
            self.in_tray = subject.discards
        elif isinstance(subject, Scene):
            if subject.in_tray < self.in_tray:
                self.seen = {}
                if not self.rules.continuous:
                    self.last = None
            if self.last:
                self.last.watch(subject)
            self.in_tray = subject.in_tray
            self.seen |= {each.serial: each.card for hand in all_hands(subject) for each in hand.cards if each.card}

    def _situation(self, allowed):
        subject = self.driver.subject
        if isinstance(subject, Matchup):
            hands = int(self._fact("After splitting", 1))
            return Situation(subject.hand, subject.up, allowed, hands, other=subject.other, doubled=subject.doubled)
        hands = own_hands(subject)
        active, *beside = (hand for hand in hands if hand.active)
        up = next(each.card for each in subject.dealer.cards if each.card)
        cards = tuple(each.card for each in active.cards)
        if Action.SWITCH in allowed:
            return Situation(cards, up, allowed, other=tuple(each.card for each in beside[0].cards))
        doubled = sum(each.sideways for each in active.cards)
        return Situation(cards, up, allowed, len(hands), token=not active.bet, doubled=doubled)

    def _place(self, offered):
        join, drop_out = (count_like_hi_lo(count, self.system, self.rules.decks) for count in (2, 0))
        if "leave" in offered and self.leaves():
            return "leave"
        joined = offered[0] == "out"  # in the game, dropping out is offered first
        self.joined = self.betting_level() >= (drop_out if joined else join)
        if self.driver.betting.tactics.enter_at is not None:
            self.joined = self.plays(joined)
        return offered[-1 if joined else 0] if self.joined else "out"


class ConstantPlayer(PerfectPlayer):
    """Gives one answer to everything. Where that key is not offered, it takes the first."""

    def __init__(self, driver, always):
        super().__init__(driver)
        self.always = always

    def number(self, wanted):
        return self.always

    def choice(self, offered):
        return self.always if self.always in offered else offered[0]


class TrayBlindPlayer(PerfectPlayer):
    """Never looks at the tray. With half a deck, it doubles the running count."""

    def __init__(self, driver, decks):
        super().__init__(driver)
        self.decks = decks

    def decks_left(self):
        return self.decks
