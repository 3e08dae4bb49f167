"""The verdict on a bet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.options import Amount, Flag, Requirement, option
from trainer.base.words import counted, sentences
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Bet, CoverRule, LastRound, Presence, Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Mark, Strategy, Verdict, by_fair_estimate
from trainer.counting.system import System
from trainer.game.rules import SEATS, Rules

ACES_PER_DECK = 4
LEAVE, STAY = "leave", "stay"
IN, OUT = "in", "out"  # of the game, for a back-counter
_HELD_BECAUSE = {
    CoverRule.NO_RAISE_AFTER_LOSS: "For cover, you never raise the bet after a loss.",
    CoverRule.NO_CUT_AFTER_WIN: "For cover, you never cut the bet after a win.",
    CoverRule.SAME_AFTER_PUSH: "For cover, you keep the same bet after a push.",
    CoverRule.AT_MOST_DOUBLE: "For cover, you never more than double the bet.",
}
_WITH_ACE_ADJUSTMENT = Requirement(
    lambda system: system.ace_adjustment, "Your count system makes no adjustment for aces.", about="system"
)


@dataclass(frozen=True)
class BetOptions:
    # fmt: off
    unit: Fraction = option(Fraction(10), Amount(Fraction(1, 100), Fraction(1_000_000)), "One unit is",
        "Each bet of your ramp is a number of these units. It is kept within the table's limits.")
    ace_side_count: bool = option(False, Flag(), "I keep an ace side count",
        "You then bet more when more aces than usual are still to come.", requires=_WITH_ACE_ADJUSTMENT)
    # fmt: on


@dataclass(frozen=True)
class Betting:
    """The user's whole betting plan."""

    ramp: Ramp
    options: BetOptions = BetOptions()
    tactics: Tactics = Tactics()

    def hands(self, rules: Rules, level: Fraction | float) -> int:
        """The step's number of hands, as far as the table has free boxes."""
        return min(self.ramp.hands_at(level) or rules.boxes, SEATS + 1 - rules.players)

    def keeps_aces(self, system: System) -> bool:
        """The option means nothing in a system that makes no adjustment for them."""
        return self.options.ace_side_count and bool(system.ace_adjustment)

    def called_for(self, rules: Rules, level: Fraction, last: LastRound | None = None) -> Bet:
        """For someone who is in the game."""
        return Bet(self.hands(rules, level), self.tactics.covered(self.amount_within(rules, level), last))

    def presence_after(self, rules: Rules, before: Presence, level: Fraction, bet: Fraction) -> Presence:
        """After a round that began at this count. A round that the ramp itself sits out is no dropping out."""
        if bet:
            return Presence.PLAYING
        if not rules.allows_entry:
            return Presence.SHUT_OUT
        is_in = self.tactics.plays_at(level, before) and not self.ramp.units(level)
        return Presence.PLAYING if is_in else Presence.WATCHING

    def reading(self, strategy: Strategy, count: Count, plain: Reading | None = None) -> Reading:
        """The count for betting: with the ace adjustment, if the user keeps that side count."""
        plain = plain or strategy.reading(count)
        if not self.options.ace_side_count or count.aces_unseen is None:
            return plain
        surplus = count.aces_unseen - ACES_PER_DECK * plain.decks
        running = plain.running + strategy.system.ace_adjustment * surplus
        return Reading.of(running, plain.decks, strategy.system, strategy.convention)

    def amount(self, strategy: Strategy, level: Fraction) -> Fraction:
        return self.amount_within(strategy.rules, level)

    def amount_within(self, rules: Rules, level: Fraction) -> Fraction:
        wanted = self.ramp.units(level) * self.options.unit
        return wanted and min(max(wanted, rules.table_min), rules.table_max)

    def judge(
        self,
        strategy: Strategy,
        count: Count,
        given: Fraction | None,
        *,
        hands: int | None = None,
        last_round: LastRound | None = None,
    ) -> Verdict:
        """`count` is that before the deal. The `hands` are graded only if the ramp names some."""
        rules, exact = strategy.rules, self.reading(strategy, count)
        called = self.called_for(rules, exact.level, last_round)
        reason = self._reason(rules, exact, count, last_round)
        if given is None:
            return Verdict(False, called.amount, reason)

        def hands_fit(bet: Bet) -> bool:
            return not self.ramp.hands or not given or not bet.amount or hands in (None, bet.hands)

        amount_fits = given == called.amount
        if amount_fits and hands_fit(called):
            return Verdict(True, called.amount, reason)
        for fair in strategy.fair_readings(count):
            level = self.reading(strategy, count, fair).level
            bet = self.called_for(rules, level, last_round)
            if given == bet.amount and hands_fit(bet):
                reason += f" {by_fair_estimate(level)}"
                return Verdict(True, called.amount, reason, Mark.CLOSE_CALL)
        if self.ramp.hands and hands and given and called.amount:
            reason = sentences(_wrong_part(amount_fits, hands, called.hands), reason)
        return Verdict(False, called.amount, reason)

    def judge_leaving(self, strategy: Strategy, count: Count, left: bool) -> Verdict:
        """For a plan that leaves, once a round of the shoe has been dealt."""
        line = self.tactics.leave_below
        assert line is not None
        advice = {True: "Stay at this shoe.", False: "Leave for a fresh shoe."}
        verdict = self._judge_side(strategy, count, line, not left, advice, "leaves below")
        return replace(verdict, expected=STAY if verdict.expected == IN else LEAVE)

    def judge_joining(self, strategy: Strategy, count: Count, presence: Presence, is_in: bool) -> Verdict:
        """For a plan that back-counts."""
        line = self.tactics.line_for(presence)
        assert line is not None
        if presence is Presence.PLAYING:
            advice, plan = {True: "Play on.", False: "Drop out and watch."}, "drops out below"
        else:
            advice, plan = {True: "Join the game.", False: "Keep watching."}, "joins from"
        return self._judge_side(strategy, count, line, is_in, advice, plan)

    def _judge_side(
        self, strategy: Strategy, count: Count, line: Fraction, is_in: bool, advice: Mapping[bool, str], plan: str
    ) -> Verdict:
        """For a choice that hangs on whether the count has reached a line."""
        exact = self.reading(strategy, count)
        reached = exact.level >= line
        expected = IN if reached else OUT
        reason = f"{advice[reached]} {count_statement(exact, count)}, and your plan {plan} {signed(line)}."
        if is_in == reached:
            return Verdict(True, expected, reason)
        for fair in strategy.fair_readings(count):
            level = self.reading(strategy, count, fair).level
            if (level >= line) == is_in:
                reason += f" {by_fair_estimate(level)}"
                return Verdict(True, expected, reason, Mark.CLOSE_CALL)
        return Verdict(False, expected, reason)

    def _reason(self, rules: Rules, reading: Reading, count: Count, last_round: LastRound | None) -> str:
        called = self.called_for(rules, reading.level, last_round)
        if not called.amount:
            advice = "Sit this round out."
        elif not self.ramp.hands:
            advice = f"Bet {money_text(called.amount)} here."
        else:
            advice = f"Bet {bet_in_words(called.amount, called.hands)} here."
        by_ramp = f"{count_statement(reading, count)}, so your ramp calls for {self._step_in_words(rules, reading)}."
        held_by = self.tactics.rule_that_holds(self.amount_within(rules, reading.level), last_round)
        return sentences(advice, by_ramp, _HELD_BECAUSE[held_by] if held_by else "")

    def _step_in_words(self, rules: Rules, reading: Reading) -> str:
        units, amount = self.ramp.units(reading.level), self.amount_within(rules, reading.level)
        if not units:
            return "no bet"
        if amount != units * self.options.unit:
            return f"{counted(units, 'unit')}, and {money_text(amount)} is the nearest that the table allows"
        if amount == rules.table_min:
            return "the minimum"
        return f"{counted(units, 'unit')} of {money_text(self.options.unit)}"


def within_limits(betting: Betting, rules: Rules) -> Ramp:
    """The units that the table lets the user bet."""
    low, high = rules.table_min / betting.options.unit, rules.table_max / betting.options.unit
    steps = tuple((count, units and min(max(units, low), high)) for count, units in betting.ramp.steps)
    return replace(betting.ramp, steps=steps)


def limits_in_words(rules: Rules) -> str:
    return f"{money_text(rules.table_min)} to {money_text(rules.table_max)}"


def bet_in_words(amount: Fraction | float, hands: int) -> str:
    each = money_text(amount)
    return f"{each} on one hand" if hands == 1 else f"{each} on each of {hands} hands"


def _wrong_part(amount_fits: bool, hands: int, called_for: int) -> str:
    if hands == called_for:
        return "The number of hands was right, but the amount was not."
    if amount_fits:
        return f"The amount was right, but you played {counted(hands, 'hand')}."
    return "Both the amount and the number of hands were wrong."


def count_statement(reading: Reading, count: Count) -> str:
    """A sentence without its full stop."""
    for_aces = reading.running - count.running
    return f"{reading.statement}, with {signed(for_aces)} for aces" if for_aces else reading.statement
