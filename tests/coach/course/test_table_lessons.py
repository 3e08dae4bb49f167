"""The lessons that a table calls for, taken by simulated learners who know only what stood on the pages."""

import re
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache

import pytest

from tests.coach.course.test_course import GuidedPlayer, driver_for
from tests.coach.test_today import log
from tests.drills.methods import ChartMethod
from tests.drills.screen_players import ConstantPlayer
from trainer.base.numbers import parse_number
from trainer.coach.agenda import greeting
from trainer.coach.course import exercises
from trainer.coach.course.milestones import milestone
from trainer.coach.course.outline import indices_to_teach, lessons_for
from trainer.coach.course.record import CourseRecord
from trainer.coach.course.teaching import worked_out
from trainer.coach.newcomer import untaught_skills
from trainer.coach.today import load_today
from trainer.counting.betting import Betting
from trainer.counting.chart import Cell, Spot
from trainer.counting.sides import SidePlan
from trainer.drills.lessons.points.chart import ChartPart
from trainer.drills.picture import Flash
from trainer.drills.skills import Skill
from trainer.game.bonuses import Suiting
from trainer.game.cards import UPCARDS
from trainer.game.hand import is_pair, total
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.charts import strategy_for, usual_ramp
from trainer.library.ranked_groups import count_played, ranked_groups
from trainer.library.ranking import ranked_indices
from trainer.library.setup import Setup
from trainer.library.sides import sides_for

NOW = datetime.now().astimezone()
BLACKJACK = Setup.default()
SPANISH, SWITCH, FREE_BET = map(BLACKJACK.with_game, ("spanish-21", "switch", "free-bet"))
SNYDER = next(system for system in catalog.second_systems().values() if "Snyder" in system.title)
OFFERED = replace(BLACKJACK, rules=BLACKJACK.rules.offering("lucky-ladies").offering("perfect-pairs"))
LADIES = replace(OFFERED, sides=SidePlan((("lucky-ladies", Fraction(10)),)))
OVER = replace(
    BLACKJACK,
    rules=BLACKJACK.rules.offering("over-13"),
    sides=SidePlan((("over-13", Fraction(25)),), SNYDER, frozenset({"over-13", "insurance"})),
)
SPANISH_LESSONS = ["spanish-rules", "spanish-two-cards", "spanish-more-cards", "spanish-count"]
PLAYS = {"H": "hit", "S": "stand", "D": "double", "P": "split", "R": "surrender"}


@cache
def strategy_of(game):
    return strategy_for(BLACKJACK.with_game(game))


@cache
def teachings(setup):
    strategy, betting = strategy_for(setup), Betting(usual_ramp(setup))
    return {lesson.name: worked_out(lesson, setup, strategy, betting) for lesson in lessons_for(setup)}


def passes(player):
    player.play()
    return player.driver._run.passed


def sit_the_test(teaching, setup, seed):
    return driver_for(exercises.final_drill(teaching.lesson), setup, seed)


