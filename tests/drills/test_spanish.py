"""Every drill at a Spanish 21 table, played by a simulated player who reads only the screen."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, PerfectPlayer, setup_of, sit_down
from tests.drills.seeing import all_hands
from trainer.audio import narration, words
from trainer.counting.chart import Spot
from trainer.counting.chart_data import parse_spot, spot_key
from trainer.drills.dealing import doubled_rightly, hand_of, situation_for
from trainer.drills.logged import situation_of
from trainer.drills.picture import Flash, Matchup, Recount, Tray
from trainer.drills.registry import DRILLS
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.sprints.minute import SPRINTS, TRUE_COUNT
from trainer.game.hand import Action, total
from trainer.game.rules import Rules
from trainer.game.scene import Scene
from trainer.history.records import Entry
from trainer.library.charts import strategy_for
from trainer.practice.number_pad import digits_for
from trainer.practice.replay import replay
from trainer.ui.paint.description import describe

SPANISH = setup_of("spanish-21")
OF_COUNTS = ["tags", "running-count", "countdown", "tray", "true-count"]
OF_CHARTS = ["basic", "deviations", "index-recall", "table-scan"]


def cards_in(subject):
    if isinstance(subject, Matchup):
        return [*subject.hand, subject.up]
    if isinstance(subject, Scene):
        return [each.card for hand in all_hands(subject) for each in hand.cards if each.card]
    return list(subject.cards) if isinstance(subject, Flash | Recount) else []


class Watcher(PerfectPlayer):
    def __init__(self, driver):
        super().__init__(driver)
        self.ranks = set()

    def _take_in(self, subject):
        self.ranks |= {card.rank for card in cards_in(subject)}
        super()._take_in(subject)


def assert_flawless(driver):
    player = Watcher(driver)
    log = player.play()
    assert len(log.graded) >= 2
    assert log.mistakes == []
    assert "T" not in player.ranks
    return log


@pytest.mark.parametrize("name", OF_COUNTS + OF_CHARTS)
def test_a_perfect_player_is_never_marked_wrong_and_sees_no_ten_spot(name):
    assert_flawless(sit_down(name, SPANISH, length=2 if name == "countdown" else 30))


@pytest.mark.parametrize("system", ["ko", "zen"])
@pytest.mark.parametrize("name", OF_COUNTS + OF_CHARTS)
def test_nor_with_another_system(name, system):
    assert_flawless(sit_down(name, setup_of("spanish-21", system), length=2 if name == "countdown" else 8))


@pytest.mark.parametrize("name", ["basic", "deviations", "index-recall"])
def test_nor_where_a_hand_may_be_doubled_three_times(name):
    setup = setup_of("spanish-21", max_doubles=3)
    nearest_last = sorted(strategy_for(setup).chart.indices(), key=lambda each: -abs(each[1].value + 4))
    indexed = {(spot.doubled, index.action): spot for spot, index in nearest_last if spot.doubled}
    focus = tuple(indexed.values())
    log = assert_flawless(Driver(replace(DRILLS[name], focus=focus), MemoryLog(), setup, length=20))
    assert {(2, Action.DOUBLE), (1, Action.RESCUE)} <= set(indexed)
    assert set(map(spot_key, focus)) <= set(log.spots)


def test_a_rank_that_comes_more_often_brings_no_ten_spot():
    assert_flawless(sit_down("running-count", SPANISH, stress="t", length=3))


def test_a_whole_deck_ends_on_zero():
    driver = sit_down("countdown", SPANISH, length=1, held_back=1)
    player = PerfectPlayer(driver)
    player.play(until=lambda step: not step.keys)
    assert (player.start, len(player.seen)) == (-4, 47)
    running = player.running()
    driver.type(running)
    assert running + player.system.count(driver.subject.cards) == 0
    assert driver.facts["Seconds a deck"] == f"{0.4 * 48:.1f}"


def test_a_tray_is_read_in_decks_of_48():
    driver = sit_down("tray", SPANISH)
    driver.watch()
    half_gone = replace(driver.step.picture, subject=Tray.of(SPANISH.rules, 144), facts=())
    assert describe(half_gone) == "The tray holds about 3 decks of 6."


@pytest.mark.parametrize("sprint", SPRINTS, ids=lambda sprint: sprint.name)
def test_a_sprint_is_dealt_from_the_games_deck(sprint):
    strategy = strategy_for(SPANISH)
    if not sprint.uses_chart:
        strategy = replace(strategy, rules=sprint.rules_for(SPANISH.rules))
    driver = Driver(sprint, MemoryLog(), strategy=strategy)
    player = Watcher(driver)
    player.start = 0
    log = player.play()
    assert log.mistakes == []
    assert "T" not in player.ranks
    if sprint is TRUE_COUNT:
        assert -4 < fmean(answer.expected for answer in log.graded) < -1


def test_the_daily_shoe_stays_the_same_for_everybody_and_says_so():
    assert DAILY_SHOE.rules_for(SPANISH.rules) == Rules()
    *_, legend, remark = DAILY_SHOE.primer(SPANISH.system, None)
    assert "10" in legend
    assert "52 cards" in remark


def test_basic_strategy_has_a_fair_share_of_what_differs_from_blackjack():
    log = assert_flawless(sit_down("basic", SPANISH, length=300))
    spots = map(parse_spot, log.spots)
    kinds = Counter("doubled" if each.doubled else "suits" if each.suiting else each.case[1:] for each in spots)
    shares = {kind: count / 300 for kind, count in kinds.items()}
    assert shares == pytest.approx({"": 0.5, " cards": 0.28, "suits": 0.11, "doubled": 0.11}, abs=0.07)
    assert sum(answer.expected == "rescue" for answer in log.answers) >= 9
    strategy = strategy_for(SPANISH)
    assert all(doubled_rightly(strategy, situation_of(answer)) for answer in log.answers)


def test_every_cell_that_leaves_a_choice_can_be_dealt():
    strategy = strategy_for(SPANISH)
    for spot in strategy.chart.cells:
        if spot.up in (1, 7) and spot.row < 21 and (spot.hand, spot.case) != ("hard 20", ""):
            situation = situation_for(strategy, Random(spot.row), spot)
            assert spot in strategy.chart.spots(situation), spot
            assert "T" not in {card.rank for card in (*situation.cards, situation.up)}
            if spot.case:
                assert total(hand_of(spot, strategy.rules.deck)[0]) == total(situation.cards)


def test_one_deck_holds_no_two_sevens_of_spades():
    strategy = strategy_for(SPANISH)
    one_deck = replace(strategy, rules=replace(strategy.rules, decks=1))
    assert situation_for(one_deck, Random(0), Spot("pair", 7, 7, "7-7 spades")) is None


def asked_about(spot, name="basic"):
    driver = Driver(replace(DRILLS[name], focus=(spot,)), MemoryLog(), SPANISH, length=1)
    driver.watch()
    return driver


def test_a_doubled_hand_is_shown_spoken_logged_and_replayed_as_one():
    driver = asked_about(Spot("hard", 16, 10, "doubled"))
    picture, plain = driver.step.picture, asked_about(Spot("hard", 16, 1))
    assert (driver.facts, driver.subject.doubled) == ({"You have doubled": "Once"}, 1)
    assert [each.label for each in driver.buttons if each.enabled] == ["Stand", "Rescue"]
    assert [each.slot for each in driver.buttons] == [each.slot for each in plain.buttons]
    assert digits_for(driver.step) == {"2": Action.STAND, "5": Action.RESCUE}
    assert narration.of_question(driver.step)[-5:] == ("doubled", "hard", "sixteen", "against", "ten")
    asked = driver.step.stated.situation
    driver.press("S")
    assert driver.feedback.text.endswith("so rescue and keep half.")
    (answer,) = driver.store.answers
    assert situation_of(answer) == situation_of(answer, SPANISH.rules) == asked
    assert situation_of(answer, Rules()) is None
    assert replay(Entry(answer, driver.store.spots[0]))[-1].picture == picture


def test_the_dealer_says_the_suits_where_they_decide():
    said = narration.of_question(asked_about(Spot("hard", 14, 6, "6-8 spades")).step)
    assert "in spades" in [words.CLIPS[clip] for clip in said]
    assert "in-spades" not in narration.of_question(asked_about(Spot("hard", 16, 6)).step)
