import pytest
from PySide6.QtWidgets import QScrollArea

from tests.pit.ledgers import row
from tests.ui.looks import clipped
from trainer.counting.plan import CoverRule
from trainer.pit.cover import Lifetimes, Rounds
from trainer.pricing.price import Hourly
from trainer.ui.pit.dialog import PitDialog
from trainer.ui.window import SMALLEST


@pytest.fixture
def dialog(player, monkeypatch):
    life = Lifetimes(Rounds(60, 3), dict.fromkeys(CoverRule, Rounds(20, 4)))
    monkeypatch.setattr("trainer.ui.pit.cover.cover_costs", lambda *_: dict.fromkeys(CoverRule, Hourly(2.5, 0.25)))
    monkeypatch.setattr("trainer.ui.pit.cover.lifetimes", lambda *_: iter([life]))
    player.window.resize(SMALLEST)
    settings = player.context.settings
    ledger = [row(8 * (n % 2), 300 - 6 * n, 80 if n % 2 else 10) for n in range(24)]
    made = PitDialog(player.window, settings, settings.strategy(), ledger)
    made.open()
    player.qtbot.waitUntil(lambda: not made.cover.work.jobs.busy, timeout=220_000)
    yield made
    made.reject()


def test_each_view_shows_whole_in_the_smallest_window(dialog, qtbot):
    assert dialog.size().boundedTo(SMALLEST) == dialog.size()
    for place in range(dialog.tabs.count()):
        dialog.tabs.setCurrentIndex(place)
        qtbot.wait(20)
        assert clipped(dialog) == []
        assert [
            area.verticalScrollBar().maximum() for area in dialog.findChildren(QScrollArea) if area.isVisible()
        ] == [0]
