"""The widget that shows a picture."""

from time import monotonic

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.drills.picture import Notice, Picture
from trainer.game.scene import Scene
from trainer.ui.paint.layout import Lane, Table, arrange
from trainer.ui.paint.motion import Glides
from trainer.ui.paint.sprites import SMOOTH, Sprites
from trainer.ui.paint.subjects import paint_subject
from trainer.ui.paint.table import TablePainter, has_tray
from trainer.ui.paint.words import describe

_FRAME_MS = 16


class Stage(QWidget):
    painted = Signal()  # once after each show_picture, when its first frame is drawn

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.picture = Picture(Notice(""))
        self.motion = True
        self.motion_ms = 180
        self.sprites = Sprites()
        self._lanes: list[Lane] = []
        self._arranged_for = QSize()
        self._glides = Glides()
        self._stale = QRectF()
        self._owes_signal = False
        self._next_frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._next_frame.setTimerType(Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._advance)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 200)
        self.setAccessibleName("Table")

    def sizeHint(self) -> QSize:
        return QSize(860, 520)

    def show_picture(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture = picture
            self.setAccessibleDescription(describe(picture))
            self._arrange(glide=self.motion and self.size() == self._arranged_for)
        self._owes_signal = True
        self.update()

    def _advance(self) -> None:
        self.update(self._stale.toAlignedRect())
        self._stale = QRectF()

    def _arrange(self, glide: bool) -> None:
        scene, table = self.picture.subject, Table(self.width(), self.height())
        self._arranged_for = self.size()
        self._lanes = arrange(table, scene) if isinstance(scene, Scene) else []
        spots = [spot for lane in self._lanes for spot in lane.spots]
        if glide and isinstance(scene, Scene):
            discards = table.tray if has_tray(scene) else table.shoe
            self._glides.aim(spots, table.mouth, discards.center(), monotonic(), self.motion_ms / 1000)
        else:
            self._glides.settle(spots)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.size() != self._arranged_for:
            self.sprites.clear()
            self._arrange(glide=False)
        subject, stage = self.picture.subject, QRectF(self.rect())
        now = monotonic() if self.motion else float("inf")
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if isinstance(subject, Scene):
                reloading = self.motion and subject.reloading
                TablePainter(painter, self.sprites, stage, subject).paint(
                    self._lanes, self._glides.at(now), self.picture.facts, now * 2 if reloading else 0
                )
                self._stale |= stage if reloading else self._glides.ahead(now)
                if not self._stale.isEmpty():
                    self._next_frame.start()
            else:
                paint_subject(painter, self.sprites, stage, self.picture)
        if self._owes_signal:
            self._owes_signal = False
            self.painted.emit()
