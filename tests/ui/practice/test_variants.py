"""Every game on the painted table."""

from fractions import Fraction

import pytest

from tests.ui.practice.test_drills import subject
from trainer.drills.table.play import TABLE
from trainer.game.rules import Rules
from trainer.game.scene import Scene
from trainer.library import catalog
from trainer.ui.pages import Page
from trainer.ui.paint.printed_rules import printed_rules


def sit(player, preset, rounds, players=1, **options):
    player.context.settings.set_setup(player.context.settings.setup.with_game(preset, {"players": players}))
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
    sit(player, preset, 3, players=3, stacked=True, bad_players=True, bust_bet=True, match_bet=True)
    _, settled = play(player)
    bets = [bet for scene in settled for box in scene.boxes for bet in box.side_bets]
    net = sum(hand.net for scene in settled for hand in hands(scene)) + sum(bet.net for bet in bets)
    assert (len(settled), len(bets)) == (3, 6 if preset == "switch" else 3)
    assert sum(row.net for row in player.view.run.practice.ledger) == net


def test_a_side_bet_lies_on_its_spot_and_names_its_edge(player):
    sit(player, "switch", 1)
    player.press("M")
    player.qtbot.waitUntil(lambda: "2.55%" in player.view.bar.reason.text(), timeout=10_000)
    for expected in ([("super-match", 10)], []):
        spots = [(bet.name, bet.amount) for bet in subject(player).boxes[0].side_bets]
        assert spots == expected
        player.press("M")


def test_the_felt_is_printed_with_the_house_rules():
    rules = Rules(variant="free-bet", charlie=5, surrender="early", triple_seven_pays=Fraction(3, 2))
    printed = " ".join(printed_rules(rules))
    assert all(words in printed for words in ("22 pushes", "5-card Charlie", "7-7-7 pays 3 to 2", "Early surrender"))
    assert len(printed_rules(Rules())) == 2