class SheetReader(GuidedPlayer):
    """Looks each hand up in the lesson's pictures, and fails on one that they do not show."""

    def __init__(self, driver, pages):
        super().__init__(driver)
        self.sheets = {page.title: dict(page.figure.rows) for page in pages}

    def choice(self, offered):
        hand, up, other = self.driver.subject.hand, self.driver.subject.up, self.driver.subject.other
        if other:
            kept, switched = (
                self._worth(hand) + self._worth(other),
                self._worth((hand[0], other[1])) + self._worth((other[0], hand[1])),
            )
            return "switch" if switched > kept else "keep"
        code = self._row(hand)[UPCARDS.index(up.value)]
        if code[1:] and len(hand) >= int(code[1]):
            return "hit"
        return "rescue" if code == "R" and self.driver.subject.doubled else PLAYS[code[0]]

    def _worth(self, cards):
        (points, soft), rows = total(cards), self.sheets["Switch or keep"]
        other = (
            "Two aces" if soft and points == 12 else "Hard 12 to 17" if points > 11 and not soft else "Any other hand"
        )
        return parse_number(rows.get(str(points), rows[other]).replace("$", ""))

    def _row(self, cards):
        (points, soft), (low, *_, high) = total(cards), sorted(card.value for card in cards)
        title = f"A,{points - 11} ({points})" if soft else str(points)
        if self.driver.subject.doubled:
            spans = ((re.findall(r"\d+", name), row) for name, row in self.sheets["After a double"].items())
            return next(row for ends, row in spans if int(ends[0]) <= points <= int(ends[-1]))
        if "This hand holds" in self.driver.facts:
            return self.sheets["A hand with only a token"][title]
        titles = [f"{low},{low}" if is_pair(cards) else title]
        if len(cards) == 2 and not is_pair(cards):
            suiting = Suiting.of(cards)
            nearest = [suiting, "suited"] if suiting is Suiting.SPADES else [suiting]
            titles = [*(f"{low},{high} {each}" for each in nearest), f"{low},{high}", title]
        sheets = [
            rows for name, rows in self.sheets.items() if name not in ("Switch or keep", "A hand with only a token")
        ]
        return next(rows[each] for each in titles for rows in sheets if each in rows)


class BlackjackPlayer(GuidedPlayer):
    """Plays, counts and bets perfectly for ordinary blackjack."""

    def __init__(self, driver):
        super().__init__(driver, ChartMethod(strategy_of("shoe-h17")))
        self.system = BLACKJACK.system

    def choice(self, offered):
        if isinstance(self.driver.subject, Flash):
            return super().choice(offered)
        if habits := {"keep", "no"} & set(offered):
            return habits.pop()
        if self.driver.subject.doubled:
            return "stand"
        late = len(self.driver.subject.hand) > 2
        return super().choice([each for each in offered if not (late and each == "double")])

    def number(self, wanted):
        if wanted is Skill.BET:
            return usual_ramp(BLACKJACK).units(self.betting_level()) * self.driver.betting.options.unit
        if wanted is Skill.SECOND_COUNT:
            return self._fact("Second count so far", None) + self.system.count(self.driver.subject.cards)
        return super().number(wanted)


@pytest.mark.parametrize(
    ("setup", "name"),
    [
        (SWITCH, "switch-plays"),
        (FREE_BET, "free-bet-plays"),
        (SPANISH, "spanish-two-cards"),
        (SPANISH, "spanish-more-cards"),
    ],
)
def test_the_pages_answer_every_question_and_neither_blackjack_nor_hitting_passes(setup, name):
    teaching = teachings(setup)[name]
    for seed in range(2):
        reader = SheetReader(sit_the_test(teaching, setup, seed), teaching.pages())
        assert passes(reader)
        assert not reader.log.mistakes
        assert f"There are {len(reader.log.graded)} questions." in teaching.what_passes()
    assert not passes(BlackjackPlayer(sit_the_test(teaching, setup, 0)))
    assert not passes(ConstantPlayer(sit_the_test(teaching, setup, 1), "hit"))


def test_right_plays_do_not_make_up_for_never_switching():
    teaching = teachings(SWITCH)["switch-plays"]
    player = SheetReader(sit_the_test(teaching, SWITCH, 0), teaching.pages())
    player._worth = lambda _: 0
    assert not passes(player)
    assert {skill for skill, *_ in player.log.mistakes} == {Skill.SWITCH}


def test_the_spanish_sheets_show_the_published_squares():
    found = teachings(SPANISH)
    sheets = {page.title: dict(page.figure.rows) for name in SPANISH_LESSONS[1:3] for page in found[name].pages()}
    assert sheets["Doubling with more cards"]["11"] == ("D4", "D5", "D5", "D5", "D5", "D4", "D4", "D4", "D3", "D3")
    assert sheets["Drawing for 6-7-8"]["6,8 spades"][2:5] == ("H", "H", "H")
    assert [codes for title, codes in sheets["After a double"].items() if title.endswith("16")] == [
        tuple("SSSSSSRRRR")
    ] * 2


