"""Ramps as people type them. A slash between spaces ends a line."""

import pytest

from trainer.base.errors import InputError
from trainer.cli import main
from trainer.formats import files

MARKDOWN = "| True count | Bet | / |---|---| / "
READ = {
    "remarks": [
        (
            "TC <= 0 -> 1 unit (dull) / TC = +1 -> 2 units / TC = +2 -> 4 units / TC >= +3 -> 12 units (top)",
            "0:1,1:2,2:4,3:12",
        ),
        ("TC 0: 1 unit - just waiting / TC 2: 4 units, and smile / TC 4+: 8 units # no more", "0:1,2:4,4:8"),
        ("TC 1  $10  table minimum / TC 2  $40 / TC 3  $80  if nobody watches", "1:1,2:4,3:8"),
        ("True Count   Bet Size / <= 0   1 unit (dull shoe) / +2   4 units / +4 or more   8 units", "0:1,2:4,4:8"),
        ("TC Bet / 0 1 (dull) / 2 4 / 4 8 (as high as I go)", "0:1,2:4,4:8"),
        (
            MARKDOWN + "| ≤ 0 (cold) | **1u** (min) | / | +2 (marginal) | 3u — careful | / | ≥ +5 | MAX (12 units) |",
            "0:1,2:3,5:12",
        ),
        ("TC,Bet / 0,$25 (1 unit) / 2,$100 (4 units) / 4,$300 max", "0:1,2:4,4:12"),
        ("TC 0: 1 unit (dull) as ever / TC 2: 1 1/2 units für mich", "0:1,2:1.5"),
        ("0 = 1 unit ($25) / +2 = 4 units ($100)", "0:1,2:4"),
    ],
    "times": [
        (MARKDOWN + "| ≤ 0 | 2× | / | 1–2 | 3 × | / | 3–4 | x4 | / | ≥ 5 | 8x min bet |", "0:2,1:3,3:4,5:8"),
        (
            "TC +1 or lower: initial bet / TC +2: 2x initial bet / TC greater than +4: 10 times the minimum",
            "1:1,2:2,5:10",
        ),
        ("TC,Multiplier,Bet with a $10 unit / 1 or less,1x,$10 / 2,2x,$20 / 4 or more,8x,$80", "1:1,2:2,4:8"),
        ("TC < 1 → min × 1 / TC 1 → min × 1.5 / TC 2+ → base bet * 4", "0:1,1:1.5,2:4"),
    ],
    "bounds": [
        ("* True count < 1 = Bet 1x / * True count >= 1 and < 3 = Bet 2x / * True count >= 3 = Bet 5x", "0:1,1:2,3:5"),
        ("TC < 2: 1u / 2 <= TC < 4: 3u / 4 ≤ TC ≤ 5: 6u / 5 < TC: 9u", "1:1,2:3,4:6,6:9"),
        ("TC <= 0: 1 / TC > 0 and TC <= 2: 2 / TC > 2: 6", "0:1,1:2,3:6"),
        ("TC <= 0: 1 unit / TC <= 2: 2 units / TC <= 4: 4 units / otherwise: 8 units", "0:1,1:2,3:4,5:8"),
        ("TC,Units / <1,1 / <3,2 / <5,4 / 5+,8", "0:1,1:2,3:4,5:8"),
        ("if TC >= 4: 8 units / if TC >= 2: 4 units / else: 1 unit", "1:1,2:4,4:8"),
        ("Min TC,Max TC,Units / ,0,1 / 1,2,2 / 3,,6", "0:1,1:2,3:6"),
        ("From;To;Bet / -10;1;25 / 2;3;100 / 4;99;200", "-10:1,2:4,4:8"),
        ("below +1: $10 / between 1 and 3: $30 / at least 3 but less than 5: $50 / 5 and up: $80", "0:1,1:3,3:5,5:8"),
        ("TC -3 to -1: sit out / TC 0 - 1: 1 unit / TC 2 or 3: 4 units", "-3:0,0:1,2:4"),
        ("TC >= 2, < 5: 4 units / TC < 2: 1 unit / TC >= 5: 9 units", "1:1,2:4,5:9"),
    ],
    "sentences": [
        ("1. At a true count of 1 or less, bet one unit. / 2. At +4 or more, bet twelve units.", "1:1,4:12"),
        ("Bet 1 unit at TC 0 or below / Bet 4 units when the true count is +2 / Bet 8 units at TC 4+", "0:1,2:4,4:8"),
        ("- TC ≤ 1: Minimum bet / - TC +2: 2 units / - **TC +5+**: Max bet: 10 units", "1:1,2:2,5:10"),
        ("- 0: 1 unit / - 2: 4 units", "0:1,2:4"),
        ("- 2: sit out / 0: 1 unit / 2: 4 units", "-2:0,0:1,2:4"),
        (
            "count minus two or less: don't play / count zero: ten dollars / count plus three: twenty-five dollars",
            "-2:0,-1:1,3:2.5",
        ),
        ("TC 0: 1 unit, TC 2: 4 units, TC 4: 8 units", "0:1,2:4,4:8"),
        ("0:1,2:4,4:2x12", "0:1,2:4,4:2x12"),
        ("Negative: sit out / Neutral: 1 unit / High (TC 4+): 8 units", "-1:0,0:1,4:8"),
        ("TC0 1u / TC2 4u / TC4+ 8u", "0:1,2:4,4:8"),
        ("If the count is 1, bet $25 / If the count is 3, bet $1,000", "1:1,3:40"),
    ],
    "hands": [
        (
            "TC 1: $25 / TC 3: two hands of $100 / TC 4: $150 x 2 / TC 5: $200 on each of 2 spots",
            "1:1,3:2x4,4:2x6,5:2x8",
        ),
        ("TC 1: 1 unit / TC 3: 4 units (2 hands) / TC 5: 16 units (2 x 8 units)", "1:1,3:2x4,5:2x8"),
        ("TC,Units,Hands / 1,1,one / 4,8,2 hands", "1:1x1,4:2x8"),
        ("TC Units Hands / 1 1 1 / 4 8 2", "1:1x1,4:2x8"),
    ],
    "tables": [
        ("RC,TC,Edge %,Bet / 0,0,-0.5,10 / 8,2,0.5,40 / Average,,,25", "0:1,2:4"),
        ("TC,Size,EV ($) / 0,1,-0.1 / 2,4,0.5", "0:1,2:4"),
        ("Bet Count / 10 <=0 / 20 1 / 40 2+", "0:1,1:2,2:4"),
        ("Units: 1, 2, 4 / TC: 0, 1, 2", "0:1,1:2,2:4"),
        ("TC    Bet / 0     1    waiting / 1     2", "0:1,1:2"),
        ("TC   below 0   from 0   over 3 / Bet   5   10   2 x 20", "-1:1,0:2,4:2x4"),
        ("Count;Bet / 0;50 / 3;1,000", "0:1,3:20"),
        ("TC 0 1 / Units 1 2", "0:1,1:2"),
        (MARKDOWN + "| 0 | 1 | / | 2 | 4 | / | Decks | Edge | / | 6 | 0.5 |", "0:1,2:4"),
        (
            "Some 3 words / of 2 kinds / in 4 lines / and 5 more / and 6 / and 7 / "
            + MARKDOWN
            + "| < 2 | 1 unit | / | ≥ 2 | 4 units |",
            "1:1,2:4",
        ),
    ],
}


