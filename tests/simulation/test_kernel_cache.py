import os
from pathlib import Path

import pytest

from trainer.simulation.kernel_cache import place_kernel_cache


@pytest.fixture
def place(tmp_path, monkeypatch):
    (tmp_path / "simulation").mkdir()

    def run(**variables):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", {"COUNTROOM_CACHE_DIR": str(tmp_path / "cache"), **variables})
            place_kernel_cache(tmp_path)
            return os.environ.get("NUMBA_CACHE_DIR")

    return run


def test_a_checkout_uses_the_cache_folder_only_when_read_only(place, tmp_path, monkeypatch):
    assert place() is None
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert Path(place()).is_relative_to(tmp_path / "cache")


def test_an_upgrade_does_not_meet_the_old_kernel(place, tmp_path):
    (tmp_path / "resources").mkdir()
    old = place()
    assert old == place()
    (tmp_path / "simulation" / "state.py").write_text("REACH = 2")
    assert place() != old


def test_the_users_own_choice_stands(place, tmp_path):
    (tmp_path / "resources").mkdir()
    assert place(NUMBA_CACHE_DIR="mine") == "mine"
