import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.history.harm import fill, fill_as_released, locked
from trainer.base.options import values_of
from trainer.coach.today import SavedPlan
from trainer.counting.betting import BetOptions
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.drills.table.play import TABLE
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store
from trainer.profile import schema
from trainer.profile.settings import Change, Settings
from trainer.profile.tables import SavedTables


def restored(folder):
    with Store(folder) as store:
        return Settings(store).setup


def edit(settings, **values):
    settings.set_setup(settings.setup.with_values(values))


@pytest.mark.parametrize("odd", [{"from_a_later_release": 1}, {"penetration": "deep"}, {"surrender": "early"}])
def test_one_value_that_does_not_read_costs_no_other(tmp_path, odd):
    values = {"variant": "switch", "table_min": 1000, "table_max": 5000, "decks": 2, "tc_rounding": "round"}
    fill(tmp_path, (), setup={"values": values | odd, "system": "zen", "chart": "basic"})
    setup = restored(tmp_path)
    rules = setup.rules
    assert (rules.variant, rules.table_min, rules.table_max, rules.decks) == ("switch", 1000, 5000, 2)
    assert (setup.convention.tc_rounding, setup.system.name, setup.chart) == ("round", "zen", "basic")


def test_an_unknown_value_stays_for_the_release_that_wrote_it(tmp_path):
    fill(tmp_path, (), setup={"values": {"later": 1}}, bets={"later": 2})
    with Store(tmp_path) as store:
        settings = Settings(store)
        edit(settings, decks=2)
        settings.set_bet_options(BetOptions(ace_side_count=True))
        assert (store.setting("setup")["values"]["later"], store.setting("bets")["later"]) == (1, 2)


@pytest.mark.parametrize("saved_before", [False, True])
@pytest.mark.parametrize("while_locked", [False, True])
def test_two_windows_that_change_different_things_both_keep_theirs(tmp_path, saved_before, while_locked):
    with Store(tmp_path) as store:
        if saved_before:
            edit(Settings(store), burn_cards=3)
    with BufferedStore(tmp_path) as first, BufferedStore(tmp_path) as second:
        one, two = Settings(first), Settings(second)
        options = one.betting.options, two.betting.options

        def change():
            one.set_setup(one.setup.with_values({"decks": 2}).with_system("zen"))
            edit(two, hit_soft_17=True)
            one.set_bet_options(replace(options[0], unit=Fraction(25)))
            two.set_bet_options(replace(options[1], ace_side_count=True))
            one.set_ramp(Ramp.parse("0:1,4:3"))
            two.set_ramp(Ramp.parse("0:1,2:5"))

        if while_locked:
            with locked(tmp_path):
                change()
        else:
            change()
        first.flush()
        second.flush()
        both = Settings(first)
        assert (both.setup.rules.decks, both.setup.rules.hit_soft_17, both.setup.system.name) == (2, True, "zen")
        assert (both.betting.options.unit, both.betting.options.ace_side_count) == (25, True)
        assert first.setting("ramps") == {"zen": "0:1,4:3", "hi-lo": "0:1,2:5"}


def test_an_override_is_saved_only_once_the_user_edits_the_setup(tmp_path):
    with Store(tmp_path) as store:
        settings = Settings(store)
        settings.override_setup(settings.setup.with_values({"decks": 1}))
        assert restored(tmp_path).rules.decks == 6
        edit(settings, hit_soft_17=True)
        assert restored(tmp_path).rules == settings.setup.rules


def test_a_listener_hears_only_of_its_kinds(tmp_path):
    with Store(tmp_path) as store:
        settings, heard = Settings(store), []
        settings.on_change(Change.BETTING, lambda: heard.append(settings.betting.ramp))
        edit(settings, decks=2)
        settings.set_ramp(Ramp.parse("0:2"))
        assert heard == [Ramp.parse("0:2")]


def test_every_setting_of_the_release_is_in_force(tmp_path, pytestconfig):
    released = pytestconfig.rootpath / "tests" / "fixtures" / "881ccf8" / "settings.json"
    saved = json.loads(released.read_text(encoding="utf-8"))
    fill_as_released(tmp_path, **saved)
    with Store(tmp_path) as store:
        settings = Settings(store)
        setup, betting = settings.setup, settings.betting
        in_force = {
            "bets": betting.options,
            "leniency": settings.leniency,
            "appearance": settings.appearance,
            "lab": settings.lab_options,
        }
        in_force |= {f"drill.{each.name}": settings.options(each) for each in (TABLE, *DRILLS.values())}
        assert (saved["bets"].pop("cover"), betting.tactics.cover) == (2, {"at-most-double"})
        assert saved["lab"].pop("rounds_per_hour") == settings.table.timing.rounds_per_hour
        assert saved["lab"].pop("spread") * betting.options.unit == settings.lab_options.top_bet
        assert settings.bankroll.catch_up()
        assert saved["lab"].pop("bankroll") == settings.bankroll.amount
        switched_on = [saved["drill.table"].pop(key) for key in ("bust_bet", "match_bet")]
        assert (switched_on, list(setup.rules.side_offers)) == ([True, False], ["bust"])
        for key in saved.keys() & in_force.keys():
            assert saved[key].items() <= values_of(in_force[key]).items()
        assert saved["setup"]["values"].items() <= (values_of(setup.rules) | values_of(setup.convention)).items()
        assert (setup.system.name, setup.chart.name) == (saved["setup"]["system"], saved["setup"]["chart"])
        assert str(betting.ramp) == saved["ramps"][setup.system.name]
        assert all(settings.own.systems.get(name) for name in saved["systems"])
        assert SavedTables(settings, store).names == ["Casino Zürich", "Downtown"]
        assert (
            list(schema.daily_plan("hi-lo", SavedPlan.from_data).read(store).passed) == saved["today.hi-lo"]["passed"]
        )
        assert schema.WINDOW_GEOMETRY.read(store).hex() == saved["window"]
