"""A sitting as a casino's review might see it, in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import correlation

from trainer.base.numbers import shown
from trainer.base.words import counted, listed, sentences
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.pit.evidence import ODDS, Size, Watch, changes_of_bet, watch
from trainer.pit.tells import tells

TITLE = "What the pit sees"
OUR_MODEL = "This is Countroom's own model, not any casino's. A real pit may notice you much sooner, or never."
NO_TELLS = "None of your plays gave you away."
METHOD = (
    "The pit acts once it is sure that you count and has lost patience with the size of your bets.\n\n"
    "It counts along with you. Whenever your bet leaves the one that you opened the shoe with, or comes back to it, "
    "the pit asks whether the count had just moved the same way. It is sure once that has happened too often to be "
    f"chance. Someone who does not count gets that far in at most one sitting in {ODDS}.\n\n"
    "The wider your spread and the larger your jumps, on all your hands together, the shorter its patience. If you "
    f"jump from 1 unit straight to 8, it allows you {Size(7, 7).patience} rounds. If you jump to 50, it allows only "
    f"{Size(49, 49).patience}. Sitting out and leaving count as deep cuts in your bet, and it has no patience with "
    "back-counting.\n\n"
    "A real pit also notices the plays listed here, and how you behave."
)
_FEWEST_CHANGES = 5
_FEWEST_ROUNDS = 10  # for a correlation or a flat bet to be worth stating
_CLOSENESS = (
    (0.6, "rose and fell closely with"),
    (0.3, "loosely followed"),
    (-0.3, "had little to do with"),
    (-2, "tended to move against"),
)


@dataclass(frozen=True)
class PitReview:
    headline: str
    verdict: str
    closeness: str  # empty where there is too little to measure
    tells: list[str]


def pit_review(strategy: Strategy, ledger: Sequence[LedgerRow]) -> PitReview:
    changes = list(changes_of_bet(strategy, ledger))
    seen = watch(changes, len(ledger))
    if seen.sure and not any(row.stacked for row in ledger):
        headline, verdict = _once_sure(seen, len(ledger))
    else:
        headline, verdict = _unsure(ledger, len(changes), seen.size)
    return PitReview(headline, verdict, _closeness(ledger), tells(strategy, ledger))


def _once_sure(seen: Watch, rounds: int) -> tuple[str, str]:
    sure = f"By round {seen.sure} of {rounds}, your bets had followed the count too often for it to be chance."
    if not seen.flagged:
        return "The pit knows, but lets you play on for now", sentences(sure, _patience(seen.size))
    at_once = f"You {_what_was_bet(seen.size)}, so the pit acted at once."
    why = at_once if seen.flagged > seen.size.patience else _patience(seen.size)
    return f"The pit would have stopped you in round {seen.flagged}", sentences(sure, why)


def _unsure(ledger: Sequence[LedgerRow], changes: int, size: Size) -> tuple[str, str]:
    rounds = counted(len(ledger), "round")
    if not any(row.total for row in ledger):
        return "You placed no bet", "You only watched, so there are no bets to judge."
    if not changes and len(ledger) < _FEWEST_ROUNDS:
        return "Too short to tell", f"A pattern cannot show in {rounds}. Play a few shoes, and look again."
    if not changes and all(before.total == row.total for before, row in pairwise(ledger)):
        return "You never changed your bet", "You bet the same in every round, so your bets say nothing of the count."
    if any(row.stacked for row in ledger):
        return "A stacked shoe cannot be judged", "The test needs a fair shuffle. Turn off “Stack the shoe” to use it."
    if not changes:
        return "Too few changes to tell", "You changed your bet only when the count had started afresh."
    if changes < _FEWEST_CHANGES:
        return (
            "Too few changes to tell",
            f"In {rounds} you made {counted(changes, 'change')} of bet between shuffles. "
            "That was too few to tell counting from a hunch.",
        )
    return (
        "Your bets could still be chance",
        sentences(
            f"In {rounds}, your {changes} changes of bet did not follow the count clearly enough to rule out chance.",
            _patience(size, len(ledger)),
        ),
    )


def _patience(size: Size, played: int = 0) -> str:
    if size == Size():
        return ""
    if size.patience <= played:
        return f"You {_what_was_bet(size)}, so the pit would act as soon as it was sure."
    return f"You {_what_was_bet(size)}, and the pit allows that for about {size.patience:,} rounds."


def _what_was_bet(size: Size) -> str:
    if math.isinf(size.rise):
        return "watched a shoe and joined it when the count rose"
    parts = []
    if size.rise:
        steps = "in one jump" if size.jump == size.rise else f"in jumps of up to {shown(size.jump)}"
        parts.append(f"spread from 1 to {shown(1 + size.rise)} {steps}")
    if size.cut:
        parts.append("bet less or not at all when the count fell")
    return listed(parts)


def _closeness(ledger: Sequence[LedgerRow]) -> str:
    levels, bets = [float(row.level) for row in ledger], [float(row.total) for row in ledger]
    if len(ledger) < _FEWEST_ROUNDS or len(set(levels)) < 2 or len(set(bets)) < 2:
        return ""
    figure = round(correlation(levels, bets), 2) + 0.0
    how = next(words for least, words in _CLOSENESS if figure >= least)
    return (
        f"Your bet {how} the count. The correlation is {f'{figure:.2f}'.replace('-', '−')}, where 1 is perfectly in "
        "step and 0 is no link. Over a shoe or two, luck alone can make it high."
    )
