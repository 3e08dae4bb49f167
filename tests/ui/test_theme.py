import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from trainer.ui.theme import DARK, LIGHT, apply_theme, colors
from trainer.ui.widgets import Panel, label, set_role


@pytest.fixture
def app(qapp):
    yield qapp
    apply_theme(qapp, "light")


def contrast(*pair):
    def luminance(color):
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in color.getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    low, high = sorted(luminance(QColor(each)) for each in pair)
    return (high + 0.05) / (low + 0.05)


@pytest.mark.parametrize("c", [LIGHT, DARK], ids=["light", "dark"])
def test_all_lettering_meets_wcag_aa(c):
    inks = (c.text, c.muted, c.accent, c.good, c.bad, c.warn)
    pairs = [(ink, paper) for ink in inks for paper in (c.window, c.surface)]
    pairs += [(c.on_accent, c.accent), (c.text, c.tint), (c.rail_text, c.rail), (c.gold, c.rail)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def test_a_change_of_theme_reaches_open_widgets(app, qtbot):
    panel, verdict = Panel(), label("Wrong", "good")
    panel.body.addWidget(verdict)
    qtbot.addWidget(panel)
    panel.show()
    set_role(verdict, "bad")
    for mode, c in (("dark", DARK), ("light", LIGHT)):
        apply_theme(app, mode)
        assert colors() is c
        assert panel.grab().toImage().pixelColor(10, 10).name() == c.surface
        assert verdict.palette().windowText().color().name() == c.bad


@pytest.mark.parametrize(("mode", "expected"), [("system", DARK), ("light", LIGHT)])
def test_only_system_mode_follows_the_desktop(app, mode, expected):
    apply_theme(app, mode)
    app.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert colors() is expected


def test_the_same_mode_is_not_applied_twice(app, monkeypatch):
    apply_theme(app, "dark")
    sheets = []
    monkeypatch.setattr(app, "setStyleSheet", sheets.append)
    apply_theme(app, "dark")
    monkeypatch.undo()
    assert sheets == []
