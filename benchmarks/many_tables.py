"""Prints what the window's work costs with 200 saved tables, own charts or own systems over what it costs with 20.

python benchmarks/many_tables.py [CASE ...]
"""

import argparse
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtWidgets import QApplication

from trainer.history.buffered import BufferedStore
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings import made
from trainer.profile.options import LabOptions
from trainer.profile.tables import SavedTables
from trainer.ui.context import Context
from trainer.ui.lab.compare import CompareTab
from trainer.ui.pages import Page
from trainer.ui.settings.tables import GameChooser
from trainer.ui.threads import collecting_garbage
from trainer.ui.window import Window

FEW, MANY, REPEATS = 20, 200, 3
CASES = ("tables", "none-in-use", "own-charts", "own-systems")


def fill(context: Context, case: str, count: int) -> None:
    """Each table has a session in the Journal. In the last two cases, it has a chart or a system of its own."""
    settings = context.settings
    tables, chart = SavedTables(settings, context.store), settings.strategy().chart
    for number in range(count):
        if case == "own-charts":
            context.charts.save(replace(chart, title=f"Chart {number}"))
        elif case == "own-systems":
            context.systems.save(replace(settings.setup.system, name="", title=f"System {number}"))
        settings.set_bet_options(replace(settings.betting.options, unit=Fraction(10 + number)))
        tables.save(f"Table {number}")
        session = JournalEntry(date=date(2026, 3, 1), game=f"Table {number}", hours=Fraction(2), result=Fraction(5))
        context.store.edit_journal({session.id: lambda _, session=session: session})


def cost(work: Callable[[], object]) -> float:
    """In ms of the GUI thread."""
    began = thread_time()
    work()
    QApplication.processEvents()
    return 1000 * (thread_time() - began)


def visit(context: Context, case: str, turn: int) -> dict[str, float]:
    """In a new window, so that each page is opened for the first time."""
    window, costs = Window(context), {}
    window.show()

    def compare() -> None:
        window.go(Page.LAB)
        lab = window.page(Page.LAB)
        tab = lab.tab(CompareTab)
        lab.tabs.setCurrentWidget(tab.parentWidget())

    def choose() -> None:
        window.page(Page.TABLE).table_picker.others.chosen.emit(f"Table {turn}")

    def choose_in_settings() -> None:
        window.page(Page.SETTINGS).game.findChild(GameChooser).picker.picked.emit(f"own:Table {turn + REPEATS}")

    def journal() -> None:
        window.go(Page.JOURNAL)
        loaded = QEventLoop()
        window.page(Page.JOURNAL).work.loaded.connect(loaded.quit)
        loaded.exec()

    for name, work in {
        "opening the Table page": lambda: window.go(Page.TABLE),
        "choosing a table there": choose,
        "opening Settings": lambda: window.go(Page.SETTINGS),
        "choosing a table in Settings": choose_in_settings,
        "opening Charts": lambda: window.go(Page.CHARTS),
        "opening the Lab's Compare": compare,
        "opening the Journal": journal,
    }.items():
        if case == "none-in-use":
            made.TABLE_IN_USE.write(context.store, None)
        costs[name] = cost(work)
    window.close()
    for worker in set(threading.enumerate()) - {threading.current_thread()}:
        worker.join()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return costs


def least_costs(case: str, count: int) -> dict[str, float]:
    visits = []
    with TemporaryDirectory() as folder:
        with BufferedStore(Path(folder)) as store:
            fill(Context.of(store), case, count)
        for turn in range(REPEATS):
            with BufferedStore(Path(folder)) as store:
                visits.append(visit(Context.of(store, 1), case, turn))
    return {name: min(each[name] for each in visits) for name in visits[0]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", default=CASES, help=", ".join(CASES))
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    ratios = []
    with collecting_garbage(lambda: False), patch.object(LabOptions, "rounds", 250_000):
        for case in parser.parse_args().cases:
            few, many = least_costs(case, FEW), least_costs(case, MANY)
            for name in few:
                ratios.append(many[name] / few[name])
                print(f"{case}, {name}: {ratios[-1]:.1f} ({few[name]:.0f} ms, {many[name]:.0f} ms)", flush=True)
    return int(max(ratios) > MANY / FEW)


if __name__ == "__main__":
    sys.exit(main())
