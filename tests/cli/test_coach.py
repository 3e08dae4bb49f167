import json
from random import Random

import pytest

from benchmarks.coach import Learner
from trainer.cli import main
from trainer.history.records import REQUIRED, to_record
from trainer.library.catalog import systems


def test_no_history_gives_a_plan_and_creates_nothing(tmp_path, capsys):
    assert main(["coach", "--json", "--data-dir", str(tmp_path / "none")]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["findings"] == []
    assert data["plan"]
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(("aided", "expected"), [(False, [("wrong-tag", "Q", 0)]), (True, [])])
def test_a_habit_in_imported_minimal_records(tmp_path, capsys, aided, expected):
    records = map(to_record, Learner(systems()["zen"], ["wrong-tag"]).answers(Random(1)))
    file, place = tmp_path / "old.jsonl", ["--data-dir", str(tmp_path / "data")]
    file.write_text("\n".join(json.dumps({key: one[key] for key in REQUIRED} | {"aided": aided}) for one in records))
    assert main(["history", "--import", str(file), *place]) == 0
    assert "Imported 40 answers" in capsys.readouterr().out
    assert main(["coach", "--json", *place]) == 0
    found = json.loads(capsys.readouterr().out)["findings"]
    assert [(each["kind"], each["rank"], each["counted_as"]) for each in found] == expected
