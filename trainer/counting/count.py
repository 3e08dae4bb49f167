"""A count, and how a system and a convention read it."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.base.words import counted
from trainer.counting.convention import Convention
from trainer.counting.system import System


@dataclass(frozen=True)
class Count:
    running: Fraction
    unseen: int
    on_felt: int = 0  # seen, but not yet in the tray
    estimated: bool = False  # the user has to judge the decks left from a tray
    aces_unseen: int | None = None
    unseen_in_tray: int = 0  # burned, or cleared face down
    true_given: bool = False  # the user was shown the true count, and not the division behind it
    second: Fraction | None = None  # the running count of the second system, where the user keeps one

    @property
    def by_second(self) -> "Count":
        """The same cards, with the second count in the place of the main one."""
        assert self.second is not None
        return replace(self, running=self.second, second=None)


@dataclass(frozen=True)
class Reading:
    """A count as the user's own arithmetic has it."""

    running: Fraction
    decks: Fraction
    true: int | None  # None for a system without a divisor
    divisor: Fraction | None = None
    true_given: bool = False

    @classmethod
    def of(cls, running: Fraction, decks: Fraction, system: System, convention: Convention) -> "Reading":
        if system.divisor is None:
            return cls(running, decks, None)
        return cls(running, decks, convention.rounded(running * system.divisor / decks), system.divisor)

    @classmethod
    def off_the_top(cls, decks: int, system: System, convention: Convention) -> "Reading":
        return cls.of(system.initial_count(decks), Fraction(decks), system, convention)

    @property
    def level(self) -> Fraction:
        """The number that indices and ramps go by."""
        return self.running if self.true is None else Fraction(self.true)

    @property
    def statement(self) -> str:
        """A sentence without its full stop, so that it can go on."""
        return f"The {self._kind} count is {self._figure}"

    def __str__(self) -> str:
        return f"{self._kind.capitalize()} count {self._figure}"

    @property
    def _kind(self) -> str:
        return "running" if self.true is None or self.divisor is None else "true"

    @property
    def _figure(self) -> str:
        if self.true is None or self.divisor is None:
            return signed(self.running)
        if self.true_given:
            return signed(self.true)
        units = self.decks / self.divisor
        unit = {Fraction(2): "double deck", Fraction(1, 2): "half deck"}.get(self.divisor, "deck")
        return f"{signed(self.true)} ({shown(self.running)} ÷ {counted(units, unit)})"
