import importlib
from pathlib import Path

import fsrs
import PySide6
import pytest


@pytest.fixture
def notices(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    monkeypatch.setenv("COUNTROOM_LICENCES", str(tmp_path))
    return importlib.import_module("notices")


def test_the_notices_cover_what_is_bundled_and_no_more(notices, tmp_path):
    for name in ("LGPL-3", "GPL-3"):
        (tmp_path / name).write_text(f"The terms of {name}")
    notices.write(tmp_path / "NOTICES.txt", [Path(fsrs.__file__), Path(PySide6.__file__)])
    text = (tmp_path / "NOTICES.txt").read_text(encoding="utf-8")
    for part in ("The terms of LGPL-3", "The terms of GPL-3", "PYTHON SOFTWARE", "\nfsrs ", PySide6.__version__):
        assert part in text
    assert "Permission is hereby granted" in text.partition("\nfsrs ")[2]
    assert "\npytest " not in text


def test_no_bundle_is_made_without_the_terms_of_qt(notices, tmp_path):
    with pytest.raises(notices.SetupError, match="COUNTROOM_LICENCES"):
        notices.write(tmp_path / "NOTICES.txt", [])
