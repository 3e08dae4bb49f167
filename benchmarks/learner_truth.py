"""Checks what the learners' casino says a fault keeps against the simulator, on faults that both can express."""

import sys
import time
from dataclasses import dataclass, replace
from fractions import Fraction

from learners.choices import Choice
from learners.faults import Fault, Moment
from learners.learner import Learner
from learners.tables import TABLES
from learners.truth import perfect_win, share_of

from trainer.counting.chart import Index, IndexKey, Spot
from trainer.counting.ramp import Ramp
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action
from trainer.library.charts import BASIC, strategy_for
from trainer.library.table import Table
from trainer.pricing.price import Hourly, price
from trainer.pricing.runs import Deal
from trainer.simulation.game import Errors

ROUNDS = 20_000_000


@dataclass
class Slips(Fault):
    rate: float

    def running(self, now: Moment, running: float) -> float:
        return running + now.rng.choice((-2, -1, 1, 2)) if now.rng.random() < self.rate else running


@dataclass
class Tray(Fault):
    bias: float
    noise: float

    def tray(self, now: Moment, unseen: float) -> float:
        return unseen + round(now.rng.gauss(self.bias, self.noise))


@dataclass
class Cap(Fault):
    units: float

    def bet(self, now: Moment, units: float) -> float:
        return min(units, self.units)


@dataclass
class Swaps(Fault):
    swaps: dict[Spot, tuple[float, Action]]

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        rate, instead = self.swaps.get(choice.spot, (0, action))
        return instead if now.rng.random() < rate else action


class NoIndices(Fault):
    def index(self, now: Moment, key: IndexKey, index: Index) -> None:
        return None


class Stays(Fault):
    def leaves(self, now: Moment, leaves: bool) -> bool:
        return False


def cases(table: Table) -> dict[str, tuple[Fault, Table, Errors]]:
    """Each fault, with the table and the errors that stand for it in the simulator."""

    def capped(most: int) -> tuple[Fault, Table, Errors]:
        ramp = Ramp.of((count, min(units, Fraction(most))) for count, units in table.betting.ramp.steps)
        return Cap(most), table.with_ramp(ramp), Errors()

    cells = strategy_for(table.setup).basic.cells
    stiffs = [Spot("hard", row, up) for row in range(12, 17) for up in UPCARDS]
    swaps = {spot: (0.03, Action.HIT if cells[spot].stand else Action.STAND) for spot in stiffs}
    swaps |= {spot: (0.0, Action.HIT) for spot in cells if spot.kind == "pair"}
    bias = 26 * table.setup.rules.decks / 3
    found = {
        "never raises the bet": capped(1),
        "stops at 4 units": capped(4),
        "no indices": (NoIndices(), table.with_setup(replace(table.setup, chart=BASIC)), Errors()),
        "slips once in 20 cards": (Slips(0.05), table, Errors(slip_rate=0.05, slips=(-2, -1, 1, 2))),
        "sees too many cards left": (Tray(bias, 13), table, Errors(tray_bias=bias, tray_noise=13)),
        "misplays 3% of stiff hands": (Swaps(swaps), table, Errors(plays=swaps)),
    }
    if table.betting.tactics.leave_below is not None:
        found["never leaves"] = Stays(), table.with_tactics(leave_below=None), Errors()
    return found


def simulated(table: Table, errors: Errors) -> Hourly:
    return price(table, Deal(ROUNDS, errors=errors)).win


if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        table = TABLES[name]
        priced = price(table, Deal(ROUNDS))
        dealt = perfect_win(table) * float(table.unit)
        print(f"{name}: SCORE {priced.figures.score:.1f}, an hour wins {dealt:.2f}, simulated {priced.win.text()}")
        for title, (fault, other, errors) in cases(table).items():
            started = time.process_time()
            share = share_of(Learner(1, table, [fault]), table)
            seconds, kept = time.process_time() - started, simulated(other, errors).mean / priced.win.mean
            print(f"  {title:28}{share.mean:7.1%} ± {share.error:.1%} in {seconds:.1f} s, simulated {kept:.1%}")
