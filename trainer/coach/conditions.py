"""When the slips come that no habit explains: across zero, at speed, or late in a run."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any

from trainer.coach.findings import Finding
from trainer.coach.trials import Trial

FALSE_ALARMS = 0.004  # for each kind, shared among the boundaries tried
STILL_THERE = 1.5  # standard errors, in the latest answers alone
FEWEST = 5
LATE_FROM = (10, 20, 30, 50)

Slips = Sequence[tuple[Trial, bool]]


@dataclass(frozen=True)
class Condition:
    kind: str
    holds: Callable[[Trial], bool | None]  # None: not known
    tried: int
    message: str
    when: str
    overrides: Mapping[str, Any]
    details: Mapping[str, Any] = field(default_factory=dict)


def worst_condition(slips: Slips, latest: int) -> list[Finding]:
    """One at most, since they go together: an adaptive drill is fastest late in a run."""
    margins = [
        (_excess(each, slips) + NormalDist().inv_cdf(FALSE_ALARMS / each.tried), each)
        for each in _conditions([trial for trial, _ in slips])
        if _excess(each, slips[-latest:]) > STILL_THERE
    ]
    if not any(margin > 0 for margin, _ in margins):
        return []
    _, worst = max(margins, key=lambda each: each[0])
    inside, outside = ([slip for trial, slip in slips if worst.holds(trial) is side] for side in (True, False))
    evidence = (
        f"You slipped in {sum(inside)} of {len(inside)} counts {worst.when}, "
        f"and in {sum(outside)} of {len(outside)} others."
    )
    cost = max(0, sum(inside) - len(inside) * sum(outside) / len(outside)) / len(slips)
    return [Finding(worst.kind, worst.message, evidence, "running-count", worst.overrides, cost, worst.details)]


def _conditions(trials: Sequence[Trial]) -> Iterator[Condition]:
    yield Condition(
        "slips-crossing-zero",
        lambda trial: trial.crosses_zero,
        1,
        "You lose the count when it crosses zero.",
        "that crossed zero",
        {"start": "crossing"},
    )
    paces = sorted({round(trial.pace_ms) for trial in trials if trial.pace_ms})[:-1]
    paces = paces[:: len(paces) // 6 + 1]
    yield from (_fast(pace_ms, len(paces)) for pace_ms in paces)
    places = [place for place in LATE_FROM if any(trial.place >= place for trial in trials)]
    yield from (_late(place, len(places)) for place in places)


def _fast(pace_ms: int, tried: int) -> Condition:
    return Condition(
        "slips-at-speed",
        lambda trial: round(trial.pace_ms) <= pace_ms if trial.pace_ms else None,
        tried,
        f"You lose the count at {pace_ms / 1000:g} seconds a card or faster.",
        "at that speed",
        {"pace_ms": min(max(round(pace_ms * 1.15 / 50) * 50, 100), 3000), "adapt": True},
        {"pace_ms": pace_ms},
    )


def _late(place: int, tried: int) -> Condition:
    return Condition(
        "slips-late-in-session",
        lambda trial: trial.place >= place,
        tried,
        f"You lose the count late in a run, after about {place} answers.",
        "that late",
        {"length": place + 5},
        {"after_answers": place},
    )


def _excess(condition: Condition, slips: Slips) -> float:
    """Mantel and Haenszel's z, among counts of like length: a long count both slips more and crosses zero more."""
    by_length: dict[int, list[tuple[bool, bool]]] = defaultdict(list)
    for trial, slip in slips:
        if (holds := condition.holds(trial)) is not None:
            by_length[len(trial.cards).bit_length()].append((holds, slip))
    sides = [holds for group in by_length.values() for holds, _ in group]
    if min(sides.count(True), sides.count(False)) < FEWEST:
        return 0.0
    excess = variance = 0.0
    for group in by_length.values():
        size, (inside, slipped) = len(group), map(sum, zip(*group, strict=True))
        excess += group.count((True, True)) - inside * slipped / size
        variance += inside * (size - inside) * slipped * (size - slipped) / (size * size * max(size - 1, 1))
    return (excess - 0.5) / math.sqrt(variance) if variance else 0.0
