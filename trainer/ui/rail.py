"""The window's left navigation."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout

from trainer.ui.icons import SIDE, Tool, icon_for
from trainer.ui.keyboard import key_names
from trainer.ui.pages import Page
from trainer.ui.theme import colors, zoom, zoomed
from trainer.ui.widgets import Button, face_painter, tooltip
from trainer.ui.zoom import ZoomedMargins

_HEAD, _MARGIN, _INDENT = 60, 8, 43
_BRAND = "Countroom"
_FOLDED = (Page.LAB, Page.JOURNAL, Page.SETTINGS)
VOLUME_MS = 2500


class _RailButton(Button):
    def __init__(self, title: str, entry: Page | Tool) -> None:
        super().__init__("")
        self.set_face(title, entry)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_face(self, title: str, entry: Page | Tool) -> None:
        self.title = title
        self._icon = icon_for(entry)
        self.setText(title.replace("&", "&&"))
        self.setAccessibleName(title)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(_INDENT, self.fontMetrics().height() + zoomed(22))

    def minimumSizeHint(self) -> QSize:
        return QSize(_INDENT, self.fontMetrics().height() + 8)

    def nextCheckState(self) -> None:
        """Only `Rail.select` marks an entry, so a second click cannot unmark it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colors()
        ink = QColor("white" if self.isChecked() else c.rail_text)
        square = QRectF(12, (self.height() / zoom() - SIDE) // 2, SIDE, SIDE)
        room = self.rect().adjusted(zoomed(_INDENT), 0, -2, 0)
        title = self.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideMiddle, room.width())
        with face_painter(self) as painter:
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
            painter.scale(zoom(), zoom())
            if self.isChecked():
                ink = QColor(c.gold)
                painter.fillRect(QRectF(0, square.top(), 3, SIDE), ink)
            pen = QPen(ink, 1.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(self._icon.translated(square.topLeft()), pen)


class Rail(QFrame):
    chosen = Signal(Page)
    glossary_requested = Signal()
    menu_requested = Signal()
    sound_requested = Signal()

    def __init__(self, is_short: bool = False) -> None:
        super().__init__()
        self.is_short = is_short
        self._is_unfolded = False
        self._current = Page.TODAY
        self._is_silent = False
        self.setAccessibleName("Pages")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        ZoomedMargins(self)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(_MARGIN, _HEAD, _MARGIN, 10)
        self._column.setSpacing(3)
        self.buttons: dict[Page, Button] = {}
        for number, page in enumerate(Page, 1):
            if page is _FOLDED[0]:
                self.more_button = self._add("More", Tool.MORE, self._toggle_fold)
                self.more_button.setToolTip(", ".join(each.title for each in _FOLDED))
            entry = self.buttons[page] = self._add(page.title, page, partial(self._choose, page))
            entry.setCheckable(True)
            entry.setToolTip(key_names(f"{page.title} (Ctrl+{number})"))
        self._column.addStretch()
        self.sound_button = self._add("Sound", Tool.SOUND, self.sound_requested)
        self.sound_button.hide()
        self.glossary_button = self._add("Glossary", Tool.GLOSSARY, self.glossary_requested)
        self.glossary_button.setToolTip("Look up a blackjack word")
        self.menu_button = self._add("Menu", Tool.MENU, self.menu_requested)
        self.menu_button.setToolTip("Keys, sound, full screen and profiles")
        self._volume_timer = QTimer(self, singleShot=True, interval=VOLUME_MS)
        self._volume_timer.timeout.connect(self._hide_volume)
        self._fold()

    def sizeHint(self) -> QSize:
        """The rail is as wide as the program's name needs, so it grows with the text size."""
        brand = QFontMetrics(self._brand_font()).horizontalAdvance(_BRAND)
        return QSize(brand + zoomed(_INDENT + 2 * _MARGIN), self._column.sizeHint().height())

    def set_short(self, is_short: bool) -> None:
        """A short rail keeps the pages that a beginner does not need under "More"."""
        self.is_short = is_short
        self._fold()

    def show_profile(self, name: str) -> None:
        """The name is empty while there is only one profile."""
        self.menu_button.set_face(name or "Menu", Tool.PROFILES if name else Tool.MENU)
        self.menu_button.setAccessibleName(f"Menu of {name}" if name else "Menu")

    def show_volume(self, volume: int, trouble: str) -> None:
        """Silence stays on show, and a change of volume shows for a moment."""
        entry, self._is_silent = self.sound_button, not volume or bool(trouble)
        if not volume:
            title, tip = "Muted", "Turn the sound on (F8)"
        elif trouble:
            title, tip = "No sound", trouble
        else:
            title, tip = f"Sound {volume}%", "Mute the sound (F8)"
        if self._is_silent:
            entry.show()
        elif title != entry.title and self.isVisible():
            entry.show()
            self._volume_timer.start()
        entry.set_face(title, Tool.MUTED if self._is_silent else Tool.SOUND)
        entry.setToolTip(tooltip(tip))

    def select(self, page: Page) -> None:
        """Marks the page on show, without emitting `chosen`."""
        self._current = page
        for each, entry in self.buttons.items():
            entry.setChecked(each is page)
        self._fold()

    def _add(self, title: str, picture: Page | Tool, pressed: Callable[[], None] | SignalInstance) -> _RailButton:
        entry = _RailButton(title, picture)
        entry.clicked.connect(pressed)
        self._column.addWidget(entry)
        return entry

    def _fold(self) -> None:
        self.more_button.setVisible(self.is_short)
        for page in _FOLDED:
            self.buttons[page].setVisible(not self.is_short or self._is_unfolded or page is self._current)

    def _toggle_fold(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.more_button.set_face(*(("Less", Tool.LESS) if self._is_unfolded else ("More", Tool.MORE)))
        self._fold()

    def _hide_volume(self) -> None:
        self.sound_button.setVisible(self._is_silent)

    def _brand_font(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 1.07)
        font.setBold(True)
        return font

    def _choose(self, page: Page, _checked: bool = False) -> None:
        self.select(page)
        self.chosen.emit(page)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        gold, centre = QColor(colors().gold), QPointF(26, _HEAD / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(zoom(), zoom())
            painter.setPen(QPen(gold, 1.2))
            painter.drawEllipse(centre, 10, 10)
            painter.drawEllipse(centre, 4.5, 4.5)
            painter.setPen(QPen(gold, 3, c=Qt.PenCapStyle.FlatCap))
            spots = QRectF(centre.x() - 8.5, centre.y() - 8.5, 17, 17)
            for degrees in range(15, 360, 60):
                painter.drawArc(spots, degrees * 16, 30 * 16)
            painter.resetTransform()
            painter.setFont(self._brand_font())
            painter.setPen(QColor("white"))
            head = QRectF(zoomed(_INDENT), 0, self.width(), zoomed(_HEAD))
            painter.drawText(head, Qt.AlignmentFlag.AlignVCenter, _BRAND)
