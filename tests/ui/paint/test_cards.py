"""The faces of the cards, by their pixels."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from trainer.game.cards import STANDARD_DECK
from trainer.ui.paint.cards import PANEL, PIPS, draw_face
from trainer.ui.paint.layout import INDEX_HEIGHT, INDEX_WIDTH, TALL


def inked(card, width):
    """True where the face is red or black."""
    image = QImage(width, round(width * TALL), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_face(painter, width, width * TALL, card)
    green = np.array(image.constBits()).reshape(image.height(), width, 4)[:, :, 1]
    return green < 100


def corner(width):
    return slice(round(width * INDEX_HEIGHT)), slice(round(width * INDEX_WIDTH))


def blots(ink):
    left, found = {tuple(each) for each in np.argwhere(ink).tolist()}, 0
    while left:
        found, edge = found + 1, {left.pop()}
        while edge:
            edge = {(y + down, x + across) for y, x in edge for down in (-1, 0, 1) for across in (-1, 0, 1)} & left
            left -= edge
    return found


@pytest.mark.parametrize("width", [42, 200])
def test_the_corner_that_shows_in_a_fan_tells_every_card_from_the_others(qapp, width):
    assert len({inked(card, width)[corner(width)].tobytes() for card in STANDARD_DECK.cards}) == 52


def test_the_panel_holds_just_the_cards_pips_and_only_the_corner_holds_anything_else(qapp):
    left, top, right, bottom = (round(3 * each) for each in PANEL.getCoords())
    for card in (each for each in STANDARD_DECK.cards if each.rank in PIPS):
        ink = inked(card, 300)
        assert blots(ink[top:bottom, left:right]) == (1 if card.rank == "A" else card.value), card
        assert not ink[:, round(300 * INDEX_WIDTH) : left + 6].any(), card
        ink[top:bottom, left:right] = ink[corner(300)] = False
        assert not ink.any(), card