def source(typed):
    return files.from_text(typed.replace(" / ", "\n"), "mine")


@pytest.mark.parametrize(("typed", "ramp"), [case for cases in READ.values() for case in cases])
def test_a_ramp_is_read_and_recognised(typed, ramp):
    assert str(files.read_ramp(source(typed)).ramp) == ramp
    assert files.kind_of(source(typed)) == "ramp"


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("TC +3: 4-6 units", "a range of bets"),
        ("TC +3: 4 units - 6 units", "two bets"),
        ("TC +3: Max bet", "does not say how much"),
        ("TC +3: $100", "all in money or all in units"),
        ("TC +3: add 2 units", "not a bet"),
        ("TC +3: 2 units more", "not a bet"),
        ("TC +3: 2x previous bet", "not a bet"),
        ("TC +3: 8 units (split over 2 hands)", "on each hand"),
        ("TC +3 or so, a few greens", "not one count and one bet"),
        ("TC +3: 6 units, TC +4: 8 units, TC +5: lots", "row 3"),
        ("TC 1 to 4: 6 units", "overlaps"),
        ("about +3: 6 units", "not one count and one bet"),
        ("TC 2: 6 units", "a second bet"),
    ],
)
def test_a_step_in_doubt_is_refused_with_its_cause(last, cause):
    with pytest.raises(InputError, match=cause):
        files.read_ramp(source(f"TC <= 0: 1 unit / TC +2: 4 units / {last}"))


