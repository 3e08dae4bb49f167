"""Two computers' charts, tables and settings, and a backup's."""

import json
from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.history.answers import answer
from tests.history.harm import chosen, fill, locked
from tests.history.journal_edits import save_entry
from tests.history.own_items import TWELVE_V_2, chart, charts
from tests.user import User
from trainer.counting.chart import IndexKey
from trainer.counting.ramp import Ramp
from trainer.game.hand import Action
from trainer.history import backups, mending, transfer
from trainer.history.buffered import BufferedStore
from trainer.history.copies import backups as backups_in
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings import made
from trainer.history.settings.forms import Bankroll
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.library.ticks import Ticks
from trainer.profile.tables import SavedTables

STAND_ON_12 = IndexKey(TWELVE_V_2, Action.STAND)


@pytest.fixture
def here(tmp_path):
    with Store(tmp_path / "here") as store:
        yield User(store)


@pytest.fixture
def there(tmp_path):
    with Store(tmp_path / "there") as store:
        yield User(store)


def by_export(source, target, **how):
    transfer.export_history(source.store, path := source.store.folder / "all.countroom")
    found = transfer.import_file(target.store, path, **how)
    target.settings.reload()
    return found


def by_backup(source, target):
    backups.back_up(source.store.folder, date(2026, 3, 1))
    found = backups.restore(target.store.folder, backups_in(source.store.folder)[0])
    target.settings.reload()
    return found


def tables(user):
    return SavedTables(user.settings, user.store)


def play_at(user, table):
    return tables(user).opened(table).setup.chart.cells[TWELVE_V_2].code


@pytest.mark.parametrize(("carry", "label"), [(by_export, "imported"), (by_backup, "restored")])
@pytest.mark.parametrize("their_table", ["Home", "Vegas"])
def test_two_charts_of_one_name_are_both_kept_and_each_grades_its_own_table(here, there, carry, label, their_table):
    for user, play, table in ((here, "H", "Home"), (there, "S", their_table)):
        user.charts.save(chart("My chart", play))
        tables(user).save(table)
    there.indices.untick([STAND_ON_12])
    found = carry(there, here)
    copy = f"My chart ({label})"
    assert f"the chart “My chart” as “{copy}”" in found.differences
    assert sorted(here.charts.own.titles().values()) == ["My chart", copy]
    assert (play_at(here, "Home"), play_at(here, f"Home ({label})" if their_table == "Home" else "Vegas")) == ("H", "S")
    assert (here.charts.in_use, here.settings.setup.ticks_in_force.removed) == ("own:My chart", set())
    here.charts.choose(f"own:{copy}")
    assert here.settings.setup.ticks_in_force.removed == {STAND_ON_12}
    assert carry(there, here).settings == 0


def test_going_back_and_forth_makes_no_further_copies(here, there):
    for user, play in ((here, "H"), (there, "S")):
        user.charts.save(chart("My chart", play))
        tables(user).save("Home")
    for _ in range(3):
        by_export(there, here)
        by_export(here, there)
    for user, plays in ((here, "HS"), (there, "SH")):
        assert len(user.charts.own.titles()) == 2
        assert "".join(play_at(user, name) for name in tables(user).names) == plays


def test_equal_tables_under_two_names_stay_two(here, there):
    tables(here).save("Aria")
    tables(there).save("Bellagio")
    assert by_export(there, here).differences == ""
    assert tables(here).names == ["Aria", "Bellagio"]


def test_a_renamed_system_brings_its_answers_its_ramp_and_its_lessons(here, there):
    for number, (user, divisor) in enumerate(((here, 1), (there, 2))):
        user.systems.save(replace(user.settings.setup.system, name="", title="Mine", divisor=Fraction(divisor)))
        user.settings.set_ramp(Ramp.parse(f"0:1,2:{divisor + 2}"))
        user.store.add(answer(number, system="own:Mine"))
        user.store.set_setting("today.own:Mine", {"passed": [f"lesson {divisor}"]})
    by_export(there, here)
    copy = "own:Mine (imported)"
    assert [each.system for each in here.store.answers()] == ["own:Mine", copy]
    assert here.store.setting("ramps") == {"own:Mine": "0:1,2:3", copy: "0:1,2:4"}
    assert [here.store.setting(f"today.{name}")["passed"] for name in ("own:Mine", copy)] == [
        ["lesson 1"],
        ["lesson 2"],
    ]
    assert here.settings.own.find_system(copy).divisor == 2


def test_a_waiting_session_is_priced_by_its_own_chart(here, there):
    for user, play in ((here, "H"), (there, "S")):
        user.charts.save(chart("My chart", play))
        tables(user).save("Home")
        session = JournalEntry(id=play, date=date(2026, 3, 1), game="Home", hours=Fraction(1), result=Fraction(0))
        JournalBook(user.settings, user.store).save(session)
    by_export(there, here)
    book = JournalBook(here.settings, here.store)
    for waiting in book.waiting():
        book.settle(waiting, Rate(1 if book.table_of(waiting).setup.chart.cells[TWELVE_V_2].code == "H" else 2, 1))
    assert ({each.id: each.expected for each in here.store.journal()}, book.waiting()) == ({"H": 1, "S": 2}, [])


