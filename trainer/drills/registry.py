"""Every drill, in the order in which one learns them."""

from typing import Any

from trainer.drills import (
    ace_side_count,
    basic,
    bets,
    countdown,
    deviations,
    index_recall,
    running_count,
    switch,
    table_scan,
    tags,
    tray,
    true_count,
)
from trainer.drills.script import Drill
from trainer.drills.skills import Skill
from trainer.drills.table import back_counting, check_out
from trainer.drills.table.play import TABLE

# By skill, each with a few words for its card.
GROUPS: dict[str, list[tuple[Drill[Any], str]]] = {
    "Keep the count": [
        (tags.DRILL, "Know each card at sight"),
        (running_count.DRILL, "Keep up with the deal"),
        (countdown.DRILL, "A deck against the clock"),
        (table_scan.DRILL, "A whole table at a glance"),
    ],
    "Size the bet": [
        (tray.DRILL, "How many decks are left?"),
        (true_count.DRILL, "Estimate, then divide"),
        (bets.DRILL, "From count to chips"),
        (ace_side_count.DRILL, "Two counts at once"),
    ],
    "Play the hand": [
        (basic.DRILL, "Every hand, with no count"),
        (index_recall.DRILL, "Your indices by heart"),
        (deviations.DRILL, "When to leave the chart"),
        (switch.DRILL, "For Blackjack Switch"),
    ],
    "Put it together": [
        (back_counting.DRILL, "Join only the good shoes"),
        (check_out.DRILL, "Whole shoes, pass or fail"),
    ],
}
DRILLS = {drill.name: drill for group in GROUPS.values() for drill, _ in group}
_WITH_TABLE: dict[str, Drill[Any]] = {TABLE.name: TABLE, **DRILLS}
TITLES = {name: drill.title for name, drill in _WITH_TABLE.items()}


def main_skill(name: str) -> Skill | None:
    """None for a drill that we do not know."""
    drill = _WITH_TABLE.get(name)
    return drill.skills[0] if drill else None
