"""Every game on the painted table."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from tests.ui.practice.test_drills import subject
from trainer.counting.sides import SidePlan
from trainer.drills import bets
from trainer.drills.table.play import TABLE
from trainer.game.rules import Rules
from trainer.game.scene import SIDE_KEYS, Scene, SideSpot
from trainer.game.side_bets import SIDE_BETS
from trainer.library import catalog
from trainer.ui.pages import Page
from trainer.ui.paint.layout import Furniture
from trainer.ui.paint.printed_rules import printed_rules
from trainer.ui.paint.side_spots import spot_rooms


def sit(player, preset, rounds, players=1, offered="none", **options):
    seating = {"players": players, "side_bets": offered}
    player.context.settings.set_setup(player.context.settings.setup.with_game(preset, seating))
    player.set(TABLE, length=rounds, grade_bets=False, find_cause=False, **options)
    player.window.resize(1024, 700)
    player.window.go(Page.TABLE)
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=60_000)
    player.watch()


def play(player, look=lambda: None):
    """Takes whatever is free, and always switches. Returns each question, and each scene of a settled round."""
    asked, settled = [], []
    while step := player.view.run.step:
        asked.append(step)
        look()
        assert player.window.minimumSizeHint().width() <= 1024
        keys = {key.label: key.key for key in step.keys}
        wanted = ("Free split", "Free double", "Switch", "Play on", "No insurance", "Stand")
        if keys:
            player.press(next(keys[label] for label in wanted if label in keys))
        else:
            player.space() if step.default is not None else player.type(1)
        scenes = [each for each in player.watch() if isinstance(each, Scene)]
        settled += [each for each in scenes if hands(each) and all(hand.net is not None for hand in hands(each))][-1:]
    return asked, settled


def hands(scene):
    return [hand for box in scene.boxes if box.user for hand in box.hands]


@pytest.mark.parametrize("preset", catalog.presets())
def test_the_felt_shows_what_every_preset_pays(player, preset):
    offered = "bust; super-match" if preset == "switch" else "bust"
    sit(player, preset, 3, players=3, offered=offered, stacked=True, bad_players=True)
    for spot in subject(player).spots:
        player.press(spot.key)
    _, settled = play(player)
    placed = [bet for scene in settled for box in scene.boxes for bet in box.side_bets]
    net = sum(hand.net for scene in settled for hand in hands(scene)) + sum(bet.net for bet in placed)
    assert (len(settled), len(placed)) == (3, 6 if preset == "switch" else 3)
    assert sum(row.net for row in player.view.run.practice.ledger) == net


def test_a_side_bet_is_placed_and_taken_back_by_mouse_and_key_and_shows_its_prizes(player):
    sit(player, "switch", 1, offered="lucky-ladies; super-match")
    stage = player.view.stage
    table, bare = Furniture(stage.width(), stage.height()), stage.grab().toImage()
    player.qtbot.mouseClick(
        stage, Qt.MouseButton.LeftButton, pos=spot_rooms(table, subject(player))[1][1].center().toPoint()
    )
    assert [(spot.name, spot.placed) for spot in subject(player).spots] == [
        ("lucky-ladies", False),
        ("super-match", True),
    ]
    prizes = table.dealer.toRect()
    assert stage.grab().toImage().copy(prizes) != bare.copy(prizes)
    player.press("M")
    player.press("B")
    player.space()
    player.watch()
    (box,) = subject(player).boxes
    assert ([bet.name for bet in box.side_bets], subject(player).spots) == (["lucky-ladies"], ())


@pytest.mark.parametrize("seat", [1, 4, 7])
@pytest.mark.parametrize("offered", [1, 3, len(SIDE_BETS)])
def test_the_spots_lie_on_the_felt_apart_from_each_other_and_from_the_boxes(seat, offered):
    spots = tuple(SideSpot(name, key, Fraction(5)) for name, key in zip(SIDE_BETS, SIDE_KEYS, strict=True))
    table = Furniture(870, 420)
    rooms = [room for _, room in spot_rooms(table, Scene(Rules(players=7, seat=seat), spots=spots[:offered]))]
    assert len(rooms) == offered
    assert all(table.off_the_rail(room) == room for room in rooms)
    assert not any(one.adjusted(0.1, 0, -0.1, 0).intersects(other) for one, other in combinations(rooms, 2))
    assert not any(room.contains(table.box(each)) for room in rooms for each in range(1, 8))


def test_a_spanish_felt_is_printed_with_its_bonuses():
    printed = " ".join(printed_rules(Rules().as_variant("spanish").with_values({"max_doubles": 3})))
    wanted = ("21 always wins", "rescue", "up to 3 times", "5-card 21 pays 3 to 2", "7 or more 3 to 1", "suited 2 to 1")
    assert all(words in printed for words in wanted)


def test_the_felt_is_printed_with_the_house_rules():
    rules = Rules(variant="free-bet", charlie=5, surrender="early", triple_seven_pays=Fraction(3, 2))
    printed = " ".join(printed_rules(rules))
    assert all(words in printed for words in ("22 pushes", "5-card Charlie", "7-7-7 pays 3 to 2", "Early surrender"))
    assert len(printed_rules(Rules())) == 2


def test_the_bets_drill_opens_with_the_triggers_of_the_plan(player):
    settings, plan = player.context.settings, SidePlan((("over-13", Fraction(10)), ("under-13", Fraction(10))))
    settings.set_setup(replace(settings.setup.with_values({"side_bets": "over-13; under-13; 21+3"}), sides=plan))
    player.window.open_drill(bets.DRILL)
    assert player.view.stage.picture.facts[1:] == (("Over 13 from", "+5"), ("Under 13 up to", "−8"))
