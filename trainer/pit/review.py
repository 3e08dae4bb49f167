"""A sitting as a casino's review might see it, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import correlation

from trainer.base.words import counted
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.pit.evidence import ODDS, evidence, flagged_round
from trainer.pit.tells import tells

TITLE = "What the pit sees"
OUR_MODEL = "This is Countroom's own model, not any casino's. A real pit may notice you much sooner, or never."
NO_TELLS = "None of your plays gave you away."
METHOD = (
    "We replay the sitting as someone who counts along with you would. Whenever you change your bet, we ask whether "
    "the count had just moved the same way. If it clearly had, the evidence grows, and otherwise it shrinks. "
    "Sitting out and leaving count as cutting your bet.\n\n"
    f"We call the pattern beyond chance once the evidence is {ODDS} times what it was when you sat down. Someone who "
    f"does not count gets that far in at most one sitting in {ODDS}.\n\n"
    "The test goes only by when your bet rises and falls. A real pit also notices the size of your bets, the plays "
    "listed here, and how you behave."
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
    added = evidence(strategy, ledger)
    flagged = None if any(row.stacked for row in ledger) else flagged_round(added)
    headline, verdict = _verdict(ledger, sum(map(bool, added)), flagged)
    return PitReview(headline, verdict, _closeness(ledger), tells(strategy, ledger))


def _verdict(ledger: Sequence[LedgerRow], changes: int, flagged: int | None) -> tuple[str, str]:
    rounds = counted(len(ledger), "round")
    if flagged:
        return (
            f"Your bets gave you away by round {flagged}",
            f"By round {flagged} of {len(ledger)}, they had followed the count too often for it to be chance.",
        )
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
        f"In {rounds}, your {changes} changes of bet did not follow the count clearly enough to rule out chance. "
        "A longer sitting might, and a real pit also notices how large your raises are.",
    )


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
