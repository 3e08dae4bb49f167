"""The ramp that wins most within a bankroll, a table's limits and a tolerable risk."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import accumulate, groupby
from operator import itemgetter

from trainer.counting.derived import Progress, silently
from trainer.counting.ramp import Ramp
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk

STACKS = (1, 2, 5, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)  # three chips at most
SURE = 2  # standard errors
_RARE = 0.002  # counts beyond this share at either end get no step of their own
_SCALES = [5 * 1.08**step for step in range(130)]  # Kelly bankrolls, in units


@dataclass(frozen=True)
class Terms:
    bankroll: float
    risk: float
    table_min: Fraction
    table_max: Fraction
    spread: int
    sit_out: bool = False
    hands_of: Ramp | None = None  # the ramp that was dealt, whose numbers of hands are kept


class Outlook(Enum):
    """From the best to the worst."""

    GOOD = auto()
    SHORT = auto()  # beatable, but not at this risk with this bankroll
    UNSURE = auto()
    UNBEATABLE = auto()


@dataclass(frozen=True)
class Proposal:
    """Unless the outlook is good, this is the ramp that comes nearest."""

    outlook: Outlook
    unit: Fraction
    ramp: Ramp
    figures: Figures


def walk_of(figures: Figures, unit: Fraction, bankroll: float) -> Walk:
    return Walk(bankroll, figures.mean * float(unit), figures.deviation * float(unit))


def outlook_of(figures: Figures, unit: Fraction, terms: Terms) -> Outlook:
    if figures.mean > SURE * figures.standard_error:
        return Outlook.GOOD if walk_of(figures, unit, terms.bankroll).lifetime_ruin <= terms.risk else Outlook.SHORT
    return Outlook.UNBEATABLE if figures.mean < -SURE * figures.standard_error else Outlook.UNSURE


def usual_counts(results: Results) -> list[int]:
    counts, rounds = sorted(results.by_count), results.rounds
    sizes = [results.by_count[count].rounds for count in counts]
    placed = zip(counts, sizes, accumulate(sizes), strict=True)
    return [count for count, size, up_to in placed if up_to > _RARE * rounds and up_to - size < (1 - _RARE) * rounds]


def smoothed(results: Results) -> dict[int, float]:
    """The win for one unit on one hand at each usual count, from a line through its neighbours. It never falls."""
    rows, rounds = results.by_count, results.rounds
    centre = sum(count * each.rounds for count, each in rows.items()) / rounds
    width = max(1.0, 0.7 * math.sqrt(sum((count - centre) ** 2 * each.rounds for count, each in rows.items()) / rounds))

    def fitted(at: int) -> float:
        near = [
            (each.rounds * math.exp(-(((x - at) / width) ** 2) / 2), x, each.mean / results.hands_at(x))
            for x, each in rows.items()
        ]
        weight = sum(w for w, _, _ in near)
        mid_x, mid_y = sum(w * x for w, x, _ in near) / weight, sum(w * y for w, _, y in near) / weight
        scatter = sum(w * (x - mid_x) ** 2 for w, x, _ in near)
        slope = sum(w * (x - mid_x) * (y - mid_y) for w, x, y in near) / scatter if scatter > 1e-6 else 0.0
        return mid_y + slope * (at - mid_x)

    counts = usual_counts(results)
    return dict(zip(counts, accumulate(map(fitted, counts), max), strict=True))


def propose(results: Results, terms: Terms, progress: Progress = silently) -> Proposal:
    """Cover is left out, since no run with it can price another ramp."""
    nearest = _best(results.without_cover(), terms, progress)
    return replace(nearest, ramp=_with_hands(nearest.ramp, terms.hands_of))


def _with_hands(ramp: Ramp, dealt: Ramp | None) -> Ramp:
    if dealt is None or not dealt.hands:
        return ramp
    counts = sorted({count for count, _ in (*ramp.steps, *dealt.steps)})
    starts = [next(same) for _, same in groupby(counts, lambda count: (ramp.units(count), dealt.hands_at(count)))]
    hands = {count: number for count in starts if (number := dealt.hands_at(count))}
    return Ramp.of([(count, ramp.units(count)) for count in starts], hands)


def _variance(results: Results, hands: int) -> float:
    """Of the rounds played with so many hands."""
    alike = {count: each for count, each in results.by_count.items() if results.hands_at(count) == hands}
    return Results(alike).priced(Ramp()).deviation ** 2 or 1.0


def _best(results: Results, terms: Terms, progress: Progress) -> Proposal:
    kelly = {}
    for count, win in smoothed(results).items():
        hands = results.hands_at(count)
        kelly[count] = hands * win / _variance(results, hands)
    units = [terms.table_min, *(Fraction(each) for each in STACKS if terms.table_min < each <= terms.table_max)]
    priced: dict[int, dict[Ramp, Figures]] = {}
    tried: list[tuple[Fraction, Ramp, Figures]] = []
    for place, unit in enumerate(units):
        progress(place / len(units))
        top = min(terms.spread, terms.table_max // unit)
        if top not in priced:
            ramps = dict.fromkeys([Ramp(), *_ramps(kelly, int(not terms.sit_out), top)])
            priced[top] = {ramp: results.priced(ramp) for ramp in ramps}
        tried += [(unit, ramp, figures) for ramp, figures in priced[top].items()]

    def walk(each: tuple[Fraction, Ramp, Figures]) -> Walk:
        return walk_of(each[2], each[0], terms.bankroll)

    winners = [each for each in tried if each[2].mean > SURE * each[2].standard_error]
    if safe := [each for each in winners if walk(each).lifetime_ruin <= terms.risk]:
        return Proposal(Outlook.GOOD, *max(safe, key=lambda each: walk(each).mean))
    if winners:
        return Proposal(Outlook.SHORT, *min(winners, key=lambda each: walk(each).bankroll_for(terms.risk)))
    nearest = max(tried, key=lambda each: each[2].mean / (each[2].deviation or 1))
    return Proposal(outlook_of(nearest[2], nearest[0], terms), *nearest)


def _ramps(kelly: Mapping[int, float], least: int, top: int) -> Iterator[Ramp]:
    for scale in _SCALES:
        bets = [(count, min(max(round(scale * share), least), top)) for count, share in kelly.items()]
        steps = [next(same) for _, same in groupby(bets, itemgetter(1))]
        if len(steps) > 1:
            steps[0] = steps[1][0] - 1, steps[0][1]  # it holds below too
            yield Ramp(tuple((Fraction(count), Fraction(bet)) for count, bet in steps))
