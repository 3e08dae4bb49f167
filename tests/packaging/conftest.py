import importlib
from pathlib import Path

import pytest


@pytest.fixture
def start(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    return importlib.import_module("start")
