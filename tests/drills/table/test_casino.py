from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.drills.seeing import all_hands
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.script import Show, Wait
from trainer.drills.skills import Skill
from trainer.drills.table import company
from trainer.drills.table.dealer import LEAST_LOOK_MS, Dealer
from trainer.drills.table.levels import CASINO, LEVELS, level_of
from trainer.drills.table.options import TableOptions
from trainer.drills.telling import Telling
from trainer.game.rules import SEATS
from trainer.library.charts import strategy_for

GAMES = {
    "shoe": setup_of("shoe-h17", players=4),
    "pitch": setup_of("double-deck", players=3, face_down=True),
    "switch": setup_of("switch", players=2),
    "shuffler": setup_of("continuous", players=3),
}


def at_the_casino(setup, **options):
    return sit_down("table", setup, **{**CASINO.values, **options})


def steps_of(driver):
    """Every step that a perfect player meets."""
    player, steps, go_on = PerfectPlayer(driver), [], driver.go_on

    def noted():
        steps.append(driver.step)
        go_on()

    driver.go_on = noted
    while step := player.look():
        steps.append(step)
        player.answer(step)
    return steps


def face_up(scene):
    return {each.serial for hand in all_hands(scene) for each in hand.cards if each.card}


@pytest.mark.parametrize("game", GAMES)
def test_a_perfect_player_is_never_marked_wrong_and_presses_no_key_to_go_on(game):
    driver = at_the_casino(GAMES[game], length=20, quiz_every=2)
    steps = steps_of(driver)
    assert len(driver.store.graded) > 40
    assert driver.store.mistakes == []
    assert not [step for step in steps if isinstance(step, Wait) and not step.about_verdict]
    labels = {hand.label for step in steps for hand in all_hands(step.picture.subject)}
    assert "Bust" in labels
    assert not any(character.isdigit() for label in labels for character in label)


def test_a_perfect_player_keeps_to_a_plan_of_two_hands_while_players_come_and_go():
    betting = Betting(Ramp.parse("0:1,1:2x4"), BetOptions(), Tactics(leave_below=Fraction(-2)))
    driver = at_the_casino(GAMES["shoe"], length=30, betting=betting, stacked=True)
    seatings = {step.picture.subject.rules.boxes for step in steps_of(driver)}
    assert seatings == {1, 2}
    assert driver.store.mistakes == []


@settings(max_examples=6, phases=[Phase.explicit, Phase.generate], deadline=None, derandomize=True)
@given(st.sampled_from(list(GAMES)), st.integers(100, 3000), st.integers(0, 999), st.booleans())
@example("pitch", 100, 1, False)
@example("shoe", 100, 1, True)
def test_every_card_is_on_show_long_enough(game, pace_ms, seed, bad_players):
    driver = at_the_casino(GAMES[game], length=4, pace_ms=pace_ms, seed=seed, bad_players=bad_players)
    on_show = Counter()
    for step in steps_of(driver):
        for serial in face_up(step.picture.subject):
            on_show[serial] += step.ms if isinstance(step, Show) else LEAST_LOOK_MS
    assert min(on_show.values()) >= LEAST_LOOK_MS


def test_a_bust_is_swept_before_the_dealer_plays_and_the_rest_one_by_one():
    scenes = [step.picture.subject for step in steps_of(at_the_casino(GAMES["shoe"], length=12))]
    early = 0
    for scene in scenes:
        settled = [hand for hand in all_hands(scene) if hand.net is not None]
        assert sum(bool(hand.cards) for hand in settled) <= 1
        hole_is_down = any(each.card is None for each in scene.dealer.cards)
        early += hole_is_down and any(hand.label == "Bust" and not hand.cards for hand in settled)
    assert early


@pytest.mark.parametrize("face_down", [False, True])
def test_the_painted_tray_is_the_graded_tray_even_when_the_cards_run_out(face_down):
    strategy = strategy_for(GAMES["pitch"])
    rules = replace(strategy.rules, decks=1, players=7, penetration=Fraction(9, 10), face_down=face_down)
    options = replace(CASINO.applied_to(TableOptions()), distractions=False)
    dealer = Dealer(replace(strategy, rules=rules), Random(3), lambda: options, Telling())

    def decide(decision):
        yield from ()
        return strategy.basic_play(decision.situation), None

    def rounds():
        for _ in range(20):
            yield from dealer.prepare()
            played = yield from dealer.deal(dict.fromkeys(range(1, 8), Fraction(10)), decide, {})
            yield from dealer.clear(played)
            assert dealer.felt.in_tray == len(dealer.shoe.tray)

    ran_out = 0
    for step in rounds():
        if isinstance(step, Show):
            scene, count = step.picture.subject, dealer.real_count()
            assert count.on_felt == len(face_up(scene))
            assert count.unseen - count.unseen_in_tray + count.on_felt == rules.cards - scene.in_tray
            assert scene.in_shoe + scene.in_tray + sum(len(hand.cards) for hand in all_hands(scene)) == rules.cards
            ran_out += scene.in_shoe == 0
    assert ran_out


def test_players_come_and_go_but_leave_the_boxes_that_the_plan_needs(monkeypatch):
    monkeypatch.setattr(company, "_CHANCE_OF_A_MOVE", 1)
    betting = Betting(Ramp.parse("0:1,9:3x4"), BetOptions())
    driver = at_the_casino(setup_of("shoe-h17", players=5), length=16, betting=betting, seed=2)
    seen = {step.picture.subject.rules.players for step in steps_of(driver)}
    assert len(seen) > 2
    assert max(seen) == SEATS + 1 - 3


@pytest.mark.parametrize("keeps_aces", [False, True])
def test_only_a_user_who_keeps_the_aces_is_asked_for_them_and_shown_them(keeps_aces):
    setup = setup_of("shoe-s17", "hi-opt-1")
    betting = Betting(Ramp.usual(setup.system, 6), BetOptions(ace_side_count=keeps_aces))
    driver = sit_down("table", setup, betting=betting, length=8, quiz_every=1)
    steps = steps_of(driver)
    assert driver.store.mistakes == []
    assert any(answer.skill == Skill.ACES for answer in driver.store.graded) == keeps_aces
    assert any("Aces seen" in dict(step.aid) for step in steps) == keeps_aces


def test_each_level_is_recognised_whatever_came_before():
    for before in LEVELS:
        for level in LEVELS:
            assert level_of(level.applied_to(before.applied_to(TableOptions())), ()) is level
