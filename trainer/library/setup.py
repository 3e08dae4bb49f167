"""The game and the way of counting that the user has chosen, and the strategy that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError, OptionError
from trainer.base.options import options_of, unknown_key, values_of, with_values
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_to_data
from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.sides import SidePlan
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.penetration import CUT_OFF, laid_over
from trainer.game.rules import Rules
from trainer.library import catalog
from trainer.library.books import books
from trainer.library.ticks import Ticks

SHORT_LIST = "short-list"  # the chart unless another is chosen; it follows the rules and the system


@dataclass(frozen=True)
class Setup:
    rules: Rules
    convention: Convention
    system: System
    chart: str | Chart = SHORT_LIST  # a built-in chart's name, or the user's own
    ticks: Ticks = field(default_factory=Ticks)
    sides: SidePlan = field(default_factory=SidePlan)

    def __post_init__(self) -> None:
        object.__setattr__(self, "system", self.system.for_deck(self.rules.deck))

    @classmethod
    def default(cls) -> "Setup":
        return cls(Rules(), Convention(), catalog.systems()[catalog.DEFAULT_SYSTEM])

    def with_values(self, values: Mapping[str, object]) -> "Setup":
        """Any keys of the rules or of the convention."""
        rules, convention = [*options_of(Rules), CUT_OFF], options_of(Convention)
        for key in values:
            if key not in rules and key not in convention:
                raise unknown_key(key, [*rules, *convention])
        return replace(
            self,
            rules=self.rules.with_values({key: values[key] for key in values if key in rules}),
            convention=with_values(self.convention, {key: values[key] for key in values if key in convention}),
        )

    def with_game(self, name_or_file: str, overrides: Mapping[str, object] | None = None) -> "Setup":
        """Another game at the same seat and limits, unless it names its own."""
        values = laid_over(Rules().without_seating(), catalog.rule_values(name_or_file))
        try:
            return self.with_values(laid_over(values, overrides or {}))
        except OptionError:
            try:
                self.with_values(values)
            except OptionError as error:
                raise OptionError(f"{name_or_file}: {error}", f"{name_or_file}: {error.in_form}") from None
            raise

    def with_system(self, name: str) -> "Setup":
        system = catalog.find_system(name)
        if system is None:
            raise InputError(f"unknown system {name!r}: allowed are {', '.join(catalog.systems())}")
        return replace(self, system=system)

    @property
    def opening_level(self) -> Fraction:
        """The count that the ramp goes by, off the top of a shoe."""
        return Reading.off_the_top(self.rules.counted_decks, self.system, self.convention).level

    @property
    def chosen_chart(self) -> str:
        """The name that is stored."""
        return self.chart if isinstance(self.chart, str) else self.chart.name

    @property
    def chart_name(self) -> str:
        """Of the chart in force. The short list stands in for a book while the game is one that it does not suit."""
        book = books().get(self.chart) if isinstance(self.chart, str) else None
        return SHORT_LIST if book and not book.suits(self.rules) else self.chosen_chart

    @property
    def list_name(self) -> str:
        """What ticks belong to: one chart of one system."""
        return f"{self.system.name}/{self.chart_name}"

    @property
    def ticks_in_force(self) -> Ticks:
        """Ticks do not pass to a copy of the setup with another system or chart."""
        return self.ticks if self.ticks.owner == self.list_name else Ticks()

    @property
    def preset(self) -> str | None:
        return next((name for name in catalog.presets() if self.with_game(name).rules == self.rules), None)


def snapshot(strategy: Strategy) -> dict[str, Any]:
    """What an answer was graded by. It is logged, so that later edits never regrade it."""
    second = strategy.sides.second
    return {
        "rules": values_of(strategy.rules),
        "convention": values_of(strategy.convention) | values_of(strategy.leniency),
        "system": strategy.system.to_data(),
        "chart": chart_to_data(strategy.chart),
        **({"second": second.to_data()} if second else {}),
    }
