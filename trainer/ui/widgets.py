"""The small parts that every page is built from. The theme's stylesheet gives them their look."""

from html import escape

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from trainer.ui.theme import colors, zoomed


def label(text: str, role: str = "") -> QLabel:
    """Roles: title, heading, name, muted, help, note, figure, good, bad, warn."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(True)
    made.setProperty("role", role)
    return made


def one_line(text: str, role: str = "") -> QLabel:
    made = label(text, role)
    made.setWordWrap(False)
    return made


def tooltip(text: str) -> str:
    """For a tooltip that may hold users' text. Qt has no plain tooltips: it takes for HTML whatever looks like it."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.updateGeometry()
        widget.update()


class Panel(QFrame):
    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(18, 16, 18, 16)
        self.body.setSpacing(10)
        if title:
            self.setAccessibleName(title)
            self.body.addWidget(label(title, "heading"))


class Button(QPushButton):
    """Enter presses it as Space does, which Qt allows only in dialogs."""

    def __init__(self, text: str) -> None:
        super().__init__(text.replace("&", "&&"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def button(text: str, primary: bool = False) -> QPushButton:
    made = Button(text)
    made.setProperty("role", "primary" if primary else "")
    return made


def in_a_row(*widgets: QWidget) -> QHBoxLayout:
    """From the left."""
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    row.addStretch()
    return row


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setViewport(QWidget())  # unfilled; and asking for Qt's own makes PySide load types, which slows the start
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    # Whatever lies behind shows through, be it the page or a panel.
    widget.setAutoFillBackground(False)
    return area


def reveal(*widgets: QWidget) -> None:
    """Scrolls to each in turn, once the page has been laid out. Of one that is too tall, the top shows."""

    def scroll() -> None:
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        for widget in widgets:
            area = widget.parentWidget()
            while area and not isinstance(area, QScrollArea):
                area = area.parentWidget()
            if isinstance(area, QScrollArea) and (sheet := area.widget()):
                QApplication.sendEvent(area, QEvent(QEvent.Type.LayoutRequest))
                for y in (widget.height(), 0):
                    area.ensureVisible(0, widget.mapTo(sheet, QPoint(0, y)).y(), 0, 8)

    QTimer.singleShot(0, widgets[0], scroll)


def tab_after(before: QWidget, group: QWidget) -> None:
    """Puts all that `group` holds next in the order of Tab. Qt puts whatever is built late at the very end."""
    stops, each = [], group.nextInFocusChain()
    while each and each is not group:
        is_control = isinstance(each, QPushButton) or each.focusPolicy() != Qt.FocusPolicy.NoFocus
        if is_control and group.isAncestorOf(each) and not each.focusProxy():
            stops.append((each, each.focusPolicy()))
        each = each.nextInFocusChain()
    for stop, _ in stops:
        stop.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # Qt would not move a button that becomes a stop only later
        QWidget.setTabOrder(before, stop)
        before = stop
    for stop, policy in stops:
        stop.setFocusPolicy(policy)


def takes_spare_height(widget: QWidget, least: int) -> None:
    """Otherwise a scrolling page would scroll to give the widget all the height that it would like."""
    widget.setMinimumHeight(least)
    widget.setSizePolicy(widget.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)


def face_painter(target: QPushButton) -> QPainter:
    """Draws a button's background, and leaves its face to the caller. Use it in a `with`."""
    option = QStyleOptionButton()
    target.initStyleOption(option)
    painter = QStylePainter(target)
    painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def draw_key_cap(painter: QPainter, cap: QRectF, key: str, ink: QColor) -> None:
    edge, fill = QColor(ink), QColor(ink)
    edge.setAlpha(110)
    fill.setAlpha(22)
    painter.save()
    painter.setPen(edge)
    painter.setBrush(fill)
    painter.drawRoundedRect(cap.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    painter.setFont(_cap_font(painter.font()))
    painter.setPen(ink)
    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key)
    painter.restore()


def _cap_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(font.pointSizeF() * 0.85)
    small.setBold(True)
    return small


class KeyButton(QPushButton):
    """The mouse's way to a key, such as [H] Hit. It never takes the focus from the page."""

    def __init__(self, key: str, text: str) -> None:
        super().__init__(text)
        self.key = key
        self._shows_cap = True
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(text or key)
        self.setAccessibleDescription(f"Key: {key}")

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setAccessibleName(text)

    def show_cap(self, wanted: bool) -> None:
        if wanted != self._shows_cap:
            self._shows_cap = wanted
            self.setToolTip("" if wanted else self.accessibleDescription())
            self.updateGeometry()
            self.update()

    def width_needed(self, with_cap: bool) -> int:
        self.ensurePolished()
        if not self.text():
            return zoomed(30)
        return max(zoomed(84) if with_cap else 0, self._face_width(with_cap) + 2 * self._padding)

    def sizeHint(self) -> QSize:
        return QSize(self.width_needed(self._shows_cap), self._cap().height() + 2 * self._padding + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, cap = colors(), self._cap()
        primary = self.property("role") == "primary"
        ink = QColor(c.disabled if not self.isEnabled() else c.on_accent if primary else c.text)
        left = (self.width() - self._face_width(self._shows_cap)) // 2
        top = (self.height() - cap.height()) // 2
        with face_painter(self) as painter:
            if self._shows_cap:
                draw_key_cap(painter, QRectF(left, top, cap.width(), cap.height()), self.key, ink)
                left += cap.width() + zoomed(6)
            painter.setPen(ink)
            words = self.rect().adjusted(left, 0, 0, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self.text())

    @property
    def _padding(self) -> int:
        """It grows with type that is larger than the window's."""
        return zoomed(8 * max(1, self.font().pointSizeF() / QApplication.font().pointSizeF()))

    def _cap(self) -> QSize:
        metrics = QFontMetrics(_cap_font(self.font()))
        side = metrics.height() + zoomed(6)
        return QSize(max(side, metrics.horizontalAdvance(self.key) + zoomed(10)), side)

    def _face_width(self, with_cap: bool) -> int:
        words = self.fontMetrics().horizontalAdvance(self.text())
        if not with_cap:
            return words
        return self._cap().width() + zoomed(6) * bool(self.text()) + words
