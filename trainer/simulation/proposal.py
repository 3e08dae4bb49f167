"""The ramp that wins most within a bankroll, a table's limits and a tolerable risk."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import accumulate, groupby
from operator import itemgetter

from trainer.base.errors import InputError
from trainer.base.money import money_text
from trainer.base.words import counted
from trainer.counting.betting import Betting
from trainer.counting.plan import CoverRule
from trainer.counting.ramp import MOST_UNITS, Ramp
from trainer.game.rules import Rules
from trainer.simulation.game import COUNTS
from trainer.simulation.results import Figures, Results
from trainer.simulation.risk import Walk

STACKS = (1, 2, 5, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)  # three chips at most
SURE = 2  # standard errors
_RARE = 0.002  # counts beyond this share at either end get no step of their own
_HOLD_A_BET = {CoverRule.NO_CUT_AFTER_WIN, CoverRule.SAME_AFTER_PUSH}
_USUAL_SPREAD = 12
_SCALES = [5 * 1.08**step for step in range(130)]  # Kelly bankrolls, in units


@dataclass(frozen=True)
class Terms:
    bankroll: float
    risk: float
    top_bet: Fraction  # in money, on all the user's hands together
    sit_out: bool = False
    may_leave: bool = False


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
    return Walk(bankroll, figures.mean * float(unit), figures.deviation * float(unit), figures.sides.times(float(unit)))


def outlook_of(figures: Figures, unit: Fraction, terms: Terms) -> Outlook:
    if figures.mean > SURE * figures.standard_error:
        return Outlook.GOOD if walk_of(figures, unit, terms.bankroll).lifetime_ruin <= terms.risk else Outlook.SHORT
    return Outlook.UNBEATABLE if figures.mean < -SURE * figures.standard_error else Outlook.UNSURE


def usual_counts(results: Results, rare_low: float = _RARE, rare_high: float = _RARE) -> list[int]:
    """All but those within these shares of the rounds at each end."""
    counts, rounds = sorted(results.by_count), results.rounds
    sizes = [results.by_count[count].rounds for count in counts]
    placed = zip(counts, sizes, accumulate(sizes), strict=True)
    low, high = rare_low * rounds, (1 - rare_high) * rounds
    return [count for count, size, up_to in placed if up_to > low and up_to - size < high]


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


def propose(results: Results, betting: Betting, rules: Rules, terms: Terms) -> Proposal:
    """`results` have the plan's hands and no cover. Its unit stays, unless only a smaller one is safe enough."""
    kelly = {}
    for count, win in smoothed(results).items():
        hands = results.hands_at(count)
        kelly[count] = hands * win / _variance(results, hands)
    tops = _tops(results, kelly, bool(betting.tactics.cover & _HOLD_A_BET), terms.top_bet)
    largest = min(max(betting.options.unit, rules.table_min), rules.table_max, *tops.values())
    if largest < rules.table_min:
        most_hands = counted(terms.top_bet / min(tops.values()), "hand")
        least = f"{most_hands} at the table minimum of {money_text(rules.table_min)}"
        raise InputError(f"your top bet of {money_text(terms.top_bet)} is less than {least}")
    units = {rules.table_min, betting.options.unit, *map(Fraction, STACKS)}
    tried: list[Proposal] = []
    for unit in sorted((each for each in units if rules.table_min <= each <= largest), reverse=True):
        # A smaller unit does not widen the spread beyond the usual, since a casino would notice that.
        shrunk = min(Fraction(1), unit * max(1 / largest, _USUAL_SPREAD / terms.top_bet))
        top_units = {count: min(rules.table_max, shrunk * top) // unit for count, top in tops.items()}
        for ramp in dict.fromkeys([Ramp(), *_ramps(kelly, int(not terms.sit_out), top_units)]):
            figures = results.priced(ramp, unit)
            tried.append(Proposal(outlook_of(figures, unit, terms), unit, ramp, figures))
        if any(each.outlook is Outlook.GOOD for each in tried):
            break
    best = max(tried, key=lambda each: merit(each.figures, each.unit, terms))
    return Proposal(best.outlook, best.unit, _with_hands(best.ramp, betting.ramp), best.figures)


def merit(figures: Figures, unit: Fraction, terms: Terms, rounds_an_hour: float = 1) -> tuple[int, float]:
    """Of safe plans the best wins most, of risky ones it needs the least bankroll, and of others it comes nearest."""
    outlook, walk = outlook_of(figures, unit, terms), walk_of(figures, unit, terms.bankroll)
    if outlook is Outlook.GOOD:
        return 2, walk.mean * rounds_an_hour
    if outlook is Outlook.SHORT:
        return 1, -walk.bankroll_for(terms.risk)
    return 0, figures.mean / (figures.deviation or 1)


def _with_hands(ramp: Ramp, dealt: Ramp) -> Ramp:
    if not dealt.hands:
        return ramp
    counts = sorted({count for count, _ in (*ramp.steps, *dealt.steps)})
    starts = [next(same) for _, same in groupby(counts, lambda count: (ramp.units(count), dealt.hands_at(count)))]
    hands = {count: number for count in starts if (number := dealt.hands_at(count))}
    return Ramp.of([(count, ramp.units(count)) for count in starts], hands)


def _variance(results: Results, hands: int) -> float:
    """Of the rounds played with so many hands."""
    alike = {count: each for count, each in results.by_count.items() if results.hands_at(count) == hands}
    return Results(alike).priced(Ramp()).deviation ** 2 or 1.0


def _tops(results: Results, counts: Collection[int], is_held: bool, top_bet: Fraction) -> dict[int, Fraction]:
    """The most money on each hand. An end step holds at all counts beyond, and cover may hold a bet into any count."""
    low, high = min(counts), max(counts)
    most_hands = dict.fromkeys(counts, 1)
    for count in COUNTS:
        step = min(max(count, low), high)
        most_hands[step] = max(most_hands.get(step, 1), results.hands_at(count))
    most = max(most_hands.values())
    # The step of a count that never came holds from the count before it.
    has_gaps = len(most_hands) > len(counts)
    return {count: top_bet / (most if is_held or has_gaps else most_hands[count]) for count in counts}


def _ramps(kelly: Mapping[int, float], least: int, tops: Mapping[int, int]) -> Iterator[Ramp]:
    for scale in _SCALES:
        bets = [(count, min(max(_round_bet(scale * share), least), tops[count])) for count, share in kelly.items()]
        steps = [next(same) for _, same in groupby(bets, itemgetter(1))]
        if len(steps) > 1:
            steps[0] = steps[1][0] - 1, steps[0][1]  # it holds below too
            yield Ramp(tuple((Fraction(count), Fraction(bet)) for count, bet in steps))


def _round_bet(units: float) -> int:
    step = 1 if units < 20 else 5 if units < 100 else 25
    return min(step * round(units / step), MOST_UNITS)
