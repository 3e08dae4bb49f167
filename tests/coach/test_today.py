import uuid
from datetime import datetime, timedelta

import pytest

from tests.support import strategy_of
from trainer.base.options import with_values
from trainer.base.resources import read_toml
from trainer.coach.due import weak_spots
from trainer.coach.findings import Finding
from trainer.coach.plan import COSTLIEST, lesson_item
from trainer.coach.today import drill_for, load_today, plan_data
from trainer.counting.chart import Spot
from trainer.counting.ramp import Ramp
from trainer.drills.answer import Answer
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.library.setup import Setup

NOW = datetime.now().astimezone()
TAUGHT = ("tags", "running-count", "tray", "true-count", "basic", "bets", "deviations")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


def log(store, drill, right=0, wrong=0, days_ago=1, spot=None, system="hi-lo", aided=False):
    time, skill = NOW - timedelta(days_ago), "play" if spot else drill
    store.add_all(
        Entry(Answer(uuid.uuid4().hex, time, drill, skill, system, {}, 0, 0, correct, 900, aided=aided), spot)
        for correct in [True] * right + [False] * wrong
    )


def today_of(store, system="hi-lo", findings=(), now=NOW, ranking=(), decks=6):
    setup = Setup.default().with_values({"decks": decks}).with_system(system)
    return load_today(store, setup, Ramp.usual(setup.system, decks), findings, now, ranking)


def test_weak_spots_are_unaided_cells_of_this_chart_and_system(store):
    log(store, "basic", wrong=1, spot="hard 12 v 4")
    log(store, "table", wrong=1, spot="hard 13 v 2", aided=True)
    log(store, "basic", wrong=1, spot="hard 14 v 2", system="ko")
    for foreign in ("hard 99 v 2", "nonsense", "pair X v 2"):
        log(store, "basic", wrong=1, spot=foreign)
    assert weak_spots(store, strategy_of()) == [Spot("hard", 12, 4)]


@pytest.mark.parametrize("decks", [1, 6])
@pytest.mark.parametrize("system", read_toml("systems.toml"))
def test_every_lesson_reads_and_sets_options_that_its_drill_has(system, decks):
    today = today_of(None, system, decks=decks)
    assert all(lesson.screens for lesson in today.learner.lessons)
    for item in [*map(lesson_item, today.learner.lessons), *today.placement()]:
        if item.drill:
            drill = drill_for(item)
            assert drill.name == item.drill
            assert item.overrides.items() <= drill.overrides.items()
            assert with_values(drill.options, drill.overrides).length == item.overrides["length"]


def test_lessons_are_worded_for_the_system():
    ko, hi_lo = today_of(None, "ko"), today_of(None)
    assert "KO starts at −20" in ko.lesson("running-count").screens[0].text
    assert "adds up to +4" in ko.lesson("running-count").screens[-1].text
    assert {"tray", "true-count"}.isdisjoint(lesson.name for lesson in ko.learner.ahead)
    assert "+12 ÷ 3 gives +4" in hi_lo.lesson("true-count").screens[1].text


def test_without_a_history_the_plan_starts_the_path():
    plan = plan_data(None, [])
    assert [item["drill"] for item in plan[:2]] == ["tags", "running-count"]
    assert sum(item["minutes"] for item in plan) == 10


def test_a_plan_gives_reasons_holds_for_its_day_and_follows_a_ranking(store):
    for drill in TAUGHT:
        log(store, drill, right=40, days_ago=20 if drill == "bets" else 2)
    log(store, "tray", right=20, wrong=20)
    log(store, "basic", wrong=1, spot="hard 12 v 4")
    findings = [Finding("wrong-tag", "You count 7 as +1.", "9 of 12", "running-count", {"stress": "7"})]
    assert (
        today_of(store, findings=findings, ranking=["bet"]).items[0].why == f"Last practised 20 days ago. {COSTLIEST}"
    )
    today = today_of(store, findings=findings)
    whys = " ".join(item.why for item in today.items)
    assert whys.startswith("You count 7 as +1.")
    assert "You missed 12 v 4 last time." in whys
    assert 9 <= sum(item.minutes for item in today.items) <= 11
    today.complete(today.items[1], store.recent(3))
    today.save(store)
    again = today_of(store)
    assert [(item.why, item.result) for item in again.items] == [(item.why, item.result) for item in today.items]
    assert not any(item.result for item in today_of(store, now=NOW + timedelta(1)).items)
    assert today_of(store, "ko").is_new


def test_an_aimed_drill_comes_first_and_takes_the_place_of_its_lesson(store):
    log(store, "tags", right=40)
    log(store, "running-count", right=20, wrong=20)
    finding = Finding("wrong-tag", "You count 7 as +1.", "9 of 12", "running-count", {"stress": "7"})
    assert today_of(store).items[0].lesson == "running-count"
    assert drill_for(today_of(store, findings=[finding]).items[0]).overrides["stress"] == "7"


def test_after_a_change_of_system_the_plan_aims_only_at_what_that_system_needs(store):
    division = Finding("weak-link", "The division slips.", "", "true-count")
    tag = Finding("wrong-tag", "You count a 7.", "", "tags", system="hi-lo")
    assert today_of(store, "hi-lo", [division, tag]).learner.findings == [division, tag]
    ko = today_of(store, "ko", [division, tag])
    assert not ko.learner.findings
    assert not {division.message, tag.message} & {item.why for item in ko.items}
