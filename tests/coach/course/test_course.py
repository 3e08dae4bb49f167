"""A simulated learner takes the whole course, and knows only the indices that its lessons have shown."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest

from tests.drills.driver import Driver
from tests.drills.methods import ChartMethod
from tests.drills.screen_players import MemoryLog, PerfectPlayer
from tests.user import User
from trainer.base.folders import read_toml
from trainer.base.options import with_values
from trainer.coach.course import exercises
from trainer.coach.course.outline import lessons_for
from trainer.coach.course.teaching import Teaching
from trainer.coach.plan import lesson_item
from trainer.coach.today import load_today
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.drills.picture import Matchup
from trainer.drills.script import Show
from trainer.drills.table import stacking
from trainer.drills.table.dealer import Dealer
from trainer.game.cards import RANKS, UPCARDS, parse_cards
from trainer.game.hand import total
from trainer.history.store import Store
from trainer.library.charts import NO_CHART, strategy_for
from trainer.library.setup import Setup

PLAYS = {"H": "hit", "S": "stand", "D": "double", "Ds": "double", "P": "split", "R": "surrender"}


def driver_for(drill, setup):
    return Driver(replace(drill, options=with_values(drill.options, drill.overrides)), MemoryLog(), setup)


def teaching_of(name, setup):
    lesson = next(each for each in lessons_for(setup) if each.name == name)
    return Teaching(lesson, strategy_for(setup), Betting(Ramp.usual(setup.system, setup.rules.decks)))


class GuidedPlayer(PerfectPlayer):
    def number(self, wanted):
        if "Count before this card" in self.driver.facts:
            return self._fact("Count before this card", None) + self.system.count(self.driver.subject.cards)
        return super().number(wanted)


def play(drill, setup, new_indices):
    driver = driver_for(drill, setup)
    chart = driver.strategy.chart
    known = replace(driver.strategy, chart=chart.with_only({**chart.keyed_indices(), **new_indices}))
    log = GuidedPlayer(driver, ChartMethod(known)).play()
    assert log.graded
    assert not log.mistakes
    return log.graded


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_a_learner_gets_through_the_course_and_is_set_only_what_was_taught(tmp_path, system):
    with Store(tmp_path) as store:
        user = User(store)
        user.systems.choose(system)
        user.learned.start_as_newcomer()
        now = datetime.now().astimezone()
        names, skills, shown_indices = [], set(), {}
        while (today := load_today(store, user.settings.setup, [], now)).course.ahead:
            lesson, setup = today.course.ahead[0], user.settings.setup
            assert today.course.is_open(lesson)
            waiting = {each.drill for each in today.course.ahead}
            assert not [item for item in today.items if not item.lesson and item.drill in waiting]
            assert user.settings.strategy().chart.keyed_indices() == shown_indices
            teaching = Teaching(lesson, user.settings.strategy(), user.settings.betting)
            assert teaching.pages()
            if lesson.drill:
                today.begin(lesson)
                assert all(each.aided for each in play(exercises.practice_drill(lesson), setup, lesson.indices))
                answers = play(exercises.final_drill(lesson), setup, lesson.indices)
                assert not any(each.aided for each in answers)
                skills |= {each.skill for each in answers}
            else:
                assert len(teaching.questions(Random(1))) >= 3
            if lesson.name == "first-shoe":
                assert skills == {"tag", "running-count"}
            user.indices.tick(lesson.indices)
            shown_indices |= lesson.indices
            today.record(lesson_item(lesson), 1, 1, passed=True)
            today.save(store)
            names.append(lesson.name)
            now += timedelta(1)
        assert names.index("first-shoe") < 7
        assert names[-1] == "whole-shoe"
        assert len(shown_indices) == 6
        assert ("key-count" in names) == (system == "ko")
        assert bool({"tray", "true-count"} & skills) == (system == "hi-lo")
        assert today.course.next.name == "indices-3"


@pytest.mark.parametrize("name", ["hit-or-stand", "doubling", "soft-hands", "pairs", "surrender"])
def test_the_chart_on_show_answers_every_question_and_no_single_play_passes(name):
    setup = Setup.default().with_game("shoe-h17")
    teaching = teaching_of(name, setup)
    rows = dict(teaching.help().rows)
    driver = driver_for(exercises.final_drill(teaching.lesson), setup)
    for _ in driver.questions():
        assert isinstance(driver.subject, Matchup)
        hand = driver.subject.hand
        points, soft = total(hand)
        pair = {1: "A, A"}.get(hand[0].value, f"{hand[0].value}, {hand[-1].value}")
        title = f"A, {points - 11} ({points})" if soft else str(points)
        driver.choose(
            PLAYS[
                rows[pair if hand[0].value == hand[1].value and len(hand) == 2 else title][
                    UPCARDS.index(driver.subject.up.value)
                ]
            ]
        )
    assert not driver.store.mistakes
    expected = [answer.expected for answer in driver.store.graded]
    assert max(map(expected.count, expected)) < exercises.PASS * len(expected)


class NonCounter(PerfectPlayer):
    def running(self):
        return 0


def test_perfect_play_without_a_count_fails_the_whole_shoe():
    setup = Setup.default()
    drill = exercises.final_drill(teaching_of("whole-shoe", setup).lesson)
    assert NonCounter(driver_for(drill, setup)).play().share_right < drill.pass_mark


def test_the_guided_hands_end_as_they_say_and_log_nothing():
    setup = Setup.default()
    lesson = next(each for each in lessons_for(setup) if each.name == "first-hand")
    driver = driver_for(exercises.practice_drill(lesson), setup)
    nets = []
    for seen in driver.questions():
        driver.choose(
            next(
                key.value for key in driver.step.keys if f"Choose {key.label}" in driver.step.hint or key.key == "space"
            )
        )
        nets += _nets(seen)[-1:]
    assert nets == [0, 10]
    assert not driver.store.answers


@pytest.mark.parametrize(("cards", "is_remarked_on"), [("9h Jc Qh Ah", True), ("Ah 9c Qh 8h", False)])
def test_the_first_shoe_says_when_the_dealers_blackjack_ended_the_round(monkeypatch, cards, is_remarked_on):
    deal = Dealer.deal

    def stacked_deal(dealer, *arguments):
        stacking.deal_next(dealer.shoe, list(enumerate(parse_cards(cards))))
        return deal(dealer, *arguments)

    monkeypatch.setattr(Dealer, "deal", stacked_deal)
    setup = Setup.default()
    driver = driver_for(exercises.final_drill(teaching_of("first-shoe", setup).lesson), setup)
    _wait_for_the_table(driver)
    driver.press("space")
    _wait_for_the_table(driver)
    assert ("blackjack" in str(driver.feedback)) == is_remarked_on


def _wait_for_the_table(driver):
    while isinstance(driver.step, Show):
        driver.wait(5)


def _nets(scenes):
    return [hand.net for scene in scenes for box in scene.boxes for hand in box.hands if hand.net is not None]


@pytest.mark.parametrize("system", read_toml("systems.toml"))
def test_every_lesson_reads_in_every_system_and_its_groups_hold_every_rank(system):
    setup = Setup.default().with_values({"decks": 3}).with_system(system)
    strategy = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART)
    for lesson in lessons_for(setup):
        if lesson.uses_chart:
            continue
        teaching = Teaching(lesson, strategy, Betting(Ramp()))
        assert all(page.text for page in teaching.pages())
        assert all(len(set(each.choices)) == len(each.choices) for each in teaching.questions(Random(1)))
        if lesson.help == "tags":
            groups = teaching.help().groups
            assert {card.rank for group in groups for card in group.cards} == set(RANKS)
            assert all(len(set(map(setup.system.tag, group.cards))) == 1 for group in groups)


def test_only_a_newcomers_list_starts_empty_and_skipping_gives_it_back(tmp_path):
    with Store(tmp_path) as store:
        user = User(store)
        listed = user.settings.strategy().chart.keyed_indices()
        user.learned.start_as_newcomer()
        assert not user.settings.strategy().chart.keyed_indices()
        user.systems.choose("ko")
        user.learned.hold_back_indices()
        assert not user.settings.strategy().chart.keyed_indices()
        user.systems.choose("hi-lo")
        user.learned.stop_being_new()
        assert user.settings.strategy().chart.keyed_indices() == listed
