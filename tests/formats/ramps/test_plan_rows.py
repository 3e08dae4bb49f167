from fractions import Fraction

import pytest

from trainer.base.errors import InputError
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.formats import files


@pytest.mark.parametrize(
    "typed",
    [
        "Count,Bet,Hands\n1,$25,\n4,$200,2",
        "TC;# of hands;Bet per hand;Total bet\n1;;25;25\n4;2;200;400",
        "TC,Spots,Total bet\n1,,25\n4,2,400",
        "Count,Bet\n1,25\n4,2x200",
        "Count,Bet\n1,$25\n4,2 hands of $200",
        "1  $25\n4+  2 x $200",
        "Count,1,4\nUnits,1,8\nHands,,2",
    ],
)
def test_hands_are_read_from_a_column_or_from_the_bet(typed):
    assert str(files.read_ramp(files.from_text(typed)).ramp) == "1:1,4:2x8"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("4,2x200,3", "row 3.*number of hands"),
        ("4,200,some", "row 3, cell 3"),
        ("4,200,4", "1 to 3 hands"),
        ("4,1,000", "row 3, cell 2.*one bet or two cells"),
        ("4,$1,250,2", "row 3, cell 2.*one bet or two cells"),
        ("Leave below,-1,5", "row 3.*not a number"),
        ("Cover,at-most-double,tip-the-dealer", "row 3.*not a cover rule"),
        ("Cover,tip-the-dealer", "row 3.*not a cover rule"),
        ("Leave below,-1\nLeave below,-2", "row 4.*second"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        files.read_ramp(files.from_text(f"Count,Bet,Hands\n1,25,1\n{rows}"))


@pytest.mark.parametrize(
    "typed",
    [
        "Hands,Bet,Count\n,50,1\n2,400,4\n,25,One unit is\n,-1,Leave below\n,at-most-double,Cover",
        "Hands,Bet,Count\n,50,1\n2,400,4\nOne unit is,25\nLeave below,-1,or so\nCover,at-most-double",
        "Id,Count,Hands,Bet,Notes\n1,1,,50,cover play\n2,4,2,400,x\n"
        "3,One unit is,,25,green\n4,Leave below,,-1,7\n5,Cover,,at-most-double,low-key",
        "Count,Bet,Hands,Leave below,Cover,One unit is\n1,$50,,-1,at-most-double,25\n4,$400,2,-1",
        "Count,Bet,Hands,,One unit is,25\n1,50,,,Leave below,-1\n4,400,2,,Cover,at-most-double",
        "Count,1,4,One unit is,Leave below,Cover\nBet,50,400,25,-1,at-most-double\nHands,,2",
    ],
)
def test_the_plan_is_read_wherever_its_columns_stand(typed):
    read = files.read_ramp(files.from_text(typed))
    assert (str(read.ramp), read.unit) == ("1:2,4:2x16", 25)
    assert read.tactics == Tactics(Fraction(-1), frozenset({CoverRule("at-most-double")}))


def test_a_column_with_two_counts_to_leave_at_is_refused():
    with pytest.raises(InputError, match=r"row 1, cell 3.*several"):
        files.read_ramp(files.from_text("Count,Bet,Leave below\n1,25,-1\n4,200,-2"))


@pytest.mark.parametrize("tactics", [Tactics(), Tactics(Fraction(-3, 2), frozenset(CoverRule))])
@pytest.mark.parametrize("ramp", ["0:2", "-1:0,1:1,2:1x2.5,4:2x8"])
def test_an_exported_plan_comes_back_the_same(tmp_path, ramp, tactics):
    plan = Betting(Ramp.parse(ramp), BetOptions(Fraction(25)), tactics)
    files.write_plan(plan, tmp_path / "plan.csv")
    source = files.open_file(tmp_path / "plan.csv")
    read = files.read_ramp(source)
    assert (files.kind_of(source), Betting(read.ramp, BetOptions(read.unit), read.tactics)) == ("ramp", plan)


def test_a_back_counting_plan_is_exported_whole(tmp_path):
    tactics = Tactics(Fraction(-1), enter_at=Fraction(2), exit_below=Fraction(0))
    files.write_plan(Betting(Ramp.parse("0:1,2:4"), tactics=tactics), tmp_path / "plan.csv")
    assert files.read_ramp(files.from_text((tmp_path / "plan.csv").read_text("utf-8-sig"))).tactics == tactics


@pytest.mark.parametrize(
    "rows", ["Drop out below,0\nJoin from,+2", "enter-at,2\nexit-below,0", "Join at: 2\nDropout below,0"]
)
def test_joining_and_dropping_out_are_read_in_any_order_and_by_their_flags(rows):
    read = files.read_ramp(files.from_text(f"Count,Units\n0,1\n2,4\n{rows}"))
    assert (str(read.ramp), read.tactics) == ("0:1,2:4", Tactics(enter_at=2, exit_below=0))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Drop out below,0", "needs a count to join"),
        ("Join from,1\nDrop out below,2", "above"),
        ("Join from,1\nEnter at,2", "second"),
    ],
)
def test_back_counting_that_makes_no_sense_is_refused(rows, cause):
    with pytest.raises(InputError, match=cause):
        files.read_ramp(files.from_text(f"Count,Units\n0,1\n2,4\n{rows}"))
