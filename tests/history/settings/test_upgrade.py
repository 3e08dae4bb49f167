import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.history.harm import fill, fill_as_released
from tests.user import User
from trainer.counting.plan import CoverRule, Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.history import backups, copies, mending, transfer
from trainer.history.database import FILE_NAME, open_read_only
from trainer.history.settings.upgrade import upgraded
from trainer.history.store import Store
from trainer.journal.book import JournalBook
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables
from trainer.readiness.scoring import status

FIXTURES = Path(__file__).parents[2] / "fixtures"
CHART = {
    "name": "own:Mine",
    "title": "Mine",
    "system": "kiss-2",
    "rows": {"hard 16": "S S S S S H H H H H"},
    "indices": ["hard 16 v T: stand >= -1 running"],
    "insurance": "insure >= 4 running",
}
OLD_KISS = {
    "setup": {"system": "kiss-2", "chart": "own:Mine"},
    "charts": {"own:Mine": CHART},
    "ramps": {"kiss-2": "-2:1,3:8"},
    "rule-sets": {"Downtown": {"decks": 2}},
}


def released(commit):
    return json.loads((FIXTURES / commit / "settings.json").read_text(encoding="utf-8"))


def ticks(owner, *removed):
    return {owner: {"owner": owner, "added": [], "removed": list(removed), "cleared": False}}


@pytest.fixture
def opened(tmp_path):
    """Opens a history of 0.2.0 with these settings."""
    stores = []

    def open_history(**settings):
        fill_as_released(tmp_path / "old", **settings)
        stores.append(Store(tmp_path / "old"))
        return User(stores[0])

    yield open_history
    stores[0].close()


def tables(user):
    return SavedTables(user.settings, user.store)


@pytest.mark.parametrize(
    ("system", "decks", "old_start"),
    [("kiss-2", 6, -12), ("kiss-3", 8, -16), ("kiss-3", 6, 9), ("reko", 5, -20), ("ko", 6, -20), ("hi-lo", 6, 0)],
)
def test_an_old_ramp_rises_as_far_above_the_start_as_it_did(opened, system, decks, old_start):
    settings = opened(setup={"system": system, "values": {"decks": decks}}, ramps={system: "-2:1,3:8"}).settings
    start = settings.setup.system.initial_count(decks)
    assert [count - start for count, _ in settings.betting.ramp.steps] == [-2 - old_start, 3 - old_start]


def test_a_ramp_that_the_second_release_saved_is_not_moved(opened):
    user = opened(**OLD_KISS, current_ramps=OLD_KISS["ramps"])
    assert user.settings.betting.ramp == Ramp.parse("-2:1,3:8")


def by_opening(old, new):
    return Store(old)


def read_only(old, new):
    return Store(old, open_read_only(old / FILE_NAME))


def by_import(old, new):
    (old / "old.countroom").write_text(json.dumps({"countroom_settings": OLD_KISS}))
    store = Store(new)
    for _ in range(2):
        transfer.import_file(store, old / "old.countroom")
    return store


def by_restoring(old, new):
    backups.restore(new, shutil.copy(old / FILE_NAME, old.parent / "backup.sqlite3"))
    return Store(new)


def by_restoring_its_own_backup(old, new):
    Store(old).close()
    backups.restore(old, copies.backups(old)[0])
    return Store(old)


def by_recovering_from_both_forms(old, new):
    Store(old).close()
    backups.recover(old, backups.set_aside(old))
    return Store(old)


def by_export_once_upgraded(old, new):
    with Store(old) as store:
        transfer.export_history(store, old / "all.jsonl")
    store = Store(new)
    transfer.import_file(store, old / "all.jsonl")
    return store


