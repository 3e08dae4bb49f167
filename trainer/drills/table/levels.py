"""The table's three levels. Each sets several options at once, and they can still be changed one by one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from trainer.base.options import with_values
from trainer.drills.skills import Skill
from trainer.drills.table.options import TableOptions


@dataclass(frozen=True)
class TableLevel:
    title: str
    about: str
    values: Mapping[str, object]

    def applied_to(self, options: TableOptions) -> TableOptions:
        return with_values(options, self.values)


_GENTLE = {
    "pace_ms": TableOptions.pace_ms,
    "show_totals": True,
    "show_count": False,
    "only_taught": False,
    "casino_dealing": False,
    "players_move": False,
    "distractions": False,
}
LEARNING = TableLevel(
    "Learning",
    "The deal is slow and the count is on show, so your answers are kept out of your scores.",
    {**_GENTLE, "pace_ms": 900, "show_count": True, "only_taught": True},
)
PRACTICE = TableLevel("Practice", "You keep the count, and the cards stay until you go on.", _GENTLE)
CASINO = TableLevel(
    "Casino",
    "Hands are swept as they are settled, people talk to you, and nobody tells you a lost count.",
    {
        **_GENTLE,
        "pace_ms": 450,
        "show_totals": False,
        "casino_dealing": True,
        "players_move": True,
        "distractions": True,
    },
)
LEVELS = (LEARNING, PRACTICE, CASINO)
# Where a newcomer stands until they choose one of the three.
FIRST_STEPS = TableLevel(
    "First steps",
    "The count is hidden, and only what you have been taught is graded.",
    {**_GENTLE, "only_taught": True},
)


def level_of(options: TableOptions, untaught: Collection[Skill]) -> TableLevel:
    """The nearest one, where options have been changed singly."""
    if options.casino_dealing:
        return CASINO
    if options.show_count:
        return LEARNING
    return FIRST_STEPS if untaught else PRACTICE


def dealing_of(options: TableOptions) -> dict[str, object]:
    """What a check-out takes over from the table that it is started at."""
    return {"pace_ms": options.pace_ms, "show_totals": options.show_totals, "casino_dealing": options.casino_dealing}


def level_after(level: TableLevel) -> TableLevel:
    return LEARNING if level is FIRST_STEPS else LEVELS[(LEVELS.index(level) + 1) % len(LEVELS)]
