"""How often the pit's test flags simulated bettors who do not count, and how soon it flags counters.

Each game is dealt once and cut into sittings, which every bettor then stakes. The arguments are the number of
sittings and the rounds in each.
"""

import math
import statistics
import sys
from itertools import islice
from random import Random

from pit_bettors import BETTORS, staked_by

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.pit.evidence import evidence, flagged_round
from trainer.pit.sittings import dealt_rounds, with_bets

GAMES: dict[str, tuple[str, dict[str, object], str]] = {
    "six decks": ("shoe-s17", {"players": 1}, "hi-lo"),
    "six decks, KO": ("shoe-s17", {"players": 1}, "ko"),
    "double deck, three players": ("double-deck", {"players": 3}, "hi-lo"),
    "single deck": ("single-deck", {"players": 1}, "hi-lo"),
    "a shuffler, loaded every 40 cards": ("continuous", {"players": 1, "csm_reload": 40}, "hi-lo"),
}


def main(sittings: int = 300, rounds: int = 300) -> None:
    print(f"| game | {' | '.join(BETTORS)} | 1-8 | 1-12 |")
    for name, (preset, table, system) in GAMES.items():
        strategy = strategy_for(Setup.default().with_game(preset, table).with_system(system))
        usual = Ramp.usual(strategy.system, strategy.rules.decks)
        wider = Ramp.of((count, units if units <= 2 else units * 3 / 2) for count, units in usual.steps)
        flagged = dict.fromkeys(BETTORS, 0)
        lasted: dict[Ramp, list[float]] = {usual: [], wider: []}
        for seed in range(sittings):
            rng = Random(seed)
            dealt = list(islice(dealt_rounds(strategy, Betting(usual), rng), rounds))
            for title, bettor in BETTORS.items():
                flagged[title] += bool(flagged_round(evidence(strategy, staked_by(bettor, dealt, rng))))
            for ramp, found in lasted.items():
                found.append(flagged_round(evidence(strategy, with_bets(strategy, Betting(ramp), dealt))) or math.inf)
        cells = [f"{number / sittings:.1%}" for number in flagged.values()]
        cells += [f"{statistics.median(found):.0f}" for found in lasted.values()]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
