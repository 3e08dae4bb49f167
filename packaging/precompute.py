"""Rewrites what ships precomputed, or with --missing only adds to it.

That is the effects of removal, each preset's chart and edge, and the indices and the advantage by count: Hi-Lo's
for each preset, and every system's for the default game.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from trainer.analysis.advantage import advantage_at_step
from trainer.analysis.basic import derive_basics, derive_effects
from trainer.analysis.indices import derive_crossings
from trainer.base.folders import resource
from trainer.counting.system import EFFECTS
from trainer.library import analysis_cache, catalog
from trainer.library.setup import Setup

_STEPS = range(-7, 8)  # all that `advantage_at` asks for


def _write(game: tuple[str, str]) -> None:
    setup, folder = Setup.default().with_game(game[0]).with_system(game[1]), resource("charts")
    if not (folder / analysis_cache.file_name(setup.rules)).exists():
        analysis_cache.write_basics(setup.rules, derive_basics(setup.rules), folder)
    if not (folder / analysis_cache.file_name(setup.rules, setup.system)).exists():
        print(*game, flush=True)
        analysis_cache.write_crossings(setup.rules, setup.system, derive_crossings(setup.rules, setup.system), folder)
    if not (folder / analysis_cache.advantages_file_name(setup.rules, setup.system)).exists():
        by_step = {step: round(advantage_at_step(setup.rules, setup.system, step), 7) for step in _STEPS}
        analysis_cache.write_advantages(setup.rules, setup.system, by_step, folder)


def _write_effects() -> None:
    """For each kind of deck, under the rules of the first preset that is dealt from it."""
    games = [Setup.default().with_game(name).rules for name in catalog.presets()]
    first = {"".join(rules.deck.ranks): rules for rules in reversed(games)}
    effects = {ranks: derive_effects(replace(rules, decks=1)) for ranks, rules in sorted(first.items())}
    resource(EFFECTS).write_text(f"{json.dumps(effects)}\n", encoding="utf-8")


def main() -> None:
    if "--missing" not in sys.argv:
        _write_effects()
        for old in resource("charts").glob("*.json"):
            old.unlink()
    games = [(name, catalog.DEFAULT_SYSTEM) for name in catalog.presets()]
    games += [(next(iter(catalog.presets())), system) for system in catalog.systems()]
    with ProcessPoolExecutor() as pool:
        list(pool.map(_write, games))


if __name__ == "__main__":
    main()
