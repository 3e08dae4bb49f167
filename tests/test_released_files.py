"""All that each release stored or exported opens whole."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from tests.user import User
from trainer.coach.today import load_course
from trainer.counting.chart import Spot
from trainer.history import mending
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.profile.game_charts import with_fitting_chart
from trainer.profile.tables import SavedTables

FIXTURES = Path(__file__).parent / "fixtures"
FIRST, SECOND = FIXTURES / "881ccf8", FIXTURES / "d68cfa6"


def printed(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def released_part(found, released):
    """Later versions may add keys, but not lose or change one."""
    return [{key: each[key] for key in old} for each, old in zip(found, released, strict=True)]


def assert_holds_the_answers(history, release):
    released = printed(release, "history")
    assert released_part(history["answers"], released["answers"]) == released["answers"]
    assert history["setups"] == released["setups"]


def settings_in(folder):
    with Store(folder) as store:
        assert mending.find_damage(store) == []
        return store.settings()


def assert_holds_the_settings(folder, released):
    """Each is as it was, but for the old forms, which test_upgrade.py follows."""
    now, rule_sets = settings_in(folder), released.pop("rule-sets", {})
    for name, values in rule_sets.items():
        assert values.items() <= now["tables"].pop(name)["values"].items()
    for system, chart in released.get("last_charts", {}).items():
        released["last_charts"][system] = chart or ("illustrious-18" if system == "hi-lo" else "generated")
    released.pop("current_ramps", None)
    bets, lab = released.get("bets", {}), released.get("lab", {})
    if pace := lab.pop("rounds_per_hour", 0):
        released["timing"] = {"rounds_per_hour": pace}
    if lab:
        lab["top_bet"] = lab.pop("spread") * bets["unit"]
    if bets.pop("cover", 0):
        systems = {released["setup"]["system"], *released["ramps"]}
        released["tactics"] = {system: {"leave_below": None, "cover": ["at-most-double"]} for system in systems}
    waiting = released.get("journal_waiting", {}).values()
    for table in (*released.get("tables", {}).values(), *(each["table"] for each in waiting if each.pop("pace"))):
        assert table["bets"].pop("cover") == 0
        table["timing"] = {"rounds_per_hour": pace, "shuffle": "hand", "move_minutes": 3}
    if typed := str(lab.pop("bankroll", "")):
        released["journal_lab_figures"] = {typed: typed if "journal_bankroll" in released else "0"}
        released.setdefault("journal_bankroll", [typed, date.today().isoformat()])
    table = released.get("drill.table", {})
    table.pop("match_bet", None)
    if table.pop("bust_bet", None):
        released["setup"]["values"]["side_bets"] = "bust limit 25"
        released["setup"]["sides"] = {"stakes": {"bust": 0}}
    assert list(now.pop("game_charts", {}).values()) == list(released.pop("game_charts", {}).values())
    assert {key: value for key, value in now.items() if value != {}} == released | {"form": 6}


def load(release, folder):
    with closing(sqlite3.connect(folder / "history.sqlite3")) as db:
        db.executescript((release / "history.sql").read_text(encoding="utf-8"))


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.name)
def test_the_history_opens_whole(ask, tmp_path, release):
    load(release, tmp_path)
    assert_holds_the_answers(ask(f"history --data-dir '{tmp_path}'"), release)
    assert_holds_the_settings(tmp_path, printed(release, "settings"))
    # Once more, now that any migration has been written.
    assert_holds_the_answers(ask(f"history --data-dir '{tmp_path}'"), release)


@pytest.mark.parametrize(
    "path",
    [*sorted(FIRST.glob("export.*")), SECOND / "export.countroom"],
    ids=lambda path: path.parent.name + path.suffix,
)
def test_an_export_is_imported_whole_and_only_once(ask, tmp_path, path):
    command, release = f"history --data-dir '{tmp_path}' --import '{path}'", path.parent
    assert ask(command)["imported"] == len(printed(release, "history")["answers"])
    again = ask(command)
    assert again["imported"] == 0
    assert_holds_the_answers(again, release)
    settings = {} if path.suffix == ".csv" else printed(release, "settings")
    settings.pop("window", None)  # its place means nothing on another computer
    assert_holds_the_settings(tmp_path, settings)


@pytest.mark.parametrize("command", ["", "history --import '{}/export.countroom'", "journal --import '{}/journal.csv'"])
def test_the_journal_opens_whole(ask, tmp_path, command):
    ask(f"{command.format(SECOND)} --data-dir '{tmp_path}'") if command else load(SECOND, tmp_path)
    released = printed(SECOND, "journal")["sessions"]
    assert released_part(ask(f"journal --data-dir '{tmp_path}'")["sessions"], released) == released
    with Store(tmp_path) as store:
        entries = store.journal()
    assert {(each.is_session, each.costs, each.moved, each.trip, each.currency) for each in entries} == {
        (True, 0, 0, "", "")
    }
    assert sum(each.net for each in entries) == 712.5 - 300 - 1250


def test_the_tables_the_lessons_and_the_bankroll_are_in_force(tmp_path):
    load(SECOND, tmp_path)
    with Store(tmp_path) as store:
        settings = User(store).settings
        book, course = JournalBook(settings, store), load_course(store, settings.setup)
        assert (book.tables.saved.in_use, book.tables.saved.changed) == ("Casino Zürich", False)
        assert settings.setup.chart.cells[Spot("hard", 12, 3)].code == "S"
        assert book.tables.named("Downtown").setup.system.title == "Zoë’s count"
        assert all(map(course.has_passed, course.lessons[:12]))
        assert made.BANKROLL.read(store).after(store.journal()) == 20_000 + 712.5 - 300 - 1250
        book.settle(*book.waiting(), Rate(10, 100))
        assert (store.journal()[-1].expected, book.waiting()) == (40, [])


def test_an_own_chart_is_still_filed_under_its_game(tmp_path):
    load(SECOND, tmp_path)
    with Store(tmp_path) as store:
        setup = User(store).settings.setup
        assert with_fitting_chart(store, replace(setup, chart="basic")).chart_name == "own:My chart"


def test_a_side_bet_that_was_switched_on_is_offered_at_the_table_in_use_which_is_not_changed_by_that(tmp_path):
    load(SECOND, tmp_path)
    with closing(sqlite3.connect(tmp_path / "history.sqlite3")) as db, db:
        db.execute("""INSERT OR REPLACE INTO settings VALUES ('drill.table', '{"bust_bet":true,"match_bet":true}')""")
    with Store(tmp_path) as store:
        settings = User(store).settings
        tables = SavedTables(settings, store)
        assert list(settings.setup.rules.side_offers) == ["bust"]
        assert list(settings.setup.rules.as_variant("switch").side_offers) == ["bust", "super-match"]
        assert (tables.in_use, tables.changed) == ("Casino Zürich", False)
        assert store.setting("drill.table") == {}
