"""The verdict on an answer. The table, the drills and `advise` all get it here."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import counted
from trainer.counting.advice import Advice, advise
from trainer.counting.chart import Chart
from trainer.counting.convention import Convention
from trainer.counting.count import Count, Reading
from trainer.counting.swap import NEAR, swap_values
from trainer.counting.system import System
from trainer.game.cards import DECK_SIZE
from trainer.game.hand import SWAP, Action, Situation
from trainer.game.rules import Rules


class Mark(StrEnum):
    PLAIN = ""
    CLOSE_CALL = "close-call"
    OFF_CHART = "off-chart"
    TIMED_OUT = "timed-out"


@dataclass(frozen=True)
class Verdict:
    correct: bool | None  # None: noted, but not graded
    expected: str | Fraction
    reason: str
    mark: Mark = Mark.PLAIN


@dataclass(frozen=True)
class Leniency:
    # fmt: off
    tray_tolerance: int = option(13, Whole(0, 52, "cards"), "A fair tray estimate is within",
        "An answer that follows from an estimate this close is accepted as a close call.")
    strict: bool = option(False, Flag(), "Accept only my chart's play",
        "Otherwise a play that the full computed indices prefer is accepted too, and marked off chart.")
    # fmt: on


@dataclass(frozen=True, eq=False)
class Strategy:
    rules: Rules
    system: System
    convention: Convention
    chart: Chart
    basic: Chart
    full: Chart | None = None  # with every computed index
    leniency: Leniency = Leniency()
    by_depth: Chart | None = None  # for a system without a divisor: the computed indices, as counts per deck

    def reading(self, count: Count) -> Reading:
        return Reading.of(count.running, self.convention.decks_left(count.unseen), self.system, self.convention)

    def advise(self, situation: Situation, count: Count) -> Advice:
        return advise(self.chart, self.rules, situation, self.reading(count))

    def basic_play(self, situation: Situation) -> Action:
        return advise(self.basic, self.rules, situation, Reading(Fraction(0), Fraction(1), 0)).action

    def neutral_count(self, unseen: int) -> Fraction:
        """The running count of an average shoe at this depth."""
        seen = Fraction(self.rules.cards - unseen, DECK_SIZE)
        return self.system.initial_count(self.rules.decks) + self.system.imbalance * seen

    def per_deck(self, count: Count) -> Fraction:
        """The exact count per deck from a neutral shoe, whatever the system's divisor and balance."""
        return (count.running - self.neutral_count(count.unseen)) * DECK_SIZE / max(count.unseen, 1)

    def fair_readings(self, count: Count) -> list[Reading]:
        """What fair estimates of the tray make of this count, the nearest first."""
        exact = self.convention.decks_left(count.unseen)
        decks = {self.convention.decks_left(unseen) for unseen in self._fair_unseen(count)}
        nearest_first = sorted(decks, key=lambda each: (abs(each - exact), each))
        return [Reading.of(count.running, each, self.system, self.convention) for each in nearest_first]

    def judge_play(self, situation: Situation, count: Count, chosen: Action | None) -> Verdict:
        advice = self.advise(situation, count)
        expected = advice.action.value
        if chosen is advice.action:
            return Verdict(True, expected, advice.reason)
        if situation.allowed == SWAP:
            keep, switch = swap_values(self.chart.hand_values, situation).values()
            near = chosen is not None and abs(keep - switch) < NEAR
            return Verdict(near, expected, advice.reason, Mark.CLOSE_CALL if near else Mark.PLAIN)
        readings = self.fair_readings(count)
        for reading in readings:
            if advise(self.chart, self.rules, situation, reading).action is chosen:
                fair = f"A fair estimate of {counted(reading.decks, 'deck')} makes it {signed(reading.level)}."
                return Verdict(True, expected, f"{advice.reason} {fair}", Mark.CLOSE_CALL)
        if self.full and not self.leniency.strict:
            for reading in readings:
                better = advise(self.full, self.rules, situation, reading)
                if better.action is chosen:
                    reason = f"Your chart says {expected}, but by the computed indices: {better.reason}"
                    return Verdict(True, expected, reason, Mark.OFF_CHART)
        if self.by_depth and not self.leniency.strict:
            per_deck = Reading(self.per_deck(count), Fraction(1), None)
            if advise(self.by_depth, self.rules, situation, per_deck).action is chosen:
                reason = f"Your chart says {expected}, but at this depth of the shoe your play is the better one."
                return Verdict(True, expected, reason, Mark.OFF_CHART)
        return Verdict(False, expected, advice.reason)

    def judge_true_count(self, count: Count, given: Fraction | None) -> Verdict:
        exact = self.reading(count)
        # 3.5 is a right answer to 7 ÷ 2, whichever way one then rounds.
        rounded = None if given is None else self.convention.rounded(given)
        if rounded == exact.true:
            return Verdict(True, exact.level, f"{exact}.")
        for reading in self.fair_readings(count):
            if rounded == reading.true:
                fair = f"A fair estimate of {counted(reading.decks, 'deck')} makes it {signed(reading.level)}."
                return Verdict(True, exact.level, f"{exact}. {fair}", Mark.CLOSE_CALL)
        return Verdict(False, exact.level, f"{exact}.")

    def judge_decks(self, count: Count, given: Fraction | None) -> Verdict:
        decks = self.convention.decks_left(count.unseen)
        gone = shown(round((self.rules.cards - count.unseen) / DECK_SIZE, 1))
        reason = f"{counted(decks, 'deck')} left: {self.rules.decks} less the {gone} seen, or {count.unseen} cards."
        if given is None:
            return Verdict(False, decks, reason)
        cards = round(given * DECK_SIZE)
        if given == decks or abs(cards - count.unseen) <= abs(decks * DECK_SIZE - count.unseen):
            return Verdict(True, decks, reason)
        if cards in self._fair_unseen(count) or any(given == each.decks for each in self.fair_readings(count)):
            return Verdict(True, decks, f"{reason} {shown(given)} is a fair estimate.", Mark.CLOSE_CALL)
        return Verdict(False, decks, reason)

    def rounding_mismatch(self) -> str:
        """A warning where the chart's indices assume another rounding than the user's."""
        theirs, ours = self.chart.rounding, self.convention.tc_rounding
        if not theirs or theirs == ours or self.system.divisor is None:
            return ""
        return f"The indices of {self.chart.title} assume '{theirs}' rounding of the true count; yours is '{ours}'."

    def _fair_unseen(self, count: Count) -> set[int]:
        if not count.estimated:
            return {count.unseen}
        reach = self.leniency.tray_tolerance
        middles = (count.unseen, count.unseen + count.on_felt)
        around = (cards for middle in middles for cards in range(middle - reach, middle + reach + 1))
        return {min(max(cards, 1), self.rules.cards) for cards in around}


def judge_running_count(running: Fraction, given: Fraction | None) -> Verdict:
    return Verdict(given == running, running, f"The running count is {signed(running)}.")
