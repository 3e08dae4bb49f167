"""Runs a sprint or the daily shoe, saves its score if it earned one, and says how it went."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any

from trainer.base.words import counted
from trainer.drills.answer import Answer
from trainer.drills.script import Practice
from trainer.drills.sprints.contest import Contest, DailyShoe, Sprint
from trainer.history import scores
from trainer.history.store import Store
from trainer.practice.clock import Clock
from trainer.practice.run import Run


class ContestRun(Run):
    def __init__(self, contest: Contest, practice: Practice[Any], store: Store, clock: Clock, today: date) -> None:
        self._contest = contest
        self._history = store
        self._ever_paused = False
        self._lines: list[str] = []
        self.points: int | None = None  # the score, once one is set
        self._is_repeat = False
        if isinstance(contest, DailyShoe):
            contest = replace(contest, script=partial(contest.deal, today))
            self._is_repeat = today in scores.daily_scores(store, contest.name, today)
        # Cards that were seen before are a help, so a repeat is kept out of every record.
        drill = replace(contest, summary=lambda *_: self._lines, aided=contest.aided or self._is_repeat)
        super().__init__(drill, practice, store, clock)
        if isinstance(contest, DailyShoe):
            self.id = scores.daily_run_id(today, self.id)

    def pause(self) -> None:
        super().pause()
        self._ever_paused |= self.paused

    def finish(self) -> None:
        answers = self.score.answers
        if answers and self.step:
            self._settle(answers)
        super().finish()

    def _settle(self, answers: Sequence[Answer]) -> None:
        if why_not := self._why_unscored(answers):
            self._lines = [why_not]
            return
        contest = self._contest
        self.points = contest.score(answers)
        if isinstance(contest, Sprint):
            before = scores.sprint_scores(self._history, contest.name, answers[-1].system)
            self._lines = _against_the_best(self.points, before.best) if before else []
        else:
            self._lines = ["A new shoe comes tomorrow."]
        self._history.add(_score_entry(answers[-1], self.points))

    def _why_unscored(self, answers: Sequence[Answer]) -> str:
        if self._is_repeat:
            return "This was practice. Only your first try of the day scores."
        if not self.completed:
            return "You ended this run early, so it sets no score."
        if self._ever_paused:
            return "This run was paused, so it sets no score."
        if any(answer.aided for answer in answers):
            return "You had help in this run, so it sets no score."
        return self._contest.obstacle(self.practice.strategy)


def standing_before(contest: Contest, store: Store, system: str, today: date) -> str:
    """What is at stake, for the screen before the start."""
    if isinstance(contest, Sprint):
        before = scores.sprint_scores(store, contest.name, system)
        return f"Your best is {before.best}." if before else ""
    if today in scores.daily_scores(store, contest.name, today):
        return "You have had your first try today, so this one is practice."
    return "It takes about three minutes. If you pause, it sets no score."


def _score_entry(last: Answer, points: int) -> Answer:
    return Answer(
        id=uuid.uuid4().hex,
        time=datetime.now().astimezone(),
        drill=last.drill,
        skill=scores.SCORE,
        system=last.system,
        question={},
        expected=None,
        given=points,
        correct=None,
        response_ms=0,
        run_id=last.run_id,
        reason=f"This run scored {counted(points, 'point')}.",
        setup=last.setup,
    )


def _against_the_best(points: int, best: int) -> list[str]:
    if points > best:
        return [f"That is a new best, up from {best}."]
    return ["That equals your best." if points == best else f"Your best is {best}."] if best else []