@pytest.mark.parametrize(
    "typed",
    [
        "TC,Careful,Bold / 0,1,1 / 2,2,6",
        "TC,0,2 / Careful,1,2 / Bold,1,6",
        "## Careful / - TC 0: 1 unit / - TC 2: 2 units / ## Bold / - TC 0: 1 unit / - TC 2: 6 units",
        "Careful / TC,Units / 0,1 / 2,2 / Bold / TC,Units / 0,1 / 2,6",
    ],
)
def test_among_several_ramps_the_user_chooses(typed):
    asked = source(typed)
    with pytest.raises(InputError, match=r"several.*'Careful', 'Bold'"):
        files.read_ramp(asked)
    answered = asked.afresh(dict.fromkeys(asked.account.asked, "1"))
    assert str(files.read_ramp(answered).ramp) == "0:1,2:6"
    assert files.unused_parts(answered)


@pytest.mark.parametrize(
    "typed",
    ["Units  TC  Notes / sit out  0  wait / 1 unit  1 / 2 units  2  go", "sit out  <0 / 1 unit  0 / 8 units  5+"],
)
def test_a_ragged_table_loses_no_step(typed):
    with pytest.raises(InputError, match=r"row [23]"):
        files.read_ramp(source(typed))


def test_without_headings_the_user_says_which_column_is_which():
    asked = source("1,0,10 / 2,1,20 / 3,2,40 / 4,3,80")
    with pytest.raises(InputError, match=r"which are the counts \(1, 2, 3, 4; 0, 1, 2, 3; 10, "):
        files.read_ramp(asked)
    answers = {"Which of these are the counts?": "1", "Which of these are the bets?": "1"}
    assert str(files.read_ramp(asked.afresh(answers)).ramp) == "0:1,1:2,2:4,3:8"


def test_what_is_left_out_or_assumed_is_said(capsys, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("TC 2+: 2 units (or sit out if tired)\nTC 4+: 8 units\nInsurance at TC +3\nOne unit is 25")
    assert main(["simulate", "--rounds", "1", "--ramp", str(path), "--cover", "no-such-rule"]) == 2
    said = capsys.readouterr().err
    assert all(part in said for part in ("row 1: the remark 'or sit out", "row 3: 'Insurance", "no bet below +2"))
    assert said.count("not used") == 2


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("TC,Bet\n0.00E+00,1.00E+00\n2,4\n4,1.2E+01", {0: 1, 2: 4, 4: 12}),
        ("TC;Bet\n0;1\n4;1,20E+01", {0: 1, 4: 12}),
        ("TC;Bet\n(-inf, 2);1\n[2, 4];4\n(4, inf);9", {1: 1, 2: 4, 5: 9}),
        ("TC 0: minimum\nTC 1: double the minimum\nTC 3: ×7 min\nTC 4: 9✕", {0: 1, 1: 2, 3: 7, 4: 9}),
        ("TC 0: 1 unit\nWhen it reaches 2, bet 4 units\nAnything above 5: 9 units", {0: 1, 2: 4, 6: 9}),
        ("TC 0: 1 unit\nTC 2: 5 units * watch the pit", {0: 1, 2: 5}),
        ("TC 0: $25\nTC 3: $100 - take insurance from here\nInsurance at +3", {0: 1, 3: 4}),
        ("TC 0: 1 unit\nTC 2: 4 units (stand on 16 v 10)", {0: 1, 2: 4}),
        ("Bet 1 unit until the count reaches +2\nAt +2 bet 4 units\nAt +4 bet 8 units", {1: 1, 2: 4, 4: 8}),
        ("Count,Bet\n0,1\n3,6\nInsure from +3", {0: 1, 3: 6}),
    ],
)
def test_a_dropped_ramp_is_known_for_one_and_read(typed, steps):
    source = files.from_text(typed)
    assert files.kind_of(source) == "ramp"
    assert dict(files.read_ramp(source).ramp.steps) == steps


def test_a_step_in_unknown_words_is_not_left_out():
    with pytest.raises(InputError, match="row 2"):
        files.read_ramp(files.from_text("TC 0: 1 unit\nShould we climb past 2 I risk 4 units\nTC 5: 9 units"))


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("Insurance,3", "chart"), ("Cards,2-6,7-9,10-A,Insurance correlation\nMine,1,0,-1,.76", "system")],
)
def test_insurance_alone_does_not_make_a_ramp(typed, kind):
    assert files.kind_of(files.from_text(typed)) == kind
