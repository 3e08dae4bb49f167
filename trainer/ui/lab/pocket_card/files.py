"""Writes a card's sides as a PDF, and its picture as a PNG."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter, QPen

from trainer.base.errors import InputError
from trainer.ui.lab.pocket_card.layout import DOTS_PER_INCH, SIDE
from trainer.ui.lab.pocket_card.typesetting import CardFace
from trainer.ui.printing import save_drawn_pdf, save_png

_CORNER, _EDGE = 90, 4  # a bank card's radius, and the width of the line to cut along
_TALLEST = 32_767  # pixels, beyond which Qt paints nothing


def save_sides(sides: Sequence[CardFace], path: Path) -> None:
    def draw(writer: QPdfWriter) -> None:
        inches = QSizeF(SIDE) / DOTS_PER_INCH
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        writer.setResolution(DOTS_PER_INCH)
        edge = QRectF(0, 0, SIDE.width(), SIDE.height()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        with QPainter(writer) as painter:
            for place, side in enumerate(sides):
                if place:
                    writer.newPage()
                painter.setPen(QPen(QColor("gray"), _EDGE))
                painter.drawRoundedRect(edge, _CORNER, _CORNER)
                side.paint(painter)

    save_drawn_pdf(draw, path)


def save_picture(picture: CardFace, path: Path) -> None:
    if picture.size.height() > _TALLEST:
        raise InputError("this card is too long for one picture, so save it as a PDF")
    image = QImage(picture.size, QImage.Format.Format_Grayscale8)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        picture.paint(painter)
    save_png(image, path)
