"""Each drill by keyboard, with answers worked out from what is on screen."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from tests.support import HI_LO
from trainer.base.numbers import parse_number
from trainer.counting.betting import BetOptions
from trainer.counting.ramp import Ramp
from trainer.drills.asking import KEYS
from trainer.drills.picture import Flash, Recount
from trainer.drills.registry import DRILLS
from trainer.game.hand import Situation
from trainer.game.scene import Scene
from trainer.ui.widgets import KeyButton

ARROWS = {-1: Qt.Key.Key_Left, 0: Qt.Key.Key_Down, 1: Qt.Key.Key_Right}
HALVES = dict(zip("A23456789TJQK", [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1], strict=True))


def begin(player, name, **overrides):
    player.window.open_drill(replace(DRILLS[name], overrides=overrides))
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=30_000)


def use(player, system):
    player.profile.set_setup(player.profile.setup.with_system(system))


def subject(player):
    return player.view.stage.picture.subject


def facts(player):
    return dict(player.view.stage.picture.facts)


def flashed(subjects):
    return [card for each in subjects if isinstance(each, Flash) for card in each.cards]


def hi_lo(cards):
    return sum(HI_LO[card.rank] for card in cards)


def marks(player):
    return [answer.correct for answer in player.profile.store.answers()]


def test_tags_by_arrows(player):
    begin(player, "tags", length=15)
    player.press(ARROWS[(hi_lo(subject(player).cards) + 2) % 3 - 1])
    assert "Not" in player.view.bar.headline.text()
    while player.watch() and player.view.run.step:
        player.press(ARROWS[hi_lo(subject(player).cards)])
    assert marks(player) == [False] + [True] * 14


def test_pairs_of_a_fractional_system_by_the_keys_on_show(player):
    use(player, "halves")
    begin(player, "tags", length=20, show="mixed")
    for _ in range(20):
        labels = [parse_number(each.text()) for each in player.view.bar.findChildren(KeyButton) if each.isVisible()]
        player.press("asdfghjkl"[labels.index(sum(HALVES[card.rank] for card in subject(player).cards))])
    assert marks(player) == [True] * 20


@pytest.mark.parametrize("start", ["away", "negative", "crossing"])
def test_running_count_in_scattered_threes_with_pauses(player, start):
    begin(player, "running-count", length=2, group=3, layout="scattered", start=start, pauses=True, stress="t")
    for _ in range(2):
        seen = player.watch()
        told = next(each.title for each in seen if getattr(each, "title", "").startswith("Count from"))
        assert {len(each.cards) for each in seen if isinstance(each, Flash)} == {0, 2, 3}
        player.type(parse_number(told.split()[-1]) + hi_lo(flashed(seen)))
    assert marks(player) == [True, True]
    assert [each.question["pace_ms"] for each in player.profile.store.answers()] == [900, 873]


def count_down(player, pause=False):
    begin(player, "countdown", length=1)
    player.space()
    cards = []
    while isinstance(subject(player), Flash):
        cards += subject(player).cards
        if pause and len(cards) == 9:
            player.press(Qt.Key.Key_Escape)
            player.space()
        player.space()
    player.type(hi_lo(cards))
    player.watch()
    return cards, " ".join(subject(player).lines)


def test_countdown_sets_a_record_only_without_a_pause(player):
    assert "Personal best" not in count_down(player, pause=True)[1]
    cards, summary = count_down(player)
    assert len(set(cards)) == 49
    assert marks(player) == [True, True]
    assert player.profile.store.answers()[-1].response_ms == 49 * 400
    assert "A new record! Personal best: 20.8 s a deck" in summary
    assert "✓ 25 s" in summary
    assert "Personal best: 20.8" in count_down(player, pause=True)[1]


def test_table_scan(player):
    begin(player, "table-scan", length=3, hands=7)
    for slip in (0, 0, 1):
        (scene,) = (each for each in player.watch() if isinstance(each, Scene))
        hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
        assert len(hands) == 8
        player.type(hi_lo(each.card for hand in hands for each in hand.cards) + slip)
    assert marks(player) == [True, True, False]
    assert isinstance(subject(player), Recount)


def test_tray_tells_a_bias_at_the_depth_that_has_it(player):
    begin(player, "tray", length=24, resolution="quarter")
    right = []
    while player.watch() and player.view.run.step:
        tray = subject(player)
        right.append(tray.discards < 104)
        player.type(round(4 * (tray.decks - tray.discards / 52)) / 4 + (0 if right[-1] else 0.5))
    assert marks(player) == right
    first, middle = subject(player).lines[:2]
    assert first.startswith("First third of the shoe: no bias")
    assert middle.startswith("Middle third: you say 0.5 decks too many")


def test_basic_shows_no_count(player):
    begin(player, "basic", length=25)
    strategy = player.profile.strategy()
    while player.watch() and player.view.run.step:
        assert not facts(player)
        situation = Situation.dealt(strategy.rules, subject(player).hand, subject(player).up)
        player.press(KEYS[strategy.basic_play(situation)].key.lower())
    assert marks(player) == [True] * 25


def test_index_recall(player):
    chart = player.profile.strategy().chart
    known = {(str(spot).lower(), index.action.value): index for spot, index in chart.indices()}
    known["insurance", "insure"] = chart.insurance
    begin(player, "index-recall", length=12)
    for slip in [20] + [0] * 11:
        player.watch()
        action, direction = re.match(r"(\w+) when the true count is (.+) …", subject(player).lines[0]).groups()
        index = known[subject(player).title.lower(), action.lower()]
        assert ("above" in direction) == index.upward
        player.type(index.value + slip)
    assert marks(player) == [False] + [True] * 11


def test_bets_by_the_users_ramp(player):
    player.profile.set_ramp(Ramp.parse("-2:0,0:1,3:5"))
    begin(player, "bets", length=15)
    while player.watch() and player.view.run.step:
        true = parse_number(facts(player)["True count"])
        player.type(50 if true >= 3 else 10 if true >= 0 else 0)
    assert marks(player) == [True] * 15
    assert {each.given for each in player.profile.store.answers()} == {0, 10, 50}


def test_bets_allow_for_aces(player):
    use(player, "hi-opt-2")
    player.profile.set_ramp(Ramp.parse("0:1,1:2,2:3,3:4"))
    player.profile.set_bet_options(BetOptions(Fraction(25), ace_side_count=True))
    begin(player, "bets", length=15)
    while player.watch() and player.view.run.step:
        running, decks = (parse_number(facts(player)[each]) for each in ("Running count", "Decks left"))
        seen, aces = map(int, facts(player)["Aces seen"].split(" of "))
        player.type(25 * (1 + min(max(math.floor((running + 2 * (aces - seen - 4 * decks)) / decks), 0), 3)))
    assert marks(player) == [True] * 15


def test_ace_side_count(player):
    begin(player, "ace-side-count", length=2)
    for slip in (0, 1):
        cards = flashed(player.watch())
        player.type(hi_lo(cards))
        player.type(sum(card.rank == "A" for card in cards) + slip)
    assert marks(player) == [True, True, True, False]