@pytest.mark.parametrize(
    "arrive",
    [
        by_opening,
        read_only,
        by_import,
        by_restoring,
        by_restoring_its_own_backup,
        by_recovering_from_both_forms,
        by_export_once_upgraded,
    ],
)
def test_old_settings_are_upgraded_exactly_once_however_they_arrive(tmp_path, arrive):
    fill_as_released(tmp_path / "old", **OLD_KISS)
    with arrive(tmp_path / "old", tmp_path / "new") as store:
        settings = Settings(store)
        chart = settings.setup.chart
        assert ([index.value for _, index in chart.indices()], chart.insurance.value) == ([20], 25)
        assert settings.betting.ramp == Ramp.parse("19:1,24:8")
        assert (SavedTables(settings, store).names, list(store.setting("charts"))) == (["Downtown"], ["own:Mine"])
        assert store.setting("rule-sets") is None


def test_todays_settings_are_left_alone(tmp_path):
    fill(tmp_path, (), ramps=OLD_KISS["ramps"])
    with Store(tmp_path) as store:
        assert upgraded(store.settings()) == store.settings()
        assert store.setting("ramps") == OLD_KISS["ramps"]


def test_a_damaged_chart_comes_back_upgraded_from_a_backup_of_the_old_form(opened):
    user = opened(**OLD_KISS)
    user.store.set_setting("charts", {"own:Mine": {"rows": 1}})
    mending.mend(user.store, mending.find_damage(user.store))
    assert Settings(user.store).setup.chart.insurance.value == 25


def test_a_rule_set_becomes_the_table_that_choosing_it_gave(opened):
    user = opened(**released("881ccf8"))
    before, saved = user.settings.table, tables(user)
    assert saved.names == ["Casino Zürich", "Downtown"]
    saved.choose("Downtown")
    setup = before.setup.with_values(released("881ccf8")["rule-sets"]["Downtown"])
    assert (setup.rules.decks, setup.rules.table_min) == (2, 25)
    assert (user.settings.table.id, saved.changed) == (replace(before, setup=setup).id, False)


def test_a_rule_set_that_was_in_force_is_the_table_in_use(opened):
    user = opened(**OLD_KISS | {"setup": {"system": "ko", "values": {"decks": 2}}})
    assert (tables(user).in_use, tables(user).changed) == ("Downtown", False)


def test_a_rule_set_gets_a_chart_and_a_usual_ramp_that_suit_its_game(opened):
    made_for_six = released("d68cfa6")["charts"]["own:My chart"] | {"system": "ko", "based_on": "ko-preferred"}
    setup = {"system": "ko", "chart": "own:My chart"}
    user = opened(setup=setup, charts={"own:My chart": made_for_six}, **{"rule-sets": {"Pitch": {"decks": 2}}})
    pitch = tables(user).opened("Pitch")
    assert (pitch.setup.chart, pitch.betting.ramp) == ("ko-preferred", Ramp.usual(pitch.setup.system, 2))


def test_no_rule_set_is_dropped_for_its_name_or_its_values(opened):
    settings = released("d68cfa6")
    settings["rule-sets"] = {"Downtown": {"decks": 1}, "Endless": {"decks": "infinite"}, "Odd": {"decks": "sax"}}
    user = opened(**settings)
    assert [tables(user).opened(name).setup.rules.decks for name in ("Downtown", "Downtown 2", "Endless")] == [6, 1, 0]
    assert user.store.setting("tables")["Odd"]["values"]["decks"] == "sax"


@pytest.mark.parametrize(
    ("system", "values", "chart"),
    [
        ("hi-lo", {}, "illustrious-18"),
        ("hi-lo", {"decks": 2}, "generated"),
        ("hi-lo", {"hole_card": "none"}, "generated"),
        ("hi-lo", {"variant": "switch"}, "generated"),
        ("ko", {}, "generated"),
    ],
)
def test_the_automatic_chart_gets_the_name_of_the_one_it_stood_for(opened, system, values, chart):
    saved = released("d68cfa6")
    table = saved["tables"]["Downtown"] | {"values": values, "system": system, "chart": ""}
    waiting = {"key": {"name": "Home", "table": table, "pace": 80, "ids": ["1"]}}
    user = opened(setup=table, tables={"Home": table}, journal_waiting=waiting, last_charts={system: ""})
    [waits] = JournalBook(user.settings, user.store).waiting()
    charts = user.settings.setup.chart, tables(user).opened("Home").setup.chart, waits.table["chart"]
    assert (*charts, user.store.setting("last_charts")[system]) == (chart,) * 4


