"""Start-up, Today and Progress with 1,000,000 answers against 10,000.

The 10,000 are 100 days of practice. The million is ten times as many runs a day, for 1,000 days.
"""

import json
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from trainer.counting.chart_data import spot_key
from trainer.drills.answer import Answer
from trainer.drills.dealing import hand_for, shuffled
from trainer.game.cards import names
from trainer.history.database import FILE_NAME
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.library.setup import snapshot
from trainer.profile.settings import Settings

DAYS, ANSWERS_A_RUN, RUNS = 100, 25, 3
DRILLS = {"running-count": "running-count", "table": "play", "tray": "tray", "deviations": "play"}
OPEN_PAGES = """
import json, sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from trainer.ui.context import Context
from trainer.history.store import Store
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page
from trainer.ui.window import Window
app = QApplication([])
window = Window(Context.of(Store(Path(sys.argv[1]))))
window.show()
def timed(action):
    began = time.perf_counter()
    action()
    window.grab()  # a page may put off its reading until it has been painted
    app.processEvents()
    while any(jobs.busy for jobs in window.findChildren(Jobs)):
        app.processEvents()
        time.sleep(0.001)
    window.grab()
    return time.perf_counter() - began
times = {page.title: timed(lambda: window.go(page)) for page in (Page.TODAY, Page.PROGRESS)}
times |= {f"{page.title} again": timed(lambda: window.go(page)) for page in (Page.TODAY, Page.PROGRESS)}
tabs = window.page(Page.PROGRESS).tabs
for tab in range(1, tabs.count()):
    times[f"Progress: {tabs.tabText(tab)}"] = timed(lambda: tabs.setCurrentIndex(tab))
print(json.dumps(times))
"""


def practice(store: Store, days: int) -> Iterator[Entry]:
    """A simulated learner who improves, with one run of each drill a day."""
    strategy, rng, now = Settings(store).strategy(), Random(1), datetime.now().astimezone()
    setup, spots = snapshot(strategy), [spot for spot in strategy.chart.cells if not spot.case]
    hands = [(spot, dealt) for spot in spots if (dealt := hand_for(rng, spot, 2, strategy.rules.deck))]
    for number in range(days * len(DRILLS) * ANSWERS_A_RUN):
        run = number // ANSWERS_A_RUN
        day, (drill, skill) = run // len(DRILLS), list(DRILLS.items())[run % len(DRILLS)]
        slip, key = 0.25 - 0.18 * day / days, None
        question: dict[str, Any] = {"running_count": 4, "cards_left": 156, "decks_left": 3, "true_count": 1}
        replies: tuple[Any, Any] = 3, 3.5
        if skill == "running-count":
            cards, pace = shuffled(rng, 6, 20, strategy.rules.deck), rng.randrange(300, 1300, 50)
            question, slip = {"cards": names(cards), "start": 0, "pace_ms": pace}, slip * 700 / pace
            replies = int(strategy.system.count(cards)), int(strategy.system.count(cards)) + 1
        elif skill == "play":
            spot, (hand, up) = rng.choice(hands)
            question, key, replies = question | {"cards": names(hand), "up": str(up)}, spot_key(spot), ("hit", "stand")
        right = rng.random() > slip
        when = now - timedelta(
            days - 1 - day, 5 * (len(DRILLS) * ANSWERS_A_RUN - number % (len(DRILLS) * ANSWERS_A_RUN))
        )
        ms = round(rng.lognormvariate(7.8 - 0.6 * day / days, 0.4))
        answer = Answer(
            f"a{number}", when, drill, skill, strategy.system.name, question, replies[0], replies[not right], right, ms,
            run_id=f"s{run}", setup=setup,
        )  # fmt: skip
        yield Entry(answer, key, rng.uniform(0, 30) if key and not right else None)


def multiply(path: Path) -> None:
    """A hundredfold, in SQL. Triggers keep `cells`, `paces` and `bests` in step; `days` and `runs` are copied."""
    back = f"copy / 10 * {DAYS}"
    moved = {name: f"{name} - {back} * 86400000" for name in ("utc_ms", "first_ms", "last_ms")}
    moved |= {name: f"copy || '-' || {name}" for name in ("id", "session")}
    moved |= {"number": "NULL", "day": f"date(day, -({back}) || ' days')"}
    moved["time"] = f"{moved['day']} || substr(time, 11)"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.create_function(
            "tenfold", 1, lambda blob: (10 * int.from_bytes(blob, "little")).to_bytes(len(blob), "little")
        )
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; BEGIN")
        indices = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL").fetchall()
        for name, _ in indices:
            db.execute(f"DROP INDEX {name}")
        db.execute(
            "UPDATE days SET answers = 10 * answers, graded = 10 * graded,"
            " right_answers = 10 * right_answers, times = tenfold(times)"
        )
        for table, copies in (("answers", range(1, 100)), ("runs", range(1, 100)), ("days", range(10, 100, 10))):
            columns = ", ".join(moved.get(row[1], row[1]) for row in db.execute(f"PRAGMA table_info({table})"))
            db.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
            for copy in copies:
                db.execute(f"INSERT INTO {table} SELECT {columns} FROM first_{table}, (SELECT {copy} AS copy)")
        for _, sql in indices:
            db.execute(sql)
        db.execute("COMMIT")
        sums = ("count(*) FROM answers", "sum(answers) FROM days", "sum(answers) FROM runs")
        assert {db.execute(f"SELECT {each}").fetchone()[0] for each in sums} == {1_000_000}


def measure(folder: Path) -> dict[str, float]:
    from startup import first_window, seconds

    pages = subprocess.run([sys.executable, "-c", OPEN_PAGES, folder], check=True, stdout=subprocess.PIPE)
    return {"Start-up": seconds(first_window(str(folder))), **json.loads(pages.stdout)}


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        small, large, began = Path(folder, "small"), Path(folder, "large"), time.perf_counter()
        with Store(small) as store:
            store.add_all(practice(store, DAYS))
        shutil.copytree(small, large)
        multiply(large / FILE_NAME)
        print(f"Built in {time.perf_counter() - began:.0f} s", flush=True)
        runs = [(measure(small), measure(large)) for _ in range(RUNS)]
    for name in runs[0][0]:
        few, many = (statistics.median(run[size][name] for run in runs) for size in (0, 1))
        print(f"{name}: {few:.3f} s, with a million {many:.3f} s: {many / few:.2f} times (target 3)")


if __name__ == "__main__":
    main()
