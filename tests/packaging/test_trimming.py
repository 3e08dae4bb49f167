"""The bundle holds only some of Babel's data, and that must be all that Countroom asks for."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import babel

ASKING = """
import sys
sys.path.insert(0, sys.argv[1])
import babel
from trainer.base.calendar_names import months_named, weekdays_named
from trainer.base.money import currency_of
assert babel.__file__.startswith(sys.argv[1])
assert months_named("janner") and weekdays_named("lordag") and currency_of("RM 50") == "MYR"
"""


def test_what_is_kept_of_babel_is_small_and_enough(start, tmp_path):
    folder = Path(babel.__file__).parent
    entries = [(str(path.relative_to(folder.parent)), str(path), "DATA") for path in folder.rglob("*.*")]
    kept = importlib.import_module("trimming").used_data(entries)
    for place, source, _ in kept:
        (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, tmp_path / place)
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.dat")) < 12 * 2**20
    subprocess.run([sys.executable, "-c", ASKING, str(tmp_path)], check=True)
