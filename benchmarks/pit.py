"""How long each spread lasts under the pit, and how often the pit is sure of a simulated bettor who does not count.

Each game is dealt once and cut into sittings, which every bettor then stakes. The arguments are the number of sittings
and the seed. The exit status is 1 if a target is missed.
"""

import math
import statistics
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from random import Random

from pit_bettors import BETTORS, staked_by

from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp, count_like_hi_lo
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.pit.evidence import changes_of_bet, watch
from trainer.pit.sittings import dealt_rounds, with_bets

GAMES: dict[str, tuple[str, dict[str, object], str]] = {
    "six decks": ("shoe-s17", {"players": 1}, "hi-lo"),
    "six decks, KO": ("shoe-s17", {"players": 1}, "ko"),
    "double deck, three players": ("double-deck", {"players": 3}, "hi-lo"),
    "single deck": ("single-deck", {"players": 1}, "hi-lo"),
    "a shuffler": ("continuous", {"players": 1, "csm_reload": 40}, "hi-lo"),
}
COUNTED = list(GAMES)[:3]
ROUNDS = 500  # in a sitting
TOPS = ("1.4", "2", "4", "8", "12", "20", "50")
SPREADS = [f"1-{top}" for top in TOPS]
# Along each ladder the median must never grow. Along the first two, no single sitting may grow either.
STEPS = ["1-8", "1-8, top from the second step", "1-8, top from the first step"]
WAITING = ["1-8", "1-8, flat until the top"]
RARE = [["1-8", f"1 to 50 at +{count}"] for count in (3, 4, 5)]
MOST_FALSE_ALARMS = 0.05


def plans(strategy: Strategy) -> dict[str, Betting]:
    usual = Ramp.usual(strategy.system, strategy.rules.decks)
    counts = [count for count, _ in usual.steps]

    def like(count: int) -> Fraction:
        return count_like_hi_lo(count, strategy.system, strategy.rules.decks)

    def spread_to(top: str) -> Ramp:
        return Ramp.of((count, 1 + (units - 1) * (Fraction(top) - 1) / 7) for count, units in usual.steps)

    def top_from(start: Fraction) -> Ramp:
        return Ramp.of((count, Fraction(8) if count >= start else units) for count, units in usual.steps)

    def jump(count: Fraction, top: int) -> Ramp:
        return Ramp.of([(count - 1, Fraction(1)), (count, Fraction(top))])

    ramps = {name: spread_to(top) for name, top in zip(SPREADS, TOPS, strict=True)}
    ramps |= {STEPS[1]: top_from(counts[2]), STEPS[2]: top_from(counts[1]), WAITING[1]: jump(counts[-1], 8)}
    ramps |= {f"1 to 50 at +{count}": jump(like(count), 50) for count in (3, 4, 5)}
    return {name: Betting(ramp) for name, ramp in ramps.items()} | {
        "flat, back-counting from +2": Betting(Ramp(), tactics=Tactics(enter_at=like(2)))
    }


def lasted(strategy: Strategy, ledger: Sequence[LedgerRow]) -> float:
    """A sitting that ends with the pit sure is given the rounds that its largest bets so far are allowed."""
    seen = watch(changes_of_bet(strategy, ledger), len(ledger))
    return seen.flagged or (seen.size.patience if seen.sure else math.inf)


def misses_in(lives: dict[str, list[float]]) -> Iterable[str]:
    median = {name: statistics.median(each) for name, each in lives.items()}
    for tamer, bolder in (*pairwise(SPREADS), *pairwise(STEPS)):
        if any(longer > life for life, longer in zip(lives[tamer], lives[bolder], strict=True)):
            yield f"{bolder} outlasted {tamer} on the same cards"
    for tamer, bolder in (WAITING, *RARE):
        if median[bolder] > median[tamer]:
            yield f"{bolder} has a longer median than {tamer}"
    if median["1-1.4"] < 5 * median["1-8"]:
        yield "1-1.4 does not last five times as long as 1-8"


def print_table(title: str, columns: dict[str, dict[str, str]]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(cells[row] for cells in columns.values())} |")


def main(sittings: int = 300, seed: int = 9000) -> int:
    medians, alarms, misses = {}, {}, []
    for name, (preset, table, system) in GAMES.items():
        strategy = strategy_for(Setup.default().with_game(preset, table).with_system(system))
        counters = plans(strategy) if name in COUNTED else {}
        lives: dict[str, list[float]] = {title: [] for title in counters}
        sure = dict.fromkeys(BETTORS, 0)
        for rng in map(Random, range(seed, seed + sittings)):
            dealt = list(islice(dealt_rounds(strategy, Betting(Ramp()), rng), ROUNDS))
            for title, bettor in BETTORS.items():
                sure[title] += bool(watch(changes_of_bet(strategy, staked_by(bettor, dealt, rng)), ROUNDS).sure)
            for title, plan in counters.items():
                lives[title].append(lasted(strategy, with_bets(strategy, plan, dealt)))
        alarms[name] = {title: f"{number / sittings:.1%}" for title, number in sure.items()}
        misses += [f"{name}: false alarms for {each}" for each in sure if sure[each] > MOST_FALSE_ALARMS * sittings]
        if counters:
            medians[name] = {title: f"{statistics.median(each):,.0f}" for title, each in lives.items()}
            misses += [f"{name}: {miss}" for miss in misses_in(lives)]
    print_table("median rounds lasted", medians)
    print_table("false alarms", alarms)
    print("", *(f"MISSED {miss}" for miss in misses), sep="\n")
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
