from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import IndexKey
from trainer.counting.plan import CoverRule
from trainer.counting.ramp import Ramp
from trainer.game.hand import Action
from trainer.library import catalog, charts
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing

TABLE = Table(Setup.default(), Betting(Ramp.parse("0:1,2:4")))
COVERED = TABLE.with_tactics(cover=frozenset([CoverRule.AT_MOST_DOUBLE]))
HI_LO, ZEN = catalog.systems()["hi-lo"], catalog.systems()["zen"]


def with_setup(**changes):
    return replace(TABLE, setup=replace(TABLE.setup, **changes))


def with_options(**changes):
    return replace(TABLE, betting=replace(TABLE.betting, options=BetOptions(**changes)))


def other_deals():
    own = charts.listed_chart(TABLE.setup)
    return [
        TABLE,
        TABLE.with_rules(penetration=Fraction(4, 5)),
        TABLE.dealt_with(penetration=Fraction(4, 5)),
        TABLE.with_rules(players=3),
        TABLE.with_rules(players=3, seat=3),
        TABLE.with_rules(players=3).with_ramp(Ramp.parse("0:0,2:4")),
        replace(TABLE.with_rules(players=3), bad_company=True),
        replace(TABLE, setup=TABLE.setup.with_values({"tc_rounding": "round"})),
        with_setup(system=ZEN),
        with_setup(system=replace(HI_LO, black=ZEN.black)),
        with_setup(system=replace(HI_LO, red=ZEN.red)),
        with_setup(system=replace(HI_LO, divisor=Fraction(1, 2))),
        with_setup(system=replace(HI_LO, ace_adjustment=Fraction(1))),
        with_setup(chart="basic"),
        with_setup(chart=own),
        with_setup(chart=replace(own, insurance=None)),
        with_setup(ticks=Ticks(TABLE.setup.list_name, removed=frozenset([IndexKey(None, Action.INSURE)]))),
        with_options(ace_side_count=True),
        TABLE.with_ramp(Ramp.parse("0:1,2:2x4")),
        TABLE.with_tactics(leave_below=Fraction(-1)),
        COVERED,
        COVERED.with_ramp(Ramp.parse("0:1,2:5")),
        COVERED.with_rules(table_max=Fraction(20)),
    ]


def test_whatever_changes_the_cards_or_the_plays_makes_another_deal_and_another_table():
    tables = other_deals()
    assert len({each.deal_id for each in tables}) == len({each.id for each in tables}) == len(tables)


@pytest.mark.parametrize(
    "other",
    [
        TABLE.with_ramp(Ramp.parse("0:0,3:9")),
        with_options(unit=Fraction(25)),
        TABLE.with_rules(table_min=Fraction(25)),
        TABLE.without_limits(),
    ],
)
def test_the_size_of_the_bets_makes_another_table_with_the_same_deal(other):
    assert (other.deal_id == TABLE.deal_id, other.id == TABLE.id) == (True, False)


def test_names_and_ticks_of_another_list_change_nothing():
    own = charts.listed_chart(TABLE.setup)
    assert with_setup(chart=own).id == with_setup(chart=replace(own, name="own:Mine", title="Mine")).id
    same = [
        replace(TABLE, name="Home"),
        with_setup(system=replace(HI_LO, title="Mine")),
        with_setup(ticks=Ticks(TABLE.setup.list_name)),
        with_setup(ticks=Ticks("zen/basic", cleared=True)),
    ]
    assert {(each.id, each.deal_id) for each in same} == {(TABLE.id, TABLE.deal_id)}


def test_another_timing_is_another_table_that_the_same_run_prices():
    slow = replace(TABLE, timing=Timing(move_minutes=10))
    assert (slow.id == TABLE.id, slow.deal_id == TABLE.deal_id) == (False, True)


def test_rules_and_plans_that_a_table_does_not_use_leave_its_stored_id_alone():
    assert TABLE.id == "d7bed399ee1f76e94d8a"
    assert TABLE.with_rules(side_bets=TABLE.setup.rules.offering("bust").side_bets).id != TABLE.id
