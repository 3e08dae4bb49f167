import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.history.answers import answer
from trainer.base.errors import InputError
from trainer.cli import main
from trainer.formats.files import open_file
from trainer.history import transfer
from trainer.history.records import OPTIONAL, REQUIRED, Entry
from trainer.history.store import Store
from trainer.history.transfer import export_history, import_file, read_entries

MINIMAL = {
    "time": "2026-03-01T18:04:11.250+00:00",
    "drill": "table-scan",
    "system": "Hi-Lo",
    "question": {"cards": ["5h", "Kd", "7c"], "start": 0},
    "expected": 0,
    "given": -1.5,
    "correct": False,
    "response_ms": 840,
}
TEXTS = ["=1+1", "+2", "-3", "@A1", "\t=1", "'=1", "'x", "12", "true", "", " a", 'a,"b"\r\nc', "K♠", "1/2", "[", "hit"]


def write(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def full(store):
    store.add_all(
        Entry(answer(at, skill="play", given=text, expected=-2, reason=text), "hard 16 v T", -0.5, {"extra": [text]})
        for at, text in enumerate(TEXTS)
    )
    return store


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_reads_back_the_same_and_only_once(full, tmp_path, name):
    import_file(full, write(tmp_path / "in.jsonl", MINIMAL))
    assert export_history(full, tmp_path / name) == len(TEXTS) + 1
    assert (tmp_path / name).read_bytes().count(b"Rh") == 1
    with Store(tmp_path / "other") as other:
        assert [import_file(other, tmp_path / name).answers for _ in range(2)] == [len(TEXTS) + 1, 0]
        assert list(other.entries()) == list(full.entries())
        assert import_file(other, tmp_path / "in.jsonl").answers == 0


def test_no_text_can_become_a_formula(full, tmp_path):
    export_history(full, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@\t"))} == {"-2", "-0.5"}


def test_equal_lines_stay_two(store, tmp_path):
    file = write(tmp_path / "in.jsonl", MINIMAL, MINIMAL)
    assert [import_file(store, file).answers for _ in range(2)] == [2, 0]
    assert {(one.skill, one.system) for one in store.answers()} == {("running-count", "hi-lo")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_a_spreadsheet_saves_it(tmp_path, encoding):
    row = '2026-03-01 18:04:11.250Z;table-scan;hi-lo;"{""cards"":[""5h"",""Kd"",""7c""],""start"":0}";0;-1,5;FALSE;840'
    (tmp_path / "in.csv").write_bytes(f"\r\n{';'.join(REQUIRED).title()}\r\n{row}\r\n;;;\r\n".encode(encoding))
    assert list(read_entries(tmp_path / "in.csv")) == list(read_entries(write(tmp_path / "in.jsonl", MINIMAL)))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("time", "yesterday"),
        ("time", "0001-01-01T00:00+14:00"),
        ("given", float("nan")),
        ("given", "three"),
        ("response_ms", 10**30),
        ("response_ms", -1),
        ("correct", "maybe"),
        ("reason", "\ud800"),
        ("question", []),
        ("note", json.loads("[" * 50 + "]" * 50)),
    ],
)
def test_a_bad_record_is_named_and_nothing_is_written(store, tmp_path, capsys, key, value):
    file = write(tmp_path / "in.jsonl", MINIMAL, MINIMAL | {key: value})
    assert main(["history", "--import", str(file), "--data-dir", str(tmp_path / "none")]) == 2
    assert f"in.jsonl, line 2: '{key}'" in capsys.readouterr().err
    assert not (tmp_path / "none").exists()
    with pytest.raises(InputError):
        import_file(store, file)
    assert store.answers() == []


def test_an_export_never_replaces_the_history(full, tmp_path):
    (tmp_path / "link.csv").hardlink_to(full.folder / "history.sqlite3")
    for target in (tmp_path / "link.csv", full.folder / "history.sqlite3"):
        with pytest.raises(InputError, match=r"history itself|must end in"):
            export_history(full, target)


DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | st.sampled_from(TEXTS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["cards", "rules", "name"]), inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.dictionaries(st.sampled_from([*REQUIRED, *OPTIONAL, "note"]), DATA, max_size=2))
def test_any_record_is_refused_clearly_or_survives_a_spreadsheet(tmp_path_factory, changes):
    folder = tmp_path_factory.mktemp("any")
    file = write(folder / "in.jsonl", MINIMAL | changes)
    try:
        entries = list(read_entries(file))
    except InputError as error:
        refusal = str(error)
    else:
        with Store(folder) as store:
            store.add_all(entries)
            export_history(store, folder / "out.csv")
        assert list(read_entries(folder / "out.csv")) == entries
        return
    assert refusal.startswith(f"{file}, line 1: '")


def test_an_accent_far_into_a_windows_file_is_read(tmp_path):
    row = "2026-03-01T18:04Z,tags,hi-lo,{},1,1,true,840"
    text = f"{','.join(REQUIRED)},reason\n" + f"{row},{'x' * 100}\n" * 600 + f"{row},doublé\n"
    (tmp_path / "in.csv").write_bytes(text.encode("cp1252"))
    assert list(read_entries(tmp_path / "in.csv"))[-1].answer.reason == "doublé"


def test_a_large_export_is_never_read_whole(store, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "LARGEST_EDITED", 10)
    monkeypatch.setattr(transfer, "decode", None)
    assert import_file(store, write(tmp_path / "in.jsonl", MINIMAL)).answers == 1
    (tmp_path / "in.jsonl").write_bytes("é".encode("cp1252") * 20)
    with pytest.raises(InputError, match="save it as UTF-8"):
        import_file(store, tmp_path / "in.jsonl")


def test_a_quote_left_open_does_not_swallow_later_rows(tmp_path):
    row = "2026-03-01T18:04Z,tags,hi-lo,{},1,1,true,840"
    (tmp_path / "in.csv").write_text(f'{",".join(REQUIRED)},reason\n{row},"oops\n{row},\n')
    with pytest.raises(InputError, match="line 3"):
        list(read_entries(tmp_path / "in.csv"))


@pytest.mark.parametrize(("name", "told"), [("history.sqlite3", "history itself"), ("daily.sqlite3", "is a backup")])
def test_a_database_that_is_picked_to_import_is_named_for_what_it_is(tmp_path, name, told):
    with Store(tmp_path) as store, pytest.raises(InputError, match=told):
        import_file(store, tmp_path / name)


@pytest.mark.parametrize("name", ["export-v1.countroom", "export-v1.jsonl"])
def test_an_export_that_is_taken_for_a_chart_says_where_to_import_it(name):
    with pytest.raises(InputError, match=r"is an exported history.*Import in Settings"):
        open_file(Path(__file__).parents[1] / "fixtures" / name)
