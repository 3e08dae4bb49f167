"""Users' charts, ramps and systems: reading them for a setup, and writing them out."""

import csv
import io
import os
import re
from contextlib import suppress
from pathlib import Path

from trainer.counting.chart import Chart
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.game.errors import InputError
from trainer.session import analyses
from trainer.session.setup import Setup
from trainer.storage.files import charts
from trainer.storage.files.charts import ChartReading
from trainer.storage.files.grid import is_play
from trainer.storage.files.ramps import RampReading, ramp_rows, read_ramp
from trainer.storage.files.source import Source, from_text
from trainer.storage.files.systems import read_system, system_rows
from trainer.storage.files.workbook import SUFFIXES, open_file

__all__ = [
    "SUFFIXES",
    "ChartReading",
    "RampReading",
    "Source",
    "from_text",
    "kind_of",
    "open_file",
    "read_chart",
    "read_ramp",
    "read_system",
    "write_chart",
    "write_ramp",
    "write_system",
]


def kind_of(source: Source) -> str:
    texts = [row.text.lower() for row in source.rows]
    if any(sum(map(is_play, row.cells)) >= 5 for row in source.rows) or any(
        re.search(r"\bvs?\b|insur", t) for t in texts
    ):
        return "chart"
    with suppress(InputError):
        read_system(source)
        return "system"
    return "system" if any(re.search(r"\b(?:tags?|cards?)\b", text) for text in texts) else "ramp"


def read_chart(source: Source, setup: Setup) -> ChartReading:
    return charts.read_chart(source, Chart("", "", analyses.basics(setup.rules).cells), setup.system)


def write_chart(chart: Chart, path: Path | str) -> None:
    _write(charts.chart_rows(chart), Path(path))


def write_ramp(ramp: Ramp, path: Path | str) -> None:
    _write(ramp_rows(ramp), Path(path))


def write_system(system: System, path: Path | str) -> None:
    _write(system_rows(system), Path(path))


def _write(rows: list[list[str]], path: Path) -> None:
    text = io.StringIO()
    # The apostrophe keeps a name from becoming a formula, and the readers drop it.
    csv.writer(text).writerows([re.sub(r"^(?=[=+@]|-[^\d])", "'", cell) for cell in row] for row in rows)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text(text.getvalue(), encoding="utf-8-sig", newline="")
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from None
