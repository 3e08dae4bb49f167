"""The table: round after round, for as long as the user likes."""

from trainer.drills.script import Drill, Next, Practice, Script
from trainer.drills.skills import Skill
from trainer.drills.table.options import TableOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting


def script(practice: Practice[TableOptions]) -> Script:
    sitting = Sitting(practice)
    while True:
        yield from sitting.round()
        yield Next()


TABLE = Drill(
    "table",
    "Table",
    "Bet and play whole shoes, with quizzes between rounds.",
    TableOptions(),
    script,
    "Round",
    skills=(*SITTING_SKILLS, Skill.ACES),
)
