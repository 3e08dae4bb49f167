"""The presets and systems that ship with the program, users' rules files, and the checks on their own systems."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from trainer.base.atomic_write import naming_write_faults, replacing
from trainer.base.errors import InputError
from trainer.base.folders import read_toml
from trainer.base.numbers import quoted
from trainer.base.text import decode, read_small_file
from trainer.counting.system import System
from trainer.game.cards import RANKS
from trainer.game.rules import Rules

DEFAULT_SYSTEM = "hi-lo"
LARGEST_RULES = 64 * 2**10  # bytes
_LARGEST_TAG = 100  # a divisor and an ace adjustment too
_MOST_KEY_PARTS = 20
# tomllib takes gigabytes for a key of many thousand parts, wherever it stands.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{_MOST_KEY_PARTS}}}""")


@dataclass(frozen=True)
class Preset:
    title: str
    values: Mapping[str, Any]


@cache
def presets() -> Mapping[str, Preset]:
    return {name: Preset(values.pop("title"), values) for name, values in read_toml("presets.toml").items()}


@cache
def systems() -> Mapping[str, System]:
    return {name: System.from_data({"name": name, **data}) for name, data in read_toml("systems.toml").items()}


@cache
def second_systems() -> Mapping[str, System]:
    """Those that are made for a side bet, and are no use for the main one."""
    listed = read_toml("second-systems.toml")
    return {name: System.from_data({"name": name, **data}) for name, data in listed.items()}


def find_system(name: str) -> System | None:
    """By its name or its title, in any spelling of case and punctuation."""
    wanted = _letters(name)
    known = (*systems().values(), *second_systems().values())
    return next((each for each in known if wanted in map(_letters, (each.name, each.title))), None)


def rule_values(name_or_file: str) -> Mapping[str, Any]:
    if preset := presets().get(name_or_file.lower()):
        return preset.values
    if not os.path.lexists(name_or_file):
        raise InputError(f"{name_or_file!r} is neither a file nor a preset: {', '.join(presets())}")
    text = decode(name_or_file, read_small_file(name_or_file, LARGEST_RULES))
    if _LONG_KEY.search(text):
        raise InputError(f"{name_or_file} is not a rules file: it has a key of more than {_MOST_KEY_PARTS} parts")
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name_or_file} is not a readable TOML file: {error}") from None
    for key, value in values.items():
        if isinstance(value, dict | list) or (isinstance(value, int) and value.bit_length() > 64):
            raise InputError(f"{name_or_file}: {quoted(key)} must be one word or ordinary number, as in decks = 6")
    return values


def as_usually_played(rules: Rules, variant: str) -> Rules:
    """Another variant, with the rules of its preset in place of those that came with the old one's."""
    old, new = (
        next(each.values for each in presets().values() if each.values.get("variant", Rules.variant) == name)
        for name in (rules.variant, variant)
    )
    plain = Rules().without_seating()
    return rules.as_variant(variant).with_values({**{key: plain[key] for key in old}, **new})


def export_rules(rules: Rules, path: Path) -> None:
    """As the TOML that `--rules` reads, whose flags, numbers and plain words are spelt as in JSON."""
    if path.suffix.lower() != ".toml":
        raise InputError(f"the name of a rules file ends in .toml, and {path.name} does not")
    text = "".join(f"{key} = {json.dumps(value)}\n" for key, value in rules.without_seating().items())
    with naming_write_faults(path), replacing(path, private=False) as draft:
        draft.write_text(text, encoding="utf-8")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def checked(system: System) -> System:
    if not len(system.black) == len(system.red) == len(RANKS):
        raise InputError("a system needs a tag for every rank")
    if len(set(system.mean_tags)) == 1:
        raise InputError("this system counts nothing: give some ranks a different tag from others")
    if any(abs(number) > _LARGEST_TAG for number in (*system.black, *system.red, system.ace_adjustment)):
        raise InputError(f"tags and the ace adjustment must be from −{_LARGEST_TAG} to {_LARGEST_TAG}")
    if system.divisor is not None and not 0 < system.divisor <= _LARGEST_TAG:
        raise InputError(f"the divisor must be above 0 and at most {_LARGEST_TAG} decks")
    return system
