"""Whether the simulator's stated errors are honest: the scatter of 40 seeds over the error that each one states.

Each run is dealt for one ramp and repriced for another. The luck that was taken out must average zero, which is to say
that the mean agrees with the plain estimate. An argument gives the rounds for each seed.
"""

import math
import statistics
import sys
from dataclasses import replace
from fractions import Fraction

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Errors, Game
from trainer.simulation.results import Figures
from trainer.simulation.runner import final

SEEDS, UNIT = range(40), Fraction(10)
DEALT, REPRICED = Ramp.parse("0:1,1:2,2:4,3:8,4:12"), Ramp.parse("-1:0,0:1,3:20")
SLIPS = Errors(slip_rate=0.02, tray_noise=15, division_rate=0.1, bet_rate=0.1)
GAMES: dict[str, tuple[str, dict[str, object], Errors]] = {
    "a shoe": ("shoe-s17", {}, Errors()),
    "a pitch game": ("double-deck", {"players": 3}, Errors()),
    "a shuffler": ("continuous", {}, Errors()),
    "Switch": ("switch", {}, Errors()),
    "Spanish 21, with redoubles": ("spanish-21", {"max_doubles": 3}, Errors()),
    "a shoe with three side bets": ("shoe-s17", {"side_bets": "lucky-ladies; under-13; bust pays 2.7"}, Errors()),
    "a shoe, with a counter who errs": ("shoe-s17", {"players": 4}, SLIPS),
}


def scatter_over_stated(runs: list[Figures]) -> float:
    return statistics.stdev(run.mean for run in runs) / statistics.fmean(run.standard_error for run in runs)


def main(rounds: int = 2_000_000) -> None:
    print("| game | scatter over the stated error | after repricing | win per 100 | plain estimate |")
    for name, (preset, table, errors) in GAMES.items():
        setup = Setup.default().with_game(preset, table)
        sides = SidePlan(tuple((bet, UNIT) for bet in setup.rules.side_offers))
        game = Game(strategy_for(replace(setup, sides=sides)), Betting(DEALT), errors=errors)
        results = [final(game, rounds, seed) for seed in SEEDS]
        dealt, repriced = ([each.priced(ramp, UNIT) for each in results] for ramp in (DEALT, REPRICED))
        wins = [
            f"{100 * statistics.fmean(means):.3f} ± {100 * statistics.stdev(means) / math.sqrt(len(means)):.3f}"
            for means in ([run.mean for run in dealt], [run.mean + run.luck for run in dealt])
        ]
        print(
            f"| {name} | {scatter_over_stated(dealt):.2f} | {scatter_over_stated(repriced):.2f} | {' | '.join(wins)} |"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