def test_the_spanish_count_is_walkers_and_a_blackjack_counter_fails_it():
    teaching = teachings(SPANISH)["spanish-count"]
    assert [page.title for page in teaching.pages()[:2]] == ["Start at −24", "A fresh shoe is at −4"]
    assert passes(GuidedPlayer(sit_the_test(teaching, SPANISH, 0)))
    assert not passes(BlackjackPlayer(sit_the_test(teaching, SPANISH, 0)))


class SideBetReader(GuidedPlayer):
    def __init__(self, driver, pages):
        super().__init__(driver)
        self.footers = {page.title: getattr(page.figure, "footer", "") for page in pages}
        groups = getattr(pages[0].figure, "groups", ())
        self.tags = {card.rank: parse_number(group.caption.split()[1]) for group in groups for card in group.cards}

    def choice(self, offered):
        subject = self.driver.subject
        if isinstance(subject, Flash):
            return str(self.tags[subject.cards[0].rank])
        if self.driver.facts:
            (level,), trigger = self.driver.facts.values(), re.search(r"(\S+) or higher", self.footers[subject.title])
            return "yes" if trigger and parse_number(level) >= parse_number(trigger[1]) else "no"
        first, second = subject.hand
        wins = {
            "Lucky Ladies": total(subject.hand)[0] == 20,
            "Perfect Pairs": first.rank == second.rank,
            "Over 13": first.value + second.value > 13,
        }
        return "yes" if next(wins[title] for title in wins if title in self.driver.step.prompt) else "no"

    def number(self, wanted):
        return self._fact("Second count so far", None) + sum(self.tags[card.rank] for card in self.driver.subject.cards)


@pytest.mark.parametrize(("setup", "name"), [(LADIES, "side-bets"), (OVER, "side-bets"), (OVER, "second-count")])
def test_the_pages_on_side_bets_answer_every_question_and_touch_no_skill(setup, name):
    teaching = teachings(setup)[name]
    for seed in range(4):
        reader = SideBetReader(sit_the_test(teaching, setup, seed), teaching.pages())
        assert passes(reader)
        assert not reader.log.mistakes
        assert {(answer.drill, answer.skill) for answer in reader.log.answers} == {("lesson", Skill.LESSON)}
        assert not passes(BlackjackPlayer(sit_the_test(teaching, setup, seed)))


def test_no_index_is_taught_for_insurance_that_goes_by_the_second_count():
    assert [any(key.spot is None for key in indices_to_teach(each)) for each in (LADIES, OVER)] == [True, False]


def test_a_side_bets_page_gives_this_tables_prizes_and_the_plans_trigger():
    richer = replace(
        LADIES, rules=LADIES.rules.offering("lucky-ladies", prizes=tuple(map(Fraction, (1000, 200, 25, 10, 5))))
    )
    footers = set()
    for setup, least_prize in ((LADIES, "4 to 1"), (richer, "5 to 1")):
        _, ladies, pairs = teachings(setup)["side-bets"].pages()
        (wager,) = sides_for(setup).wagers
        assert (ladies.figure.rows[-1][1], ladies.figure.footer) == (least_prize, f"Bet it {wager.trigger}")
        assert "Your plan bets $10" in ladies.text
        assert pairs.figure.footer == "Never bet it"
        footers.add(ladies.figure.footer)
    assert len(footers) == 2
    assert "leaves it out" in teachings(OFFERED)["side-bets"].pages()[1].text


@pytest.mark.parametrize(
    ("setup", "name", "in_blackjack"),
    [
        (SWITCH, "switch-rules", r"Whatever I like|I win|\$15"),
        (FREE_BET, "free-bet-rules", r"Neither|I win"),
        (SPANISH, "spanish-rules", r"None|52|It is a push|Nothing|\$10$|No, only"),
    ],
)
def test_the_rules_are_asked_point_by_point_and_blackjacks_answers_fail(setup, name, in_blackjack):
    teaching = teachings(setup)[name]
    for seed in range(3):
        questions = teaching.questions(seed)
        assert len(questions) == len(teaching.lesson.points)
        assert all(len(set(each.choices)) == len(each.choices) for each in questions)
        wrong = [[one for one in each.choices if one != each.choices[each.right]] for each in questions]
        assert sum(any(re.match(in_blackjack, one) for one in each) for each in wrong) > len(questions) / 4


