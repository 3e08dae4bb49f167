"""The window's left navigation."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy, QVBoxLayout

from trainer.ui.icons import SIDE, Tool, icon_for
from trainer.ui.keyboard import key_names
from trainer.ui.pages import Page
from trainer.ui.theme import colors
from trainer.ui.widgets import Button, face_painter, tooltip

_HEAD, _MARGIN, _INDENT = 60, 8, 43
_BRAND = "Countroom"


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
        return QSize(_INDENT, self.fontMetrics().height() + 22)

    def minimumSizeHint(self) -> QSize:
        return QSize(_INDENT, self.fontMetrics().height() + 8)

    def nextCheckState(self) -> None:
        """Only `Rail.select` marks an entry, so a second click cannot unmark it."""

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colors()
        ink = QColor("white" if self.isChecked() else c.rail_text)
        square = QRectF(12, (self.height() - SIDE) // 2, SIDE, SIDE)
        room = self.rect().adjusted(_INDENT, 0, -2, 0)
        title = self.fontMetrics().elidedText(self.title, Qt.TextElideMode.ElideMiddle, room.width())
        with face_painter(self) as painter:
            painter.setPen(ink)
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, title)
            if self.isChecked():
                ink = QColor(c.gold)
                painter.fillRect(QRectF(0, square.top(), 3, SIDE), ink)
            pen = QPen(ink, 1.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(self._icon.translated(square.topLeft()), pen)


class Rail(QFrame):
    chosen = Signal(Page)
    profiles_requested = Signal()
    glossary_requested = Signal()
    keys_requested = Signal()
    full_screen_requested = Signal()
    mute_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(_MARGIN, _HEAD, _MARGIN, 10)
        self._column.setSpacing(3)
        self.buttons: dict[Page, Button] = {}
        for number, page in enumerate(Page, 1):
            entry = self.buttons[page] = _RailButton(page.title, page)
            entry.setCheckable(True)
            entry.setToolTip(key_names(f"{page.title} (Ctrl+{number})"))
            entry.clicked.connect(partial(self._choose, page))
            self._column.addWidget(entry)
        self._column.addStretch()
        self.glossary_button = self._add_tool("Glossary", Tool.GLOSSARY, self.glossary_requested)
        self.glossary_button.setToolTip("Look up a blackjack word")
        self.keys_button = self._add_tool("Keys", Tool.KEYS, self.keys_requested)
        self.keys_button.setToolTip("List the keys (?)")
        self.sound_button = self._add_tool("Sound", Tool.SOUND, self.mute_requested)
        self.full_screen_button = self._add_tool("Full screen", Tool.FULL_SCREEN, self.full_screen_requested)
        self.profile_button = self._add_tool("Profiles", Tool.PROFILES, self.profiles_requested)
        self.profile_button.setToolTip("Switch profile, add one, or start afresh")
        self.show_full_screen(False)

    def sizeHint(self) -> QSize:
        """The rail is as wide as the program's name needs, so it grows with the text size."""
        brand = QFontMetrics(self._brand_font()).horizontalAdvance(_BRAND)
        return QSize(_INDENT + brand + 2 * _MARGIN, self._column.sizeHint().height())

    def show_profile(self, name: str) -> None:
        """The name is empty while there is only one profile."""
        self.profile_button.set_face(name or "Profiles", Tool.PROFILES)

    def show_full_screen(self, full: bool) -> None:
        if full:
            self.full_screen_button.set_face("Window", Tool.LEAVE_FULL_SCREEN)
            self.full_screen_button.setToolTip("Leave full screen (F11)")
        else:
            self.full_screen_button.set_face("Full screen", Tool.FULL_SCREEN)
            self.full_screen_button.setToolTip("Fill the whole screen (F11)")

    def show_volume(self, volume: int, trouble: str) -> None:
        if volume and trouble:
            self.sound_button.set_face("No sound", Tool.MUTED)
            self.sound_button.setToolTip(tooltip(f"{trouble} You can look again in Settings › Sound."))
        elif volume:
            self.sound_button.set_face(f"Sound {volume}%", Tool.SOUND)
            self.sound_button.setToolTip("Mute the sound (F8). F6 and F7 change the volume.")
        else:
            self.sound_button.set_face("Muted", Tool.MUTED)
            self.sound_button.setToolTip("Turn the sound on (F8)")

    def select(self, page: Page) -> None:
        """Marks the page on show, without emitting `chosen`."""
        for each, entry in self.buttons.items():
            entry.setChecked(each is page)

    def _add_tool(self, title: str, tool: Tool, requested: SignalInstance) -> _RailButton:
        entry = _RailButton(title, tool)
        entry.clicked.connect(requested)
        self._column.addWidget(entry)
        return entry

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
            painter.setPen(QPen(gold, 1.2))
            painter.drawEllipse(centre, 10, 10)
            painter.drawEllipse(centre, 4.5, 4.5)
            painter.setPen(QPen(gold, 3, c=Qt.PenCapStyle.FlatCap))
            spots = QRectF(centre.x() - 8.5, centre.y() - 8.5, 17, 17)
            for degrees in range(15, 360, 60):
                painter.drawArc(spots, degrees * 16, 30 * 16)
            painter.setFont(self._brand_font())
            painter.setPen(QColor("white"))
            painter.drawText(QRectF(_INDENT, 0, self.width(), _HEAD), Qt.AlignmentFlag.AlignVCenter, _BRAND)
