"""Puts a price on a wrong play, after the verdict has been told."""

from dataclasses import dataclass

from trainer.counting.strategy import Strategy
from trainer.drills.script import Graded
from trainer.game.hand import Action


@dataclass(frozen=True)
class Mistake:
    answer_id: str
    graded: Graded
    strategy: Strategy

    def cost(self) -> float:
        """In percent of the bet. This imports numpy, so call it from a worker."""
        from trainer.practice.explaining import cost_of

        graded = self.graded
        assert graded.play
        expected, chosen = Action(str(graded.verdict.expected)), Action(str(graded.reply.value))
        return cost_of(self.strategy, graded.play, expected, chosen)
