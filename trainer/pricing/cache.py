"""The simulator's runs on disk. An entry is named by all that it depends on, so it cannot go stale."""

import gzip
import json
import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from trainer.base.atomic_write import write_cache
from trainer.base.folders import cache_folder
from trainer.base.json_data import content_id
from trainer.library.table import Table
from trainer.simulation.game import Game
from trainer.simulation.kernel_cache import SOURCE
from trainer.simulation.results import Results

MOST_BYTES = 20_000_000
_SUFFIX = ".json.gz"  # gzip's checksum tells a damaged entry from a whole one


def place_of(table: Table, game: Game, rounds: int, seed: int) -> Path:
    """The charts and triggers count as they were built, since a name may stand for others in the next release."""
    built = repr((game.strategy.chart, game.others or game.strategy.basic, game.strategy.sides, game.errors))
    return cache_folder() / "lab" / f"{content_id([_simulator(), table.deal_id, built, rounds, seed])}{_SUFFIX}"


@cache
def _simulator() -> str:
    """Its source, and that of the rules, the advice and the side bets' pay from which its tables are made."""
    folders = (SOURCE, *(SOURCE.parent / name for name in ("game", "counting", "analysis/side_bets")))
    sources = [path.read_text(encoding="utf-8") for each in folders for path in sorted(each.rglob("*.py"))]
    bundled = Path(sys.executable).stat().st_mtime if getattr(sys, "frozen", False) else None  # it lacks some source
    return content_id([sources, bundled])


def read(place: Path) -> Results | None:
    try:
        results = Results.from_data(json.loads(gzip.decompress(place.read_bytes())))
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError):
        return None
    with suppress(OSError):
        os.utime(place)  # marks it as just used
    return results if results.rounds else None


def write(place: Path, results: Results) -> None:
    write_cache(place, gzip.compress(json.dumps(results.as_data()).encode(), compresslevel=1))
    with suppress(OSError):
        _remove_least_used(place.parent)


def _remove_least_used(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.iterdir()]
    total = 0
    for facts, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        total += facts.st_size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)
