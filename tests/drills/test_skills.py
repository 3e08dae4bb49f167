import subprocess
import sys

from trainer.drills.questions import KINDS
from trainer.drills.registry import DRILLS, TITLES, main_skill
from trainer.drills.skills import Skill, number_writer, skill_title
from trainer.drills.table.play import TABLE


def test_a_skill_is_its_stored_name_and_an_unknown_one_still_has_a_title():
    assert Skill.RUNNING_COUNT == "running-count"
    assert [skill_title(name) for name in ("tray", "shuffle-tracking")] == ["Decks left", "Shuffle tracking"]
    assert [number_writer(name)(2) for name in ("true-count", "bet", "shuffle-tracking")] == ["+2", "$2", "2"]


def test_every_skill_has_a_kind_of_question_and_a_drill():
    declared = {skill for drill in (TABLE, *DRILLS.values()) for skill in drill.skills}
    assert set(Skill) == set(KINDS) == declared | {Skill.LESSON}  # only the course asks a lesson's questions


def test_an_import_without_a_skill_gets_the_one_that_the_release_gave_it():
    renamed = {
        "table-scan": "running-count",
        "tags": "tag",
        "basic": "play",
        "deviations": "play",
        "table": "play",
        "check-out": "play",
        "strict-check-out": "countdown",
        "index-recall": "index",
        "bets": "bet",
        "ace-side-count": "aces",
        "back-counting": "join",
        "nerve": "bet",
        "two-tables": "table-choice",
        "spotter": "call",
        "big-player": "code-word",
    }
    assert {name: main_skill(name) for name in TITLES} == {name: renamed.get(name, name) for name in TITLES}
    assert main_skill("unheard-of") is None


def test_opening_a_history_loads_no_drill():
    check = "import sys, trainer.history.backups; sys.exit('trainer.drills.script' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
