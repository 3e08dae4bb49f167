"""The default ramps: KO's beside the best 1-8 ramp, and every system's win in six decks.

Give a number of rounds if you like, and then the names of the systems to try in six decks.
"""

import sys
from fractions import Fraction

from trainer.counting.ramp import Ramp
from trainer.library.catalog import systems
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.proposal import smoothed
from trainer.simulation.results import Results
from trainer.simulation.runner import final

GAMES = {1: "single-deck", 2: "double-deck", 6: "shoe-s17", 8: "shoe-s17"}
TOP = 8  # units


def played(system: str, decks: int, rounds: int) -> Results:
    setup = Setup.default().with_game(GAMES[decks], {"decks": decks}).with_system(system)
    return final(Game(strategy_for(setup)), rounds, threads=1)


def best_ramp(results: Results) -> Ramp:
    """Of the ramps that bet in proportion to the edge, from 1 to 8 units, the one with the highest SCORE."""
    edges = smoothed(results)
    ramps = []
    for units_per_edge in (50 * 1.1**step for step in range(60)):
        bets = {count: min(max(round(units_per_edge * edge), 1), TOP) for count, edge in edges.items()}
        first_counts = {units: count for count, units in reversed(bets.items())}
        ramps.append(Ramp.of((Fraction(count), Fraction(units)) for units, count in first_counts.items()))
    return max(ramps, key=lambda ramp: results.priced(ramp).score)


def report(system: str, decks: int, rounds: int) -> None:
    results = played(system, decks, rounds)
    ramp = Ramp.usual(systems()[system], decks)
    usual = results.priced(ramp)
    best = best_ramp(results)
    win = f"{100 * usual.mean:.2f} ± {100 * usual.standard_error:.3f}"
    scores = f"{usual.score:.1f} | {results.priced(best).score:.1f}"
    print(f"| `{system}` | {decks} | `{ramp}` | {win} | {scores} | `{best}` |", flush=True)


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 30_000_000
    print("| system | decks | default ramp | units won in 100 rounds | SCORE | best SCORE | best ramp |")
    print("|---|--:|---|--:|--:|--:|---|")
    for decks in (1, 2, 8):
        report("ko", decks, rounds)
    for system in sys.argv[2:] or systems():
        report(system, 6, rounds)


if __name__ == "__main__":
    main()
