"""Habits that put a count out by an amount which the cards foretell."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from trainer.base.numbers import plain, signed
from trainer.coach.findings import Finding
from trainer.coach.trials import POINT, Trial
from trainer.counting.system import System
from trainer.game.cards import RANKS

WRONG_TAG, DROPS_MINUS, MISSES_LAST = "wrong-tag", "drops-minus-sign", "misses-last-card"
TEN_VALUES = "TJQK"
RANK_NAMES = {"A": "aces", "T": "10s", "J": "jacks", "Q": "queens", "K": "kings", TEN_VALUES: "10s and face cards"}

Shifts = dict[int, float]  # the chance of each amount by which habits move an answer


@dataclass(frozen=True)
class Habit:
    kind: str
    prior: float  # its share of the suspicion, which is how the number of habits tried is allowed for
    ranks: str = ""
    counted_as: int = 0
    by_card: bool = False  # it comes and goes from card to card, not from answer to answer

    def chances(self, trial: Trial) -> list[int]:
        """What it would add to the answer, at each of its chances to show."""
        if self.kind == DROPS_MINUS:
            steps = [-2 * min(trial.expected, 0)]
        elif self.kind == MISSES_LAST:
            steps = [-trial.cards[-1][1]]
        else:
            steps = [self.counted_as - tag for rank in self.ranks for tag in trial.tags_by_rank[rank]]
        if self.by_card:
            return [step for step in steps if step]
        return [total] if (total := sum(steps)) else []

    def rivals(self, other: "Habit") -> bool:
        return self.kind == other.kind and (self.kind != WRONG_TAG or bool(set(self.ranks) & set(other.ranks)))


def shifted(shifts: Shifts, chances: Iterable[int], rate: float) -> Shifts:
    for step in chances:
        after: Shifts = defaultdict(float)
        for shift, chance in shifts.items():
            after[shift] += chance * (1 - rate)
            after[shift + step] += chance * rate
        shifts = after
    return shifts


def suspects(system: System) -> list[Habit]:
    habits = [Habit(DROPS_MINUS, 0.15), Habit(MISSES_LAST, 0.1)]
    groups = (*RANKS, TEN_VALUES)
    usual = {round(POINT * tag) for tag in (*system.black, *system.red)} | {-POINT, 0, POINT}
    for ranks in groups:
        own = {round(POINT * tags[RANKS.index(rank)]) for tags in (system.black, system.red) for rank in ranks}
        unusual = {other for tag in own for other in (-tag, tag - POINT, tag + POINT)}
        weights = {tag: 1.0 if tag in usual else 0.1 for tag in sorted(usual | unusual) if {tag} != own}
        share = 0.75 / len(groups) / sum(weights.values()) / 2
        for tag, weight in weights.items():
            habits += [Habit(WRONG_TAG, share * weight, ranks, tag, by_card) for by_card in (False, True)]
    return habits


def describe(habit: Habit, system: System, shown: int, chances: int, cost: float) -> Finding:
    details: dict[str, object] = {"system": system.name, "shown": shown, "chances": chances}
    if habit.kind == DROPS_MINUS:
        message = "You drop the minus sign when the count is below zero."
        evidence = f"In {shown} of your last {chances} negative counts, you gave the right number without its sign."
        return Finding(habit.kind, message, evidence, "running-count", {"start": "negative"}, cost, details)
    if habit.kind == MISSES_LAST:
        message = "You miss the last card before you answer."
        evidence = f"In {shown} of the last {chances} counts that the last card changed, you left that card out."
        return Finding(habit.kind, message, evidence, "running-count", {"cards": 6}, cost, details)
    rank, counted_as = habit.ranks[0], habit.counted_as / POINT
    name = RANK_NAMES.get(habit.ranks, f"{rank}s")
    if rank not in system.deck.ranks:  # no ten-spot was among them
        name = "face cards"
    black, red = system.black[RANKS.index(rank)], system.red[RANKS.index(rank)]
    tag = signed(black) if black == red else f"{signed(red)} if red and {signed(black)} if black"
    message = f"You count {name} as {signed(counted_as)}, but in {system.title} they are {tag}."
    evidence = (
        f"In {shown} of your last {chances} counts with {name}, your error was exactly what that habit would cause."
    )
    details = {"rank": rank, "counted_as": plain(counted_as), "ranks": list(habit.ranks), **details}
    return Finding(habit.kind, message, evidence, "running-count", {"stress": rank.lower()}, cost, details)
