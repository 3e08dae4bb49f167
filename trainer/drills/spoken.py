"""What a drill needs to know about the dealer's voice, and what it gives the dealer to say."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from trainer.base.numbers import shown, signed
from trainer.counting.chart import Index
from trainer.drills.picture import Facts
from trainer.game.hand import Action, Situation


class Query(Enum):
    """Which question is put by an `Ask` with keys, so that the dealer can say it however the screen words it."""

    PLAY = auto()
    PLAY_DOUBLED = auto()
    INSURANCE = auto()
    EVEN_MONEY = auto()
    EARLY_SURRENDER = auto()
    SWITCH = auto()
    PAYOUT = auto()
    READY = auto()


@dataclass(frozen=True)
class Listening:
    card_ms: int = 0  # the time that it takes to say any card; 0 while cards are not spoken
    eyes_free: bool = False  # a question must then hold nothing that has to be seen


@dataclass(frozen=True)
class Stated:
    """All that a step shows, in a form that can be spoken. It holds nothing that the screen does not show."""

    start: Fraction | None = None  # the count before the first card
    true: int | None = None
    running: Fraction | None = None
    decks_left: Fraction | None = None
    situation: Situation | None = None
    by_cards: bool = False  # the chart goes by the very cards, and not only by their total
    by_suits: bool = False  # and by whether they share a suit
    free: tuple[Action, ...] = ()
    index: Index | None = None  # the one to recall, so its value is never said
    ruled_out: tuple[Action, ...] = ()

    @property
    def count_facts(self) -> Facts:
        facts = []
        if self.true is not None:
            facts.append(("True count", signed(self.true)))
        if self.running is not None:
            facts.append(("Running count", signed(self.running)))
        if self.decks_left is not None:
            facts.append(("Decks left", shown(self.decks_left)))
        return tuple(facts)
