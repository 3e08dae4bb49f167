import re
import threading
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QImage
from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from trainer.base.errors import InputError
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.lab.pocket_card import pocket_card
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.ui.lab.pocket_card import files, layout
from trainer.ui.lab.pocket_card.dialog import PocketCardDialog
from trainer.ui.theme import apply_theme

USUAL = Table(Setup.default(), Betting(Ramp.parse("1:1,2:2,3:4,4:6,5:8")))
BUSY = Table(
    USUAL.setup.with_values({"surrender": "late", "table_max": "2000"}),
    Betting(
        Ramp.parse("-1:0,0:1,2:2x2,3:2x4,4:2x6,5:2x8,7:2x12"),
        BetOptions(Fraction(100)),
        Tactics(Fraction(-2), frozenset(CoverRule), Fraction(2), Fraction(0)),
    ),
    name="<b>High</b> &amp; <img src=x>",
)
LONG = replace(USUAL, setup=replace(USUAL.setup, chart="generated"))
STEEP = replace(USUAL.with_ramp(Ramp.parse(",".join(f"{step}:{step}" for step in range(1, 50)))), name="W" * 60)


def texts(*faces):
    return [each.text for face in faces for each in face.content.texts]


def box(lettering):
    ink = QFontMetricsF(lettering.font).tightBoundingRect(lettering.text)
    return ink.translated(lettering.x, lettering.baseline)


@pytest.mark.parametrize("table", [USUAL, BUSY, LONG, STEEP])
def test_every_line_is_there_legible_and_clear_of_the_others(qapp, table):
    card = pocket_card(table)
    lines = [line for section in card.betting + card.playing for line in section.lines if line.value]
    for faces, least in ((layout.sides(card), 6 * layout.DOTS_PER_INCH / 72), ([layout.picture(card)], 32)):
        unread = iter(texts(*faces))
        assert all(text in unread and next(unread) == value for text, value in lines)
        for face in faces:
            boxes = list(map(box, face.content.texts))
            inside = QRectF(0, 0, face.size.width(), face.size.height()).adjusted(50, 50, -50, -50)
            assert all(map(inside.contains, boxes))
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
            assert min(each.font.pixelSize() for each in face.content.texts) >= least


@pytest.mark.parametrize("table", [USUAL, BUSY])
def test_a_short_list_has_the_back_to_itself(qapp, table):
    front, back = layout.sides(pocket_card(table))
    assert "Bet" in texts(front)
    assert texts(back)[0] == "Insurance"


def test_basic_strategy_needs_one_side(qapp):
    (side,) = layout.sides(pocket_card(replace(USUAL, setup=replace(USUAL.setup, chart="basic"))))
    assert "Never take it." in texts(side)


def test_a_long_list_runs_on_under_its_headings(qapp):
    card = pocket_card(LONG)
    _, *backs = layout.sides(card)
    assert len(backs) > 3
    assert {texts(side)[0] for side in backs} <= {"Insurance", "Split", "Double", "Stand"}
    assert {each.font.pixelSize() for side in backs for each in side.content.texts} == {70}
    assert layout.picture(card).size.height() > layout.picture(pocket_card(USUAL)).size.height()


def test_markup_in_a_name_stays_text(qapp):
    assert texts(*layout.sides(pocket_card(BUSY)))[0] == BUSY.name


def test_a_picture_too_tall_to_paint_is_refused(qapp, tmp_path):
    with pytest.raises(InputError, match="too long for one picture"):
        files.save_picture(replace(layout.picture(pocket_card(USUAL)), size=QSize(1080, 40_000)), tmp_path / "a.png")


@pytest.fixture
def window(qtbot):
    made = QWidget()
    qtbot.addWidget(made)
    made.resize(1024, 700)
    made.show()
    return made


@pytest.fixture
def dialog(qtbot, window):
    made = PocketCardDialog(window, BUSY)
    made.open()
    qtbot.waitUntil(made.pdf.isEnabled, timeout=60_000)
    return made


@pytest.fixture
def choose(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_the_pdf_has_wallet_sized_pages_of_real_text(qtbot, dialog, choose, tmp_path):
    choose(tmp_path / "card")
    qtbot.keyClick(dialog.preview, Qt.Key.Key_Return)
    pdf = (tmp_path / "card.pdf").read_bytes()
    pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert [[float(side) * 25.4 / 72 for side in page] for page in pages] == [pytest.approx([85.6, 54], abs=0.2)] * 2
    assert b"/ToUnicode" in pdf
    assert b"/Subtype /Image" not in pdf
    assert dialog.message.text() == "✓ The PDF is saved as card.pdf."


def test_the_picture_is_black_on_white_in_the_dark_theme(qapp, qtbot, dialog, choose, tmp_path):
    choose(tmp_path / "card.PNG")
    apply_theme(qapp, "dark")
    try:
        qtbot.mouseClick(dialog.picture, Qt.MouseButton.LeftButton)
    finally:
        apply_theme(qapp, "system")
    image = QImage(str(tmp_path / "card.PNG"))
    assert image.width() == 1080 < image.height()
    shades = bytes(image.constBits())
    assert shades.count(255) > 0.8 * len(shades) > shades.count(0) > 10_000


@pytest.mark.parametrize(("button", "suffix"), [("pdf", ".pdf"), ("picture", ".png")])
def test_a_file_that_is_not_saved_is_explained(dialog, choose, tmp_path, button, suffix):
    older = tmp_path / f"older{suffix}"
    older.write_text("older")
    for name, why in (("missing/card", "cannot write"), ("x" * 300, "cannot write"), ("older", "exists already")):
        choose(tmp_path / name)
        getattr(dialog, button).click()
        assert dialog.message.text().startswith("✗ Not saved: ")
        assert why in dialog.message.text()
    assert older.read_text() == "older"


def test_the_work_is_off_the_gui_thread_and_a_fault_is_said(qtbot, window, monkeypatch):
    def refuse(table, progress):
        raise InputError("on a worker" if threading.current_thread() is not threading.main_thread() else "here")

    monkeypatch.setattr("trainer.ui.lab.pocket_card.dialog.pocket_card", refuse)
    dialog = PocketCardDialog(window, USUAL)
    dialog.open()
    qtbot.waitUntil(lambda: dialog.message.text() == "✗ This cannot be worked out: on a worker.")
    assert not dialog.pdf.isEnabled()
    assert not dialog.picture.isEnabled()


def test_tab_reaches_each_button_and_escape_frees_the_dialog(qtbot, dialog):
    for expected in (dialog.pdf, dialog.picture, dialog.leave, dialog.preview):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        assert dialog.focusWidget() is expected
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not isValid(dialog))
