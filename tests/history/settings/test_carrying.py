import json
from pathlib import Path

import pytest

from tests.history.harm import chosen, fill
from tests.history.own_items import charts
from trainer.history.store import StorageError, Store
from trainer.history.transfer import export_history, import_file

FIXTURES = Path(__file__).parents[2] / "fixtures"


def exported(tmp_path, suffix, answers=2):
    fill(tmp_path / "old", range(answers), charts=charts("A", "B"), window="00ff")
    with Store(tmp_path / "old") as store:
        export_history(store, tmp_path / f"all{suffix}")
    return tmp_path / f"all{suffix}"


@pytest.mark.parametrize(("suffix", "answers"), [(".jsonl", 2), (".jsonl", 0), (".countroom", 2), (".countroom", 0)])
def test_settings_move_with_the_answers(tmp_path, suffix, answers):
    path = exported(tmp_path, suffix, answers)
    with Store(tmp_path / "new") as store:
        assert import_file(store, path).answers == answers
        assert chosen(store) == {"charts": charts("A", "B")}
        assert not any(entry.extra for entry, _ in store.entries())


def test_each_line_of_jsonl_is_still_an_answer(tmp_path):
    lines = exported(tmp_path, ".jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["answer-0-0", "answer-0-1"]


@pytest.mark.parametrize(
    ("line", "lines", "refusal"),
    [
        (lambda number: {"charts": {f"own:{number}": 1}}, 60_000, "line 5001: more than 5,000 settings"),
        (lambda number: {}, 60_000, "line 5001: more than 5,000 settings"),
        (lambda number: {"journal-entries.1": []}, 60_000, "line 5001: more than 5,000 settings"),
        (lambda number: {f"key {number}": "x" * 1_900_000}, 4, "line 4: more than 6,000,000 characters"),
    ],
)
def test_too_many_settings_are_refused(tmp_path, line, lines, refusal):
    path = tmp_path / "huge.countroom"
    path.write_text("".join(json.dumps({"countroom_settings": line(number)}) + "\n" for number in range(lines)))
    with Store(tmp_path) as store, pytest.raises(StorageError, match=refusal):
        import_file(store, path)


def test_only_the_whole_export_tells_of_real_money(tmp_path):
    money = {"journal_bankroll": ["31337", "2026-03-01"], "journal_of_a_later_release": {"Aria": 31337}}
    money["lab"] = {"bankroll": 31337, "trip_bankroll": 31337, "goal": "$31337", "risk": 0.1}
    fill(tmp_path, [1], **money, journal_waiting={"key": {"name": "Aria"}})
    with Store(tmp_path) as store:
        for name in ("all.countroom", "all.jsonl", "all.csv"):
            export_history(store, tmp_path / name)
            text = (tmp_path / name).read_text()
            assert ["31337" in text, "Aria" in text] == [name == "all.countroom"] * 2
    assert '"risk":0.1' in (tmp_path / "all.jsonl").read_text()


@pytest.mark.parametrize("line", ["{", '{"countroom_settings": []}', '{"countroom_settings": {"a": NaN}}'])
def test_a_bad_line_brings_in_nothing(tmp_path, line):
    path = exported(tmp_path, ".countroom")
    path.write_text(path.read_text() + line)
    with Store(tmp_path / "new") as store:
        with pytest.raises(StorageError, match="line 4"):
            import_file(store, path)
        assert (store.answers(), chosen(store)) == ([], {})


@pytest.mark.parametrize("suffix", [".countroom", ".jsonl", ".csv"])
def test_the_first_release_s_files_still_read(tmp_path, suffix):
    with Store(tmp_path) as store:
        assert import_file(store, FIXTURES / f"export-v1{suffix}").answers == 2
        assert store.setting("appearance") == (None if suffix == ".csv" else {"theme": "dark"})
