from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.base.errors import InputError
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.history import merging
from trainer.history.store import Store
from trainer.library.ticks import Ticks
from trainer.profile import schema
from trainer.profile.choices import SystemChoices
from trainer.profile.saved_tables import SavedTable, SavedTables
from trainer.profile.settings import Settings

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
    home = SavedTable.of(settings)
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
    assert (tables.choose("Home"), SavedTable.of(settings), tables.changed) == ("", home, False)
    with Store(tmp_path / "other") as other:
        offered = merging.portable({schema.TABLES.key: store.setting(schema.TABLES.key)})
        other.set_setting(schema.TABLES.key, offered[schema.TABLES.key])
        SavedTables(Settings(other), other).choose("Trip")
        assert (Settings(other).setup, Settings(other).betting) == (setup, PLAN)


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


def test_a_rule_set_of_the_first_release_changes_only_the_rules(settings, store):
    schema.RULE_SETS.put(store, "Downtown", {"decks": 2})
    settings.set_ramp(PLAN.ramp)
    before, tables = settings.setup.rules, SavedTables(settings, store)
    assert tables.choose("Downtown") == ""
    assert (settings.setup.rules, settings.betting.ramp) == (replace(before, decks=2), PLAN.ramp)
    assert (tables.names, tables.in_use, tables.changed) == (["Downtown"], "Downtown", False)


@pytest.mark.parametrize("damage", [{"system": "own:gone"}, {"ramp": 7}])
def test_a_table_that_cannot_be_used_changes_nothing(settings, store, tables, damage):
    schema.TABLES.put(store, "Odd", SavedTable.of(settings).to_data() | damage)
    settings.set_ramp(PLAN.ramp)
    with pytest.raises(InputError, match="Odd"):
        tables.choose("Odd")
    assert (tables.names, tables.in_use, settings.betting.ramp) == (["Home", "Odd"], "Home", PLAN.ramp)
