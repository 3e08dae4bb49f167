import json
from pathlib import Path

import pytest

from tests.history.harm import fill
from trainer.history.store import StorageError, Store
from trainer.history.transfer import export_history, import_file

FIXTURES = Path(__file__).parents[1] / "fixtures"


def exported(tmp_path, suffix, answers=2):
    fill(tmp_path / "old", range(answers), charts={"own:A": 1, "own:B": 2}, window="00ff")
    with Store(tmp_path / "old") as store:
        export_history(store, tmp_path / f"all{suffix}")
    return tmp_path / f"all{suffix}"


@pytest.mark.parametrize(("suffix", "answers"), [(".jsonl", 2), (".countroom", 2), (".countroom", 0)])
def test_settings_move_with_the_answers(tmp_path, suffix, answers):
    path = exported(tmp_path, suffix, answers)
    with Store(tmp_path / "new") as store:
        assert import_file(store, path).answers == answers
        assert store.settings() == {"charts": {"own:A": 1, "own:B": 2}}
        assert not any(entry.extra for entry, _ in store.entries())


def test_each_line_of_jsonl_is_still_an_answer(tmp_path):
    lines = exported(tmp_path, ".jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["answer-0-0", "answer-0-1"]


@pytest.mark.parametrize(("overwrite", "chart", "kept"), [(False, 9, ["charts (A)"]), (True, 1, [])])
def test_one_s_own_are_replaced_only_on_request(tmp_path, overwrite, chart, kept):
    fill(tmp_path / "new", (), charts={"own:A": 9, "own:C": 3})
    with Store(tmp_path / "new") as store:
        assert import_file(store, exported(tmp_path, ".jsonl"), overwrite=overwrite).kept == kept
        assert store.setting("charts") == {"own:A": chart, "own:B": 2, "own:C": 3}


@pytest.mark.parametrize("line", ["{", '{"countroom_settings": []}', '{"countroom_settings": {"a": NaN}}'])
def test_a_bad_line_brings_in_nothing(tmp_path, line):
    path = exported(tmp_path, ".countroom")
    path.write_text(path.read_text() + line)
    with Store(tmp_path / "new") as store:
        with pytest.raises(StorageError, match="line 4"):
            import_file(store, path)
        assert (store.answers(), store.settings()) == ([], {})


@pytest.mark.parametrize("suffix", [".countroom", ".jsonl", ".csv"])
def test_the_first_release_s_files_still_read(tmp_path, suffix):
    with Store(tmp_path) as store:
        assert import_file(store, FIXTURES / f"export-v1{suffix}").answers == 2
        assert store.setting("appearance") == (None if suffix == ".csv" else {"theme": "dark"})
