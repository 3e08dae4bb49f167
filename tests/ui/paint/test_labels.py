from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.support import rules_of
from tests.ui.paint.scenes import scene_of
from trainer.drills.picture import Picture
from trainer.game.scene import SideBet, SideSpot
from trainer.game.side_bets import SIDE_BETS
from trainer.ui.paint import felt, ink, side_spots
from trainer.ui.paint.description import describe
from trainer.ui.paint.layout import Furniture, arrange
from trainer.ui.paint.sprites import Sprites
from trainer.ui.paint.table import TablePainter


class PlateFinder(Sprites):
    def __init__(self):
        super().__init__()
        self.plates = []

    def stamp(self, painter, room, draw, *_, **__):
        if draw is ink.plate:
            self.plates.append(room)


def with_every_label(box, net):
    hands = tuple(replace(hand, net=net) for hand in box.hands)
    return replace(box, user=True, hands=hands, insurance=Fraction(5), side_bets=(SideBet("bust", Fraction(5)),))


@pytest.mark.parametrize("size", [(870, 330), (1000, 600), (1920, 800)])
def test_every_label_lies_on_the_cloth(qapp, size):
    table, sprites = Furniture(*size), PlateFinder()
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill("green")
    with QPainter(image) as painter:
        felt._rail(painter, table, *size)
    scrap = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(scrap) as painter:
        for seats in (*([seat] for seat in range(1, 8)), (1, 2, 3), (5, 6, 7), range(1, 8)):
            for net in (None, Fraction(10)):
                scene = scene_of({seat: [2, 3] if len(seats) < 7 else [3] for seat in seats})
                scene = replace(scene, boxes=tuple(with_every_label(box, net) for box in scene.boxes), banner="Hello")
                TablePainter(painter, sprites, QRectF(0, 0, *size), scene).paint(arrange(table, scene), [], (), 0)
    assert len(sprites.plates) > 100
    for plate in sprites.plates:
        assert not plate.intersects(table.rack)
        for corner in (plate.bottomLeft(), plate.bottomRight()):
            colour = image.pixelColor(corner.toPoint())
            assert colour.green() > colour.red()  # the rail is brown and gold


def test_a_screen_reader_is_told_sums_as_money():
    scene = scene_of({1: [2]})
    said = describe(Picture(replace(scene, boxes=(with_every_label(scene.boxes[0], Fraction(-25, 2)),))))
    assert all(words in said for words in ("bet $10", "net −$12.50", "insured for $5", "Bust bet: $5"))


@pytest.mark.parametrize("name", SIDE_BETS)
def test_a_prize_card_says_what_wins_in_type_of_full_size(qapp, monkeypatch, name):
    table, sizes, fit = Furniture(1000, 600), {}, ink.fitting_size
    monkeypatch.setattr(ink, "fitting_size", lambda text, *rest: sizes.setdefault(text, fit(text, *rest)))
    rules = rules_of(f"variant=switch side_bets={name}" if name == "super-match" else f"side_bets={name}")
    scene = replace(scene_of({}), rules=rules, spots=(SideSpot(name, "B", Fraction(5)),))
    image = QImage(1000, 600, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        side_spots.paint_spots(painter, Sprites(), table, scene, name)
    assert sizes[SIDE_BETS[name].about] == round(16 * table.unit)
