from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.history.answers import answer
from trainer.base.errors import InputError
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Chart, IndexKey
from trainer.counting.chart_data import chart_to_data
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.game.hand import Action
from trainer.history import backups, copies, transfer
from trainer.history.settings import made
from trainer.history.settings.forms import table_to_data
from trainer.history.store import Store
from trainer.library.ticks import Ticks
from trainer.profile.choices import SystemChoices
from trainer.profile.practice_bankroll import PracticeBankroll
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables

PLAN = Betting(Ramp.parse("1:1,4:2x8"), BetOptions(Fraction(25)), Tactics(Fraction(-1), frozenset(CoverRule)))


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def settings(store):
    return Settings(store)


@pytest.fixture
def tables(settings, store):
    tables = SavedTables(settings, store)
    tables.save("Home")
    return tables


def test_a_table_holds_everything_and_travels_to_another_computer(settings, store, tables, tmp_path):
    home = settings.table
    SystemChoices(settings, store).choose("zen")
    values = {"cut_off": 1.25, "table_min": 25, "table_max": "2,000", "players": 3, "seat": 7, "tc_rounding": "round"}
    settings.set_setup(settings.setup.with_values(values))
    settings.set_ticks(Ticks(cleared=True))
    settings.set_ramp(PLAN.ramp)
    settings.set_tactics(PLAN.tactics)
    settings.set_bet_options(PLAN.options)
    assert (tables.in_use, tables.changed) == ("Home", True)
    tables.save("Trip")
    setup = settings.setup
    assert (tables.choose("Home"), settings.table.id, tables.changed) == ("", home.id, False)
    with Store(tmp_path / "other") as other:
        other.set_setting(made.TABLES.key, store.setting(made.TABLES.key))
        SavedTables(Settings(other), other).choose("Trip")
        assert (Settings(other).setup, Settings(other).betting) == (setup, PLAN)


def by_export(store, other):
    transfer.export_history(store, other.folder / "all.countroom")
    transfer.import_file(other, other.folder / "all.countroom")


def by_backup(store, other):
    backups.back_up(store.folder, date(2026, 3, 1))
    backups.restore(other.folder, copies.backups(store.folder)[0])


@pytest.mark.parametrize("carry", [by_export, by_backup])
@pytest.mark.parametrize("has_a_table", [False, True])
def test_tables_and_the_bankroll_survive_an_export_and_a_backup(settings, store, tables, tmp_path, carry, has_a_table):
    store.add(answer())
    home = settings.table
    SystemChoices(settings, store).save(replace(settings.setup.system, name="", title="Mine", divisor=Fraction(2)))
    setup = settings.setup.with_values({"cut_off": 1.25, "table_min": 25, "table_max": "2,000"})
    settings.set_setup(replace(setup, chart=Chart("", "Vegas", {})))
    settings.set_ramp(PLAN.ramp)
    settings.set_tactics(PLAN.tactics)
    settings.set_bet_options(PLAN.options)
    settings.bankroll.set_today(Fraction(30_000))
    PracticeBankroll(settings, store).add(Fraction(-75, 2))
    tables.save("Trip")
    trip = settings.table
    with Store(tmp_path / "other") as other:
        if has_a_table:
            SavedTables(Settings(other), other).save("Local")
        carry(store, other)
        there = Settings(other)
        theirs = SavedTables(there, other)
        assert set(theirs.names) == {"Home", "Trip"} | ({"Local"} if has_a_table else set())
        assert theirs.in_use == ("Local" if has_a_table else "Trip")
        assert PracticeBankroll(there, other).balance == Fraction("29962.5")
        for name, table in (("Home", home), ("Trip", trip)):
            theirs.choose(name)
            assert there.table.id == table.id
        assert chart_to_data(there.setup.chart) == chart_to_data(settings.setup.chart)
        assert there.setup.system == settings.setup.system
        assert there.betting == PLAN


def test_changing_tables_keeps_an_unsaved_plan_and_the_one_on_trial(settings, tables):
    settings.set_ramp(PLAN.ramp)
    settings.plan_on_trial = lambda: PLAN
    assert "Home (unsaved changes)" in tables.choose("Home")
    settings.plan_on_trial = lambda: None
    assert settings.betting.ramp != PLAN.ramp
    tables.choose("Home (unsaved changes)")
    assert settings.betting == Betting(PLAN.ramp)
    tables.choose("Plan from the Lab")
    assert (settings.betting, len(tables.names)) == (PLAN, 3)


def test_the_plan_that_another_system_remembers_is_kept_too(settings, store, tables):
    settings.set_ramp(PLAN.ramp)
    SystemChoices(settings, store).choose("zen")
    tables.save("Zen")
    tables.choose("Home")
    tables.choose("Earlier Hi-Lo plan")
    assert settings.betting.ramp == PLAN.ramp


def test_the_ticks_that_another_chart_remembers_are_kept_too(settings, tables):
    unticked = frozenset([IndexKey(None, Action.INSURE)])
    settings.set_ticks(Ticks(removed=unticked))
    settings.set_setup(replace(settings.setup, chart="basic"))
    tables.save("Basic")
    assert "“Earlier ticks”" in tables.choose("Home")
    assert settings.setup.ticks.removed == frozenset()
    assert (tables.choose("Earlier ticks"), settings.setup.ticks.removed) == ("", unticked)
    assert [tables.choose(name) for name in ("Basic", "Home")] == ["", ""]


@pytest.mark.parametrize("damage", [{"ramp": 7}, {"values": {"decks": "sax"}}])
def test_a_table_that_cannot_be_used_changes_nothing(settings, store, tables, damage):
    store.update_setting("tables", lambda saved: saved | {"Odd": table_to_data(settings.table) | damage})
    settings.set_ramp(PLAN.ramp)
    with pytest.raises(InputError, match="Odd"):
        tables.choose("Odd")
    assert (tables.names, tables.in_use, settings.betting.ramp) == (["Home", "Odd"], "Home", PLAN.ramp)


def test_a_table_whose_system_was_deleted_still_gives_its_rules(settings, store, tables):
    own = SystemChoices(settings, store).save(replace(settings.setup.system, name="", title="Mine"))
    settings.set_setup(settings.setup.with_values({"decks": 2, "table_min": 25}))
    tables.save("Own")
    assert tables.using(own.name) == ["Own"]
    tables.choose("Home")
    SystemChoices(settings, store).delete(own.name)
    assert "count system is no longer there" in tables.choose("Own")
    assert (settings.setup.rules.decks, settings.setup.rules.table_min, tables.has_lost_its_system) == (2, 25, True)


def test_a_preset_keeps_rules_that_are_saved_nowhere_and_no_others(settings, tables):
    assert tables.change_game(settings.setup.with_game("shoe-h17")) == ""
    settings.set_setup(mine := settings.setup.with_values({"decks": 4, "penetration": "88%"}))
    assert "“Home (unsaved changes)”" in tables.change_game(mine.with_game("double-deck"))
    assert tables.change_game(settings.setup.with_game("european")) == ""
    assert tables.opened("Home (unsaved changes)").setup.rules == mine.rules
