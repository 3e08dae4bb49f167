"""The verdict on a bet."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.base.options import Amount, Choice, Flag, Requirement, option
from trainer.base.words import counted
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Bet, LastRound, Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Mark, Strategy, Verdict
from trainer.game.rules import SEATS, Rules

ACES_PER_DECK = 4
_WITH_ACE_ADJUSTMENT = Requirement(
    lambda system: system.ace_adjustment, "Your count system makes no adjustment for aces.", about="system"
)


@dataclass(frozen=True)
class BetOptions:
    # fmt: off
    unit: Fraction = option(Fraction(10), Amount(Fraction(1, 100), Fraction(1_000_000)), "One unit is",
        "Each bet of your ramp is a number of these units. It is kept within the table's limits.")
    cover: int = option(0, Choice({0: "Jump straight to the ramp", 2: "At most double or halve",
        3: "At most triple, or cut to a third"}), "For cover",
        "Big jumps draw the casino's eye. If you limit them, a bet that moves this far toward your ramp is right too.")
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

    def called_for(self, rules: Rules, level: Fraction, last: LastRound | None = None) -> Bet:
        return Bet(self.hands(rules, level), self.tactics.covered(self.amount_within(rules, level), last))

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

    def _reason(self, strategy: Strategy, reading: Reading, count: Count) -> str:
        units, amount = self.ramp.units(reading.level), self.amount(strategy, reading.level)
        because = count_statement(reading, count)
        if not units:
            return f"Sit this round out. {because}, so your ramp calls for no bet."
        bet, in_units = f"Bet {shown(amount)} here.", counted(units, "unit")
        if amount != units * self.options.unit:
            return f"{bet} {because}, so your ramp calls for {in_units}, and this is the nearest that the table allows."
        if amount == strategy.rules.table_min:
            return f"{bet} {because}, so your ramp calls for the minimum."
        return f"{bet} {because}, so your ramp calls for {in_units} of {shown(self.options.unit)}."

    def judge(self, strategy: Strategy, count: Count, given: Fraction | None, last: Fraction | None = None) -> Verdict:
        """`count` is that before the deal, and `last` the bet of the round before."""
        exact = self.reading(strategy, count)
        expected = self.amount(strategy, exact.level)
        verdict = Verdict(given == expected, expected, self._reason(strategy, exact, count))
        if given is None or verdict.correct:
            return verdict
        if self._covers(expected, given, last):
            return replace(
                verdict, correct=True, reason=f"{verdict.reason} Your bet moves toward that, which is right for cover."
            )
        for fair in strategy.fair_readings(count):
            level = self.reading(strategy, count, fair).level
            if self._covers(self.amount(strategy, level), given, last):
                reason = f"{verdict.reason} A fair estimate of the tray makes the count {signed(level)}."
                return Verdict(True, expected, reason, Mark.CLOSE_CALL)
        return verdict

    def _covers(self, target: Fraction, given: Fraction, last: Fraction | None) -> bool:
        factor = self.options.cover
        if not factor or not last:
            return given == target
        least_move = min(max(target, last / factor), last * factor)
        return min(least_move, target) <= given <= max(least_move, target)


def count_statement(reading: Reading, count: Count) -> str:
    """A sentence without its full stop."""
    for_aces = reading.running - count.running
    return f"{reading.statement}, with {signed(for_aces)} for aces" if for_aces else reading.statement
