"""Whatever is accepted reads back the same once it has been saved."""

import dataclasses
import importlib
import json
import pkgutil
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.base.options import Choice, Flag, options_of, values_of, with_values
from trainer.counting.chart import Index
from trainer.counting.chart_data import index_from_data, index_to_data
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.game.hand import Action
from trainer.game.rules import Rules


def declarations():
    for package in ("game", "counting", "drills", "profile"):
        for each in pkgutil.walk_packages(
            importlib.import_module(f"trainer.{package}").__path__, f"trainer.{package}."
        ):
            for found in vars(importlib.import_module(each.name)).values():
                fields = (
                    dataclasses.fields(found) if isinstance(found, type) and dataclasses.is_dataclass(found) else ()
                )
                if fields and all("option" in field.metadata for field in fields):
                    yield found


OPTIONS = [(each(), option) for each in dict.fromkeys(declarations()) for option in options_of(each).values()]
# One option of each kind and range.
NUMERIC = {option.kind: (each, option) for each, option in OPTIONS if not isinstance(option.kind, Choice | Flag)}
DIGITS = st.sampled_from([1, 2, 3, 12, 17, 20, 69, 70]).flatmap(lambda n: st.integers(10 ** (n - 1), 10**n - 1))
SMALL = st.sampled_from([0, 1, 4, 75, 1000, 10**12 - 1])
NUMBER = st.one_of(
    SMALL.map(str),
    st.builds("{}.{}{}".format, SMALL, st.sampled_from(["", "0000"]), DIGITS),
    st.builds("{}/{}".format, DIGITS, DIGITS),
    st.builds("{} {}/{}".format, SMALL, DIGITS, DIGITS),
)
FORMS = ("{}", "-{}", "{}%", "${}", "{}/6", "{}/{}", "{}:{}")
LONG_DECIMAL, LONG_MIXED = "0.75123456789012345678", f"75 1/{10**69 + 1}"
seeded = settings(max_examples=60, derandomize=True, deadline=None)


def through_json(data):
    return json.loads(json.dumps(data))


def accepted(read, *typed):
    """A list of what it gives, which is empty if it refuses."""
    with suppress(InputError):
        return [read(*typed)]
    return []


@seeded
@given(NUMBER, NUMBER)
@example(LONG_DECIMAL, "1")
@example(LONG_MIXED, "1")
@example("1000.5555", "1")
def test_any_number_that_an_option_accepts_reads_back(first, second):
    for defaults, option in NUMERIC.values():
        for form in FORMS:
            for options in accepted(with_values, defaults, {option.key: form.format(first, second)}):
                assert with_values(defaults, through_json(values_of(options))) == options


def test_every_choice_and_default_reads_back():
    assert Rules in {type(defaults) for defaults, _ in OPTIONS}
    for _, option in OPTIONS:
        for value in [option.default, *getattr(option.kind, "labels", ())]:
            assert option.parse(through_json(option.kind.dump(value))) == value


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("penetration", LONG_DECIMAL, Fraction(LONG_DECIMAL)),
        ("penetration", "4.12345678901234567891/6", Fraction("4.12345678901234567891") / 6),
        ("blackjack_pays", "1.16666666666666666667:1", Fraction("1.16666666666666666667")),
    ],
)
def test_twenty_decimals_are_kept(key, typed, value):
    saved = through_json(values_of(with_values(Rules(), {key: typed})))
    assert getattr(with_values(Rules(), saved), key) == value


@seeded
@given(NUMBER, NUMBER, st.sampled_from(["", "-"]))
@example("1/3", "0.00001", "")
@example(LONG_MIXED, "1", "-")
@example(f"{10**69}/{10**69 + 1}", f"{10**69 + 2}/{10**69 + 7}", "")
def test_ramps_tactics_systems_and_indices_read_back(first, second, sign):
    for number in accepted(parse_number, sign + first):
        tactics, index = Tactics(number), Index(Action.STAND, number)
        assert Tactics.from_data(through_json(tactics.to_data())) == tactics
        assert index_from_data(through_json(index_to_data(index))) == index
        tags = (number, -number, *[Fraction(0)] * 11)
        system = System("mine", "Mine", tags, tags, abs(number), number, {6: number})
        assert System.from_data(through_json(system.to_data())) == system
        for unit in filter(None, accepted(parse_number, second)):  # a ramp in money is divided by its unit
            for ramp in accepted(Ramp.of, [(number, abs(number) / unit)], {number: 2}):
                assert Ramp.parse(str(ramp)) == ramp