def test_on_request_the_file_s_own_replace_those_here(here, there):
    for user, play, decks in ((here, "H", 2), (there, "S", 8)):
        user.charts.save(chart("My chart", play))
        user.settings.set_setup(user.settings.setup.with_values({"decks": decks}))
        made.BANKROLL.write(user.store, Bankroll(Fraction(decks)))
    assert by_export(there, here, overwrite=True).differences == (
        "As you asked, the file replaced the real bankroll (yours started with $2), the chart “My chart”"
        " and the game in use."
    )
    assert (here.settings.setup, len(here.charts.own.titles())) == (there.settings.setup, 1)


def test_what_differs_is_told_in_words(here, there):
    for user, number in ((here, 2), (there, 8)):
        user.settings.set_setup(user.settings.setup.with_values({"decks": number}))
        user.settings.set_ramp(Ramp.parse(f"0:1,2:{number}"))
        user.settings.set_lab_options(replace(user.settings.lab_options, trip_bankroll=Fraction(number * 100)))
        made.BANKROLL.write(user.store, Bankroll(Fraction(number * 1000), date(2026, 3, number)))
    before = here.store.settings()
    assert by_export(there, here).differences == (
        "Where the two differ, you keep your own for the real bankroll (the other began 8 Mar 2026 with $8,000),"
        " the Lab's options, the ramp for Hi-Lo and the rules."
    )
    assert here.store.settings() == before


def test_the_version_of_a_session_that_gives_way_is_told(here, there):
    night = JournalEntry(id="night", date=date(2026, 3, 1), hours=Fraction(2), result=Fraction(-200), notes="Heat")
    save_entry(here.store, night)
    by_export(here, there)
    save_entry(there.store, replace(night, result=Fraction(300), notes=""))
    earlier = "the session of 1 Mar 2026 (−$200, 2 hours, “Heat”)."
    assert by_export(here, there).differences == f"A later edit stands over {earlier}"
    assert by_export(there, here).differences == f"A later edit replaced {earlier}"


@pytest.mark.parametrize("carry", [by_export, by_backup])
@pytest.mark.parametrize("start", [lambda learned: learned.start_as_newcomer(), lambda learned: learned.answer("new")])
def test_opening_the_first_lesson_does_not_beat_an_earlier_history(here, there, carry, start):
    there.settings.set_setup(there.settings.setup.with_values({"decks": 2}))
    start(here.learned)
    assert carry(there, here).differences == ""
    assert (here.settings.setup, here.learned.is_answered) == (there.settings.setup, False)
    assert not here.settings.setup.ticks_in_force.cleared


def test_nor_does_it_beat_the_history_of_someone_who_was_new_there_too(here, there):
    for user in (here, there):
        user.learned.start_as_newcomer()
    there.settings.set_setup(there.settings.setup.with_values({"decks": 2}))
    there.indices.tick([STAND_ON_12])
    assert by_export(there, here).differences == ""
    assert here.settings.setup == there.settings.setup
    assert here.settings.setup.ticks_in_force == Ticks("hi-lo/short-list", frozenset([STAND_ON_12]), cleared=True)


@pytest.mark.parametrize("work", [lambda user: tables(user).save("Home"), lambda user: user.settings.set_ramp(Ramp())])
def test_a_newcomer_s_file_clears_nobody_s_indices(here, there, work):
    work(here)
    there.learned.start_as_newcomer()
    by_export(there, here)
    here.learned.hold_back_indices()
    assert here.settings.setup.ticks_in_force == Ticks()


def test_unsaved_work_that_was_saved_elsewhere_wins_over_what_it_was_edited_from(here, tmp_path):
    def set_up(user, unit):
        user.settings.set_bet_options(replace(user.settings.betting.options, unit=Fraction(unit)))
        made.BANKROLL.write(user.store, Bankroll(Fraction(unit * 1000)))
        tables(user).save("Home")

    set_up(here, 15)
    with locked(here.store.folder), BufferedStore(here.store.folder) as failing:
        set_up(user := User(failing), 25)
        user.settings.set_ramp(Ramp.parse("0:2"))
        failing.save_unsaved(tmp_path / "unsaved.countroom")
    here.settings.set_ramp(Ramp.parse("0:3"))
    found = transfer.import_file(here.store, tmp_path / "unsaved.countroom")
    assert found.differences == "Where the two differ, you keep your own for the ramp for Hi-Lo."
    assert (made.BANKROLL.read(here.store).opening, User(here.store).settings.betting.options.unit) == (25_000, 25)
    assert [table["bets"]["unit"] for table in made.TABLES.all(here.store).values()] == [25]
    assert "edited-from" not in here.store.settings()


