"""Each preset, flat bet and shuffled after every round, beside the analysis. Give a number of rounds if you like.

The simulator plays the chart, and the analysis the best play of each hand, which is worth a little more.
"""

import sys
from dataclasses import replace

from trainer.counting.ramp import Ramp
from trainer.library import analyses
from trainer.library.catalog import presets
from trainer.library.charts import BASIC, strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.runner import final

EVERY_ROUND = {"shuffler": "continuous", "csm_buffer": 0}


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 5_000_000
    print("| preset | simulated | analysed |\n|---|--:|--:|")
    for name in presets():
        setup = replace(Setup.default().with_game(name, EVERY_ROUND), chart=BASIC)
        figures = final(Game(strategy_for(setup)), rounds).priced(Ramp())
        edge, error = (100 * each / figures.average_bet for each in (-figures.mean, figures.standard_error))
        print(f"| `{name}` | {edge:.4f} ± {error:.4f} | {analyses.basics(setup.rules).house_edge:.4f} |", flush=True)


if __name__ == "__main__":
    main()
