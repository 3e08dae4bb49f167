"""The answers that speak to today's table, and how many more a score needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from trainer.counting.count import Reading
from trainer.drills.skills import Skill
from trainer.drills.table.options import TableOptions
from trainer.game.hand import INSURANCE, SWAP, Action, Situation
from trainer.library.table import Table

FEWEST_RAISED_BETS = 5
FEWEST_TURNS = 3  # chances to join, and as many to drop out
# The table deals a card in this time. With its pauses, it is no harder than a drill at the slower pace.
TABLE_PACE_MS = TableOptions().pace_ms
SLOWEST_TABLE_PACE_MS = 900
SHORT_DRILLS = (
    "basic", "deviations", "bets", "switch", "running-count", "table-scan", "ace-side-count", "tray", "true-count",
    "spotter", "big-player",  # a few rounds of a shoe that someone else began show no more than a drill does
)  # fmt: skip
PACE = "pace"  # it stands among the skills, though no question asks for it


class MeasuredSkill(NamedTuple):
    drill: str  # where to practise it
    fewest: int = 0  # answers, before there is a score


SKILLS: dict[str, MeasuredSkill] = {
    Skill.RUNNING_COUNT: MeasuredSkill("running-count", 15),
    Skill.TRAY: MeasuredSkill("tray", 10),
    Skill.TRUE_COUNT: MeasuredSkill("true-count", 15),
    Skill.ACES: MeasuredSkill("ace-side-count"),
    Skill.PLAY: MeasuredSkill("deviations", 50),
    Skill.INSURANCE: MeasuredSkill("deviations"),
    Skill.SWITCH: MeasuredSkill("switch"),
    Skill.BET: MeasuredSkill("bets", 15),
    Skill.SIDE_BET: MeasuredSkill("table"),
    Skill.SECOND_COUNT: MeasuredSkill("ace-side-count"),
    Skill.LEAVE: MeasuredSkill("table"),
    Skill.JOIN: MeasuredSkill("back-counting", 20),
    PACE: MeasuredSkill("table"),
}


class Occasion(NamedTuple):
    """What made an answer harder, or dearer to miss."""

    at_table: bool = False
    raised: bool = False  # a bet above the least was called for
    deep: bool = False  # in the second half of the cards that are dealt
    tired: bool = False
    strained: bool = False  # after talk, or in shoes that were chosen to lose


class CountCheck(NamedTuple):
    cards: int
    slip: float  # nan: the count was lost
    pace_ms: float
    occasion: Occasion
    level: float | None  # of the last bet, at the table
    of_this_deck: bool = True  # with other cards, the count starts and runs elsewhere

    @property
    def table_cards(self) -> float:
        """How many cards at the table's pace give as much chance to slip."""
        if self.pace_ms < TABLE_PACE_MS:
            return self.cards * (TABLE_PACE_MS / self.pace_ms) ** 3
        return self.cards * min(1, SLOWEST_TABLE_PACE_MS / self.pace_ms)


class AceCheck(NamedTuple):
    cards: int
    too_many: float | None  # None: no count was given
    occasion: Occasion


class TrayEstimate(NamedTuple):
    decks_left: float
    too_many: float  # decks
    occasion: Occasion
    of_this_shoe: bool


class Division(NamedTuple):
    running: float
    decks_left: float
    cards_counted: int  # since the running count was last told; 0 in a drill, which shows it
    level: float
    too_high: float
    occasion: Occasion
    of_this_deck: bool = True


# In what follows, `blamed` names the way of reading the count that led to a wrong answer, or may have.


class Played(NamedTuple):
    situation: Situation
    reading: Reading | None  # None where an imported answer has no count
    right: Action  # on its day
    made: Action | None  # None: time ran out
    occasion: Occasion
    blamed: Skill | None = None
    doubled: float = 1.0  # the share of a full double that was put up
    of_this_deck: bool = True


class BetMade(NamedTuple):
    level: int
    extra_units: float  # on each hand, beyond those called for
    extra_hands: int
    occasion: Occasion
    blamed: Skill | None = None


class SideBetChoice(NamedTuple):
    """Insurance by a second count is one too, with a stake of 1."""

    name: str
    by_second: bool
    level: int | None  # of the count that it went by; None is far from the trigger
    called: float  # money on each box, on its day
    made: float
    occasion: Occasion
    blamed: Skill | None = None


class Leaving(NamedTuple):
    level: int
    depth: float | None  # as a share of the cards that are dealt
    should_leave: bool
    left: bool
    occasion: Occasion
    blamed: Skill | None = None


class Joining(NamedTuple):
    level: int
    was_playing: bool
    should_play: bool
    played: bool
    occasion: Occasion
    blamed: Skill | None = None


class Thought(NamedTuple):
    """The time that one decision took."""

    seconds: float
    is_bet: bool
    occasion: Occasion


@dataclass
class Sample:
    counts: list[CountCheck] = field(default_factory=list)
    second_counts: list[CountCheck] = field(default_factory=list)
    aces: list[AceCheck] = field(default_factory=list)
    trays: list[TrayEstimate] = field(default_factory=list)
    divisions: list[Division] = field(default_factory=list)
    bets: list[BetMade] = field(default_factory=list)
    side_bets: list[SideBetChoice] = field(default_factory=list)  # whatever today's plan calls for
    leavings: list[Leaving] = field(default_factory=list)
    joinings: list[Joining] = field(default_factory=list)
    plays: list[Played] = field(default_factory=list)  # those for which today's chart differs are still among them
    thoughts: list[Thought] = field(default_factory=list)
    charts: list[Mapping[str, Any]] = field(default_factory=list)  # that the plays were graded by, as they were logged
    source: str = field(default="", compare=False)  # the same for samples that were read from the same answers

    def missing(self, table: Table) -> dict[str, int]:
        """How many more answers each skill needs."""
        setup, betting = table.setup, table.betting
        have: dict[str, int] = {Skill.RUNNING_COUNT: len(self.counts)}
        has_counts = setup.rules.carries_a_count
        if setup.system.divisor and has_counts:
            have |= {Skill.TRAY: len(self.trays), Skill.TRUE_COUNT: len(self.divisions)}
        have[Skill.PLAY] = sum(play.right not in (*INSURANCE, *SWAP) for play in self.plays)
        needed = {skill: SKILLS[skill].fewest - had for skill, had in have.items()}
        if has_counts and any(table.raises_at(count) for count, _ in betting.ramp.steps):
            # Minimum bets alone say nothing of whether the user ever raises.
            raised = sum(table.raises_at(bet.level) for bet in self.bets)
            needed[Skill.BET] = max(SKILLS[Skill.BET].fewest - len(self.bets), FEWEST_RAISED_BETS - raised)
        if has_counts and betting.tactics.enter_at is not None:
            # Watching alone says nothing of whether the user ever joins, or drops out again.
            turns = [each.was_playing for each in self.joinings if each.was_playing != each.should_play]
            fewest_turns = min(turns.count(True), turns.count(False))
            needed[Skill.JOIN] = max(SKILLS[Skill.JOIN].fewest - len(self.joinings), FEWEST_TURNS - fewest_turns)
        return {skill: more for skill, more in needed.items() if more > 0}
