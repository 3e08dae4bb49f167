from random import Random

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, PerfectPlayer, setup_of
from trainer.coach.casino.talk_cost import Checks, Stretch, TalkCost, read_talk_cost
from trainer.coach.plan import WITH_TALK
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.history.records import Entry


class Distracted(PerfectPlayer):
    """Every second question knocks its count off, until the dealer puts it right."""

    slip = questions = 0

    def running(self):
        return super().running() + self.slip

    def look(self):
        step = super().look()
        self.slip *= bool(self.seen)
        return step

    def answer(self, step):
        super().answer(step)
        self.questions += step.wants is Skill.TALK
        self.slip += step.wants is Skill.TALK and self.questions % 2
        self.slip *= step.wants is not Skill.RUNNING_COUNT


class Deaf(PerfectPlayer):
    def answer(self, step):
        self.driver.let_time_run_out() if step.wants is Skill.TALK else super().answer(step)


@pytest.mark.parametrize(
    ("player", "headline"),
    [
        (PerfectPlayer, "Talk has not cost you the count"),
        (Distracted, "About 1 question in 2 costs you the count"),
        (Deaf, "You let too much talk go by"),
    ],
)
def test_simulated_players_are_told_what_talk_does_to_them(store, player, headline):
    options = {**WITH_TALK.overrides, "minutes": 0, "length": 150, "stacked": False}
    log = player(Driver(TABLE, MemoryLog(), setup_of("shoe-s17"), **options)).play()
    store.add_all(map(Entry, log.answers))
    assert read_talk_cost(store, "hi-lo").headline == headline
    assert read_talk_cost(store, "ko").remark.startswith("It takes about 30 more checks")


def test_talk_is_not_blamed_for_the_slips_of_longer_stretches():
    rng = Random(1)

    def stretches(cards, talks):
        return [Stretch(cards, talks, rng.random() > 0.995**cards) for _ in range(150)]

    cost = TalkCost(stretches(12, 0), stretches(40, 2), Checks(50, 50))
    assert Checks.of(cost.talkative).right < Checks.of(cost.quiet).right - 10
    assert not cost.is_costly


def test_a_few_slips_are_neither_blamed_on_talk_nor_waved_away():
    quiet, talkative = [Stretch(12, 0, False)] * 30, [Stretch(12, 1, place < 3) for place in range(30)]
    assert TalkCost(quiet, talkative, Checks(30, 30)).headline == "It is too soon to say what talk costs you"


def test_someone_who_lets_talk_go_by_gets_no_figure_for_its_cost():
    quiet, talkative = [Stretch(12, 0, False)] * 30, [Stretch(12, 1, place < 9) for place in range(30)]
    ignoring, answering = (TalkCost(quiet, talkative, Checks(right, 30)) for right in (10, 30))
    assert (ignoring.headline, ignoring.checks) == ("Talk costs you the count", {})
    assert (answering.headline, answering.checks["After talk"]) == (
        "About 1 question in 3 costs you the count",
        (21, 30),
    )
