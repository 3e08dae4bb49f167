from PySide6.QtCore import QPointF, QRectF

from trainer.game.cards import Card
from trainer.ui.paint.layout import CardPlace
from trainer.ui.paint.motion import Glides

SHOE, TRAY = QPointF(900, 0), QPointF(0, 0)
HERE, THERE = (CardPlace(1, Card("8", "s"), QRectF(x, 300, 100, 140)) for x in (400, 200))


def test_a_card_leaves_the_shoe_and_is_not_delayed_by_the_next_picture():
    glides = Glides()
    glides.aim([HERE], SHOE, TRAY, 0, 1)
    assert glides.at(0)[0].rect.center() == SHOE
    glides.aim([HERE], SHOE, TRAY, 0.5, 1)
    assert glides.ahead(0.5).contains(glides.at(0.6)[0].rect | HERE.rect)
    assert glides.at(1) == [HERE]
    assert glides.ahead(1).isEmpty()


def test_a_split_card_moves_from_where_it_lay():
    glides = Glides()
    glides.settle([HERE])
    glides.aim([THERE], SHOE, TRAY, 0, 1)
    assert glides.at(0) == [HERE]
    assert glides.at(1) == [THERE]


def test_a_cleared_card_goes_face_down_to_the_tray():
    glides = Glides()
    glides.settle([HERE])
    glides.aim([], SHOE, TRAY, 0, 1)
    (late,) = glides.at(0.99)
    assert late.card is None
    assert (late.rect.center() - TRAY).manhattanLength() < 1
    assert glides.at(1) == []
