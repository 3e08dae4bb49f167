"""Work that dies says so, and leaves nothing waiting."""

import pytest
from PySide6.QtWidgets import QLabel, QProgressBar

from tests.history.answers import answer
from trainer.ui.jobs import DIED, Jobs, _Job
from trainer.ui.pages import Page


@pytest.fixture
def dying(monkeypatch):
    def die(_):
        raise EOFError

    run = _Job.run
    monkeypatch.setattr(_Job, "run", lambda job, work: run(job, die))


@pytest.mark.parametrize("page", [Page.TODAY, Page.PROGRESS, Page.LAB, Page.JOURNAL])
def test_a_page_whose_work_dies_says_so(player, dying, page):
    player.context.store.add(answer())
    with player.qtbot.captureExceptions() as raised:
        player.window.go(page)
        widget = player.window.page(page)
        player.qtbot.waitUntil(lambda: bool(raised))
        player.qtbot.waitUntil(lambda: not any(each.busy for each in player.window.findChildren(Jobs)))
    said = [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]
    assert {kind for kind, *_ in raised} == {EOFError}
    assert any(DIED.removesuffix(".") in each for each in said)
    assert [each for each in said if each.endswith("…")] == []
    assert not any(each.isVisible() for each in widget.findChildren(QProgressBar))