def test_the_automatic_charts_ticks_stay_in_force_and_those_that_they_displace_are_kept(opened):
    lists = ticks("hi-lo/", "insurance") | ticks("hi-lo/illustrious-18", "hard 12 v 2: stand")
    user = opened(setup={"system": "hi-lo", "chart": ""}, ticks=lists | ticks("zen/", "hard 16 v T: stand"))
    assert user.settings.setup.ticks_in_force.to_data()["removed"] == ["insurance"]
    kept = map(tables(user).opened, tables(user).names)
    assert {each.setup.list_name: each.setup.ticks.to_data()["removed"] for each in kept} == {
        "hi-lo/illustrious-18": ["hard 12 v 2: stand"],
        "zen/generated": ["hard 16 v T: stand"],
    }


def test_the_automatic_chart_takes_over_no_ticks_that_were_not_its_own(opened):
    user = opened(setup={"system": "hi-lo", "chart": ""}, ticks=ticks("hi-lo/illustrious-18", "insurance"))
    assert user.settings.setup.ticks_in_force == Ticks()


def test_a_flattering_score_of_an_earlier_release_is_not_taken_for_todays(opened):
    settings = released("881ccf8")
    assert settings["readiness.hi-lo"]["kept"] == 0.71
    user = opened(**settings)
    assert status(user.store, user.settings.table).last is None


def test_the_one_typed_pace_goes_to_every_table_and_then_belongs_to_each(opened):
    settings = released("d68cfa6")
    settings["lab"]["rounds_per_hour"] = 80
    user = opened(**settings)
    saved, book = tables(user), JournalBook(user.settings, user.store)
    every = [user.settings.table, *map(saved.opened, saved.names), *map(book.table_of, book.waiting())]
    assert ({each.timing for each in every}, saved.changed) == ({Timing(80)}, False)
    user.settings.set_timing(Timing(120, "machine", 5))
    saved.save(name := saved.in_use)
    other = next(each for each in saved.names if each != name)
    saved.choose(other)
    assert (user.settings.table.timing, saved.opened(name).timing) == (Timing(80), Timing(120, "machine", 5))


@pytest.mark.parametrize("leeway", [2, 3])
def test_the_leeway_for_cover_becomes_a_cover_rule(opened, leeway):
    settings = released("d68cfa6")
    for holder in (settings, *settings["tables"].values()):
        holder["bets"]["cover"] = leeway
    user = opened(**settings)
    saved = tables(user)
    assert user.settings.betting.tactics == Tactics(-1, parse_cover("no-raise-after-loss at-most-double"))
    assert all(CoverRule.AT_MOST_DOUBLE in saved.opened(name).betting.tactics.cover for name in saved.names)
    assert not saved.changed


def test_a_top_bet_in_units_becomes_money(opened):
    assert opened(bets={"unit": 25}, lab={"spread": 8}).settings.lab_options.top_bet == 200


def test_the_back_counting_drills_own_counts_become_a_saved_table(opened):
    user = opened(**{"drill.back-counting": {"join_at": 3, "leave_below": 1, "length": 50}})
    assert tables(user).opened("Back-counting").betting.tactics == Tactics(enter_at=3, exit_below=1)
    assert (user.settings.betting.tactics, user.store.setting("drill.back-counting")) == (Tactics(), {"length": 50})


def test_a_table_in_use_with_the_old_usual_ramp_is_not_changed_by_the_new_one(opened):
    settings = released("d68cfa6")
    del settings["ramps"]
    settings["tables"][settings["table_in_use"]]["ramp"] = "1:1,2:2,3:4,4:6,5:8"
    assert not tables(opened(**settings)).changed
