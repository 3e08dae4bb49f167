"""A side plan, and a plan for Spanish 21, are kept wherever settings go."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.user import User
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.history.settings import made
from trainer.history.settings.joining import Manner, join
from trainer.history.store import Store
from trainer.journal.book import JournalBook
from trainer.lab.bench import Lab
from trainer.library import catalog
from trainer.profile.settings import Settings
from trainer.profile.tables import SavedTables

PLAN = SidePlan((("over-13", Fraction(15)),), catalog.second_systems()["crush"], frozenset({"over-13"}))
RAMP = Ramp.parse("0:1,1:2,3:2x6,5:12")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "own") as opened:
        yield opened


def with_plan(store, plan=PLAN):
    settings = Settings(store)
    settings.set_setup(replace(settings.setup, rules=settings.setup.rules.offering("over-13"), sides=plan))
    return settings, SavedTables(settings, store)


def play(settings, preset, **values):
    settings.set_setup(settings.setup.with_game(preset).with_values(values))


def test_a_side_plan_is_saved_with_the_settings_and_with_its_table(store):
    settings, tables = with_plan(store, SidePlan())
    tables.save("Plain")
    settings.set_setup(replace(settings.setup, sides=PLAN))
    assert tables.changed
    tables.save("Over")
    assert Settings(store).setup.sides == tables.opened("Over").setup.sides == PLAN
    book = JournalBook(settings, store)
    book.assign([], "Over")
    assert book.table_of(*book.waiting()).setup.sides == PLAN
    tables.choose("Plain")
    assert (Settings(store).setup.sides, tables.changed) == (SidePlan(), False)
    tables.choose("Over")
    assert (Settings(store).setup.sides, tables.changed) == (PLAN, False)


def test_a_side_plan_travels_in_an_export(store, tmp_path, ask):
    with_plan(store)[1].save("Over")
    ask(f"history --data-dir '{store.folder}' --export '{tmp_path}/all.countroom'")
    ask(f"history --data-dir '{tmp_path}/new' --import '{tmp_path}/all.countroom'")
    with Store(tmp_path / "new") as new:
        tables = SavedTables(settings := Settings(new), new)
        assert (settings.setup.sides, tables.in_use, tables.changed) == (PLAN, "Over", False)


def test_of_two_side_plans_the_own_stays_and_both_tables_are_kept(store, tmp_path):
    with_plan(store)[1].save("Over")
    with Store(tmp_path / "other") as other:
        with_plan(other, SidePlan())[1].save("Over")
        joined = join(store.settings(), other.settings(), Manner("imported"))
        overwritten = join(store.settings(), other.settings(), Manner(overwrites=True))
    assert (joined.kept, list(joined.changed["tables"])) == (["the plan for side bets"], ["Over", "Over (imported)"])
    assert "setup" not in joined.changed
    assert "sides" not in overwritten.changed["setup"]


@pytest.mark.parametrize("damaged", [7, {"stakes": {"over-13": -5}}, {"second": {"name": "", "title": "", "tags": []}}])
def test_a_damaged_side_plan_costs_nothing_else_and_comes_back_from_a_copy(store, damaged):
    with_plan(store)
    sound = store.setting("setup")
    store.set_setting("setup", broken := sound | {"sides": damaged})
    setup = Settings(store).setup
    assert (setup.sides, list(setup.rules.side_offers)) == (SidePlan(), ["over-13"])
    assert made.unreadable_parts("setup", broken) == [("sides",)]
    assert made.latest_that_read([{"setup": sound}, {"setup": broken}]) == {"setup": sound}


def test_two_windows_keep_each_others_stakes(store):
    first, second = with_plan(store)[0], Settings(store)
    first.set_setup(replace(first.setup, sides=replace(PLAN, stakes=(("over-13", Fraction(5)),))))
    second.set_setup(replace(second.setup, sides=replace(PLAN, stakes=(*PLAN.stakes, ("under-13", Fraction(2))))))
    assert Settings(store).setup.sides == replace(PLAN, stakes=(("over-13", 5), ("under-13", 2)))


@pytest.mark.parametrize(
    ("rounding", "ramp", "counts"),
    [("floor", "-4:1,-3:2,-1:2x6,1:12", (-5, -2)), ("truncate", "-4:1,-2:2,0:2x6,1:12", (-5, -1))],
)
def test_a_plan_is_carried_to_spanish_21_and_back(store, rounding, ramp, counts):
    settings, news = Settings(store), []
    play(settings, "shoe-s17", tc_rounding=rounding)
    settings.set_ramp(RAMP)
    settings.set_tactics(Tactics(leave_below=Fraction(-1), enter_at=Fraction(2)))
    before, settings.announce = settings.betting, news.append
    play(settings, "spanish-21")
    betting = Settings(store).betting
    assert (str(betting.ramp), (betting.tactics.leave_below, betting.tactics.enter_at)) == (ramp, counts)
    assert "true count of −4" in news[0]
    play(settings, "shoe-s17")
    assert settings.betting == before


def test_a_ramp_that_was_typed_for_spanish_21_does_not_bet_its_top_off_a_fresh_shoe_of_blackjack(store):
    settings = Settings(store)
    play(settings, "spanish-21")
    settings.set_ramp(Ramp.parse("-4:1,-3:4,0:12"))
    SavedTables(settings, store).save("Spanish")
    play(settings, "shoe-s17")
    assert str(settings.betting.ramp) == "0:1,1:4,4:12"
    SavedTables(settings, store).choose("Spanish")
    assert str(settings.betting.ramp) == "-4:1,-3:4,0:12"


def test_a_running_counts_raises_come_as_often_in_spanish_21_and_return_exactly(store):
    user = User(store)
    user.systems.choose("ko")
    settings, ramp = user.settings, Ramp.parse("-5:1,-4:2,-3:3,0:6,4:12")
    settings.set_ramp(ramp)
    lab = Lab(settings, store)

    def shares():
        setup = settings.setup
        levels = setup.system.levels(6, setup.convention, setup.rules.penetration)
        return [levels.share_below(int(count)) for count, _ in settings.betting.ramp.steps[1:]]

    before = shares()
    lab.try_preset("spanish-21")
    tried = lab.trial.betting
    lab.try_preset("shoe-s17")
    assert lab.trial.betting.ramp == ramp
    play(settings, "spanish-21")
    assert shares() == pytest.approx(before, abs=0.015)
    assert settings.betting == tried
    settings.set_betting(tried)
    play(settings, "shoe-s17")
    assert settings.betting.ramp == ramp


def test_an_own_system_is_one_and_the_same_in_every_game(store):
    user = User(store)
    own = user.systems.save(replace(catalog.systems()["ko"], name="", title="Mine", initial_counts={6: Fraction(-7)}))
    stored = store.setting("systems")
    play(user.settings, "spanish-21")
    assert user.settings.setup.system.initial_count(6) == -7 - 24
    user.systems.save(user.settings.setup.system)
    assert (store.setting("systems"), user.settings.setup.system.name) == (stored, own.name)


def test_the_labs_side_plan_is_a_trial_until_it_is_adopted(store):
    settings, _ = with_plan(store, SidePlan())
    lab = Lab(settings, store)
    lab.try_sides(PLAN)
    lab.try_preset("spanish-21")
    assert lab.plan_to_keep() is None
    settings.set_ramp(RAMP)
    lab.follow_settings()
    assert (lab.trial.setup.sides, settings.setup.sides, lab.trial.betting.ramp.units(-3)) == (PLAN, SidePlan(), 2)
    lab.adopt()
    assert (Settings(store).setup.sides, lab.on_trial) == (PLAN, False)


def test_a_book_waits_while_the_game_is_spanish_21(store):
    user = User(store)
    user.charts.choose("illustrious-18")
    play(user.settings, "spanish-21")
    tables = SavedTables(user.settings, store)
    tables.save("Spanish")
    tables.choose("Spanish")
    assert (user.charts.in_use, "illustrious-18" in user.charts.titles(), tables.changed) == (
        "short-list",
        False,
        False,
    )
    play(user.settings, "shoe-s17")
    assert Settings(store).setup.chart_name == "illustrious-18"
