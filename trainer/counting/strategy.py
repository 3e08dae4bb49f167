"""The verdict on an answer. The table, the drills and `advise` all get it here."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property

from trainer.base.numbers import shown, signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import counted
from trainer.counting.advice import Advice, advise
from trainer.counting.chart import Chart, Spot
from trainer.counting.convention import Convention
from trainer.counting.count import Count, Reading
from trainer.counting.ramp import count_like_hi_lo
from trainer.counting.sides import Sides
from trainer.counting.swap import NEAR, swap_values
from trainer.counting.system import System
from trainer.game.hand import INSURANCE, SWAP, Action, Situation
from trainer.game.rules import Rules

USUAL_TOLERANCE = 13  # cards
TALL_TRAY = 4  # decks; a shorter stack is read more closely, in proportion


class Mark(StrEnum):
    PLAIN = ""
    CLOSE_CALL = "close-call"
    OFF_CHART = "off-chart"
    TIMED_OUT = "timed-out"
    LOST_COUNT = "lost-count"


@dataclass(frozen=True)
class Verdict:
    correct: bool | None  # None: noted, but not graded
    expected: str | Fraction
    reason: str
    mark: Mark = Mark.PLAIN


@dataclass(frozen=True)
class Leniency:
    # fmt: off
    tray_tolerance: int = option(USUAL_TOLERANCE, Whole(0, 52, "cards"), "In a shoe, a fair estimate is within",
        "An answer that follows from an estimate this close is accepted as a close call. The usual 13 cards narrow to "
        "6 in double deck and 3 in single deck; any other number holds in every game.")
    strict: bool = option(False, Flag(), "Accept only my chart's play",
        "Otherwise, where your chart has no index for it, a play that the full computed indices prefer is accepted "
        "too, and marked off chart.")
    # fmt: on

    def tolerance(self, decks: int) -> int:
        """In cards. A number that the user has chosen is left as it is."""
        if self.tray_tolerance != USUAL_TOLERANCE:
            return self.tray_tolerance
        return USUAL_TOLERANCE * min(decks, TALL_TRAY) // TALL_TRAY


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
    sides: Sides = field(default_factory=Sides)

    def __post_init__(self) -> None:
        object.__setattr__(self, "system", self.system.for_deck(self.rules.deck))

    def decks_left(self, unseen: int) -> Fraction:
        return self.convention.decks_left(unseen, self.rules.deck)

    @property
    def deck_step(self) -> Fraction:
        """The step in which the user judges the decks left."""
        return self.convention.step(self.rules.deck)

    @property
    def fresh_shoe(self) -> Count:
        return Count(self.system.initial_count(self.rules.decks), self.rules.cards)

    @cached_property
    def stride(self) -> int:
        """How many of the user's own counts make about one of Hi-Lo's."""
        one, two = (count_like_hi_lo(each, self.system, self.rules.decks) for each in (1, 2))
        return min(max(round(two - one), 1), 2)

    @cached_property
    def by_second(self) -> "Strategy":
        """It reads `Count.by_second`. Of the plays, it knows only insurance."""
        assert self.sides.second
        chart = replace(self.basic, insurance=self.sides.insurance)
        return replace(self, system=self.sides.second, chart=chart, full=None, by_depth=None)

    @cached_property
    def basic_only(self) -> "Strategy":
        """For someone who has no count."""
        return replace(self, chart=self.basic, full=None, by_depth=None)

    def goes_by_second(self, situation: Situation, count: Count) -> bool:
        """Where a drill gives no second count, insurance goes by the chart."""
        return situation.allowed == INSURANCE and self.sides.insurance is not None and count.second is not None

    def reading(self, count: Count) -> Reading:
        reading = Reading.of(count.running, self.decks_left(count.unseen), self.system, self.convention)
        return replace(reading, true_given=True) if count.true_given else reading

    def advise(self, situation: Situation, count: Count) -> Advice:
        if self.goes_by_second(situation, count):
            advice = self.by_second.advise(situation, count.by_second)
            return replace(advice, reason=f"You insure by {self.by_second.system.title}. {advice.reason}")
        return advise(self.chart, self.rules, situation, self.reading(count))

    def basic_play(self, situation: Situation) -> Action:
        return advise(self.basic, self.rules, situation, Reading(Fraction(0), Fraction(1), 0)).action

    def neutral_count(self, unseen: int) -> Fraction:
        """The running count of an average shoe at this depth."""
        seen = Fraction(self.rules.cards - unseen, self.rules.deck.size)
        return self.system.initial_count(self.rules.decks) + self.system.imbalance * seen

    def level_at(self, per_deck: float, unseen: int) -> float:
        """The user's own count, unrounded, for an exact count per deck from a neutral shoe."""
        if self.system.divisor is not None:
            return self.system.true_count_at(per_deck)
        return float(self.neutral_count(unseen)) + per_deck * unseen / self.rules.deck.size

    def per_deck(self, count: Count) -> Fraction:
        """The exact count per deck from a neutral shoe, whatever the system's divisor and balance."""
        return (count.running - self.neutral_count(count.unseen)) * self.rules.deck.size / max(count.unseen, 1)

    def fair_readings(self, count: Count) -> list[Reading]:
        """What fair estimates of the tray make of this count, the nearest first."""
        exact = self.decks_left(count.unseen)
        decks = {self.decks_left(unseen) for unseen in self._fair_unseen(count)}
        nearest_first = sorted(decks, key=lambda each: (abs(each - exact), each))
        return [Reading.of(count.running, each, self.system, self.convention) for each in nearest_first]

    def plays_at_another_count(self, situation: Situation, count: Count, action: Action | None) -> bool:
        """Whether this is the chart's play on one side of an index that has a say here."""
        if self.goes_by_second(situation, count):
            return action is not None
        levels = (index.value + side for index in self.advise(situation, count).indices for side in (-1, 1))
        readings = (Reading(level, Fraction(1), None) for level in levels)
        return any(advise(self.chart, self.rules, situation, reading).action is action for reading in readings)

    def spot_of(self, situation: Situation, count: Count, chosen: Action | None) -> Spot | None:
        """The cell that an answer is about: a split is about the pair, whatever its total's indices."""
        if chosen is Action.SPLIT:
            return self.chart.spots(situation)[0]
        return self.advise(situation, count).spot

    def judge_play(self, situation: Situation, count: Count, chosen: Action | None) -> Verdict:
        advice = self.advise(situation, count)
        expected = advice.action.value
        if chosen is advice.action:
            return Verdict(True, expected, advice.reason)
        if situation.allowed == SWAP:
            keep, switch = swap_values(self.chart.hand_values, situation).values()
            near = chosen is not None and abs(keep - switch) < NEAR
            return Verdict(near, expected, advice.reason, Mark.CLOSE_CALL if near else Mark.PLAIN)
        by_second = self.goes_by_second(situation, count)
        reader, its_count = (self.by_second, count.by_second) if by_second else (self, count)
        for reading in reader.fair_readings(its_count):
            if advise(reader.chart, self.rules, situation, reading).action is chosen:
                return Verdict(True, expected, f"{advice.reason} {_by_fair_decks(reading)}", Mark.CLOSE_CALL)
        if better := self._off_chart(situation, count, chosen):
            return Verdict(True, expected, f"Your chart says {expected}, but {better}", Mark.OFF_CHART)
        spot = self.spot_of(situation, count, chosen)
        if spot != advice.spot:
            return Verdict(False, expected, f"By the chart, {spot} is not split here. {advice.reason}")
        if advice.indices:
            return Verdict(False, expected, advice.reason)
        from trainer.counting.maxims import maxim  # start-up has no use for it

        why = maxim(self.rules, situation, advice, self.basic_play(situation), self.basic)
        return Verdict(False, expected, f"{advice.reason} {why}")

    def _off_chart(self, situation: Situation, count: Count, chosen: Action | None) -> str:
        """Why a play that leaves the chart is accepted, if it is. The wrong side of the user's own index never is."""
        if self.leniency.strict or self.plays_at_another_count(situation, count, chosen):
            return ""
        if self.full:
            for reading in [self.reading(count), *self.fair_readings(count)]:
                better = advise(self.full, self.rules, situation, reading)
                if better.action is chosen:
                    return f"by the computed indices: {better.reason}"
        if self.by_depth and count.estimated:  # without a tray the user knows no depth
            per_deck = Reading(self.per_deck(count), Fraction(1), None)
            if advise(self.by_depth, self.rules, situation, per_deck).action is chosen:
                return "at this depth of the shoe your play is the better one."
        return ""

    def judge_true_count(self, count: Count, given: Fraction | None) -> Verdict:
        exact = self.reading(count)
        # 3.5 is a right answer to 7 ÷ 2, whichever way one then rounds.
        rounded = None if given is None else self.convention.rounded(given)
        reason = f"{exact.statement}."
        if rounded == exact.true:
            return Verdict(True, exact.level, reason)
        for reading in self.fair_readings(count):
            if rounded == reading.true:
                return Verdict(True, exact.level, f"{reason} {_by_fair_decks(reading)}", Mark.CLOSE_CALL)
        return Verdict(False, exact.level, reason)

    def judge_decks(self, count: Count, given: Fraction | None) -> Verdict:
        decks = self.decks_left(count.unseen)
        left, gone = counted(decks, "deck"), shown(self.rules.decks - decks)
        reason = f"The tray holds about {gone} of the {counted(self.rules.decks, 'deck')} in play, which leaves {left}."
        if given is None:
            return Verdict(False, decks, reason)
        size = self.rules.deck.size
        cards = round(given * size)
        if given == decks or abs(cards - count.unseen) <= abs(decks * size - count.unseen):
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
        reach = self.leniency.tolerance(self.rules.decks)
        by_tray = count.unseen - count.unseen_in_tray
        middles = {count.unseen, count.unseen + count.on_felt, by_tray, by_tray + count.on_felt}
        around = (cards for middle in middles for cards in range(middle - reach, middle + reach + 1))
        return {min(max(cards, 1), self.rules.cards) for cards in around}


def _by_fair_decks(reading: Reading) -> str:
    return f"A fair estimate of {counted(reading.decks, 'deck')} makes it {signed(reading.level)}."


def by_fair_estimate(level: Fraction) -> str:
    """Why a bet that does not follow from the exact count is a close call."""
    return f"A fair estimate of the tray makes the count {signed(level)}."


def judge_running_count(running: Fraction, given: Fraction | None) -> Verdict:
    return Verdict(given == running, running, f"The running count is {signed(running)}.")


def judge_second_count(second: System, running: Fraction, given: Fraction | None) -> Verdict:
    return Verdict(given == running, running, f"By {second.title}, the running count is {signed(running)}.")