@pytest.mark.parametrize(
    ("setup", "untrue"),
    [
        (SPANISH, r"pack of 52|from 2 to 10|cancel out|called even money|double only on|cannot double|with 13 or more"),
        (SWITCH, r"pay you extra|called even money|with 13 or more|If the dealer busts and you have not"),
        (FREE_BET, r"with 13 or more|If the dealer busts and you have not|most other pairs"),
    ],
)
def test_no_page_says_what_is_untrue_of_the_game_or_shows_a_card_that_it_lacks(setup, untrue):
    usual = " ".join(page.text for each in teachings(BLACKJACK).values() for page in each.pages())
    assert all(re.search(each, usual) for each in untrue.split("|"))
    for teaching in teachings(setup).values():
        for each in (*teaching.pages(), *teaching.questions(0), *teaching.questions(1)):
            assert not re.search(untrue, each.text)
            assert set(re.findall(r"rank='(.)'", repr(each.figure))) <= set(setup.rules.deck.ranks)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


def today_at(store, setup, days=0):
    today = load_today(store, setup, [], NOW + timedelta(days))
    today.save(store)
    return today


def do_the_plan(store, today):
    for item in list(today.items):
        today.record(item, 1, 1, passed=True)
    today.save(store)


def leave_the_course(store, way):
    """A finished course is stored as earlier releases stored it."""
    if way == "finished":
        store.set_setting(
            "today.hi-lo", {"passed": [each.name for each in lessons_for(BLACKJACK) if not each.is_extra]}
        )
    today = today_at(store, BLACKJACK)
    if way == "skipped":
        today.set_skipped(True)
    do_the_plan(store, today)


@pytest.mark.parametrize("way", ["finished", "skipped"])
@pytest.mark.parametrize(
    ("setup", "names"),
    [
        (SPANISH, SPANISH_LESSONS),
        (SWITCH, ["switch-rules", "switch-plays"]),
        (FREE_BET, ["free-bet-rules", "free-bet-plays"]),
        (OVER, ["second-count", "side-bets"]),
    ],
)
def test_a_new_table_leads_to_its_lessons_that_same_day_and_undoes_nothing(store, way, setup, names):
    leave_the_course(store, way)
    before, today = today_at(store, BLACKJACK), today_at(store, setup)
    assert not before.course.for_table
    assert [item.lesson for item in today.items if not item.result][: len(names)] == names
    assert "Your table has something new" in greeting(today, "", "")[1]
    assert (today.course.ahead, today.learner.drills) == ([], before.learner.drills)
    assert not untaught_skills(store, setup)
    assert all(map(today.course.has_finished, list(today.course.units.values())[:6])) == (way == "finished")
    course = today.course
    do_the_plan(store, today)
    assert milestone(course, today.course) == "You have learned what differs at your table."
    assert not today_at(store, setup, days=1).course.for_table
    assert today_at(store, BLACKJACK, days=1).course.marks >= before.course.marks


def test_someone_who_knows_their_table_can_say_so(store):
    leave_the_course(store, "skipped")
    today = today_at(store, SPANISH)
    today.skip_table_lessons()
    today.save(store)
    assert not [item for item in today_at(store, SPANISH).items if item.lesson]


def test_the_lessons_on_indices_come_again_for_spanish_21_and_stay_passed_meanwhile(store):
    leave_the_course(store, "finished")
    course = today_at(store, SPANISH).course.with_passed([*SPANISH_LESSONS, "surrender"])
    assert course.next.name == "indices-1"
    assert course.has_passed(course.next)
    assert course.with_lesson_passed("indices-1", NOW.date()).next.name == "indices-2"


