"""Every drill, in the order in which one learns them."""

from typing import Any

from trainer.drills import (
    ace_side_count,
    basic,
    bets,
    countdown,
    deviations,
    index_recall,
    real_deck,
    running_count,
    switch,
    table_scan,
    tags,
    tray,
    true_count,
)
from trainer.drills.script import Drill
from trainer.drills.skills import Skill
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.sprints.minute import SPRINTS
from trainer.drills.table import back_counting, check_out, nerve, strict_check_out
from trainer.drills.table.mid_shoe import big_player, spotter, two_tables
from trainer.drills.table.play import TABLE

IN_A_CASINO = "Get ready for a casino"
# By skill, each with a sentence for its tile.
GROUPS: dict[str, list[tuple[Drill[Any], str]]] = {
    "Keep the count": [
        (tags.DRILL, "Learn what each card counts."),
        (running_count.DRILL, "Count cards as they are dealt."),
        (countdown.DRILL, "Count a deck against the clock."),
    ],
    "Size the bet": [
        (tray.DRILL, "Judge how many decks are left."),
        (true_count.DRILL, "Divide by the decks left."),
        (bets.DRILL, "Choose the bet for the count."),
        (ace_side_count.DRILL, "Track aces or a second count."),
    ],
    "Play the hand": [
        (basic.DRILL, "Learn each hand's best play."),
        (index_recall.DRILL, "Recall when a play changes."),
        (deviations.DRILL, "Let the count change your play."),
        (switch.DRILL, "Swap cards in Blackjack Switch."),
    ],
    "Put it together": [
        (table_scan.DRILL, "Count a table at a glance."),
        (back_counting.DRILL, "Join when the count is good."),
        (check_out.DRILL, "Play whole shoes as a test."),
        (strict_check_out.DRILL, "Play 100 hands with no error."),
    ],
    IN_A_CASINO: [
        (real_deck.DRILL, "Count your own deck."),
        (nerve.DRILL, "Hold to your plan."),
        (two_tables.DRILL, "Keep two counts at once."),
        (spotter.DRILL, "Call a team-mate in."),
        (big_player.DRILL, "Come in on a code word."),
    ],
}
DRILLS = {drill.name: drill for group in GROUPS.values() for drill, _ in group}
CASINO_DRILLS = tuple(drill.name for drill, _ in GROUPS[IN_A_CASINO])  # they come in once the course is done
_WITH_TABLE: dict[str, Drill[Any]] = {TABLE.name: TABLE, **DRILLS}
TITLES = {name: drill.title for name, drill in _WITH_TABLE.items()}
# These stay out of DRILLS and TITLES, from which the coach fills a plan: their length and options are fixed.
CONTESTS: dict[str, Drill[Any]] = {contest.name: contest for contest in (*SPRINTS, DAILY_SHOE)}


def main_skill(name: str) -> Skill | None:
    """None for a drill that we do not know."""
    drill = _WITH_TABLE.get(name) or CONTESTS.get(name)
    return drill.skills[0] if drill else None
