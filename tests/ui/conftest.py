import pytest
from PySide6.QtCore import QEvent

from tests.ui.player import Player
from trainer.drills.table.play import TABLE
from trainer.ui.window import Window


@pytest.fixture(autouse=True)
def earlier_windows_are_gone(qapp):
    """Only a running event loop deletes them, and each one left over slows every change of theme."""
    for widget in qapp.topLevelWidgets():
        if isinstance(widget, Window):
            widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(autouse=True)
def short_runs_in_the_lab(monkeypatch):
    """Its page starts to deal as soon as it is shown."""
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", 250_000)


@pytest.fixture
def no_casino_is_left(monkeypatch):
    """One that was built on a made-up advantage would give a later test a false readiness."""
    monkeypatch.setattr("trainer.readiness.casino.game._KNOWN", {})
    monkeypatch.setattr("trainer.ui.practice.view.prepare_pricing", lambda *_: None)  # its worker outlives the test


@pytest.fixture
def quick_advantage(monkeypatch, no_casino_is_left):
    """The real one takes seconds."""
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at", lambda *_: -0.5)


@pytest.fixture
def player(qtbot, tmp_path):
    seated = Player(qtbot, tmp_path / "data")
    seated.set(TABLE, only_taught=False)
    yield seated
    seated.close()
