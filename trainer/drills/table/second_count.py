"""What the dealer knows of the user's second count. It slips and is told apart from the main one."""

from dataclasses import replace
from fractions import Fraction

from trainer.base.numbers import plain
from trainer.counting.counter import Counter
from trainer.counting.system import System
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Graded, Tell
from trainer.drills.skills import Skill
from trainer.drills.telling import Telling


class SecondCount:
    def __init__(self, system: System, counter: Counter) -> None:
        self.system, self._counter = system, counter
        self.drift = Fraction(0)  # how far off the user is known to be, where nobody tells them
        self.telling = Telling()
        self._known = 0  # how many of the seen cards their last confirmed figure covers

    @property
    def running(self) -> Fraction:
        assert self._counter.second is not None
        return self._counter.second

    def restart(self) -> None:
        self._known, self.drift = 0, Fraction(0)
        self.telling.shuffled()

    def question(self, running: Fraction) -> CardsQuestion:
        """The cards since it was last confirmed or put right, which lead up to this figure."""
        cards = tuple(self._counter.seen[self._known :])
        return CardsQuestion(cards, plain(running - self.system.count(cards)), system=self.system.name)

    def answered(self, graded: Graded, is_silent: bool) -> Graded:
        """For any answer that goes by it. Only someone who has erred is told the reason, which gives it away."""
        is_quiz, is_wrong = graded.skill is Skill.SECOND_COUNT, graded.verdict.correct is False
        aided = graded.reply.aided or self.telling.aids(Skill.RUNNING_COUNT if is_quiz else None)
        if is_wrong and not is_silent:
            self.telling.told()
        if is_quiz or (is_wrong and not is_silent):
            self._known = len(self._counter.seen)
            self.telling.checked()
        tell = Tell.ALL if is_wrong or is_quiz else Tell.RIGHT_OR_WRONG
        return replace(graded, reply=replace(graded.reply, aided=aided), tell=tell)
