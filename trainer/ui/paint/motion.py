"""Cards on their way. Time is passed in, in seconds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF

from trainer.ui.paint.layout import CardPlace


@dataclass(frozen=True)
class _Glide:
    start: CardPlace
    end: CardPlace
    leaves: float
    arrives: float

    def at(self, now: float) -> CardPlace:
        if now >= self.arrives:
            return self.end
        behind = ((self.arrives - now) / (self.arrives - self.leaves)) ** 3
        way = self.start.rect.center() - self.end.rect.center()
        angle = self.end.angle + (self.start.angle - self.end.angle) * behind
        return replace(self.end, rect=self.end.rect.translated(way * behind), angle=angle)


def _moved(spot: CardPlace, centre: QPointF) -> CardPlace:
    return replace(spot, rect=spot.rect.translated(centre - spot.rect.center()))


class Glides:
    def __init__(self) -> None:
        self._dealt: dict[int, _Glide] = {}
        self._cleared: list[_Glide] = []

    def settle(self, spots: Sequence[CardPlace]) -> None:
        self._dealt = {spot.serial: _Glide(spot, spot, 0, 0) for spot in spots}
        self._cleared = []

    def aim(self, spots: Sequence[CardPlace], shoe: QPointF, tray: QPointF, now: float, seconds: float) -> None:
        before, self._dealt = self._dealt, {}
        for spot in spots:
            old = before.pop(spot.serial, None)
            if old and (old.end.rect, old.end.angle) == (spot.rect, spot.angle):
                self._dealt[spot.serial] = replace(old, end=spot)
            else:
                start = old.at(now) if old else _moved(spot, shoe)
                self._dealt[spot.serial] = _Glide(start, spot, now, now + seconds)
        self._cleared = [glide for glide in self._cleared if glide.arrives > now]
        for old in before.values():
            end = replace(_moved(old.end, tray), card=None, angle=0)
            self._cleared.append(_Glide(old.at(now), end, now, now + seconds))

    def ahead(self, now: float) -> QRectF:
        """All the felt that moving cards have yet to cross; empty once they are still."""
        area = QRectF()
        for glide in (*self._dealt.values(), *self._cleared):
            if glide.arrives > now:
                reach = glide.end.rect.width() / 2  # for its shadow, and its corners as it turns
                area |= (glide.at(now).rect | glide.end.rect).adjusted(-reach, -reach, reach, reach)
        return area

    def at(self, now: float) -> list[CardPlace]:
        cleared = [glide.at(now) for glide in self._cleared if glide.arrives > now]
        return cleared + [glide.at(now) for glide in self._dealt.values()]
