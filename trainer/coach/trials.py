"""Running-count answers as the diagnosis reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import accumulate

from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import CardsQuestion
from trainer.game.cards import RANKS, STANDARD_DECK, Card

POINT = 60  # counts are held in sixtieths, so that halves, thirds and tenths compare exactly
BREAK = timedelta(minutes=20)  # a longer rest starts a new stretch of practice


@dataclass(frozen=True)
class Trial:
    cards: tuple[tuple[str, int], ...]  # rank and tag
    expected: int
    error: int
    crosses_zero: bool
    pace_ms: float | None
    place: int  # answers before it in its stretch of practice

    @cached_property
    def tags_by_rank(self) -> dict[str, list[int]]:
        tags: dict[str, list[int]] = {rank: [] for rank in RANKS}
        for rank, tag in self.cards:
            tags[rank].append(tag)
        return tags


def trials(answers: Sequence[Answer], system: System) -> list[Trial]:
    """Leaves out what says nothing about counting: no reply, or cards that this system cannot count."""
    tags = {card: round(POINT * system.tag(card)) for card in STANDARD_DECK.cards}
    tags |= {Card(rank): tags[Card(rank, "s")] for rank in RANKS if tags[Card(rank, "s")] == tags[Card(rank, "h")]}
    known = {card: (card.rank, tag) for card, tag in tags.items()}
    made, place = [], 0
    for at, answer in enumerate(answers):
        place = place + 1 if at and answer.time - answers[at - 1].time < BREAK else 0
        expected, given, asked = number(answer.expected), number(answer.given), answer.asked
        if expected is None or given is None or not isinstance(asked, CardsQuestion) or not asked.cards:
            continue
        try:
            cards = tuple(known[card] for card in asked.cards)
        except KeyError:
            continue
        right = round(POINT * expected)
        counts = list(accumulate((-tag for _, tag in reversed(cards)), initial=right))
        error = 0 if answer.correct else round(POINT * given) - right
        made.append(Trial(cards, right, error, min(counts) < 0 < max(counts), asked.pace_ms, place))
    return made
