"""How often the coach names a planted habit, and how often it sees one that is not there.

Simulated learners give 40 answers, slip at random in a fifth of them, and show a habit 60% of the time.
"""

import statistics
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

from trainer.base.numbers import plain
from trainer.coach.diagnosis import count_findings
from trainer.coach.findings import Finding
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.game.cards import RANKS, STANDARD_DECK, Card, names
from trainer.library.catalog import systems

KINDS = ("wrong-tag", "drops-minus-sign", "misses-last-card")
SLIPS = ((-1, 1), (-2, -1, 1, 2), (-3, -2, -1, 1, 2, 3))
FIRST_ANSWER = datetime(2024, 3, 1, 18, tzinfo=UTC)


@dataclass(frozen=True)
class Learner:
    system: System
    kinds: Sequence[str] = ()
    cards: tuple[int, int] = (10, 30)
    slips: Sequence[int] = SLIPS[1]
    rank: str = "Q"
    counted_as: Fraction = Fraction(0)
    by_card: bool = False

    @classmethod
    def drawn(cls, rng: Random, system: System, kinds: Sequence[str], cards: tuple[int, int]) -> "Learner":
        rank = rng.choice(RANKS)
        tag = rng.choice(sorted(set(system.black) - {system.black[RANKS.index(rank)]}))
        return cls(system, kinds, cards, rng.choice(SLIPS), rank, tag, rng.random() < 0.5)

    def answers(self, rng: Random, count: int = 40, first: int = 0) -> list[Answer]:
        made = []
        for number in range(first, first + count):
            cards, start = rng.sample(STANDARD_DECK.cards * 6, rng.randint(*self.cards)), rng.randint(-3, 3)
            right = start + self.system.count(cards)
            given = self._count(rng, cards, right)
            when, question = FIRST_ANSWER + timedelta(seconds=30 * number), {"cards": names(cards), "start": start}
            about = (str(number), when, "running-count", "running-count", self.system.name, question)
            made.append(Answer(*about, plain(right), plain(given), given == right, 900))
        return made

    def is_named_by(self, finding: Finding) -> bool:
        tag = finding.details.get("rank"), finding.details.get("counted_as")
        return finding.kind in self.kinds and (finding.kind != "wrong-tag" or tag == (self.rank, self.counted_as))

    def _count(self, rng: Random, cards: Sequence[Card], count: Fraction) -> Fraction:
        def shows(kind: str) -> bool:
            return kind in self.kinds and rng.random() < 0.6

        in_this_answer = shows("wrong-tag")
        for card in cards:
            if card.rank == self.rank and (shows("wrong-tag") if self.by_card else in_this_answer):
                count += self.counted_as - self.system.tag(card)
        if shows("misses-last-card"):
            count -= self.system.tag(cards[-1])
        if shows("drops-minus-sign"):
            count = abs(count)
        return count + (rng.choice(self.slips) if rng.random() < 0.2 else 0)


def main(learners: int) -> None:
    print(f"{learners} simulated learners a figure")
    print("system  cards", *KINDS, "false-alarm", "spurious-second", "median-ms", sep="  ")
    for name, cards in (
        ("hi-lo", (5, 50)),
        ("hi-lo", (5, 5)),
        ("hi-lo", (20, 20)),
        ("hi-lo", (50, 50)),
        ("halves", (5, 50)),
        ("red-7", (5, 50)),
    ):
        rng, shares, spurious, times = Random(1), [], 0, []
        for kinds in (*([kind] for kind in KINDS), []):
            hits = 0
            for _ in range(learners):
                learner = Learner.drawn(rng, systems()[name], kinds, cards)
                answers, started = learner.answers(rng), time.process_time()
                found = sorted(count_findings(answers, learner.system), key=lambda each: -each.cost)
                times.append(1000 * (time.process_time() - started))
                hits += bool(found) and (not kinds or learner.is_named_by(found[0]))
                spurious += bool(kinds) and len(found) > 1
            shares.append(hits / learners)
        figures = (f"{share:.1%}" for share in (*shares, spurious / learners / len(KINDS)))
        print(name, f"{cards[0]}-{cards[1]}", *figures, f"{statistics.median(times):.0f}", sep="  ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
