from tests.drills.seeing import marks
from trainer.base.numbers import parse_number
from trainer.counting.count import Count
from trainer.game.hand import INSURANCE, Situation


def test_the_chart_at_the_count_on_show_is_right(begin, store):
    driver = begin("deviations", length=25)
    for _ in driver.questions():
        situation = Situation.dealt(driver.strategy.rules, driver.subject.hand, driver.subject.up)
        if "insure" in driver.offered:
            situation = Situation(situation.cards, situation.up, INSURANCE)
        count = Count(parse_number(driver.facts["True count"]), 52)
        driver.choose(driver.strategy.advise(situation, count).action)
    assert marks(store) == [True] * 25
