"""Finds the data that ships with the program."""

import tomllib
from pathlib import Path
from typing import Any


def resource(name: str) -> Path:
    package = Path(__file__).resolve().parent.parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(resource(name).read_text(encoding="utf-8"))
