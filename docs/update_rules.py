"""Rewrites the tables of rules.md from the declarations. A test fails when they are out of date."""

import re
from pathlib import Path

from trainer.base.options import options_of
from trainer.counting.convention import Convention
from trainer.game.rules import Rules
from trainer.library.catalog import presets, systems

PAGE = Path(__file__).with_name("rules.md")


def _keys(declaration: type) -> list[str]:
    rows = ["| key | default | values | meaning |", "|---|---|---|---|"]
    for key, each in options_of(declaration).items():
        rows.append(f"| `{key}` | {str(each.kind.dump(each.default)).lower()} | {each.kind.allowed} | {each.help} |")
    return rows


def _presets() -> list[str]:
    rows = ["| name | game | differs from the defaults in |", "|---|---|---|"]
    for name, preset in presets().items():
        values = " ".join(f"`{key}={str(value).lower()}`" for key, value in preset.values.items())
        rows.append(f"| `{name}` | {preset.title} | {values} |")
    return rows


def updated(page: str) -> str:
    names = [", ".join(f"`{name}`" for name in systems()) + "."]
    blocks = {"rules": _keys(Rules), "convention": _keys(Convention), "presets": _presets(), "systems": names}
    for name, lines in blocks.items():
        block = "\n".join([f"<!-- {name} -->", *lines, "<!-- end -->"])
        page = re.sub(f"<!-- {name} -->.*?<!-- end -->", block, page, flags=re.DOTALL)
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
