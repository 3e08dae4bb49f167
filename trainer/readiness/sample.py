"""What is known of each of the user's skills, and how many more answers it needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from trainer.base.words import counted
from trainer.drills.skills import Skill
from trainer.drills.table.options import TableOptions
from trainer.game.cards import DECK_SIZE
from trainer.game.hand import Action, Situation
from trainer.library.table import Table
from trainer.readiness.logged_bets import LoggedBet

FEWEST_RAISED_BETS = 5
FEWEST_TURNS = 3  # chances to join, and as many to drop out
# The table deals a card in this time. With its pauses, it is no harder than a drill at the slower pace.
TABLE_PACE_MS = TableOptions().pace_ms
SLOWEST_TABLE_PACE_MS = 900


class MeasuredSkill(NamedTuple):
    subject: str  # as it reads in a sentence
    drill: str  # where to practise it
    fewest: int  # answers, before it can be measured


SKILLS: dict[str, MeasuredSkill] = {
    Skill.RUNNING_COUNT: MeasuredSkill("slips in the running count", "running-count", 15),
    Skill.TRAY: MeasuredSkill("misjudging the decks left", "tray", 10),
    Skill.TRUE_COUNT: MeasuredSkill("dividing wrongly for the true count", "true-count", 15),
    Skill.PLAY: MeasuredSkill("wrong plays", "deviations", 50),
    Skill.INSURANCE: MeasuredSkill("wrong insurance decisions", "deviations", 0),
    Skill.BET: MeasuredSkill("wrong bets", "bets", 15),
    Skill.LEAVE: MeasuredSkill("staying in shoes that your plan leaves", "table", 0),
    Skill.JOIN: MeasuredSkill("not joining, dropping out or leaving as your plan does", "back-counting", 20),
}


class CountCheck(NamedTuple):
    cards: int
    slip: float
    pace_ms: float

    @property
    def table_cards(self) -> float:
        """How many cards at the table's pace give as much chance to slip."""
        if self.pace_ms < TABLE_PACE_MS:
            return self.cards * (TABLE_PACE_MS / self.pace_ms) ** 3
        return self.cards * min(1, SLOWEST_TABLE_PACE_MS / self.pace_ms)


class TrayEstimate(NamedTuple):
    decks_left: float
    too_many: float  # decks


class Division(NamedTuple):
    running: float
    cards_left: int
    cards_counted: int  # since the running count was last told; 0 in a drill, which shows it
    wrong_answer: float | None


class Played(NamedTuple):
    situation: Situation
    right: Action
    made: Action
    at_table: bool
    after_lost_count: bool


class Leaving(NamedTuple):
    should_leave: bool
    left: bool


class Joining(NamedTuple):
    was_playing: bool
    should_play: bool
    played: bool


@dataclass
class Sample:
    counts: list[CountCheck] = field(default_factory=list)
    trays: list[TrayEstimate] = field(default_factory=list)
    divisions: list[Division] = field(default_factory=list)
    bets: list[LoggedBet] = field(default_factory=list)
    leavings: list[Leaving] = field(default_factory=list)
    joinings: list[Joining] = field(default_factory=list)
    plays: list[Played] = field(default_factory=list)
    insurances: list[Played] = field(default_factory=list)

    def missing(self, table: Table) -> dict[str, int]:
        """How many more answers each skill needs."""
        setup, betting = table.setup, table.betting
        have: dict[str, int] = {Skill.RUNNING_COUNT: len(self.counts)}
        if setup.system.divisor:
            have |= {Skill.TRAY: len(self.trays), Skill.TRUE_COUNT: len(self.divisions)}
        have[Skill.PLAY] = len(self.plays)
        needed = {skill: SKILLS[skill].fewest - had for skill, had in have.items()}

        def stake(level: Fraction | int) -> Fraction:
            return betting.ramp.units(level) * betting.hands(setup.rules, level)

        sizes = {stake(count) for count, _ in betting.ramp.steps}
        if len(sizes) > 1:
            # Minimum bets alone say nothing of whether the user ever raises.
            raised = sum(stake(bet.level) > min(sizes) for bet in self.bets)
            needed[Skill.BET] = max(SKILLS[Skill.BET].fewest - len(self.bets), FEWEST_RAISED_BETS - raised)
        if betting.tactics.enter_at is not None:
            # Watching alone says nothing of whether the user ever joins, or drops out again.
            turns = [sum(each[:2] == (playing, not playing) for each in self.joinings) for playing in (False, True)]
            needed[Skill.JOIN] = max(SKILLS[Skill.JOIN].fewest - len(self.joinings), FEWEST_TURNS - min(turns))
        return {skill: more for skill, more in needed.items() if more > 0}

    def evidence(self) -> dict[str, str]:
        def missed(misses: Sequence[bool], noun: str) -> str:
            if not misses:
                return f"You have not met any {noun}s yet."
            return f"You missed {sum(misses)} of {counted(len(misses), noun)}."

        leavings = [each.left != each.should_leave for each in self.leavings]
        joinings = [each.played != each.should_play for each in self.joinings]
        return {
            Skill.RUNNING_COUNT: missed([bool(check.slip) for check in self.counts], "count check"),
            Skill.TRAY: self._tray_evidence(),
            Skill.TRUE_COUNT: missed([each.wrong_answer is not None for each in self.divisions], "true count"),
            Skill.PLAY: missed([play.made is not play.right for play in self.plays], "play"),
            Skill.INSURANCE: missed([play.made is not play.right for play in self.insurances], "insurance decision"),
            Skill.BET: missed([bet.units is not None for bet in self.bets], "bet"),
            Skill.LEAVE: missed(leavings, "leaving decision"),
            Skill.JOIN: missed(joinings + leavings, "such decision"),
        }

    def _tray_evidence(self) -> str:
        errors = [estimate.too_many for estimate in self.trays]
        off = f"You were off in {sum(map(bool, errors))} of {counted(len(errors), 'estimate')}."
        bias = round(DECK_SIZE * fmean(errors or [0]))
        if not bias:
            return off
        return (
            f"{off} On average you judge {counted(abs(bias), 'card')} too {'few' if bias < 0 else 'many'} to be left."
        )
