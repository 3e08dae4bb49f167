from dataclasses import replace

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import ConstantPlayer, MemoryLog, PerfectPlayer
from tests.user import User
from trainer.coach.today import load_course
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.profile import schema


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


def table_without(untaught, **options):
    drill = replace(TABLE, script=lambda practice: TABLE.script(replace(practice, untaught=frozenset(untaught))))
    return Driver(drill, MemoryLog(), **options)


def test_a_newcomer_is_asked_and_graded_only_on_what_was_taught(store):
    runs = User(store).runs
    assert ConstantPlayer(table_without(runs.untaught(), length=8), 10).play().answers == []
    schema.COURSE.write(store, ["tags", "running-count"])
    log = ConstantPlayer(table_without(runs.untaught(), length=8), 10).play()
    assert {answer.skill for answer in log.answers} == {Skill.RUNNING_COUNT}


def test_basic_strategy_is_no_mistake_until_the_indices_are_taught():
    def mistakes(untaught):
        player = PerfectPlayer(table_without(untaught, length=40, stacked=True))
        player.method.play = lambda situation, *_: player.method.basic_play(situation)
        return player.play().mistakes

    assert mistakes([])
    assert not mistakes([Skill.INDEX])


def test_someone_who_skipped_the_course_is_graded_on_everything(store):
    user = User(store)
    schema.COURSE.write(store, sorted(load_course(store, user.settings.setup).with_skipped(True).marks))
    assert not user.runs.untaught()


def test_someone_who_has_played_at_the_table_is_graded_as_before(store):
    PerfectPlayer(Driver(TABLE, store, length=1)).play()
    assert not User(store).runs.untaught()
