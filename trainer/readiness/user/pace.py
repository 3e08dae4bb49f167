"""How long the user holds up the table."""

from collections.abc import Iterator

import numpy as np

from trainer.analysis.hands import Floats
from trainer.readiness.answers.sample import PACE, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import Player
from trainer.readiness.result import Tries
from trainer.readiness.user.doubt import Guess, PartFinding

IN_GOOD_TIME = 3  # seconds for a bet or a play, which the usual pace of a table allows for
_LONGEST = 60  # seconds; one longer pause must not outweigh a sitting
_LATEST = 600  # decisions, since people get quicker
_FEWEST = 20
_SLOW = 10  # seconds


class Pace:
    skill = PACE

    def __init__(self, sample: Sample, casino: Casino) -> None:
        at_table = [each for each in sample.thoughts if each.occasion.at_table]
        thoughts = (at_table if len(at_table) >= _FEWEST else sample.thoughts)[-_LATEST:]
        self._seconds = np.minimum([each.seconds for each in thoughts], _LONGEST)
        self._is_bet = np.array([each.is_bet for each in thoughts], bool)
        # A stacked shoe has more of the hard rounds than a casino does.
        raised = np.array([each.occasion.raised for each in thoughts], bool)
        usual = float(casino.shares @ [casino.table.raises_at(level) for level in casino.levels.tolist()])
        self._weights = np.where(
            raised, (usual + 0.01) / max(raised.sum(), 1), (1.01 - usual) / max((~raised).sum(), 1)
        )

    def draw(self, guess: Guess) -> dict[str, Floats]:
        delays = np.maximum(self._seconds - IN_GOOD_TIME, 0)
        kinds = {"bet_delay": self._is_bet, "play_delay": ~self._is_bet}
        return {name: guess.mean(delays[chosen], self._weights[chosen]) for name, chosen in kinds.items()}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        slow = Player(bet_delay=_SLOW - IN_GOOD_TIME, play_delay=_SLOW - IN_GOOD_TIME)
        usual = np.average(self._seconds, weights=self._weights) if len(self._seconds) else 0
        evidence = f"You take {usual:.1f} seconds over a decision."
        if late := int((self._seconds > IN_GOOD_TIME).sum()):
            evidence += f" {late} of {len(self._seconds)} took longer than the {IN_GOOD_TIME} that a table allows for."
        tries = Tries(len(self._seconds), 0)
        yield PartFinding("Keeping up with the dealer", PACE, tries, _FEWEST, slow, seen, evidence=evidence)
