"""Importing again, replacing an import and undoing one."""

from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from tests.history.journal_edits import as_record, delete_entry, save_entry
from tests.journal.files.layouts import text_of
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.settings.made import OWN_CURRENCY
from trainer.history.store import Store
from trainer.journal.imports.adding import past_imports, undo_import
from trainer.journal.summary import record_of

LOGS = Path(__file__).parents[1] / "samples" / "logs"
THREE = "Date,Casino,Hours,Result;D1,X,2,100;D2,X,3,-50;D3,Y,1,20"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "default-data"


@pytest.fixture
def command(tmp_path):
    def written(rows, name="log.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text_of(rows), encoding)
        return f"journal --import {tmp_path / name}"

    return written


def brief(printed):
    return [(each["hours"], each["result"]) for each in printed["sessions"]]


def test_sessions_that_are_on_expectation_are_not_told_otherwise_by_a_running_total(ask, command, data):
    rows = ";".join(f"2026-03-{day:02},X,4,200,50,600,{200 * day}" for day in range(1, 31))
    ask(command(f"Date,Casino,Hours,Result,EV/hr,SD/hr,Total EV;{rows}"))
    with Store(data) as store:
        record = record_of(store.journal())
    assert (record.hours, record.result, record.expected) == (120, 6000, 6000)


def edit(data, number, **changes):
    with Store(data) as store:
        save_entry(store, replace(store.journal()[number], **changes))


def test_a_choice_is_remembered_for_the_layout_in_any_order_and_can_be_changed(ask, refuse, command):
    assert "--column Duration=minutes" in refuse(command("Date,Duration,Result;D1,150,9"))
    ask(command("Date,Duration,Result;D1,150,9") + " --column duration=Minutes")
    again = ask(command("Result,Date,Duration;5,D2,6", "april.csv"))
    assert (brief(again), again["columns"]["Duration"]) == ([(2.5, 9), (0.1, 5)], "minutes")
    assert any("As you said" in remark for remark in again["remarks"])
    assert brief(ask(command("Date,Duration,Result;D3,6,1", "may.csv") + " --column Duration=hours"))[-1] == (6, 1)
    assert "--column" in refuse(command("Date,Duration,Result,Notes;D4,150,9,", "other.csv"))


def test_a_code_page_is_remembered_but_never_laid_over_unicode(ask, refuse, command):
    rows = "Дата,Казино,Часы,Результат;{},Łódź,1,5".replace("Łódź", "Сочи")
    ask(command(rows.format("D1"), encoding="cp1251") + " --code-page cp1251")
    ask(command(rows.format("D2"), "b.csv", "cp1251"))
    assert [each["casino"] for each in ask(command(rows.format("D3"), "c.csv"))["sessions"]] == ["Сочи"] * 3
    for page in ("klingon", "base64"):
        assert "not a code page" in refuse(command(THREE) + f" --code-page {page}")


@pytest.mark.parametrize(
    "flags",
    ["--column Hours", "--column Hours=length", "--rate EUR=0", "--rate euros-and-more=1", "--row 2=deposit-ish",
     "--replace --add", "--first-year 20", "--year 2026", "--column Hours=date --column Date=ignore"],
)  # fmt: skip
def test_a_bad_flag_is_refused_in_one_line(refuse, command, data, flags):
    assert refuse(f"{command(THREE)} {flags}").count("\n") <= 1
    assert not data.exists()


def test_imports_are_undone_from_the_latest_and_can_then_be_made_again(ask, refuse, command):
    assert "no import" in refuse("journal --undo-import")
    ask(command(THREE))
    ask(command("Date,Casino,Hours,Result;D4,Deposit,0,500;D4,Z,1,7", "b.csv"))
    undone = ask("journal --undo-import")
    assert (brief(undone), undone["transfers"]) == ([(2, 100), (3, -50), (1, 20)], [])
    assert ask("journal --undo-import")["sessions"] == []
    assert "no import" in refuse("journal --undo-import")
    assert ask(command(THREE))["imported"] == 3


def test_undoing_keeps_what_the_user_has_typed_or_edited(ask, command, data):
    with Store(data) as store:
        save_entry(store, JournalEntry(date=date(2026, 3, 14), casino="X", result=Fraction(100), notes="mine"))
    assert brief(ask(command(THREE))) == [(2, 100), (3, -50), (1, 20)]
    edit(data, 1, notes="backed off")
    edit(data, 2, game="Downtown", expected=30.0, deviation=400.0)
    undone = ask("journal --undo-import")
    assert [(each["hours"], each["notes"]) for each in undone["sessions"]] == [(0, "mine"), (3, "backed off")]
    assert "Kept 1 session" in undone["undone"]


def test_an_earlier_import_can_be_undone_under_a_later_one(ask, command, data):
    ask(command(THREE))
    ask(command(THREE.replace("-50", "-60") + ";D4,Y,1,1"))
    with Store(data) as store:
        undo_import(store, past_imports(store.journal_records())[1].ms)
    assert brief(ask("journal")) == [(3, -60), (1, 1)]
    assert ask("journal --undo-import")["sessions"] == []


@pytest.mark.parametrize(
    "mended",
    [
        "Date,Casino,Hours,Result;D1,X,2.5,100;D2,X,3.5,-50;D3,Y,1.5,20",
        "Date,Casino,Hours,Result;D1,X,2,-200;D2,X,3,-350;D3,Y,1,-280",
        "Date,Casino,Hours,Result;D1,Łódź,2,100;D2,Łódź,3,-50;D3,Y,1,20",
        "Date,Casino,Hours,Result;D1,X,2,100;D2,X,4,-70;D3,Y,1,20;D4,Y,1,1",
        "Date,Casino,Hours,Result;2026-03-13,X,2,100;D2,X,3,-50;D3,Y,1,20",
        "Date,Casino,Game,Hours,Result,Tips;D1,X,6D,2,100,5;D2,X,6D,3,-50,;D3,Y,DD,1,20,",
        "Date,Casino,Hours,Result;D1,X,2,100;D2,X,3,-50;2026-04-21,Y,1,20",
        "Date,Casino,Hours,Result;D1,Deposit,0,100;D2,X,3,-50;D3,Y,1,20",
    ],
)
def test_a_mended_file_corrects_its_earlier_import(ask, command, tmp_path, mended):
    def whole(printed):
        return printed["sessions"], printed["transfers"]

    before, alone = ask(command(THREE)), ask(f"{command(mended)} --data-dir {tmp_path / 'other'}")
    assert whole(ask(command(mended))) == whole(alone)
    assert ask(command(mended))["corrected"] == 0
    assert whole(ask("journal --undo-import")) == whole(before)
    assert ask(command(THREE))["imported"] == 0


def test_a_column_that_is_corrected_corrects_the_import(ask, command):
    rows = "Date,Hours,Result,EV;D1,2,100,50;D2,3,-50,400"
    assert ask(command(rows))["totals"]["expected"] == 450
    assert ask(command(rows) + " --column EV=ignore")["totals"]["expected"] is None
    assert ask(command(rows) + " --column EV=hourly-expected")["totals"] == ask("journal")["totals"]
    assert (ask("journal")["totals"]["sessions"], ask("journal")["totals"]["expected"]) == (2, 1300)


def test_dates_read_the_other_way_round_correct_the_import(ask, command):
    rows = "Date,Casino,Hours,Result;06/03/2026,X,2,100;07/03/2026,X,3,-50"
    ask(command(rows) + " --dates month-first")
    assert [each["date"] for each in ask(command(rows) + " --dates day-first")["sessions"]] == [
        "2026-03-06", "2026-03-07"
    ]  # fmt: skip


def test_a_correction_keeps_the_users_edits_and_scales_the_simulators_expectation(ask, command, data):
    ask(command(THREE))
    keys = ("hours", "notes", "game", "expected", "deviation")
    edit(data, 0, notes="good cut", game="Downtown", expected=60.0, deviation=400.0)
    first = ask(command(THREE.replace("X,2,100", "X,8,100")))["sessions"][0]
    assert [first[key] for key in keys] == [8, "good cut", "Downtown", 240, 800]
    first = ask("journal --undo-import")["sessions"][0]
    assert [first[key] for key in keys] == [2, "good cut", "Downtown", 60, 400]


def test_a_file_of_another_name_that_nearly_repeats_an_import_is_asked_about(ask, refuse, command):
    ask(command(THREE))
    partner = command("Date,Casino,Hours,Result;D1,X,2,7;D2,X,3,8", "partner.csv")
    assert "--replace" in refuse(partner)
    assert ask(partner + " --add")["totals"]["sessions"] == 5
    ask("journal --undo-import")
    assert brief(ask(partner + " --replace")) == [(2, 7), (3, 8)]
    assert brief(ask("journal --undo-import")) == [(2, 100), (3, -50), (1, 20)]


def test_a_file_that_holds_only_later_sessions_removes_none(ask, command):
    ask(command(THREE))
    later = ask(command("Date,Casino,Hours,Result;D3,Y,1,20;D4,X,2,100"))
    assert (later["totals"]["sessions"], later["corrected"]) == (4, 0)
    assert not later["remarks"]
    assert ask(command("Date,Casino,Hours,Result;D4,X,2,-5", "evening.csv"))["totals"]["sessions"] == 5


def test_replacing_one_month_leaves_the_others_of_the_same_name(ask, command):
    june = "Date,Casino,Hours,Result;2026-06-01,X,1,1;2026-06-02,X,1,2;2026-06-03,X,1,3"
    ask(command(THREE))
    ask(command(june))
    mended = ask(command(june.replace("1,3", "1,4")))
    assert (mended["totals"]["sessions"], mended["corrected"], mended["remarks"]) == (6, 1, [])
    assert ask(command(june.rpartition(";")[0]) + " --replace")["totals"]["sessions"] == 5


def test_a_log_that_has_grown_is_replaced_as_a_whole(ask, command):
    ask(command(THREE))
    ask(command(THREE + ";D4,X,3,315"))
    assert "lacks 1 session" in ask(command(THREE))["remarks"][0]
    assert ask(command(THREE) + " --replace")["totals"]["result"] == 70


def test_a_withdrawal_is_not_taken_for_a_loss_of_the_same_amount(ask, command, data):
    with Store(data) as store:
        save_entry(store, JournalEntry(date=date(2026, 3, 14), casino="X", result=Fraction(-500)))
    assert len(ask(command("Date,Type,Casino,Hours,Result;D1,Withdrawal,X,0,500"))["transfers"]) == 1


def test_what_was_said_of_a_row_is_remembered(ask, command):
    rows = THREE + ";D3,Bob,0,1234;D3,Y,1,999"
    ask(command(rows) + " --row 5=transfer --row 6=ignore")
    longer = ask(command(rows.replace(";", ";2026-03-01,X,1,1;", 1)))
    assert (longer["totals"]["result"], [each["amount"] for each in longer["transfers"]]) == (71, [1234])


def test_remembered_minutes_are_not_laid_over_what_are_plainly_hours(ask, command):
    ask(command("Date,Duration,Result;D1,150,9") + " --column Duration=minutes")
    assert brief(ask(command("Date,Duration,Result;D2,1.5,1", "b.csv"))) == [(2.5, 9), (1.5, 1)]


def test_a_column_that_the_file_has_lost_takes_nothing_away(ask, command):
    rows = "Date,Casino,Hours,Result,Tips,Notes;D1,X,2,100,10,a;D2,X,3,-50,5,b"
    ask(command(rows))
    assert [(each["tips"], each["notes"]) for each in ask(command(THREE))["sessions"][:2]] == [(10, "a"), (5, "b")]
    assert ask(command(rows) + " --column Tips=ignore")["totals"]["costs"] == 0


def test_a_new_rate_leaves_earlier_trips_at_their_own(ask, command):
    ask(command("Date,Hours,Result;D1,1,€100") + " --rate EUR=1.1")
    assert brief(ask(command("Date,Hours,Result;D1,1,€100;D4,2,€100") + " --rate EUR=1.2")) == [(1, 110), (2, 120)]


def test_a_log_in_another_currency_than_the_journal_needs_a_rate(ask, refuse, command):
    ask(command("Date,Hours,Result;D1,1,€100"))
    assert ask(command("Date,Hours,Result;D2,1,€50", "b.csv"))["totals"]["result"] == 150
    for amount, code in (("KRW 9000", "KRW"), ("$5", "USD")):
        assert f"--rate {code}=X" in refuse(command(f"Date,Hours,Result;D3,1,{amount}", "c.csv"))


def test_the_journals_currency_is_set_once_and_goes_with_its_import(ask, command, data):
    ask(command("Date,Hours,Result;D1,1,€100"))
    ask(command("Date,Hours,Result;D2,1,CHF 50", "b.csv") + " --rate CHF=1")
    with Store(data) as store:
        assert OWN_CURRENCY.read(store) == "EUR"
        undo_import(store)
        undo_import(store)
        assert OWN_CURRENCY.read(store) is None


def test_a_row_that_was_mended_on_two_computers_is_one_session(ask, command, tmp_path):
    mended, other = THREE.replace("-50", "-60"), f"--data-dir {tmp_path / 'other'}"
    ask(command(THREE))
    here = ask(command(mended))
    ask(f"history --export {tmp_path / 'all.countroom'}")
    ask(f"{command(mended)} {other}")
    for _ in range(2):
        ask(f"history --import {tmp_path / 'all.countroom'} {other}")
    assert ask(f"journal {other}")["sessions"] == here["sessions"]


def test_an_expected_win_that_the_last_release_misread_is_asked_about(ask, refuse, command, data):
    with Store(data) as store:
        entry = JournalEntry(
            id="import-1", date=date(2026, 3, 14), hours=Fraction(2), result=Fraction(5), expected=900.0
        )
        store.put_journal_record(replace(as_record(entry), changed_ms=0))
    again = command("Date,Hours,Result,EV/hr;D1,2,5,40")
    assert "--replace" in refuse(again)
    assert ask(again + " --replace")["totals"]["expected"] == 80


def test_a_session_that_was_typed_is_not_added_again_from_a_tracker(ask, command, data):
    typed = JournalEntry(date=date(2026, 3, 14), casino="X", game="Mine", hours=Fraction(2), result=Fraction(100))
    with Store(data) as store:
        save_entry(store, typed)
    rows = "Date,Casino,Game,Hours,Result,Tips;D1,x,Blackjack,2.1,100,5;D1,X,Blackjack,2,-100,"
    found = [(each["game"], each["hours"], each["net"]) for each in ask(command(rows))["sessions"]]
    assert found == [("Mine", 2, 95), ("Blackjack", 2, -100)]


def test_a_session_that_was_deleted_stays_so_through_a_correction(ask, command, data):
    ask(command(THREE))
    with Store(data) as store:
        delete_entry(store, store.journal()[2].id)
    assert brief(ask(command(THREE.replace("-50", "-60")))) == [(2, 100), (3, -60)]


def test_what_the_last_release_misread_can_be_replaced(ask, refuse, data):
    misread = [(14, "Old Mill", 150, 100), (15, "Old Mill", 45, -50), (16, "Riverside", 210, 320), (1, "Far", 1, 5)]
    with Store(data) as store:
        for day, casino, hours, result in misread:
            entry = JournalEntry(
                id=f"import-{day}",
                date=date(2026, 3, day),
                casino=casino,
                hours=Fraction(hours),
                result=Fraction(result),
            )
            store.put_journal_record(replace(as_record(entry), changed_ms=0))
    again = f"journal --import {LOGS / 'minutes-1.csv'} --column Duration=minutes"
    assert "--replace" in refuse(again)
    assert brief(ask(f"{again} --replace")) == [(1, 5), (2.5, 100), (0.75, -50), (3.5, 320)]


def test_a_currency_that_the_journal_converts_is_never_taken_for_its_own(ask, refuse, command):
    ask(command("Date,Hours,Result;D1,1,€100") + " --rate EUR=1.1")
    assert "--rate EUR=X" in refuse(command("Date,Hours,Result;D2,1,€50", "b.csv"))
    assert brief(ask(command("Date,Hours,Result;D1,1,€100") + " --rate EUR=1.2")) == [(1, 110)]
    assert brief(ask(command("Date,Hours,Result;D1,1,€100") + " --rate EUR=1.2 --replace")) == [(1, 120)]


def test_an_export_of_every_kind_of_entry_comes_back_unchanged(ask, tmp_path, data):
    day, money = date(2026, 3, 6), {"tips": Fraction(5), "expenses": Fraction("12.5"), "comps": Fraction(3)}
    chips = {"buy_in": Fraction(500), "cash_out": Fraction(800), "result": Fraction(305)}
    entries = [
        JournalEntry(date=day, kind=EntryKind.OPENING, moved=Fraction(9000)),
        JournalEntry(date=day, casino="Deposit", trip="=Spring", hours=Fraction(30), expected=33.5, **chips, **money),
        JournalEntry(date=day, result=Fraction(-450123), expected=73.0, **money).at_rate("KRW", Fraction("0.00073")),
        JournalEntry(date=day, result=Fraction(5), notes="deposit"),
        JournalEntry(date=day, kind=EntryKind.TRANSFER, moved=Fraction(-200), notes="rent").at_rate("EUR", Fraction(2)),
        JournalEntry(date=day, kind=EntryKind.COST, expenses=Fraction(320), trip="=Spring", notes="Flight"),
        JournalEntry(date=day, kind=EntryKind.COST, comps=Fraction(40), casino="X"),
    ]
    with Store(data) as store:
        for entry in entries:
            save_entry(store, entry)
    keys = ("sessions", "transfers", "other_costs", "totals")
    before = ask(f"journal --export {tmp_path / 'out.csv'}")
    for folder in (data, tmp_path / "other"):
        after = ask(f"journal --import {tmp_path / 'out.csv'} --data-dir {folder}")
        assert ([after[key] for key in keys], after["corrected"]) == ([before[key] for key in keys], 0)
    assert ask(f"journal --year 2026 --export {tmp_path / 'year.csv'}")["exported"] == 3
    assert ask(f"journal --import {tmp_path / 'year.csv'}")["totals"] == before["totals"]
