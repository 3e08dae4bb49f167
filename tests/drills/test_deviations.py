from dataclasses import replace
from random import Random

from tests.drills.driver import Driver
from tests.drills.seeing import marks
from trainer.base.numbers import parse_number
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.count import Count
from trainer.counting.strategy import Leniency
from trainer.drills import deviations
from trainer.game.hand import INSURANCE, Situation
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup


def test_the_chart_at_the_count_on_show_is_right(begin, store):
    driver = begin("deviations", length=25)
    for _ in driver.questions():
        situation = Situation.dealt(driver.strategy.rules, driver.subject.hand, driver.subject.up)
        if "insure" in driver.offered:
            situation = Situation(situation.cards, situation.up, INSURANCE)
        count = Count(parse_number(driver.facts["True count"]), 52)
        driver.choose(driver.strategy.advise(situation, count).action)
    assert marks(store) == [True] * 25


def answered_with_the_first_key(store, focus):
    driver = Driver(replace(deviations.DRILL, focus=focus), store, length=40)
    for _ in driver.questions():
        driver.choose(driver.offered[0])
    return [entry for entry, _ in store.entries()]


def test_a_focus_on_insurance_asks_on_both_sides_of_its_index(store):
    answers = [entry.answer for entry in answered_with_the_first_key(store, (INSURANCE_SPOT,))]
    offers = [answer.expected for answer in answers if answer.skill == "insurance"]
    assert 20 <= len(offers) < 40
    assert set(offers) == {"insure", "decline"}


def test_without_indices_no_question_teaches_a_play_that_an_index_would_change():
    strategy = strategy_for(Setup.default(), Leniency())
    newcomer = replace(strategy, chart=strategy.chart.with_only({}))
    expert = replace(strategy, chart=strategy.full)
    rng = Random(1)
    questions = [deviations.basic_question(newcomer, rng) for _ in range(100)]
    for spot in (INSURANCE_SPOT, Spot("hard", 12, 4)):
        questions += [deviations.cell_question(newcomer, rng, spot) for _ in range(30)]
    assert all(newcomer.advise(*each).action is expert.advise(*each).action for each in questions)


def test_a_focus_on_a_case_that_this_chart_lacks_asks_about_its_cell(store):
    entries = answered_with_the_first_key(store, (Spot("hard", 13, 2, "no such case"),))
    assert sum(entry.spot == "hard 13 v 2" for entry in entries) >= 20
