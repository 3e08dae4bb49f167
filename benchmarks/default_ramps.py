"""The usual ramp's share of the best SCORE for a 1-8 spread: every system in six decks, the main ones in other games.

Give a number of rounds if you like, and then the names of the systems to try.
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

DEFAULT_GAME = "six decks"
GAMES = {
    DEFAULT_GAME: ("shoe-s17", {}),
    "six decks, H17": ("shoe-h17", {}),
    "eight decks": ("shoe-s17", {"decks": 8}),
    "double deck": ("double-deck", {}),
    "single deck": ("single-deck", {}),
    "Spanish 21": ("spanish-21", {}),
}
MAIN_SYSTEMS = ("hi-lo", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves", "ko", "red-7", "kiss-3")
TOP = 8  # units


def best_ramp(results: Results) -> Ramp:
    """Of the ramps that bet in proportion to the edge, from 1 to 8 units, the one with the highest SCORE."""
    edges = smoothed(results)
    ramps = []
    for units_per_edge in (50 * 1.1**step for step in range(60)):
        bets = {count: min(max(round(units_per_edge * edge), 1), TOP) for count, edge in edges.items()}
        first_counts = {units: count for count, units in reversed(bets.items())}
        ramps.append(Ramp.of((Fraction(count), Fraction(units)) for units, count in first_counts.items()))
    return max(ramps, key=lambda ramp: results.priced(ramp).score)


def report(system: str, game: str, rounds: int) -> None:
    setup = Setup.default().with_game(*GAMES[game]).with_system(system)
    results = final(Game(strategy_for(setup)), rounds, threads=1)
    ramp, best = Ramp.usual(setup.system, setup.rules.decks), best_ramp(results)
    usual, best_score = results.priced(ramp), results.priced(best).score
    win = f"{100 * usual.mean:.2f} ± {100 * usual.standard_error:.3f}"
    share = f"{usual.score / best_score:.2f}" if best_score else ""
    scores = f"{usual.score:.1f} | {best_score:.1f} | {share}"
    print(f"| `{system}` | {game} | `{ramp}` | {win} | {scores} | `{best}` |", flush=True)


def main() -> None:
    rounds, named = int(sys.argv[1]) if len(sys.argv) > 1 else 30_000_000, sys.argv[2:]
    print("| system | game | usual ramp | units won in 100 rounds | SCORE | best SCORE | share | best ramp |")
    print("|---|---|---|--:|--:|--:|--:|---|")
    for game in GAMES:
        for system in named or (systems() if game == DEFAULT_GAME else MAIN_SYSTEMS):
            report(system, game, rounds)


if __name__ == "__main__":
    main()
