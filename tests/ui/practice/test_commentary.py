"""What screen readers are sent during a run."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible

from trainer.drills.picture import RANK_NAMES, Flash, Matchup, Picture
from trainer.drills.registry import CONTESTS, DRILLS
from trainer.drills.script import Ask, Show, Wait
from trainer.drills.table.play import TABLE
from trainer.game.cards import parse_cards
from trainer.game.rules import Rules
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene
from trainer.practice.score import Feedback
from trainer.ui.pages import Page
from trainer.ui.practice.bar import Prompt
from trainer.ui.practice.commentary import Commentary, OnShow

SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
CARD = re.compile(rf"\w+ of (?:{'|'.join(SUITS.values())})")


pytestmark = pytest.mark.usefixtures("quick_advantage")


@pytest.fixture
def heard(monkeypatch):
    """The messages of the events that Qt is handed, with a reader running."""
    messages = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: messages.append(event.message()))
    return messages


def named(cards):
    return [f"{RANK_NAMES.get(card.rank, card.rank)} of {SUITS[card.suit or 's']}" for card in cards]


def begin(player, heard, drill, **overrides):
    player.window.open_drill(replace(drill, overrides=overrides) if overrides else drill)
    heard.clear()
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=60_000)
    return player.view


def go_on(player, view):
    """One step, with the first answer on offer."""
    step = view.run.step
    player.clock.now += 0.4
    if isinstance(step, Show):
        player.clock.now += step.ms / 1000
        view.tick()
    elif isinstance(step, Wait) or (not step.keys and view.run.entry.number is not None):
        view.press("space")
    elif step.keys:
        view.press(step.keys[0].key)
    else:
        player.type(1)


def face_up(scene):
    hands = [*(hand for box in scene.boxes for hand in box.hands), scene.dealer]
    return {felt for hand in hands for felt in hand.cards if felt.card}


@pytest.mark.parametrize("name", [*DRILLS, *CONTESTS])
def test_every_question_and_verdict_is_said_once_with_its_cards(player, heard, name):
    view = begin(player, heard, {**DRILLS, **CONTESTS}[name])
    run, asked, answers = view.run, 0, 0
    for _ in range(70):
        if run.step is None:
            break
        said, subject = " ".join(heard), view.stage.picture.subject
        if isinstance(run.step, Ask):
            asked += 1
            assert said.count(run.step.prompt) == 1, said
            if isinstance(subject, Matchup):
                assert CARD.findall(said) == named([*subject.hand, *subject.other, subject.up])
        if len(run.score.answers) > answers:
            answers = len(run.score.answers)
            assert heard[-1].startswith((run.feedback.headline or run.feedback.text).lstrip("✓✗ ")), said
        assert set(CARD.findall(said)) <= set(CARD.findall(view.stage.accessibleDescription()))
        heard.clear()
        view.refresh()
        assert not heard
        go_on(player, view)
    assert asked


def test_flashed_cards_are_said_once_each_even_across_a_pause(player, heard):
    view = begin(player, heard, DRILLS["running-count"], cards=30)
    cards = []
    while isinstance(view.run.step, Show):
        if isinstance(subject := view.stage.picture.subject, Flash):
            cards += subject.cards
        so_far = len(heard)
        player.press(Qt.Key.Key_Escape)
        assert view.accessibleName().endswith("paused")
        player.space()
        assert len(heard) == so_far
        go_on(player, view)
    assert len(cards) >= 20
    assert CARD.findall(" ".join(heard)) == named(cards)


@pytest.mark.parametrize("face_down", [False, True])
def test_the_table_says_each_card_as_it_comes_into_sight_and_no_other(player, heard, face_down):
    settings = player.context.settings
    settings.set_setup(replace(settings.setup, rules=replace(settings.setup.rules, players=4, face_down=face_down)))
    player.window.go(Page.TABLE)
    view, seen = player.view, set()
    player.qtbot.waitUntil(lambda: view.run is not None, timeout=60_000)
    for _ in range(250):
        heard.clear()
        go_on(player, view)
        if isinstance(scene := view.stage.picture.subject, Scene):
            new = face_up(scene) - seen
            seen |= new
            assert sorted(CARD.findall(" ".join(heard))) == sorted(named(felt.card for felt in new))
    assert len(seen) > 60


def test_a_check_out_keeps_its_verdicts_from_a_reader_too(player, heard):
    view = begin(player, heard, DRILLS["check-out"])
    while len(view.run.score.answers) < 8:
        go_on(player, view)
    said = " ".join(heard)
    assert "You hold" in said
    assert not re.search(r"wrong (play|bet)|too (high|low)|not quite|answer was", said, re.IGNORECASE)
    assert not [each.reason for each in view.run.score.answers if each.reason and each.reason in said]


def test_a_question_that_the_dealer_is_still_speaking_waits(player, heard):
    view = begin(player, heard, DRILLS["basic"])
    while view.run.score.answers == [] or not isinstance(view.run.step, Ask):
        player.clock.now += 5
        view.run.press(view.run.step.keys[0].key if isinstance(view.run.step, Ask) else "space")
        view.run.tick()
    view.sound.follow = lambda: None
    view.run.wait_for_speech(2)
    heard.clear()
    view.refresh()
    assert not heard
    player.clock.now += 3
    view.tick()
    assert "Your hand" in heard[0]


def test_the_tables_own_remarks_are_said(player, heard):
    player.window.go(Page.TABLE)
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=60_000)
    heard.clear()
    player.press("f")
    pace = player.context.settings.options(TABLE).pace_ms
    assert heard == [f"The dealer now deals a card every {pace / 1000:.2f} seconds."]


def test_tab_reaches_the_cards_and_an_answer_still_counts_there(player, heard):
    view = begin(player, heard, DRILLS["basic"])
    player.press(Qt.Key.Key_Tab)
    focused, ask = QAccessible.queryAccessibleInterface(player.window.focusWidget()), view.run.step
    assert focused.text(QAccessible.Text.Name) == ask.prompt
    assert named(ask.picture.subject.hand)[0] in focused.text(QAccessible.Text.Description)
    player.press("s")
    assert len(view.run.score.answers) == 1
    assert view.hasFocus()


def test_no_words_are_put_together_without_a_reader(player, heard, monkeypatch):
    monkeypatch.setattr(QAccessible, "isActive", lambda: False)
    monkeypatch.delattr(Commentary, "follow")
    view = begin(player, heard, DRILLS["tags"])
    go_on(player, view)
    assert view.run.score.answers
    assert not heard


def test_a_late_price_is_said_without_its_verdict():
    commentary, verdict = Commentary(), Feedback("bad", "✗ Wrong play", "Stand on 17.")
    now = OnShow(Picture(Flash(())), Prompt(), verdict, answers=1)
    assert commentary.follow(now) == "Wrong play. Stand on 17."
    priced = replace(verdict, text="Stand on 17. It cost $1.50.")
    assert commentary.follow(replace(now, feedback=priced)) == "It cost $1.50."
    assert commentary.follow(replace(now, feedback=verdict, answers=2)) == "Wrong play. Stand on 17."


def test_a_split_brings_no_new_card_and_another_table_brings_only_new_ones():
    def table(*hands):
        box = FeltBox(1, False, tuple(FeltHand(tuple(hand)) for hand in hands))
        return OnShow(Picture(Scene(Rules(), (box,))), Prompt(), Feedback())

    commentary = Commentary()
    eight, other, king = parse_cards("8h 8s Kd")
    assert commentary.follow(table([FeltCard(0, eight), FeltCard(1, other)])) == "Seat 1: 8 of hearts, 8 of spades."
    assert commentary.follow(table([FeltCard(0, eight)], [FeltCard(1, other)])) == ""
    assert commentary.follow(table([FeltCard(0, eight), FeltCard(1, king)])) == "Seat 1: 8 of hearts, king of diamonds."
