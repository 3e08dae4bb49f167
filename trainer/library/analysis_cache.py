"""Results of the analysis on disk: shipped for the presets, and cached for other rules."""

import json
from collections.abc import Callable
from contextlib import suppress
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any, TypeVar

from trainer.base.atomic_write import write_cache
from trainer.base.folders import cache_folder, resource
from trainer.base.json_data import content_id
from trainer.base.options import options_of
from trainer.base.words import counted
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_from_data, chart_to_data, parse_spot, spot_key
from trainer.counting.derived import Basics, Crossing
from trainer.counting.swap import NATURAL
from trainer.counting.system import System
from trainer.game.cards import VALUES
from trainer.game.hand import Action
from trainer.game.rules import GAME, INFINITE, Rules
from trainer.game.variants import CLASSIC
from trainer.library import catalog

T = TypeVar("T")
METHOD = 4  # raise it when the analysis changes its results, so that old caches are passed over
_TWO_CARDS = (NATURAL, *combinations_with_replacement(VALUES, 2))
_WORTH_NOTHING = ("show_hole_card", "double_for_less")


def analysed_rules(rules: Rules) -> dict[str, Any]:
    """All the rules that the analysis depends on. Those at their defaults count too, since a default may change."""
    return {
        key: each.kind.dump(getattr(rules, key))
        for key, each in options_of(Rules).items()
        if each.group == GAME and key not in _WORTH_NOTHING
    }


def file_name(rules: Rules, system: System | None = None) -> str:
    """Such as `6-decks-s17-das.hi-lo.0123456789ab.json`. The words are for people, and the hash tells files apart."""
    tags = [str(tag) for tag in (*system.black, *system.red)] if system else None
    digest = content_id([METHOD, analysed_rules(rules), tags])[:12]
    subject = _system_label(system) if system else "basic"
    return f"{_game_label(rules)}.{subject}.{digest}.json"


def _game_label(rules: Rules) -> str:
    words = [
        "infinite-deck" if rules.decks == INFINITE else counted(rules.decks, "deck").replace(" ", "-"),
        "h17" if rules.hit_soft_17 else "s17",
        "das" if rules.double_after_split else "no-das",
    ]
    if not rules.peeks:
        words.append("no-hole-card")
    if rules.surrender != "none":
        words.append("surrender")
    if rules.charlie:
        words.append("charlie")
    if rules.bonuses and not rules.differences.bonuses:
        words.append("bonus")
    if rules.differences is not CLASSIC:
        words.append(rules.variant)
    return "-".join(words)


def _system_label(system: System) -> str:
    """Systems with the same tags share their results. A name that a user typed never reaches the disk."""
    for built_in in catalog.systems().values():
        if (built_in.black, built_in.red) == (system.black, system.red):
            return built_in.name
    return "own-system"


def read_basics(rules: Rules) -> Basics | None:
    def basics(data: Any) -> Basics:
        listed = data.get("hand_values", {}).items()
        values = {int(up): dict(zip(_TWO_CARDS, map(float, line.split()), strict=True)) for up, line in listed}
        return Basics(chart_from_data({"name": "", "title": "", **data}).cells, float(data["house_edge"]), values)

    return _read(file_name(rules), basics)


def read_crossings(rules: Rules, system: System) -> list[Crossing] | None:
    def crossing(line: str) -> Crossing:
        spot, rest = line.split(": ")
        action, side, count, _, worth = rest.split()
        place = None if spot == "insurance" else parse_spot(spot)
        return Crossing(place, Action(action), float(count), side == "above", float(worth))

    return _read(file_name(rules, system), lambda data: list(map(crossing, data["crossings"])))


def write_basics(rules: Rules, basics: Basics, folder: Path | None = None) -> None:
    rows = chart_to_data(Chart("", "", basics.cells))["rows"]
    values = {up: " ".join(str(each[cards]) for cards in _TWO_CARDS) for up, each in basics.hand_values.items()}
    data = {"rules": analysed_rules(rules), "house_edge": basics.house_edge, "rows": rows, "hand_values": values}
    _write(folder, file_name(rules), data)


def write_crossings(rules: Rules, system: System, crossings: list[Crossing], folder: Path | None = None) -> None:
    lines = [
        f"{spot_key(each.spot) if each.spot else 'insurance'}: {each.action} "
        f"{'above' if each.upward else 'below'} {each.count} worth {each.worth}"
        for each in crossings
    ]
    _write(
        folder, file_name(rules, system), {"rules": analysed_rules(rules), "system": system.name, "crossings": lines}
    )


def read_advantages(rules: Rules, system: System) -> dict[int, float]:
    """By step of the count. A shipped file has every step, and a cached one has those that were needed."""
    name = advantages_file_name(rules, system)
    return _read(name, lambda data: {int(step): float(each) for step, each in data.items()}) or {}


def write_advantages(rules: Rules, system: System, by_step: dict[int, float], folder: Path | None = None) -> None:
    _write(folder, advantages_file_name(rules, system), dict(sorted(by_step.items())))


def advantages_file_name(rules: Rules, system: System) -> str:
    return f"advantage.{file_name(rules, system)}"


def _read(name: str, build: Callable[[Any], T]) -> T | None:
    for folder in (resource("charts"), cache_folder()):
        # A missing or damaged cache only means computing again.
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            return build(json.loads((folder / name).read_text(encoding="utf-8")))
    return None


def _write(folder: Path | None, name: str, data: object) -> None:
    write_cache((folder or cache_folder()) / name, f"{json.dumps(data, indent=1)}\n".encode())
