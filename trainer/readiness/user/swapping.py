"""What the user's swaps cost in Blackjack Switch."""

from collections.abc import Iterator

import numpy as np

from trainer.analysis.hands import Floats
from trainer.counting.swap import swap_values
from trainer.drills.skills import Skill
from trainer.game.hand import SWAP
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.hands import swap_gain
from trainer.readiness.casino.player import Player
from trainer.readiness.user.doubt import Guess, PartFinding, witnesses

_DOUBT = 0.3
_FEWEST = 20


class Swaps:
    skill = Skill.SWITCH

    def __init__(self, sample: Sample, casino: Casino) -> None:
        values, swaps = casino.strategy.chart.hand_values, [each for each in sample.plays if each.right in SWAP]
        worths = [swap_values(values, each.situation) for each in swaps]
        kept = [
            (each, worth) for each, worth in zip(swaps, worths, strict=True) if worth[each.right] == max(worth.values())
        ]
        self._missed = np.array([each.made is not each.right for each, _ in kept], bool)
        self._costs = self._missed * np.array([np.ptp(list(worth.values())) / 2 for _, worth in kept], float)
        everyone = witnesses([each.occasion for each, _ in kept], self._missed)
        self._answers = everyone.only(np.ones(len(kept), bool), _FEWEST)
        self._lacking = swap_gain(values, casino.strategy.rules.deck) / 2

    def draw(self, guess: Guess) -> dict[str, Floats]:
        lacks = guess.doubt(_DOUBT, self._answers) if len(self._costs) >= _FEWEST else guess.lacking(())
        return {"misswaps": guess.mean(self._costs, self._answers.weights) + lacks * self._lacking}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        yield PartFinding("The swap", self.skill, self._answers.tries, _FEWEST, Player(misswaps=self._lacking), seen)
