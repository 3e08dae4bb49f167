"""A simulated learner takes the whole course, and knows only the indices that its lessons have shown."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from tests.drills.driver import Driver
from tests.drills.methods import ChartMethod
from tests.drills.screen_players import MemoryLog, PerfectPlayer
from tests.drills.seeing import all_hands, own_hands
from tests.user import User
from trainer.base.folders import read_toml
from trainer.base.options import with_values
from trainer.coach.course import exercises
from trainer.coach.course.milestones import milestone
from trainer.coach.course.outline import lessons_for
from trainer.coach.course.record import CourseRecord
from trainer.coach.course.teaching import Teaching
from trainer.coach.plan import lesson_item
from trainer.coach.today import load_today
from trainer.counting.betting import Betting
from trainer.counting.index_groups import index_groups
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.drills.lessons.choosing import AGAIN
from trainer.drills.script import Ask, Show, Wait
from trainer.drills.skills import Skill
from trainer.drills.table import stacking
from trainer.drills.table.dealer import Dealer
from trainer.game.cards import RANKS, parse_cards
from trainer.game.hand import Action
from trainer.history.store import Store
from trainer.library.charts import NO_CHART, strategy_for
from trainer.library.setup import Setup


def driver_for(drill, setup, seed=7, store=None):
    drill = replace(drill, options=with_values(drill.options, drill.overrides))
    return Driver(drill, store or MemoryLog(), setup, seed=seed)


def teaching_of(name, setup):
    lesson = next(each for each in lessons_for(setup) if each.name == name)
    return Teaching(lesson, strategy_for(setup), Betting(Ramp.usual(setup.system, setup.rules.decks)))


class GuidedPlayer(PerfectPlayer):
    def number(self, wanted):
        if "Count so far" in self.driver.facts:
            return self._fact("Count so far", None) + self.system.count(self.driver.subject.cards)
        if "After a shuffle" in self.driver.facts:
            return self.system.initial_count(self.rules.decks) + self.system.count(self.driver.subject.cards)
        if wanted is Skill.RUNNING_COUNT and "True count" in self.driver.facts:
            return self.running() + self.system.count(self.driver.subject.cards)
        return super().number(wanted)


def play(drill, setup, new_indices):
    driver = driver_for(drill, setup)
    chart = driver.strategy.chart
    known = replace(driver.strategy, chart=chart.with_only({**chart.keyed_indices(), **new_indices}))
    log = GuidedPlayer(driver, ChartMethod(known)).play()
    assert log.graded
    assert not log.mistakes
    return log.graded


@pytest.mark.parametrize(("game", "system"), [("shoe-s17", "hi-lo"), ("shoe-s17", "ko"), ("spanish-21", "hi-lo")])
def test_a_learner_gets_through_the_course_and_is_set_only_what_was_taught(tmp_path, game, system):
    with Store(tmp_path) as store:
        user = User(store)
        user.settings.set_setup(user.settings.setup.with_game(game))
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
            if not lesson.questions:
                today.begin(lesson)
                assert all(each.aided for each in play(exercises.practice_drill(lesson), setup, lesson.indices))
                answers = play(exercises.final_drill(lesson), setup, lesson.indices)
                assert not any(each.aided for each in answers)
                skills |= {each.skill for each in answers}
            else:
                assert len(teaching.questions(1)) >= 3
            if lesson.name == "first-shoe":
                assert skills == {"tag", "running-count"}
            user.indices.tick(lesson.indices)
            shown_indices |= lesson.indices
            today.record(lesson_item(lesson), 1, 1, passed=True)
            today.save(store)
            names.append(lesson.name)
            now += timedelta(1)
        assert names.index("first-shoe") < 8
        assert sum(name.startswith("spanish") for name in names) == 4 * (game == "spanish-21")
        assert names[-1] == "whole-shoe"
        assert len(index_groups(shown_indices)) == 6
        assert ("key-count" in names) == (system == "ko")
        assert bool({"tray", "true-count"} & skills) == (system == "hi-lo")
        assert today.course.next.name == "indices-3"


class NonCounter(PerfectPlayer):
    def running(self):
        return 0


def test_perfect_play_without_a_count_fails_the_whole_shoe():
    setup = Setup.default()
    drill = exercises.final_drill(teaching_of("whole-shoe", setup).lesson)
    assert NonCounter(driver_for(drill, setup)).play().share_right < drill.pass_mark


@pytest.mark.parametrize(
    ("name", "game", "plays", "wins"),
    [
        ("first-hand", "shoe-s17", {"hit", "stand"}, [0, 10, 15]),
        ("first-hand", "switch", {"hit", "stand"}, [0, 10, 10]),
        ("first-hand", "spanish-21", {"hit", "stand"}, [0, 10, 15]),
        ("more-plays", "spanish-21", {"double", "split", "stand", "insure", "decline", "surrender"}, [20, 20, 10, -5]),
        ("more-plays", "free-bet", {"double", "split", "stand", "insure", "decline"}, [20, 20, 10, 15]),
        ("switch-rules", "switch", {"switch", "keep", "stand", "double"}, [30, 0]),
        ("free-bet-rules", "free-bet", {"double", "split", "stand"}, [-10, 20, 0]),
        ("spanish-rules", "spanish-21", {"hit", "double", "rescue"}, [15, -10, 15]),
        ("more-plays", "european", {"double", "split", "stand", "insure", "decline"}, [20, 20, 10, 15]),
        (
            "more-plays",
            "shoe-h17",
            {"double", "split", "stand", "insure", "decline", "surrender"},
            [20, 20, 10, 15, -5],
        ),
    ],
)
def test_the_guided_hands_make_each_new_play_end_as_they_say_and_log_nothing(name, game, plays, wins):
    setup, deals = Setup.default().with_game(game), set()
    lesson = next(each for each in lessons_for(setup) if each.name == name)
    for seed in range(12):
        driver = driver_for(exercises.practice_drill(lesson), setup, seed)
        made, nets = set(), []
        while step := driver.step:
            if isinstance(step, Wait):
                hands = own_hands(driver.subject)
                nets.append(sum(hand.net for hand in hands))
                deals.add(
                    (
                        len(nets),
                        tuple(
                            each.card.value for hand in all_hands(driver.subject) for each in hand.cards if each.card
                        ),
                    )
                )
            if not isinstance(step, Ask) or step.only_goes_on:
                driver.go_on()
                continue
            (advised,) = (key.value for key in step.keys if f"choose {key.label.lower()}" in step.hint.lower())
            assert set(driver.offered) <= plays | {"hit", "stand"}
            if name.endswith("rules") or (game != "switch" and advised != "insure"):
                situation = PerfectPlayer(driver)._situation(tuple(map(Action, driver.offered)))
                assert driver.strategy.basic_play(situation) == advised
            for wrong in set(driver.offered) - {advised}:
                driver.choose(wrong)
            assert driver.step == step
            driver.choose(advised)
            made.add(advised)
        assert (made, nets) == (plays, wins)
        assert not driver.store.answers
    assert len(deals) >= 2 * len(wins)


@pytest.mark.parametrize(("game", "system"), [("shoe-s17", "hi-lo"), ("shoe-h17", "hi-lo"), ("shoe-s17", "ko")])
def test_the_shoes_ask_what_their_pages_teach_and_nothing_that_the_course_has_not(game, system):
    setup = Setup.default().with_game(game).with_system(system)
    by_then = {"running-count", "bet", "play", "insurance", *(("tray", "true-count") if system == "hi-lo" else ())}
    for seed in range(4):
        for name, least, most in [
            ("first-shoe", {"running-count"}, {"running-count"}),
            ("whole-shoe", {"running-count", "bet", "play"}, by_then),
        ]:
            lesson = teaching_of(name, setup).lesson
            log = PerfectPlayer(driver_for(exercises.final_drill(lesson), setup, seed)).play()
            assert set(lesson.points) == least <= {answer.skill for answer in log.graded} <= most


class Blunderer(GuidedPlayer):
    """Gets these questions wrong, by their places, and every repeat right or wrong as told."""

    def __init__(self, driver, wrong, fails_repeats=False):
        super().__init__(driver)
        self.wrong, self.fails_repeats = wrong, fails_repeats

    def answer(self, step):
        if not (self.fails_repeats if AGAIN in step.hint else len(self.log.graded) in self.wrong):
            super().answer(step)
        elif step.keys:
            right = self.choice(self.driver.offered)
            self.driver.choose(next(value for value in self.driver.offered if value != right))
        else:
            self.driver.type(37)


@pytest.mark.parametrize(("misses", "fails_repeats", "passes"), [(3, True, True), (4, False, False)])
def test_passing_goes_by_first_tries_and_a_repeat_is_aided(misses, fails_repeats, passes):
    setup = Setup.default()
    driver = driver_for(exercises.final_drill(teaching_of("tag-groups", setup).lesson), setup)
    log = Blunderer(driver, range(misses), fails_repeats).play().graded
    assert [(each.aided, each.correct) for each in log[15:]] == [(True, not fails_repeats)] * misses
    assert [each.question for each in log[15:]] == [each.question for each in log[:misses]]
    assert (driver._run.passed, driver._run.score.so_far()) == (passes, f"{15 - misses} of 15 right")


@pytest.mark.parametrize("drill_of", [exercises.practice_drill, exercises.final_drill])
@pytest.mark.parametrize("name", ["first-shoe", "whole-shoe"])
def test_what_is_missed_in_a_shoe_is_asked_again_at_its_end(name, drill_of):
    setup = Setup.default()
    driver = driver_for(drill_of(teaching_of(name, setup).lesson), setup)
    log = Blunderer(driver, range(0, 99, 2), fails_repeats=True).play().graded
    first = driver._run.score.answers
    missed, again = [each for each in first if not each.correct], log[len(first) :]
    assert missed
    assert [(each.skill, each.expected, True) for each in missed] == [
        (each.skill, each.expected, each.aided) for each in again
    ]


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


@pytest.mark.parametrize("system", read_toml("systems.toml"))
def test_every_lesson_reads_in_every_system_and_its_groups_hold_every_rank(system):
    setup = Setup.default().with_values({"decks": 3}).with_system(system)
    strategy = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART)
    for lesson in lessons_for(setup):
        if lesson.uses_chart:
            continue
        teaching = Teaching(lesson, strategy, Betting(Ramp()))
        assert all(page.text for page in teaching.pages())
        assert all(len(set(each.choices)) == len(each.choices) for each in teaching.questions(1))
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


def test_a_pass_that_finishes_a_unit_or_the_course_is_a_milestone_once():
    course, said = CourseRecord(lessons_for(Setup.default())), {}
    for lesson in course.needed:
        before, course = course, course.with_passed([lesson.name])
        said[lesson.name] = milestone(before, course)
        assert not milestone(course, course)
    assert [name for name in said if said[name]] == [
        "more-plays",
        "first-shoe",
        "pairs",
        "ramp",
        "indices-2",
        "whole-shoe",
    ]
    assert said["first-shoe"] == "You finished unit 2: Keep the count."
    assert said["whole-shoe"].startswith("You finished the course.")
