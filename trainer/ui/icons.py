"""The pictures on the rail's entries, and on the drills' tiles."""

from enum import Enum, auto

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath

from trainer.ui.pages import Page

SIDE = 20


class Tool(Enum):
    """What has a picture, and is not a page."""

    MORE = auto()
    LESS = auto()
    MENU = auto()
    PROFILES = auto()
    GLOSSARY = auto()
    SOUND = auto()
    MUTED = auto()
    EYES_FREE = auto()
    MICROPHONE = auto()


def icon_for(entry: Page | Tool) -> QPainterPath:
    """Line art on a square of side `SIDE`."""
    path = QPainterPath()

    def line(*xy: float) -> None:
        path.addPolygon([QPointF(x, y) for x, y in zip(xy[::2], xy[1::2], strict=True)])

    def ring(x: float, y: float, radius: float) -> None:
        path.addEllipse(QPointF(x, y), radius, radius)

    match entry:
        case Page.TODAY:
            path.addRoundedRect(2.5, 3.5, 15, 14, 2.5, 2.5)
            line(6.5, 1.5, 6.5, 5)
            line(13.5, 1.5, 13.5, 5)
            line(6.5, 11, 9, 13.5, 13.5, 8.5)
        case Page.TABLE:
            path.addRoundedRect(7, 2, 11, 15.5, 2, 2)
            line(4.5, 4.5, 1.5, 5.5, 4.5, 16.5)
            line(12.5, 7, 14.5, 9.75, 12.5, 12.5, 10.5, 9.75, 12.5, 7)
        case Page.DRILLS:
            ring(10, 11.5, 7)
            line(8, 1.5, 12, 1.5)
            line(10, 1.5, 10, 4.5)
            line(10, 11.5, 12.8, 8.5)
        case Page.PROGRESS:
            line(2.5, 2.5, 2.5, 17.5, 18, 17.5)
            line(6, 13, 9.5, 8.5, 12.5, 11, 17.5, 4.5)
        case Page.CHARTS:
            path.addRoundedRect(2.5, 2.5, 15, 15, 2.5, 2.5)
            for at in (7.5, 12.5):
                line(at, 2.5, at, 17.5)
                line(2.5, at, 17.5, at)
        case Page.LAB:
            line(8, 2, 8, 8, 3, 16, 4, 18, 16, 18, 17, 16, 12, 8, 12, 2)
            line(6.5, 2, 13.5, 2)
            line(5.5, 12.5, 14.5, 12.5)
        case Page.JOURNAL:
            path.addRoundedRect(4, 2, 13, 16, 2, 2)
            for y in (6, 10, 14):
                line(2, y, 5.5, y)
            line(9, 6.5, 13.5, 6.5)
            line(9, 10, 12, 10)
        case Page.SETTINGS:
            for x, y in ((13, 4), (7, 10), (12, 16)):
                line(2, y, x - 2, y)
                ring(x, y, 2)
                line(x + 2, y, 18, y)
        case Tool.PROFILES:
            ring(10, 6.5, 3.8)
            path.moveTo(3, 18)
            path.cubicTo(3, 11, 17, 11, 17, 18)
        case Tool.GLOSSARY:
            line(10, 5, 6.5, 3.5, 1.5, 3.5, 1.5, 15.5, 6.5, 15.5, 10, 17, 10, 5)
            line(10, 5, 13.5, 3.5, 18.5, 3.5, 18.5, 15.5, 13.5, 15.5, 10, 17)
        case Tool.MORE:
            line(5, 7.5, 10, 12.5, 15, 7.5)
        case Tool.LESS:
            line(5, 12.5, 10, 7.5, 15, 12.5)
        case Tool.MENU:
            for y in (5, 10, 15):
                line(3, y, 17, y)
        case Tool.SOUND | Tool.MUTED:
            line(1.5, 7.5, 5, 7.5, 9.5, 3.5, 9.5, 16.5, 5, 12.5, 1.5, 12.5, 1.5, 7.5)
            if entry is Tool.MUTED:
                line(13, 7.5, 18, 12.5)
                line(13, 12.5, 18, 7.5)
            else:
                for left, reach in ((12.5, 3), (15, 6)):
                    path.moveTo(left, 10 - reach)
                    path.quadTo(left + reach, 10, left, 10 + reach)
        case Tool.EYES_FREE:
            path.moveTo(2.5, 13)
            path.cubicTo(1.5, -0.5, 18.5, -0.5, 17.5, 13)
            for left in (2.5, 13.5):
                path.addRoundedRect(left, 11, 4, 6.5, 1.5, 1.5)
        case Tool.MICROPHONE:
            path.addRoundedRect(7, 1.5, 6, 10.5, 3, 3)
            path.moveTo(4, 9)
            path.cubicTo(4, 17, 16, 17, 16, 9)
            line(10, 15, 10, 18.5)
    return path
