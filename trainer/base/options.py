"""Options declared once, on a frozen dataclass. Forms, `--set`, TOML and the manual all read them."""

import dataclasses
import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar, cast

from trainer.base.errors import AmbiguousNumberError, OptionError
from trainer.base.money import money_text, parse_money
from trainer.base.numbers import can_be_saved, exact, parse_number, plain, quoted, refuse_if_grouped, unmistakable

T = TypeVar("T")
Plain = bool | int | float | str
LONGEST_QUOTE = 24  # characters of a bad value that a form repeats


class Kind:
    """The values that an option takes. `parse` reads text or plain data, and raises ValueError.

    Where it can name the cause, it raises an OptionError.
    """

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    @property
    def advice(self) -> str:
        """A sentence for someone who has typed something else into a form."""
        return f"Type {self.allowed}."

    def parse(self, text: str) -> Any:
        raise NotImplementedError

    def dump(self, value: Any) -> Plain:
        return cast(Plain, value)


@dataclass(frozen=True)
class Flag(Kind):
    @property
    def allowed(self) -> str:
        return "true or false"

    def parse(self, text: str) -> bool:
        if text not in ("true", "yes", "on", "false", "no", "off"):
            raise ValueError(text)
        return text in ("true", "yes", "on")


@dataclass(frozen=True)
class Choice(Kind):
    labels: Mapping[Any, str]  # value -> what a form calls it

    @property
    def allowed(self) -> str:
        return ", ".join(map(str, self.labels))

    def parse(self, text: str) -> Any:
        for value in self.labels:
            if str(value) == text:
                return value
        raise ValueError(text)


@dataclass(frozen=True)
class Whole(Kind):
    low: int
    high: int
    unit: str = ""
    zero: str = ""  # what a form shows for 0, such as "No limit"
    step: int = 1

    @property
    def allowed(self) -> str:
        return f"{self.low} to {self.high}"

    def parse(self, text: str) -> int:
        refuse_if_grouped(text)
        number = parse_number(text)
        if number.denominator != 1 or not self.low <= number <= self.high:
            raise ValueError(text)
        return int(number)


@dataclass(frozen=True)
class Amount(Kind):
    """An exact amount of money, or else a share, which may also be typed as a percentage."""

    low: Fraction
    high: Fraction
    share: bool = False

    @property
    def allowed(self) -> str:
        span = f"{plain(self.low)} to {plain(self.high)}"
        return f"{span}, or a percentage" if self.share else span

    @property
    def advice(self) -> str:
        if self.share:
            return f"Type a percentage from {plain(100 * self.low)}% to {plain(100 * self.high)}%."
        return f"Type an amount from {money_text(self.low)} to {money_text(self.high)}."

    def parse(self, text: str) -> Fraction:
        if not self.share:
            number = parse_money(text)
        elif text.endswith("%"):
            number = parse_number(text[:-1]) / 100
        else:
            number = parse_number(text)
        return self.within_range(number)

    def within_range(self, number: Fraction) -> Fraction:
        if not self.low <= number <= self.high:
            raise ValueError(number)
        return number

    def dump(self, value: Fraction) -> Plain:
        return exact(value)


@dataclass(frozen=True)
class Ratio(Kind):
    """A payout such as 3:2. An optional one may be `none`."""

    optional: bool = False

    @property
    def allowed(self) -> str:
        return "a ratio such as 3:2, or none" if self.optional else "a ratio such as 3:2"

    def parse(self, text: str) -> Fraction | None:
        if self.optional and text == "none":
            return None
        wins, stake = map(parse_number, text.replace(" to ", ":").split(":"))
        if wins <= 0 or stake <= 0:
            raise ValueError(text)
        return wins / stake

    def dump(self, value: Fraction | None) -> str:
        if value is None:
            return "none"
        parts = value.as_integer_ratio()
        return f"{parts[0]}:{parts[1]}" if can_be_saved(Fraction(max(parts))) else f"{exact(value)}:1"


@dataclass(frozen=True)
class Requirement:
    """What must hold for an option to have any effect. Otherwise a form greys it out, and says why."""

    holds: Callable[[Any], object]
    otherwise: str
    about: str = ""  # what `holds` is asked of, such as "system"; the options themselves unless one is named


@dataclass(frozen=True)
class Option:
    key: str
    default: Any
    kind: Kind
    label: str
    help: str
    group: str
    requires: Requirement | None = None

    def parse(self, value: object) -> Any:
        try:
            parsed = self._read(value)
            if self._read(self.kind.dump(parsed)) != parsed:  # once saved, it would be changed or count as damaged
                raise ValueError(value)
            return parsed
        except (AmbiguousNumberError, OptionError) as error:
            raise OptionError(f"{self.key}: {error}", in_form=f"“{self.label}”: {error}.") from None
        except ValueError:
            raise OptionError(
                f"{self.key} cannot be {quoted(value)}: allowed values are {self.kind.allowed}",
                in_form=f"“{self.label}” cannot be {str(value)[:LONGEST_QUOTE] or 'empty'}. {self.kind.advice}",
            ) from None

    def _read(self, value: object) -> Any:
        return self.kind.parse(unmistakable(value) if isinstance(value, float) else str(value).strip().lower())


def option(default: T, kind: Kind, label: str, help: str, group: str = "", requires: Requirement | None = None) -> T:
    return field(default=default, metadata={"option": (default, kind, label, help, group, requires)})


def options_of(declaration: type) -> Mapping[str, Option]:
    return _declared(declaration)


@cache
def _declared(declaration: Any) -> Mapping[str, Option]:
    return {f.name: Option(f.name, *f.metadata["option"]) for f in dataclasses.fields(declaration)}


def unknown_key(key: str, known: list[str]) -> OptionError:
    close = difflib.get_close_matches(key, known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
    return OptionError(f"unknown key {quoted(key)}: {hint}")


def with_values(options: T, values: Mapping[str, object]) -> T:
    """A copy of `options` with `values`, given as text or plain data, checked and applied."""
    declared = options_of(type(options))
    for key in values:
        if key not in declared:
            raise unknown_key(key, list(declared))
    parsed = {key: declared[key].parse(value) for key, value in values.items()}
    return cast(T, dataclasses.replace(cast(Any, options), **parsed))


def values_of(options: object) -> dict[str, Plain]:
    """Plain data that `with_values` reads back."""
    declared = options_of(type(options))
    return {key: each.kind.dump(getattr(options, key)) for key, each in declared.items()}
