import re

from tests.drills.seeing import marks


def test_index_recall(begin, store):
    driver = begin("index-recall", length=12)
    chart = driver.strategy.chart
    known = {(str(spot).lower(), index.action.value): index for spot, index in chart.indices()}
    known["insurance", "insure"] = chart.insurance
    for slip in [20] + [0] * 11:
        driver.watch()
        action, direction = re.match(r"(\w+) when the true count is (.+)", driver.step.prompt).groups()
        index = known[driver.facts["Index for"].lower(), action.lower()]
        assert ("above" in direction) == index.upward
        driver.type(index.value + slip)
    assert marks(store) == [False] + [True] * 11
