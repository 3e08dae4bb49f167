"""What it costs to depart from the chart, with typical cards for the count."""

import numpy as np

from learners.choices import Choice
from learners.keeping import Arrays, kept, source_of
from trainer.analysis.hands import hands
from trainer.analysis.splits import split_values
from trainer.analysis.tilt import centred_tags, tilted
from trainer.analysis.values import FIRST, SPLIT, Upcard
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE
from trainer.game.cards import VALUES
from trainer.game.hand import PLAYS, Action
from trainer.library.table import Table

_LOWEST, _STEP, _STEPS = -9, 3, 7  # Hi-Lo true counts; values are nearly straight between them


class Costs:
    def __init__(self, table: Table) -> None:
        self._rules, self._system = table.setup.rules, table.setup.system
        self._cards = TYPICAL_SHARE * self._rules.cards + 0.5  # never whole
        self._values = kept([self._rules, self._system.name, source_of(__name__)], self._work_out)["values"]
        self._tags = centred_tags(self._system)
        self._like_hi_lo = HI_LO_SPREAD / self._system.spread
        self._known: dict[tuple[Choice, Action, Action], tuple[float, list[float]]] = {}

    def of(self, choice: Choice, right: Action, made: Action, per_deck: float) -> float:
        """In bets. `per_deck` is the count with the hand and the upcard in it."""
        if (choice, right, made) not in self._known:
            situation = choice.situation
            held = [card.value for card in situation.cards]
            values = self._values[:, choice.up - 1, int(situation.hands > 1), hands().row(held)]
            on_show = sum(self._tags[value - 1] for value in (*held, choice.up)) * self._rules.deck.size / self._cards
            gaps = values[:, PLAYS.index(right)] - values[:, PLAYS.index(made)]
            self._known[choice, right, made] = float(on_show), np.where(abs(gaps) < 4, gaps, 0).tolist()
        on_show, costs = self._known[choice, right, made]
        place = ((per_deck - on_show) * self._like_hi_lo - _LOWEST) / _STEP
        below = min(max(int(place), 0), _STEPS - 2)
        return costs[below] + (costs[below + 1] - costs[below]) * min(max(place - below, -2), 3)

    def _work_out(self) -> Arrays:
        """By count, upcard, whether the hand was split, hand and play."""
        rules, system = self._rules, self._system
        values = np.zeros((_STEPS, len(VALUES), 2, hands().bust, len(PLAYS)), np.float32)
        for step in range(_STEPS):
            per_deck = (_LOWEST + _STEP * step) * system.spread / HI_LO_SPREAD
            shoe = tilted(system, rules.decks, np.zeros(10), per_deck, self._cards)
            for up in VALUES:
                upcard, splitting = Upcard(rules, shoe.less(up), up), np.zeros(hands().bust)
                for value, worth in split_values(upcard, rules.max_hands).items():
                    splitting[hands().row((value, value))] = worth.with_resplits
                for split, role in enumerate((FIRST, SPLIT)):
                    own, charge = upcard.values(role), upcard.blackjack * (split and rules.hole_card != "none")
                    plays = own.stand - charge, own.hit - charge, own.double - charge, splitting, upcard.surrender
                    values[step, up - 1, split] = (np.array(plays) / (1 - upcard.blackjack * rules.peeks)).T
        return {"values": values}
