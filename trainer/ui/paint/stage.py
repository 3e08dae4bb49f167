"""The widget that shows a picture."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from time import monotonic

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.drills.picture import Notice, Picture
from trainer.game.scene import Scene, SideSpot
from trainer.ui.paint import ink
from trainer.ui.paint.description import describe
from trainer.ui.paint.felt import draw_cloth
from trainer.ui.paint.layout import Furniture, Lane, arrange
from trainer.ui.paint.motion import Glides
from trainer.ui.paint.reaction import Reaction
from trainer.ui.paint.side_spots import spot_rooms
from trainer.ui.paint.sprites import SMOOTH, Sprites
from trainer.ui.paint.subjects import paint_lights, paint_subject
from trainer.ui.paint.table import TablePainter, has_tray, judged_lanes

_FRAME_MS = 16
_AHEAD = 8  # pictures; a whole deck at 4K would not fit among the sprites


def _spots_in(picture: Picture) -> tuple[SideSpot, ...]:
    return picture.subject.spots if isinstance(picture.subject, Scene) else ()


class Stage(QWidget):
    painted = Signal()  # once after each show_picture, when its first frame is drawn
    spot_clicked = Signal(str)  # the key of a side bet's spot

    def __init__(self, parent: QWidget | None = None, has_cloth: bool = True) -> None:
        """Without a cloth of its own, it lets its parent's show through."""
        super().__init__(parent)
        self._has_cloth = has_cloth
        self.picture = Picture(Notice(""))
        self.motion = True
        self.motion_ms = 180
        self.sprites = Sprites(self)
        self._lanes: list[Lane] = []
        self._arranged_for = QSize()
        self._glides = Glides()
        self._stale = QRectF()
        self._owes_signal = False
        self._right: bool | None = None
        self._judged_at = 0.0
        self._lit: int | None = None
        self._pointed = ""  # the side bet under the mouse, or the last to be placed or taken back
        self._coming: deque[Picture] = deque()
        self._ahead = 0
        self._rehearsal = QTimer(self, interval=1)
        self._rehearsal.timeout.connect(self._rehearse_one)
        self._next_frame = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._next_frame.setTimerType(Qt.TimerType.PreciseTimer)
        self._next_frame.timeout.connect(self._advance)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that a screen reader can be asked for the whole picture
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, has_cloth)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 200)
        self.setAccessibleName("Table")

    def sizeHint(self) -> QSize:
        return QSize(860, 520)

    def show_picture(self, picture: Picture) -> None:
        if picture != self.picture:
            self._follow_spots(_spots_in(self.picture), _spots_in(picture))
            self.picture = picture
            covers_all = self._has_cloth or isinstance(picture.subject, Scene)
            self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, covers_all)
            self.setAccessibleDescription(describe(picture))
            self._arrange(glide=self.motion and self.size() == self._arranged_for)
        self._owes_signal = True
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (spot := self._spot_at(event.position())):
            self.spot_clicked.emit(spot.key)
        event.ignore()  # the view still takes the focus, and goes on where it waits

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._spot_at(event.position()))
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _spot_at(self, point: QPointF) -> SideSpot | None:
        scene = self.picture.subject
        rooms = spot_rooms(Furniture(self.width(), self.height()), scene) if isinstance(scene, Scene) else []
        return next((spot for spot, room in rooms if room.contains(point)), None)

    def _point_at(self, spot: SideSpot | None) -> None:
        if (name := spot.name if spot else "") != self._pointed:
            self._pointed = name
            self.setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)
            self.update()

    def _follow_spots(self, before: tuple[SideSpot, ...], now: tuple[SideSpot, ...]) -> None:
        if not now:
            self._point_at(None)
        elif before:
            self._pointed = next((spot.name for spot in now if spot not in before), self._pointed)

    def show_verdict(self, right: bool | None) -> None:
        """The cards on show react. None takes the verdict away."""
        if right != self._right:
            self._right, self._judged_at = right, monotonic()
            self.update()

    def show_lights(self, lit: int | None) -> None:
        if lit != self._lit:
            self._lit = lit
            self.update()

    def rehearse(self, pictures: Iterable[Picture]) -> None:
        """Draws their art in spare moments, so that showing them will only have to copy it."""
        self._coming = deque(pictures)
        self._ahead = 0
        self._rehearsal.start()

    def _rehearse_one(self) -> None:
        if not self._coming or self._ahead >= _AHEAD:
            self._rehearsal.stop()
            return
        picture, stage = self._coming.popleft(), QRectF(self.rect())
        self._ahead += 1
        scrap = QPixmap(1, 1)
        scrap.setDevicePixelRatio(self.devicePixelRatioF())
        with QPainter(scrap) as painter:
            if isinstance(picture.subject, Scene):
                lanes = arrange(Furniture(self.width(), self.height()), picture.subject)
                spots = [spot for lane in lanes for spot in lane.spots]
                TablePainter(painter, self.sprites, stage, picture.subject).paint(lanes, spots, picture.facts, 0)
            else:
                paint_subject(painter, self.sprites, stage, picture)

    def _advance(self) -> None:
        self.update(self._stale.toAlignedRect())
        self._stale = QRectF()

    def _arrange(self, glide: bool) -> None:
        scene, table = self.picture.subject, Furniture(self.width(), self.height())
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
            self._arrange(glide=False)
        subject, stage = self.picture.subject, QRectF(self.rect())
        now = monotonic() if self.motion else float("inf")
        reaction = None if self._right is None else Reaction(self._right, now - self._judged_at)
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if isinstance(subject, Scene):
                self._paint_table(painter, subject, now, reaction)
            else:
                if self._has_cloth:
                    self.sprites.stamp(painter, stage, draw_cloth, opaque=True)
                paint_subject(painter, self.sprites, stage, self.picture, reaction)
            if self._lit is not None:
                paint_lights(painter, stage, self._lit)
            if self.hasFocus():
                painter.resetTransform()
                ink.slab(painter, stage.adjusted(3, 3, -3, -3), 6, line=ink.GOLD, weight=2)
        if reaction and reaction.moving:
            self._stale = stage
        if not self._stale.isEmpty():
            self._next_frame.start()
        if self._owes_signal:
            self._owes_signal = False
            if self._coming:
                self._ahead -= 1
                self._rehearsal.start()
            self.painted.emit()

    def _paint_table(self, painter: QPainter, scene: Scene, now: float, reaction: Reaction | None) -> None:
        stage, spots = QRectF(self.rect()), self._glides.at(now)
        reloading = self.motion and scene.reloading
        if reaction and reaction.moving:
            judged = {spot.serial for lane in judged_lanes(self._lanes) for spot in lane.spots}
            shift = reaction.shift(Furniture(self.width(), self.height()).unit)
            spots = [
                replace(spot, rect=spot.rect.translated(shift)) if spot.serial in judged else spot for spot in spots
            ]
        table = TablePainter(painter, self.sprites, stage, scene)
        table.paint(self._lanes, spots, self.picture.facts, now * 2 if reloading else 0, self._pointed)
        if reaction:
            table.paint_reaction(self._lanes, reaction)
        self._stale |= stage if reloading else self._glides.ahead(now)
