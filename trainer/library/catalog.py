"""The presets and systems that ship with the program, and users' rules files."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from trainer.base.errors import InputError
from trainer.base.resources import read_toml
from trainer.base.text import NotTextError, decode
from trainer.counting.system import System

DEFAULT_SYSTEM = "hi-lo"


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


def find_system(name: str) -> System | None:
    """By its name or its title, in any spelling of case and punctuation."""
    wanted = _letters(name)
    return next((each for each in systems().values() if wanted in map(_letters, (each.name, each.title))), None)


def rule_values(name_or_file: str) -> Mapping[str, Any]:
    if preset := presets().get(name_or_file.lower()):
        return preset.values
    try:
        return tomllib.loads(decode(name_or_file, Path(name_or_file).read_bytes()))
    except NotTextError:
        raise
    except FileNotFoundError:
        raise InputError(f"{name_or_file!r} is neither a file nor a preset: {', '.join(presets())}") from None
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{name_or_file} is not a readable TOML file: {error}") from None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
