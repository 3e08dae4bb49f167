"""Each window changes what is stored by then, and not what it read long ago."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from fractions import Fraction

import pytest

from tests.history.answers import answer
from tests.history.harm import locked
from tests.history.own_items import TWELVE_V_2, TWELVE_V_3, chart
from tests.user import User
from trainer.base.errors import InputError
from trainer.coach.plan import lesson_item
from trainer.coach.today import load_course, load_today
from trainer.counting.chart import Cell, Index, IndexKey
from trainer.game.hand import Action
from trainer.history.buffered import BufferedStore
from trainer.history.journal.entry import JournalEntry
from trainer.journal.book import JournalBook, Rate
from trainer.profile.settings import Change
from trainer.profile.tables import SavedTables

NIGHT = JournalEntry(id="night", date=date(2026, 3, 1), game="Your table", hours=Fraction(2), result=Fraction(5))


@pytest.fixture
def one(tmp_path):
    with BufferedStore(tmp_path) as store:
        yield User(store)


@pytest.fixture
def two(tmp_path):
    with BufferedStore(tmp_path) as store:
        yield User(store)


def today_of(user):
    return load_today(user.store, user.settings.setup, [], datetime.now().astimezone())


def pass_lesson(user, today, lesson):
    today.record(lesson_item(lesson), 5, 5, passed=True)
    today.save(user.store)


def test_a_lesson_that_was_open_meanwhile_takes_no_other_away(one, two):
    stale, busy = today_of(one), today_of(two)
    lessons = busy.course.lessons[:13]
    for lesson in lessons[:12]:
        pass_lesson(two, busy, lesson)
    pass_lesson(one, stale, lessons[12])
    for course in (stale.course, load_course(two.store, two.settings.setup)):
        assert all(map(course.has_passed, lessons))
    assert [item for item in busy.items if item.result] == [item for item in stale.items if item.result] != []


@pytest.mark.parametrize("is_skipped", [False, True])
def test_nor_does_it_undo_the_choice_about_skipping_the_course(one, two, is_skipped):
    chooser = today_of(two)
    chooser.set_skipped(not is_skipped)
    chooser.save(two.store)
    stale = today_of(one)
    chooser.set_skipped(is_skipped)
    chooser.save(two.store)
    pass_lesson(one, stale, stale.course.lessons[0])
    assert today_of(two).course.is_skipped is is_skipped


def test_an_unsaved_lesson_is_unsaved_work_and_a_new_plan_is_not(one, tmp_path):
    with locked(tmp_path):
        (today := today_of(one)).save(one.store)
        assert (bool(one.store.trouble), one.store.unsaved_work) == (True, {})
        pass_lesson(one, today, today.course.lessons[0])
        first = one.store.unsaved_work
        pass_lesson(one, today, today.course.lessons[1])
        assert {} != first != one.store.unsaved_work


@pytest.mark.parametrize("change", [lambda tables: tables.save("Trip"), lambda tables: tables.choose("No such")])
def test_a_full_disk_and_a_change_of_table_cost_nothing_that_was_waiting(one, two, change):
    one.store.query("PRAGMA max_page_count = 1")
    for number in range(60):
        one.store.add(answer(number))
    JournalBook(one.settings, one.store).save(NIGHT)
    with suppress(InputError):
        change(SavedTables(one.settings, one.store))
    with suppress(InputError), one.settings.changing_tables():
        one.settings.set_setup(one.settings.setup.with_values({"decks": 1}))
        raise InputError("the change is refused halfway")
    assert "full" in one.store.trouble
    one.store.query("PRAGMA max_page_count = 100000")
    one.store.flush()
    assert (len(two.store.answers()), two.store.journal(), User(two.store).settings.setup.rules.decks) == (
        60,
        [NIGHT],
        6,
    )
    assert SavedTables(two.settings, two.store).names == SavedTables(one.settings, one.store).names


def test_ticks(one, two):
    keys = [IndexKey(spot, Action.STAND) for spot in (TWELVE_V_2, TWELVE_V_3)]
    one.indices.tick(keys[:1])
    two.indices.tick(keys[1:])
    assert User(one.store).settings.setup.ticks_in_force.added == set(keys)


def test_edits_to_one_chart(one, two):
    one.charts.save(chart("Mine"))
    two.settings.reload()
    for user, spot in ((one, TWELVE_V_2), (two, TWELVE_V_3)):
        held = user.settings.setup.chart
        user.charts.save_edit(replace(held, cells={**held.cells, spot: Cell.parse("S")}))
    one.charts.rename("Ours")
    two.settings.set_setup(two.settings.setup.with_values({"burn_cards": 2}))
    assert one.charts.own.titles() == {"own:Mine": "Ours"}
    assert [cell.code for cell in one.charts.own.get("own:Mine").cells.values()] == ["S", "S"]


def test_a_chart_whose_cells_came_in_another_order_is_not_copied(one):
    indices = [(spot, Index(Action.STAND, Fraction(3), ">=", False)) for spot in (TWELVE_V_2, TWELVE_V_3)]
    read = chart("ho2").with_indices(indices)
    backwards = replace(read, cells=dict(reversed(read.cells.items())))
    one.charts.save(backwards)
    for name in ("Home", "Trip"):
        one.settings.override_setup(
            replace(one.settings.setup, chart=replace(one.settings.setup.chart, cells=backwards.cells))
        )
        SavedTables(one.settings, one.store).save(name)
    assert one.charts.own.titles() == {"own:ho2": "ho2"}


def test_a_new_chart_that_had_to_wait_overwrites_none(one, two, tmp_path):
    with locked(tmp_path):
        one.charts.save(chart("Mine", "H"))
        SavedTables(one.settings, one.store).save("Trip")
    two.charts.save(chart("Mine", "S"))
    (tables := SavedTables(two.settings, two.store)).save("Home")
    one.store.flush()
    assert "the chart “Mine” as “Mine (copy)”" in one.store.news[0]
    assert [tables.opened(name).setup.chart.cells[TWELVE_V_2].code for name in ("Trip", "Home")] == ["H", "S"]
    assert User(one.store).charts.in_use == "own:Mine (copy)"


@pytest.fixture
def books(one, two):
    first, second = (JournalBook(user.settings, user.store) for user in (one, two))
    first.save(NIGHT)
    second.entries = two.store.journal()
    return first, second


def test_edits_to_one_session_and_their_undoing(books, one):
    first, second = books
    first.save(replace(NIGHT, result=Fraction(-300)))
    second.save(replace(NIGHT, notes="Backed off"))
    assert one.store.journal() == second.entries == [replace(NIGHT, result=Fraction(-300), notes="Backed off")]
    first.revert()
    assert one.store.journal() == [replace(NIGHT, notes="Backed off")]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_late_price_undoes_no_edit_and_no_deletion(books, one, deleted):
    first, second = books
    second.delete([NIGHT]) if deleted else second.save(replace(NIGHT, hours=Fraction(4)))
    first.settle(first.waiting()[0], Rate(10, 100))
    assert one.store.journal() == ([] if deleted else [replace(NIGHT, hours=Fraction(4), expected=40, deviation=200)])


def test_an_edit_that_had_to_wait_says_which_it_replaced(books, one, tmp_path):
    first, second = books
    with locked(tmp_path):
        first.save(replace(NIGHT, result=Fraction(10)))
    second.save(replace(NIGHT, result=Fraction(20)))
    one.store.flush()
    assert one.store.news == ["Your edit replaced another, made meanwhile: the session of 1 Mar 2026 (+$20, 2 hours)."]


def test_a_window_follows_the_other_s_settings_but_keeps_its_command_line(one, two):
    for decks, override in ((2, None), (8, 1)):
        if override:
            two.settings.override_setup(two.settings.setup.with_values({"decks": override}))
        assert two.settings.betting.options.unit != decks
        one.settings.set_setup(one.settings.setup.with_values({"decks": decks}))
        one.settings.set_bet_options(replace(one.settings.betting.options, unit=Fraction(decks)))
        assert two.settings.follow_other_windows() == Change.SETUP | Change.BETTING
        assert (two.settings.setup.rules.decks, two.settings.betting.options.unit) == (override or decks, decks)
    one.store.add(answer())
    assert not two.settings.follow_other_windows()
