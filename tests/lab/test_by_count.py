from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.lab.by_count import as_cells, count_rows
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.price import Price

price = Price(500_000)
SETUP = replace(Setup.default().with_values({"players": 3, "table_max": 150}), chart="basic")
TABLE = Table(SETUP, Betting(Ramp.parse("1:1,2:4,3:2x8"), BetOptions(Fraction(25))))


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.with_tactics(**vars(Tactics(-1, parse_cover("at-most-double"), 2, 0))),
        TABLE.with_rules(shuffler="continuous"),
        replace(TABLE, setup=SETUP.with_system("ko")),
    ],
)
def test_the_rows_add_up_to_the_table(table):
    priced = price(table)
    rows = count_rows(priced)
    assert sum(row.share for row in rows) == pytest.approx(1)
    assert sum(row.win for row in rows) == pytest.approx(priced.win.mean)
    assert sum(row.share * row.played * row.hands * row.bet for row in rows) == pytest.approx(
        25 * priced.figures.average_bet
    )


def test_a_row_gives_the_bet_as_it_is_placed_and_the_win_that_follows_from_it():
    priced = price(TABLE)
    rows = {row.counts: row for row in count_rows(priced)}
    assert [rows[count].cells[2] for count in ("−1", "+2", "+3")] == ["$25", "$100", "2 × $150"]
    assert rows["+3"].win == pytest.approx(priced.hour.rounds * rows["+3"].share * 300 * rows["+3"].edge / 100)
    rows = {row.counts: row for row in count_rows(price(TABLE.with_tactics(enter_at=2, exit_below=0)))}
    assert (rows["−1"].cells[2:], rows["+2"].cells[2]) == (("Sit out", "$0"), "$100")
    assert rows["+1"].cells[2] == f"$25, in {rows['+1'].played:.0%} of them"


def test_the_copy_holds_numbers_that_a_spreadsheet_can_add():
    priced = price(TABLE)
    headings, *lines = (line.split("\t") for line in as_cells(count_rows(priced), "True count").splitlines())
    assert {len(line) for line in lines} == {len(headings)}
    assert sum(float(line[-1]) for line in lines) == pytest.approx(priced.win.mean, abs=0.1)
    assert [lines[0][0][:7], int(lines[1][0]) < 0, lines[-1][0][:6]] == ["Below -", True, "From +"]
