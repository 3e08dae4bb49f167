"""A stated bound is kept, a remark is passed over, and a step with a slip in it is never left out."""

import pytest

from trainer.base.errors import InputError
from trainer.formats import files

UP_TO_MINUS_TWO = [
    "≤ -2",
    "<= −2",
    "< -1",
    "-2 or less",
    "-2 and below",
    "under -1",
    "below -1",
    "-2 or lower",
    "-2 or worse",
    "-2 & under",
    "at or below -2",
    "up to -2",
    "no more than -2",
    "-6 to -2",
    "less than -1",
    "TC ≤ -2",
    "-2-",
    "minus two or less",
    "-2 (or less)",
    "Cold (≤ -2)",
    "(-inf, -2]",
    "worse than -1",
    "-2 or fewer",
    "≤-2",
    "-5..-2",
    "-2 and less",
    "-2 or anything lower",
    "max -2",
    "-2 and down",
]
READ = [
    ("TC ≤ -2: sit out\nTC +2: 4 units\nTC +3: 8 units", "-2:0,-1:1,2:4,3:8"),
    ("From,To,Bet\n0,1,10\n1,2,20\n2,3,40", "0:1,1:2,2:4"),
    ("From,To,Bet\n0,10,10\n2,10,40\n4,10,80", "0:1,2:4,4:8"),
    ("From,To,Bet\n,1,10\n1,2,20\n2,,40", "0:1,1:2,2:4"),
    ("TC <= 1: 1 unit\nTC 1 to 2: 2 units\nTC 2 to 3: 4 units", "0:1,1:2,2:4"),
    ("Count,Bet\n0,10\n1,20\n\nHot shoe,watch the pit\n2,40\n3,60\n\nVery hot,big edge\n5,100", "0:1,1:2,2:4,3:6,5:10"),
    ("Count,Bet\nLow counts,small bets\n0,10\n1,20\n\nHigh counts,big bets\n4,80", "0:1,1:2,4:8"),
    ("Count   Units\n0   1\n1   2\n\nPositive counts\n4   8\n5   10", "0:1,1:2,4:8,5:10"),
    ("Count,Bet\n0,10\n2,40\n\nDecks,Rounds\n6,100\n8,120", "0:1,2:4"),
    ("Count,Bet\n0,10\n2,40\n\nSpread,Win rate\n8,45\n12,60", "0:1,2:4"),
    ("Count,Bet\n0,10\n2,40\n\nCasino,Minimum\nRio,$15\nLuxor,$25", "0:1,2:4"),
    ("Count,Bet\n0,10\n2,40\n\nLevel,my edge\n3,1\n4,2", "0:1,2:4"),
    ("Count,Bet\n0,10\n1,20\n\nSeats taken,Hands dealt\n3,105\n5,70", "0:1,1:2"),
    ("Count,Bet\n0,10\n1,20\n\nPenetration,Score\n65,30\n75,45", "0:1,1:2"),
    ("Count,Bet\n0,10\n1,20\n\nPlay,two hands\n2,40\n\nHot shoe,Watch the pit\n4,80", "0:1,1:2,2:4,4:8"),
    ("True count,Bet with my bankroll\n0,25\n2,100", "0:1,2:4"),
    ("TC < -1: leave\nEven: table min ($15)\nTC 4+: Max (8 units, $120)", "-2:0,-1:1,4:8"),
    ("Sit out at -2 or below\nBet 1 unit at TC 0\nBet 4 units at TC +2", "-2:0,-1:1,2:4"),
    ("Wong out below -1\nTC 0: $10\nTC +2: $40", "-2:0,-1:1,2:4"),
    ("TC ≤ -2: leave the table\nTC +1: 1 unit\nTC +2: 4 units", "-2:0,-1:1,2:4"),
    ("TC ≤ -2: sit out\nTC +2 or more: 4 units\notherwise: 1 unit", "-2:0,-1:1,2:4"),
    ("TC 1 to 2: 2 units\nTC 3 to 5: 6 units\nAny other count: 1 unit", "0:1,1:2,3:6,6:1"),
    ("From,To,Bet\n-10,-3,0\n0,1,10\n2,4,40", "-10:0,-2:1,2:4"),
    ("TC,Units\n<=-3,0\n0,1\n2,4", "-3:0,-2:1,2:4"),
    ("TC\t≤ -2\t0\t2\nUnits\t0\t1\t4", "-2:0,-1:1,2:4"),
    ("TC 0: 1 unit\nTC 2 to 5: 4 units\nTC above 5: sit out", "0:1,2:4,6:0"),
    ("TC 0: $10 (1 unit)\nTC 2: 4 units ($40)\nTC 4: $80 (8 units)", "0:1,2:4,4:8"),
    ("TC 0: table minimum ($25)\nTC 2: 4 units = $100\nTC 4: 8 units / $200", "0:1,2:4,4:8"),
    ("TC 0: $25 / 1u\nTC 2: $100 / 4u\nTC 4: $200 - 8 units", "0:1,2:4,4:8"),
    ("TC 0: 1 unit [€10]\nTC 2: 3 units [€30]\nTC 4: max bet (€80)", "0:1,2:3,4:8"),
    ("TC 0: min bet ($10)\nTC 2: 3 units\nTC 4: 6 units", "0:1,2:3,4:6"),
    ("TC 0: $10 (minimum)\nTC 2: 3 units\nTC 4: 6 units", "0:1,2:3,4:6"),
    ("TC 0: 1 unit ($10)\nTC 2: 3 units ($30)\nTC 4: 2 hands of 4 units ($80)", "0:1,2:3,4:2x4"),
    ("TC 0: minimum ($10)\nTC 2: 3 units ($30)\nTC 4: 2 x 4 units ($40 each)", "0:1,2:3,4:2x4"),
    ("TC 0: minimum ($10)\nTC 2: 2x ($20)\nTC 4: 5x ($50)", "0:1,2:2,4:5"),
    ("TC 0: 1 unit, $10\nTC 2: 3 units, $30\nTC 4: 6 units, $60", "0:1,2:3,4:6"),
    ("TC 0: 1 unit $10\nTC 2: 3 units $30\nTC 4: 6 units $60", "0:1,2:3,4:6"),
    ("TC 0: 1 unit (10 dollars)\nTC 2: 30 dollars (3 units)", "0:1,2:3"),
    ("TC 0: $10 (1)\nTC 2: $30 (3)", "0:1,2:3"),
    ("TC 0: 1 ($10)\nTC 2: 3 ($30)", "0:1,2:3"),
    ("TC 0: minimum ($10)\nTC 2: 3 ($30)", "0:1,2:3"),
    ("TC 0: 1 unit (e.g. $10)\nTC 2: 3 units (about $30)\nTC 3: 4 units (~$40)", "0:1,2:3,3:4"),
    ("TC 0: minimum ($10-$15)\nTC 2: 3 units ($30-$45)", "0:1,2:3"),
    ("TC 0: minimum bet ($10)\nTC 2: 2 units ($20)\nTC 4: $60", "0:1,2:2,4:6"),
    ("TC 0: 1 unit (edge -0.5%)\nTC 2: 4 units (edge +0.5%, 8% of hands)\nTC 4: 8 units — 1.5% edge", "0:1,2:4,4:8"),
    ("## Ramp\n- TC 0: 1 unit\n- TC 2: 4 units\n## Edge\n- TC 0: -0.5%\n- TC 2: +0.5%\n- TC 4: +1.5%", "0:1,2:4"),
    ("- TC 0: 1 unit\n- TC 2: 4 units\nAt TC +2 you have a 0.5% edge.", "0:1,2:4"),
    ("- TC 0: 1 unit\n- TC 2: 4 units\nTC +4 happens about 3% of the time", "0:1,2:4"),
    ("- TC 0: 1 unit\n- TC 2: 4 units\nWith $10 units this wins about $15 an hour at 6 decks", "0:1,2:4"),
    ("1 unit = $25\nTC 0: 1 unit\nTC 2: 4 units", "0:1,2:4"),
    ("1-8 spread, $10 units\nTC 0: 1 unit\nTC 2: 4 units", "0:1,2:4"),
    ("6 decks: $25 table\nTC 0: 1 unit\nTC 2: 4 units", "0:1,2:4"),
    ("TC 0: 1 unit\nTC 2: 4 units\nMax bet: 12 units\nBankroll: $5,000", "0:1,2:4"),
    ("Count,Bet,,TC,Edge\n0,10,,-1,-1%\n2,40,,0,-0.5%\n,,,1,0%\n,,,2,0.5%", "0:1,2:4"),
    ("TC,Freq,,Count,Bet\n-1,20%,,0,10\n0,30%,,2,40\n1,12%,,,", "0:1,2:4"),
    ("TC,Edge,,Bet\n0,-0.5%,,10\n2,0.5%,,40", "0:1,2:4"),
    ("Count,Bet\n0,10\n2,40\n\nTC,Rounds seen\n0,280\n2,60", "0:1,2:4"),
    ("Count,Bet\n0,10\n2,40\nTC,Edge\n0,-0.5\n2,0.5", "0:1,2:4"),
    ("TC,0,1,2,3\nBet,10,20,40,80\nEdge,-0.5%,0%,0.5%,1%", "0:1,1:2,2:4,3:8"),
    ("My ramp for 2025\nMade for 6 decks\nTested over 100 hours\nUpdated 3 times\nCount,Bet\n0,10\n2,40", "0:1,2:4"),
]
SLIPS = [
    "Count,Bet\n-2,0\nAround zero,1 unit\n2,4 units",
    "Count,Bet\nCold,minimum\n2,4 units\n3,6 units",
    "From   To   Bet\n       1    $10\n1      2    $20\n2      4    $40\n4           $80",
    "TC <= 1: 1 unit\nTC 1 to 2: 2 units\nTC 3+: 4 units",
    "TC 0: minimum bet ($10)\nTC 2: 2 units\nTC 4: $60",
    "Count,Bet\n0,10\n2,4o\n4,80",
    "Count,Bet\n0,10\nZ,40\n4,80",
    "Count,Bet\n0,10\n2,40\n\n4ish,80",
    "Count,Bet\n0,10\n2,40\nwhen the shoe is very hot,80",
    "Count,Bet\n0,10\n2,40\nwhen the shoe is very hot, 80",
    "Count,Bet\n0,10\n2,40\n4,2%",
    "Count,Bet\n0,10\n2,40\n4 80",
    "Count,Bet\n0,10\n2,40\n4x,S80",
    "TC 0: 1 unit\nTC 2: 4 units\nTC 4: 2%",
    "TC 0: 1 unit\nTC 2: 4 units\nTC 4: 2% of my bankroll",
    "TC 0: 1 unit\nTC 2: 4 units\n\nTC +4: eigth units",
    "TC 0: 1 unit\nTC 2: 4 units\nbe careful from here\nTC 4: 8 unts\nthat is all",
    "TC  Units\n0   1\n2   4\n4ish  8 if the pit is quiet",
    "TC  Units\n0   1\n2   4\n4   lots if the pit is quiet",
]


