import json

import pytest

from tests.history.answers import SETUP, answer
from trainer.base.errors import InputError
from trainer.cli.arguments import parse
from trainer.cli.history import run
from trainer.history.store import Store


def arguments(data_dir, json=True):
    return parse(["history", "--data-dir", str(data_dir), *["--json"] * json])


@pytest.fixture
def folder(tmp_path):
    with Store(tmp_path) as store:
        for one in (
            answer(0, given=1, correct=False),
            answer(1),
            answer(2, aided=True),
            answer(3, correct=None),
        ):
            store.add(one)
    return tmp_path


def test_no_history_is_reported_and_none_is_created(tmp_path):
    report = run(arguments(data_dir=tmp_path / "none"))
    assert report.data["answers"] == []
    assert "No answers" in report.text
    assert list(tmp_path.iterdir()) == []


def test_records_have_the_fixed_keys_and_each_setup_once(capsys, folder):
    assert run(arguments(data_dir=folder, json=True)) == 0
    printed = capsys.readouterr().out
    assert printed == json.dumps(json.loads(printed)) + "\n"
    data = json.loads(printed)
    expected = {
        "time": "2026-03-01T20:04:11.250-08:00",
        "drill": "running-count",
        "system": "hi-lo",
        "question": {"cards": ["5h", "Kd", "7c"], "start": 0},
        "expected": 0,
        "given": 1,
        "correct": False,
        "response_ms": 840,
        "rules": {"decks": 6},
        "convention": {"rounding": "floor"},
        "chart": "illustrious-18",
    }
    assert {key: data["answers"][0][key] for key in expected} == expected
    assert [data["setups"][record["setup"]] for record in data["answers"]] == [SETUP] * 4
    assert printed.count('"Rh"') == 1


def test_the_table_keeps_aided_and_ungraded_answers_out_of_accuracy(folder):
    rows = [line.split() for line in run(arguments(data_dir=folder, json=False)).text.splitlines()]
    assert ["running-count", "4", "1", "1", "50%"] in [row[:5] for row in rows]


def test_a_file_for_a_folder_is_bad_input(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(InputError, match="not a folder"):
        run(arguments(data_dir=tmp_path / "file"))


def test_an_empty_history_never_replaces_an_earlier_export(refuse, tmp_path):
    earlier = tmp_path / "earlier.csv"
    earlier.write_text("keep")
    assert "left as it is" in refuse(f"history --export '{earlier}' --data-dir '{tmp_path / 'mistyped'}'")
    assert earlier.read_text() == "keep"
