"""What a run that has ended came to."""

from dataclasses import dataclass
from functools import cached_property

from trainer.base.json_data import content_id
from trainer.base.options import values_of
from trainer.drills.answer import Answer
from trainer.drills.judgement import Judgement
from trainer.drills.second_look import SecondLook
from trainer.drills.skills import Skill
from trainer.drills.sprints.contest import Sprint
from trainer.drills.table.check_out import CheckOutReport
from trainer.history.filters import Filter
from trainer.history.records import Entry
from trainer.history.run_notes import RunNote, save_note
from trainer.history.store import Store
from trainer.history.tally import Tally
from trainer.practice.run import Run

ENOUGH_ANSWERS = 10  # to be praised
ENOUGH_DECKS = 3  # in a countdown, where one answer is a whole deck
NOT_COMPARED = "none"  # stands for the options of a run that is like no other
_NO_HARDER_OR_EASIER = ("length", "minutes", "show_count")


@dataclass(frozen=True)
class RunResult:
    run: Run

    @property
    def answers(self) -> list[Answer]:
        return self.run.score.answers

    @cached_property
    def whole(self) -> Tally:
        return sum(map(Tally.of, self.answers), Tally())

    @cached_property
    def unaided(self) -> Tally:
        return sum((Tally.of(answer) for answer in self.answers if not answer.aided), Tally())

    @property
    def judgement(self) -> Judgement | None:
        """None where there was nothing to pass."""
        run = self.run
        if isinstance(run.report, CheckOutReport):
            return run.report.judgement
        if run.passed is None:
            return None
        if not run.completed:
            return Judgement.NOT_FINISHED
        return Judgement.PASSED if run.passed else Judgement.FAILED

    @property
    def is_countdown(self) -> bool:
        return self.run.drill.skills[0] in (Skill.COUNTDOWN, Skill.REAL_DECK)

    @property
    def is_long_enough(self) -> bool:
        return self.unaided.graded >= (ENOUGH_DECKS if self.is_countdown else ENOUGH_ANSWERS)

    @property
    def is_narrow(self) -> bool:
        """It asked about a few chosen things, which is easier than the whole drill."""
        return bool(self.run.drill.focus) or isinstance(self.run.drill.script, SecondLook)

    @cached_property
    def has_ungraded_errors(self) -> bool:
        """A bet or a play went against the plan or the chart, at a table that did not grade it."""
        ledger, judge = self.run.practice.ledger, self.run.practice.strategy.judge_play
        bets = [row for row in ledger if not (row.marked_wrong or row.count_lost)]
        plays = (play for row in ledger for play in row.plays if not (play.marked_wrong or play.count_lost))
        sides = (side for row in bets for side in row.side_bets if not side.marked_wrong)
        return (
            any(row.total != row.called_for.total for row in bets)
            or any(side.stake != side.called_for for side in sides)
            or any(not judge(play.situation, play.count, play.action).correct for play in plays)
        )

    @property
    def points(self) -> int | None:
        """A sprint's score, if it set one."""
        return getattr(self.run, "points", None) if isinstance(self.run.drill, Sprint) else None

    @property
    def options_id(self) -> str:
        """The same for runs that were set up alike, so that whoever reads an export can compare them."""
        if self.is_narrow or not self.is_long_enough:
            return NOT_COMPARED
        options = values_of(self.run.practice.options)
        that_matter = {key: value for key, value in options.items() if key not in _NO_HARDER_OR_EASIER}
        if self.run.by_ear:
            that_matter["eyes_free"] = True
        return content_id(that_matter)

    @property
    def _graded(self) -> list[Answer]:
        """With the misses that were asked again, which are in the history but not in the score."""
        return [answer for answer in self.run.practice.logged if answer.correct is not None]

    def save(self, store: Store) -> None:
        if self.answers:
            save_note(store, self._graded[-1].id, RunNote(self.judgement, self.options_id))

    def mistakes(self, store: Store) -> list[Entry]:
        """In the order in which they were made, with the prices that have come so far."""
        wrong = [answer for answer in self.answers if not answer.correct]
        wanted = Filter(drill=self.run.drill.name, run_id=self.run.id)
        most = sum(not answer.correct for answer in self._graded)
        saved = {entry.answer.id: entry for entry in store.mistakes(wanted, most)}
        return [saved.get(answer.id, Entry(answer)) for answer in wrong]  # some may still wait to be written
