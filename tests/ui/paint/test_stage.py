from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from tests.ui.paint.scenes import scene_of
from trainer.drills.picture import Flash, Matchup, Notice, Picture, Recount, Tray
from trainer.game.cards import STANDARD_DECK, Card
from trainer.game.rules import Rules
from trainer.ui.paint.cards import draw_back, lay
from trainer.ui.paint.chips import chips_for
from trainer.ui.paint.sprites import Sprites
from trainer.ui.paint.stage import Stage
from trainer.ui.paint.tray import stack_rect

SCENE = scene_of({1: [2]})
ACE = Card("A", "s")


@pytest.fixture
def stage(qtbot):
    stage = Stage()
    stage.motion = False
    qtbot.addWidget(stage)
    stage.resize(860, 520)
    return stage


def look(stage, subject, facts=()):
    stage.show_picture(Picture(subject, facts))
    image = stage.grab().toImage()
    return bytes(image.constBits())


def with_box(**changes):
    return replace(SCENE, boxes=(replace(SCENE.boxes[0], **changes),))


def with_hand(**changes):
    return with_box(hands=(replace(SCENE.boxes[0].hands[0], **changes),))


def test_every_difference_can_be_seen(stage):
    shuffler = replace(SCENE, rules=Rules(shuffler="continuous"))
    subjects = [
        SCENE,
        shuffler,
        replace(shuffler, reloading=True),
        replace(shuffler, in_tray=0),
        replace(SCENE, rules=Rules(hit_soft_17=True)),
        replace(SCENE, rules=Rules(blackjack_pays=Fraction(6, 5))),
        replace(SCENE, in_tray=104),
        replace(SCENE, in_shoe=0, to_cut_card=None),
        replace(SCENE, to_cut_card=None),
        replace(SCENE, cut_card_out=True),
        replace(SCENE, banner="Shuffling"),
        with_box(insurance=Fraction(5)),
        with_hand(active=True),
        with_hand(net=Fraction(0)),
        with_hand(bet=Fraction(11)),
        with_hand(label="Bust"),
        Flash(()),
        Flash((ACE,), 1),
        Flash((ACE,), 2),
        Recount(STANDARD_DECK.cards, ("+1",) * 52),
        Recount(STANDARD_DECK.cards, ("+2",) * 52),
        Tray(0, 1),
        Tray(100, 6),
        Tray(101, 6),
        Tray(100, 6, marked=True),
        Matchup(STANDARD_DECK.cards[:2], ACE),
        Matchup(STANDARD_DECK.cards[:12], ACE),
        Notice("Ready"),
        Notice("Ready", ("word " * 300,)),
    ]
    looks = {hash(look(stage, subject, facts)) for subject in subjects for facts in ((), (("Count", "+7"),))}
    assert len(looks) == 2 * len(subjects)


def test_every_card_has_its_own_face_and_no_suit_means_spades(stage):
    assert len({hash(look(stage, Flash((card,)))) for card in STANDARD_DECK.cards}) == 52
    assert look(stage, Flash((Card("A"),))) == look(stage, Flash((ACE,)))


def test_painted_comes_once_for_each_picture_shown_even_an_equal_one(stage, qtbot):
    frames = []
    stage.painted.connect(lambda: frames.append(stage.picture))
    stage.show()
    for _ in range(2):
        with qtbot.waitSignal(stage.painted):
            stage.show_picture(Picture(SCENE))
        stage.repaint()
    assert frames == [Picture(SCENE)] * 2


def test_with_motion_cards_end_where_they_lie_without_it(stage, qtbot):
    still = look(stage, SCENE)
    look(stage, scene_of({}, dealer=0))
    stage.motion, stage.motion_ms = True, 600
    assert look(stage, SCENE) != still
    qtbot.waitUntil(lambda: look(stage, SCENE) == still)


def test_a_glide_finishes_by_itself_and_leaves_no_trail_on_screen(stage, qtbot):
    def on_screen():
        return stage.screen().grabWindow(stage.winId()).toImage()

    stage.show()
    with qtbot.waitSignal(stage.painted):
        stage.show_picture(Picture(SCENE))
    still = on_screen()
    stage.motion = True
    with qtbot.waitSignal(stage.painted):
        stage.show_picture(Picture(scene_of({}, dealer=0)))
    assert on_screen() != still
    with qtbot.waitSignal(stage.painted):
        stage.show_picture(Picture(SCENE))
    qtbot.waitUntil(lambda: on_screen() == still)


def test_the_description_says_what_is_shown(stage):
    look(stage, Matchup((Card("T", "h"), Card("6")), ACE), (("True count", "+2"),))
    assert stage.accessibleDescription() == (
        "Your hand: 10 of hearts, 6 of spades. Dealer: ace of spades. True count: +2."
    )


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
def test_the_stack_has_the_proportions_of_real_cards_and_a_full_one_fits(decks):
    stack = stack_rect(134, 176, 52 * decks, decks)
    assert stack.height() / stack.width() == pytest.approx(15.6 * decks / 63.5)
    assert QRectF(0, 0, 134, 176).contains(stack)


def test_chips_are_stacked_by_denomination():
    assert chips_for(Fraction(263, 2)) == [100, 25, 5, 1, Fraction(1, 2)]


def test_the_cache_stays_within_its_budget(qapp):
    sprites, image = Sprites(budget=200_000), QImage(200, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for card in STANDARD_DECK.cards:
            lay(painter, sprites, card, QRectF(0, 0, 100, 140))
    assert 0 < sprites.held <= 200_000


def test_a_dense_screen_gets_its_own_sharper_art(qapp):
    sprites, image = Sprites(), QImage(200, 280, QImage.Format.Format_RGB32)
    for ratio in (1, 1, 2):
        image.setDevicePixelRatio(ratio)
        with QPainter(image) as painter:
            sprites.stamp(painter, QRectF(0, 0, 100, 140), draw_back)
    assert sprites.held == 4 * 100 * 140 * (1 + 4)