def read(typed):
    return files.read_ramp(files.from_text(typed))


@pytest.mark.parametrize("bound", UP_TO_MINUS_TWO)
def test_sitting_out_ends_at_its_bound(bound):
    ramp = read(f"| Count | Bet |\n|---|---|\n| {bound} | sit out |\n| Neutral | 1 unit |\n| +1 | 3 units |").ramp
    assert [ramp.units(count) for count in range(-3, 2)] == [0, 0, 1, 1, 3]


@pytest.mark.parametrize(("typed", "ramp"), READ)
def test_a_ramp_is_read(typed, ramp):
    assert str(read(typed).ramp) == ramp


@pytest.mark.parametrize("typed", SLIPS)
def test_a_doubtful_step_is_refused_with_its_place(typed):
    with pytest.raises(InputError, match=r"row \d"):
        read(typed)


@pytest.mark.parametrize(("answer", "ramp"), [("unit", "-2:0,-1:1,2:4"), ("out", "-2:0,2:4"), ("in", "-2:0,-1:4")])
def test_the_user_says_whether_a_raised_bet_begins_where_sitting_out_ends(answer, ramp):
    source = files.from_text("TC <= -2: sit out\nTC +2: 4 units").afresh({"What do you bet from −1 to +1?": answer})
    assert str(files.read_ramp(source).ramp) == ramp


@pytest.mark.parametrize(
    ("typed", "caution"),
    [
        ("TC <= 0: 1 unit\nTC 1 to 5: 4 units", "no bet from +6 up, so the bet for +1 holds"),
        ("TC <= 0: 1 unit\nTC +2: 4 units", "no bet at +1, so the bet for 0 holds"),
        ("TC <= -2: sit out\nTC +2: 4 units", "no bet from −1 to +1, so one unit is bet there"),
        ("TC 1 to 2: 2 units\nTC 3+: 4 units", "no bet below +1"),
        ("TC 0: 1 unit ($10)\nTC 2: 4 units ($50)", "one unit worth $10 or $12.50"),
    ],
)
def test_what_the_file_leaves_open_is_said(typed, caution):
    (said,) = read(typed).cautions
    assert caution in said


def test_money_beside_units_gives_the_unit():
    reading = read("TC 0: minimum ($10)\nTC 2: 4 units ($20)")
    assert (str(reading.ramp), reading.unit) == ("0:2,2:4", 5)
