"""Simulated players at the real drills and table, in Spanish 21 and with side bets."""

from dataclasses import replace

from tests.drills.driver import Driver
from tests.drills.methods import ChartMethod
from tests.drills.screen_players import MemoryLog
from tests.drills.table.side_players import SidePlayer
from trainer.counting.betting import Betting
from trainer.counting.chart import Cell
from trainer.drills.table.play import TABLE
from trainer.library.charts import strategy_for, usual_ramp
from trainer.library.table import Table
from trainer.readiness.wanted import usual_chart


def table_of(setup):
    return Table(setup, Betting(usual_ramp(setup)))


def blackjack_chart(setup):
    """Blackjack's basic strategy in the cells of Spanish 21: no double after a hit, and no rescue."""
    usual, chart = usual_chart().cells, strategy_for(setup).chart

    def cell(spot):
        if spot.doubled:
            return Cell(stand=True)
        row = usual[spot._replace(case="")]
        return replace(row, double=False, surrender=False) if spot.case.endswith("cards") else row

    return replace(chart, name="blackjack", cells={spot: cell(spot) for spot in chart.cells})


def never_rescuing(setup):
    chart = strategy_for(setup).chart
    cells = {spot: Cell(stand=True) if spot.doubled else cell for spot, cell in chart.cells.items()}
    return replace(chart, name="no-rescue", cells=cells)


class _ByChart(ChartMethod):
    def basic_play(self, situation):
        return replace(self.strategy, basic=self.chart.with_only({})).basic_play(situation)


def answers_of(table, drill=TABLE, player=SidePlayer, chart=None, seed=1, **options):
    """Of one run. With a `chart`, they play by that in place of their own."""
    driver = Driver(drill, MemoryLog(), table.setup, betting=table.betting, seed=seed, **{**drill.overrides, **options})

    class Player(player):
        def choice(self, offered):
            if "no-bet" not in offered:
                return super().choice(offered)
            [wager] = self.sides.wagers
            return "bet" if self.wants(wager.offer.name) else "no-bet"

    seated = Player(driver)
    if chart:
        seated.method = _ByChart(driver.strategy, chart)
    return seated.play().answers
