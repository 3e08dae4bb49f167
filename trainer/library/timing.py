"""What takes the time at a table: its pace, its shuffles, and moving to another."""

from dataclasses import dataclass, replace

from trainer.base.options import Choice, Requirement, Whole, option
from trainer.game.cards import CARDS_A_HAND
from trainer.game.rules import Rules

SECONDS_A_HAND = 7.5  # the dealer's too; docs/lab.md says where these figures come from
_SECONDS_A_DECK, _QUICKEST_SHUFFLE = 15, 30
_FASTEST = 500  # rounds an hour
BY_HAND, BY_MACHINE = "hand", "machine"
_WITH_SHUFFLES = Requirement(lambda rules: not rules.continuous, "This shuffler never stops the game.", about="rules")


@dataclass(frozen=True)
class Timing:
    # fmt: off
    rounds_per_hour: float = option(0, Whole(0, _FASTEST, zero="By the players", step=10), "Rounds an hour",
        "If you know it, type how many rounds someone who never leaves this table gets.")
    # `simulate` may give the seconds instead.
    shuffle: str | float = option(BY_HAND, Choice({BY_HAND: "By hand", BY_MACHINE: "By machine"}), "Shuffled",
        "By hand takes 15 seconds a deck, and at least 30. A machine takes 30.", requires=_WITH_SHUFFLES)
    move_minutes: float = option(3, Whole(1, 60, "min"), "A move takes",
        "This is the time from standing up to the first round of a fresh shoe.")
    # fmt: on

    def shuffle_seconds(self, rules: Rules) -> float:
        if rules.continuous:
            return 0
        if not isinstance(self.shuffle, str):
            return self.shuffle
        return max(_QUICKEST_SHUFFLE, _SECONDS_A_DECK * rules.decks * (self.shuffle == BY_HAND))

    def moved(self, old: Rules, new: Rules) -> "Timing":
        """The same dealer at another table. A typed pace changes by as much as the usual one would."""
        quicker = self._usual_round(old) / self._usual_round(new) if self.rounds_per_hour else 1
        return self if quicker == 1 else replace(self, rounds_per_hour=self.rounds_per_hour * quicker)

    def as_typed(self) -> "Timing":
        pace = self.rounds_per_hour
        return replace(self, rounds_per_hour=min(max(round(pace), 1), _FASTEST) if pace else 0)

    def _usual_round(self, rules: Rules) -> float:
        """In seconds, and near enough without a run."""
        hands = rules.hands_a_round
        dealt = float(rules.penetration) * rules.counted_decks * rules.deck.size
        rounds_a_shoe = dealt / (CARDS_A_HAND * hands) + 0.5
        return SECONDS_A_HAND * hands + self.shuffle_seconds(rules) / rounds_a_shoe