def test_the_lessons_on_indices_come_again_only_in_a_game_where_they_were_not_learned():
    def is_offered(marks, setup):
        course = CourseRecord(lessons_for(setup), marks)
        return course.is_to_do(course.lesson("indices-1"))

    def learned(marks, setup):
        return CourseRecord(lessons_for(setup), frozenset(marks)).with_known("indices-1").marks

    assert is_offered(learned([], SPANISH), BLACKJACK)
    assert not is_offered(learned(learned([], SPANISH), BLACKJACK), BLACKJACK)
    assert not is_offered(frozenset(["indices-1"]), BLACKJACK)  # as an earlier release noted it
    assert not is_offered(learned(["indices-1"], SPANISH), BLACKJACK)


def test_the_best_18_are_18_wherever_they_are_counted_and_the_lessons_teach_them_all():
    assert count_played(ranked_groups(ranked_indices(SPANISH))) == 18
    assert indices_to_teach(SPANISH) == strategy_for(SPANISH).chart.keyed_indices()
    lessons = [each for each in teachings(SPANISH).values() if each.lesson.uses_indices]
    titles = [page.title for each in lessons for page in each.pages() if " against " in page.title]
    assert len(set(titles)) == 18
    assert "Hard 14 (2–3 cards) against a 3" in titles


def test_the_bright_squares_differ_from_one_blackjack_chart():
    sheet = exercises.changes_in(strategy_for(SPANISH)).sheet("hard")
    (sixteen,) = (row for row in sheet if row.spots[0].row == 16)
    assert [up for up, square in sixteen.squares.items() if square.is_new] == [9, 10]


def test_the_lesson_on_doubling_shows_every_low_total_that_the_chart_doubles():
    six = Spot("hard", 6, 6)
    strategy = strategy_for(SPANISH)
    chart = replace(strategy.chart, cells={**strategy.chart.cells, six: Cell.parse("Dh")})
    assert ChartPart(replace(strategy, chart=chart), "low").plays[six] == "double"
    assert six not in ChartPart(strategy, "low").plays


def test_another_side_bet_brings_the_lesson_back_and_one_fewer_does_not(store):
    leave_the_course(store, "skipped")
    do_the_plan(store, today_at(store, LADIES))
    fewer = replace(LADIES, rules=BLACKJACK.rules.offering("lucky-ladies"))
    more = replace(LADIES, rules=LADIES.rules.offering("royal-match"))
    assert [today_at(store, each, days=1).meets_a_new_table for each in (fewer, more)] == [False, True]


def test_the_placement_test_passes_no_lesson_on_the_table_and_does_not_wait_for_one(store):
    today = today_at(store, SPANISH)
    for item in today.placement():
        today.place(item)
    assert not today.placement()
    assert [each.name for each in today.course.for_table] == SPANISH_LESSONS
    assert "basic" in today.course.taught


def test_a_newcomers_table_waits_with_side_bets_until_their_lessons(store):
    assert {Skill.SIDE_BET, Skill.SECOND_COUNT} <= untaught_skills(store, OVER)
    assert not [item for item in today_at(store, OVER).items if not item.lesson]
    store.set_setting("today.hi-lo", {"passed": ["second-count", "side-bets"]})
    assert not {Skill.SIDE_BET, Skill.SECOND_COUNT} & untaught_skills(store, OVER)


def test_the_plan_practises_side_bets_and_a_second_count_only_where_the_betting_plan_has_them(store):
    def titles(setup, days):
        today = today_at(store, setup, days)
        today.skip_table_lessons()
        return {item.title for item in today.items} & {"Two counts at once", "Bets and side bets"}

    leave_the_course(store, "skipped")
    assert titles(BLACKJACK, 1) == titles(OFFERED, 1) == set()
    assert titles(LADIES, 1) == {"Bets and side bets"}
    assert titles(OVER, 1) == {"Two counts at once", "Bets and side bets"}
    log(store, "second-count", right=40, days_ago=0)
    assert titles(OVER, 2) == {"Bets and side bets"}
    assert "Two counts at once" in titles(OVER, 3)