def test_one_changed_option_does_not_make_the_others_one_s_own(here, there):
    usual = here.settings.betting.options
    here.settings.set_bet_options(replace(usual, ace_side_count=True))
    there.settings.set_bet_options(replace(usual, unit=Fraction(50)))
    assert by_export(there, here).differences == ""
    assert here.settings.betting.options == replace(usual, ace_side_count=True, unit=Fraction(50))


def test_an_import_does_not_change_the_saved_table_in_use(here, there):
    tables(here).save("Home")
    there.settings.set_bet_options(replace(there.settings.betting.options, unit=Fraction(50)))
    there.settings.set_ramp(Ramp.parse("0:1,2:9"))
    there.indices.clear()
    told = by_export(there, here).differences
    assert "the betting options, the ramp for Hi-Lo and the ticked indices for Hi-Lo" in told
    assert (tables(here).in_use, tables(here).changed) == ("Home", False)


def test_a_restore_does_not_undo_a_return_to_the_default(here):
    usual, settings = here.settings.table, here.settings
    settings.set_bet_options(replace(usual.betting.options, unit=Fraction(50)))
    settings.set_setup(settings.setup.with_values({"decks": 2}))
    backups.back_up(here.store.folder, date(2026, 3, 1))
    settings.set_bet_options(usual.betting.options)
    settings.set_setup(replace(settings.setup, rules=usual.setup.rules))
    by_backup(here, here)
    assert settings.table == usual


@pytest.mark.parametrize("opening", ["1/0", "1e999999999", "9" * 5000, 7, None])
def test_a_bankroll_that_is_no_amount_is_left_out_and_told(here, tmp_path, opening):
    settings = {"journal_bankroll": [opening, "2026-03-01"], "charts": charts("A") | {"own:B": {"rows": 1}}}
    (path := tmp_path / "odd.countroom").write_text(json.dumps({"countroom_settings": settings}))
    found = transfer.import_file(here.store, path)
    assert found.differences == "Countroom left out the real bankroll and the chart “B”, which cannot be read."
    assert chosen(here.store) == {"charts": charts("A")}


def spoil(store, key, old, new):
    text = json.dumps(store.setting(key))
    assert old in text
    store.set_setting(key, json.loads(text.replace(old, new, 1)))


SPOILED = [
    ("charts", '"S H', '"? H', "the chart “My chart”"),
    ("tables", '"decks": 2', '"decks": "two-ish"', "the table “Home”"),
    ("tables", '"ramp": "', '"ramp": "?', "the table “Home”"),
    ("ramps", "0:1", "0?1", "the record of the ramp for Hi-Lo"),
    ("setup", '"decks": 2', '"decks": 99', "the record of the game in use"),
]


@pytest.fixture
def equipped(here):
    here.settings.set_setup(here.settings.setup.with_values({"decks": 2}))
    here.charts.save(chart("My chart", "S"))
    here.settings.set_ramp(Ramp.parse("0:1,2:7"))
    tables(here).save("Home")
    return here


@pytest.mark.parametrize(("key", "old", "new", "name"), SPOILED)
def test_what_no_longer_reads_is_noticed_and_comes_back_from_a_backup(equipped, key, old, new, name):
    store, sound = equipped.store, equipped.store.settings()
    backups.back_up(store.folder, date(2026, 3, 1))
    spoil(store, key, old, new)
    assert tables(User(store)).in_use == "Home"
    tables(User(store)).changed  # noqa: B018
    assert [row.name for row in store.damaged.values()] == [name]
    assert f"found damage in {name}. A sound copy was put back." in mending.mend(store, store.damaged.values()).told
    assert store.settings() == sound


@pytest.mark.parametrize("carry", [by_export, by_backup])
@pytest.mark.parametrize(("key", "old", "new", "name"), SPOILED[:4])
def test_with_no_backup_at_hand_it_is_kept_aside_and_a_later_restore_mends_it(
    equipped, there, carry, key, old, new, name
):
    store, sound = equipped.store, equipped.store.settings()
    fill(there.store.folder, (), **sound)
    spoil(store, key, old, new)
    assert f"found damage in {name}. No backup has a sound copy." in backups.back_up(store.folder, date(2026, 3, 1))
    assert new in (store.folder / "damaged" / "rows.jsonl").read_text()
    carry(there, equipped)
    assert store.settings() == sound


def test_a_damaged_history_s_spoiled_chart_does_not_hide_the_backup_s(equipped):
    store, sound = equipped.store, equipped.store.settings()
    backups.back_up(store.folder, date(2026, 3, 1))
    spoil(store, *SPOILED[0][:3])
    store.close()
    backups.recover(store.folder, backups.set_aside(store.folder))
    with Store(store.folder) as anew:
        assert anew.settings() == sound
