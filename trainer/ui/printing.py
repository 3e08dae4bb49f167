"""Pages on paper, as a PDF or as a picture. Callers pass users' text in HTML through `html.escape`."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSaveFile
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QImageWriter,
    QPagedPaintDevice,
    QPageLayout,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from trainer.base.atomic_write import naming_write_faults
from trainer.base.errors import InputError
from trainer.base.history_files import refuse_history
from trainer.base.options import options_of, values_of
from trainer.game.rules import SEATING, Rules

PAGE_BREAK = "<!-- page -->"  # each page is scaled to fit
_WIDTH = 840  # of the layout in pixels, before it is scaled to the page
_MARGINS = QMarginsF(12, 12, 12, 12)


def save_pdf(html: str, path: Path | str) -> None:
    save_drawn_pdf(lambda writer: _draw(html, writer), path)


def save_drawn_pdf(draw: Callable[[QPdfWriter], None], path: Path | str) -> None:
    def write(content: QBuffer) -> None:
        writer = QPdfWriter(content)
        writer.setCreator("Countroom")
        draw(writer)

    _save(write, path)


def save_png(image: QImage, path: Path | str) -> None:
    _save(lambda content: QImageWriter(content, b"png").write(image), path)


def _save(write: Callable[[QBuffer], object], path: Path | str) -> None:
    with naming_write_faults(path):
        refuse_history(path)
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    write(content)
    file = QSaveFile(str(path))  # an older file survives a failure
    if not (file.open(QIODevice.OpenModeFlag.WriteOnly) and file.write(content.data()) > 0 and file.commit()):
        raise InputError(f"cannot write {path}: {file.errorString()}")


def print_html(parent: QWidget, html: str) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    dialog = QPrintDialog(printer, parent)
    is_accepted = dialog.exec()
    dialog.setParent(None)  # so that it goes with its printer
    if is_accepted:
        _draw(html, printer)


def rules_line(rules: Rules) -> str:
    values = values_of(rules)
    words = {key: ("no", "yes")[value] if isinstance(value, bool) else value for key, value in values.items()}
    return " · ".join(f"{each.label}: {words[key]}" for key, each in options_of(Rules).items() if each.group != SEATING)


def _draw(html: str, device: QPagedPaintDevice) -> None:
    device.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("the printer did not take the page")
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor("black"))  # paper is white in the dark theme too
    context.palette = palette
    for place, page in enumerate(html.split(PAGE_BREAK)):
        if place:
            device.newPage()
        document = QTextDocument()
        document.setHtml(page)
        document.setTextWidth(_WIDTH)
        size = document.size()
        scale = min(device.width() / size.width(), device.height() / size.height())
        painter.resetTransform()
        painter.translate((device.width() - scale * size.width()) / 2, 0)
        painter.scale(scale, scale)
        document.documentLayout().draw(painter, context)
    painter.end()
