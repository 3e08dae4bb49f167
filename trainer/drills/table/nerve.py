"""A sitting in which the big bets lose."""

from trainer.drills.script import Drill
from trainer.drills.skills import Skill
from trainer.drills.table import play
from trainer.drills.table.options import TableOptions
from trainer.drills.table.sitting import SITTING_SKILLS

DRILL = Drill(
    "nerve",
    "Nerve",
    "Play a few shoes as you would with your own money.",
    TableOptions(length=20),
    play.script,
    "Round",
    skills=tuple(dict.fromkeys((Skill.BET, *SITTING_SKILLS))),
)
