"""The buttons under the cards: a keypad, the plays, or a question's choices."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.practice import notation
from trainer.practice.offers import COLUMNS, ROWS, Offer, Slot
from trainer.ui.paint import chips, ink
from trainer.ui.widgets import KeyButton

ROW_HEIGHT = 46  # at the smallest scale, as are the other sizes here
_GAP = 5
_FIGURE_LENGTH = 4  # a label of so few characters, such as +1.5, is written large


def _fill_of(offer: Offer) -> str:
    if offer.play:
        return notation.fill(notation.LETTERS[offer.play])
    return ink.GOLD if offer.primary else "#e9e4d2"


class PadButton(KeyButton):
    def __init__(self, pad: "Pad", offer: Offer) -> None:
        super().__init__(offer.cap, offer.label)
        self.setParent(pad)
        self._pad = pad
        self.offer = offer
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._give)

    def show_offer(self, offer: Offer) -> None:
        self.offer = offer
        self.key = offer.cap
        self.setText(offer.label)
        self.setEnabled(offer.enabled)
        described = f"Key: {offer.cap or offer.label}"
        if offer.bet:
            described = "Places this bet. You can also type it"
        self.setAccessibleDescription(f"{described}. Hand signal: {offer.signal}" if offer.signal else described)
        self.show()
        self.update()

    def _give(self) -> None:
        offer = self._pad.last_clicked = self.offer
        self._pad.pressed.emit(offer.key)
        if offer.bet:
            self._pad.pressed.emit("enter")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not land on an action that has only just appeared."""
        if self._pad.last_clicked == self.offer:
            super().mouseDoubleClickEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self._pad.scale
        face = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.isEnabled():
                ink.slab(painter, face, 9 * scale, "#14000000", "#24ffffff")
                painter.setOpacity(0.25 if self.offer.bet else 1)
                self._mark(painter, face, "#58f6f1df")
                return
            fill = QColor(_fill_of(self.offer))
            ink.slab(painter, face, 9 * scale, fill.darker(165).name())
            face.adjust(0, 2 * scale if self.isDown() else 0, 0, -scale if self.isDown() else -3 * scale)
            ink.slab(painter, face, 9 * scale, fill.lighter(112 if self.underMouse() else 100).name())
            self._mark(painter, face, ink.BLACK)

    def _mark(self, painter: QPainter, face: QRectF, colour: str) -> None:
        if not self.offer.bet:
            self._write(painter, face, colour)
            return
        width = 0.8 * min(face.width(), face.height())
        painter.translate(face.center().x() - width / 2, face.center().y() - width * 0.52)
        chips.draw_stack(painter, width, width, self.offer.bet)

    def _write(self, painter: QPainter, face: QRectF, colour: str) -> None:
        offer, scale = self.offer, self._pad.scale
        room = face.adjusted(4 * scale, 2 * scale, -4 * scale, -2 * scale)
        is_figure = len(offer.label) <= _FIGURE_LENGTH and not offer.label.isalpha()
        is_tall = offer.slot.height > 1
        size = 26 if is_figure else 19 if is_tall else 16
        if footnote := "  ·  ".join(filter(None, (offer.cap, offer.signal))):
            foot = QRectF(room)
            foot.setTop(room.bottom() - (24 if is_tall else 15) * scale)
            ink.write(painter, foot, footnote, (13 if is_tall else 11.5) * scale, colour, bold=False)
            room.adjust(0, 8 * scale if is_tall else 0, 0, -foot.height() + 2 * scale)
        ink.write_wrapped(painter, room, offer.label, size * scale, colour)


class Pad(QWidget):
    pressed = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.last_clicked: Offer | None = None
        self._offers: dict[Slot, Offer] = {}
        self._buttons: dict[Slot, PadButton] = {}

    @property
    def scale(self) -> float:
        return self.height() / (ROWS * ROW_HEIGHT)

    def show_offers(self, offers: Sequence[Offer]) -> None:
        before, self._offers = self._offers, {offer.slot: offer for offer in offers}
        for slot in before.keys() - self._offers.keys():
            self._buttons[slot].hide()
        for slot, offer in self._offers.items():
            if slot not in self._buttons:
                self._buttons[slot] = PadButton(self, offer)
                self._place(slot)
            if offer != before.get(slot):
                self._buttons[slot].show_offer(offer)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for slot in self._buttons:
            self._place(slot)

    def _place(self, slot: Slot) -> None:
        column, row = self.width() / COLUMNS, self.height() / ROWS
        cell = QRectF(slot.left * column, slot.top * row, slot.width * column, slot.height * row)
        gap = _GAP * self.scale / 2
        self._buttons[slot].setGeometry(cell.adjusted(gap, gap, -gap, -gap).toRect())
