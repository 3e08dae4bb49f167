"""A lesson's figures look like the drills and the charts that follow them."""

import pytest
from PySide6.QtGui import QImage, QPainter

from trainer.coach.course.figures import CardGroup, CardGroups, ChartRows, Threshold, Thresholds
from trainer.drills.picture import Matchup, Picture
from trainer.game.cards import parse_cards
from trainer.practice import notation
from trainer.ui.paint import cards, ink
from trainer.ui.today.figures.view import FigureView

*HAND, UP = parse_cards("Th 4s 6d")


def show(qtbot, figure):
    view = FigureView()
    qtbot.addWidget(view)
    view.resize(640, 480)
    view.show_figure(figure)
    with QPainter(image := QImage(640, 480, QImage.Format.Format_RGB32)) as painter:
        view.render(painter, view.rect().topLeft())
    return image


@pytest.mark.parametrize(
    "figure",
    [
        Picture(Matchup(tuple(HAND), UP)),
        CardGroups((CardGroup("You", tuple(HAND), "14"), CardGroup("The dealer", (UP,), "A weak card"))),
        Thresholds("True count", (Threshold("14 against a 6", (*HAND, UP), ("low", "Hit"), ("high", "Stand")),)),
    ],
)
def test_the_dealer_sits_above_the_user(qtbot, monkeypatch, figure):
    tops = {}
    monkeypatch.setattr(cards, "draw_face", lambda painter, _, __, card: tops.update({card: painter.transform().dy()}))
    monkeypatch.setattr(cards, "lay", lambda _, __, card, rect, *___: tops.update({card: rect.top()}))
    show(qtbot, figure)
    assert tops[UP] < tops[HAND[0]] == tops[HAND[1]]


def test_a_lessons_chart_is_written_and_coloured_as_on_the_charts_page(qtbot, monkeypatch):
    written = set()
    monkeypatch.setattr(ink, "write", lambda _, __, text, *___, **____: written.add(text))
    image = show(qtbot, ChartRows((("A,7", ("S", "Ds", "D", "H", "P", "R", "H", "H", "H", "H")),)))
    colours = {image.pixelColor(x, y).name() for x in range(0, 640, 4) for y in range(0, 480, 4)}
    for code in ("H", "S", "Dh", "Ds", "P", "Rh"):
        assert {notation.written(code), notation.meaning(code)} <= written
        assert notation.fill(code) in colours
