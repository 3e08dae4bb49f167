"""Closing the window during an export or an import."""

from threading import Event

import pytest

from tests.history.harm import fill, stored
from trainer.history import transfer
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.settings.data import DataSettings
from trainer.ui.window import Window


@pytest.fixture
def window(qtbot, tmp_path):
    fill(tmp_path / "data", range(3))
    with BufferedStore(tmp_path / "data") as store:
        window = Window(Context.of(store))
        window.data = DataSettings(window.context)
        window.data.setParent(window)
        window.show()
        yield window
        window.close() or window.close()


@pytest.fixture
def slow(monkeypatch):
    """Holds a transfer after its first answer, until `go` is set or the transfer is cancelled."""
    begun, go = Event(), Event()

    def telling(items, progress):
        for item in items:
            yield item
            begun.set()
            while progress and not go.wait(0.005):
                progress(1)

    monkeypatch.setattr(transfer, "telling", telling)
    yield begun, go
    go.set()


def test_the_window_closes_once_the_export_is_whole(window, slow, qtbot, tmp_path):
    window.data.export_to(tmp_path / "all.jsonl")
    assert not window.close()
    assert "as soon as the export is finished" in window.notices.news.words.text()
    slow[1].set()
    qtbot.waitUntil(window.isHidden)
    assert (tmp_path / "all.jsonl").read_text().count("\n") == 3


def test_closing_again_cancels_the_export_and_leaves_no_file(window, slow, tmp_path):
    window.data.export_to(tmp_path / "all.jsonl")
    assert slow[0].wait(5)
    assert list(tmp_path.glob(".*.partial"))
    assert [window.close(), window.close()] == [False, True]
    assert [each.name for each in tmp_path.iterdir()] == ["data"]


def test_closing_again_undoes_the_import(window, slow, tmp_path):
    fill(tmp_path / "other", range(10, 14))
    with Store(tmp_path / "other") as other:
        transfer.export_history(other, tmp_path / "all.jsonl")
    slow[0].clear()
    window.data.import_from(tmp_path / "all.jsonl")
    assert slow[0].wait(5)
    assert [window.close(), window.close()] == [False, True]
    assert stored(tmp_path / "data") == 3


def test_the_window_stays_open_to_say_that_it_failed(window, qtbot, tmp_path):
    window.data.import_from(tmp_path / "missing.jsonl")
    assert not window.close()
    qtbot.waitUntil(lambda: "The import failed" in window.notices.news.words.text())
    assert window.isVisible()
