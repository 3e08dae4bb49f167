"""A year's log as a PDF. It needs no window and no display, and touches no widget, so a worker may write it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QLocale, QMarginsF, QPointF, QSizeF
from PySide6.QtGui import QColor, QGuiApplication, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.history.database import reporting
from trainer.history.journal.entry import JournalEntry
from trainer.journal.printout import Printout, printout
from trainer.journal.year_log import year_log
from trainer.ui.journal.paper import DOTS_PER_INCH, MARGIN, PageSetter, PaperPage, Typeface

# By Unicode's CLDR. Everywhere else has A4.
_LETTER_COUNTRIES = ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")


def write_year_pdf(
    entries: Iterable[JournalEntry],
    year: int,
    path: Path,
    currency: str = "",
    check_in: Callable[[], object] = lambda: None,
) -> int:
    """Returns the number of sessions. `check_in` is called now and then, and stops it by raising."""
    log = year_log(entries, year)
    with _fonts():
        content = _pdf(printout(log, date.today(), currency), check_in)
    with reporting(f"Cannot write {path}"), replacing(path) as draft:
        draft.write_bytes(content)
    return len(log.sessions)


def local_paper() -> QPageSize:
    name = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    country = QLocale.territoryToCode((QLocale(name) if name else QLocale.system()).territory())
    return QPageSize(QPageSize.PageSizeId.Letter if country in _LETTER_COUNTRIES else QPageSize.PageSizeId.A4)


@contextmanager
def _fonts() -> Iterator[None]:
    """Qt has none without an application."""
    made = None
    if not QGuiApplication.instance():
        if sys.platform == "win32":  # offscreen does not ask Windows for them
            os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "Fonts")))
        # A desktop's theme may insist on a display.
        made = QGuiApplication(["countroom", "-platform", "offscreen", "-platformtheme", ""])
    try:
        if not Typeface(100).can_draw("Net $1,234.50"):
            raise InputError("No font was found to write the PDF with. Install one, or export the log as CSV")
        yield
    finally:
        if made:
            made.shutdown()


def _pdf(words: Printout, check_in: Callable[[], object]) -> bytes:
    paper = local_paper()
    within = QSizeF(paper.sizePixels(DOTS_PER_INCH)) - QSizeF(2 * MARGIN, 2 * MARGIN)
    setter = PageSetter(words, within, check_in)
    turn = QPageLayout.Orientation.Portrait if setter.is_upright else QPageLayout.Orientation.Landscape
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setCreator("Countroom")
    writer.setTitle(words.title)
    writer.setResolution(DOTS_PER_INCH)
    writer.setPageLayout(QPageLayout(paper, turn, QMarginsF()))
    with QPainter(writer) as painter:
        painter.translate(MARGIN, MARGIN)
        for place, page in enumerate(setter.pages):
            if place:
                writer.newPage()
            _paint(page, painter)
            check_in()
    return bytes(content.data().data())


def _paint(page: PaperPage, painter: QPainter) -> None:
    for rule in page.rules:
        painter.setPen(QPen(QColor("black"), 7) if rule.is_strong else QPen(QColor("silver"), 3))
        painter.drawLine(QLineF(0, rule.y, rule.width, rule.y))
    painter.setPen(QColor("black"))
    in_use = None
    for x, baseline, text, face in page.texts:
        if face is not in_use:
            painter.setFont(face.font)
            in_use = face
        painter.drawText(QPointF(x, baseline), text)
