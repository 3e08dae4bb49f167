"""How near readiness comes to the truth, for simulated learners who play 600 rounds and one bets drill each.

Usage: readiness.py [LEARNERS OF EACH KIND] [MILLIONS OF ROUNDS FOR EACH TRUTH]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from readiness_learners import Faults, SimulatedLearner, kinds

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency, Strategy
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.profile.options import LabOptions
from trainer.readiness.scoring import work_out
from trainer.simulation.game import Errors, Game
from trainer.simulation.runner import final

ROUNDS = 600
TRUTH_SEED = 2024  # not the one that readiness itself deals from
LARGEST_MEDIAN_ERROR = 15
LEAST_HELD = 0.85


def truths(strategy: Strategy, betting: Betting, rounds: int) -> dict[str, float]:
    """The share that each kind really keeps: the kernel plays with their faults, on the perfect counter's shoes."""
    perfect = final(Game(strategy), rounds, TRUTH_SEED)
    shares = {}
    for name, faults in kinds(strategy).items():
        results = perfect
        if faults.errors != Errors():
            results = final(Game(strategy, errors=faults.errors), rounds, TRUTH_SEED)
        shares[name] = results.priced(faults.ramp(betting.ramp)).mean / perfect.priced(betting.ramp).mean
    return shares


def estimate(setup: Setup, betting: Betting, faults: Faults, seed: int) -> tuple[float, float, float]:
    """The share kept, and the two ends of its range."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        SimulatedLearner(strategy_for(setup, Leniency()), betting, faults, seed).practise(store, ROUNDS)
        result = work_out(store, Table(setup, betting), LabOptions().rounds)
    assert result.kept is not None
    return result.kept, result.low, result.high


def main(learners: int = 8, millions: int = 4) -> int:
    setup = Setup.default()
    strategy = strategy_for(setup)
    betting = Betting(Ramp.usual(setup.system, setup.rules.decks))
    true_shares = truths(strategy, betting, millions * 1_000_000)
    medians = []
    held = 0
    print(f"{'simulated learner':48} truth  median said  median error  median width  range held")
    for place, (name, faults) in enumerate(kinds(strategy).items()):
        truth = true_shares[name]
        said = [estimate(setup, betting, faults, 1000 * place + seed) for seed in range(learners)]
        error = 100 * median(abs(kept - truth) for kept, _, _ in said)
        width = 100 * median(high - low for _, low, high in said)
        holds = sum(low <= truth <= high for _, low, high in said)
        usual = median(kept for kept, _, _ in said)
        print(f"{name:48} {truth:5.0%} {usual:12.0%} {error:13.1f} {width:13.0f} {holds:5} of {learners}", flush=True)
        medians.append(error)
        held += holds
    share_held = held / (learners * len(medians))
    print(f"The worst kind's median error is {max(medians):.1f} points. The target is {LARGEST_MEDIAN_ERROR}.")
    print(f"The range held {share_held:.0%} of the time. The target is {LEAST_HELD:.0%}.")
    return int(max(medians) > LARGEST_MEDIAN_ERROR or share_held < LEAST_HELD)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
