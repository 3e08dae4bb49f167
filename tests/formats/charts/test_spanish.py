"""Charts of Spanish 21, as they are published and as they are exported."""

import csv
import io
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from trainer.base.errors import InputError
from trainer.counting.chart import Cell, Index, Spot
from trainer.counting.count import Reading
from trainer.counting.squares import squares
from trainer.formats import files
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action
from trainer.library.charts import listed_chart
from trainer.library.setup import Setup

SPANISH = Setup.default().with_game("spanish-21")
UP = "Hand,2,3,4,5,6,7,8,9,10,A\n"
FOURTEEN = "14,H,H,S4*,S5',S6\",H,H,H,H,H\n"
REFERENCE = Path(__file__).parents[2] / "reference" / "spanish21-charts.csv"


def read(typed, setup=SPANISH):
    return files.read_chart(files.from_text(typed, "mine.csv"), setup)


def folded(typed):
    chart = listed_chart(replace(SPANISH, chart=read(typed).chart))
    return squares(chart, SPANISH.rules, Reading(Fraction(-12), Fraction(3), -4))


def row(typed, *place, case=""):
    found = folded(typed)
    return " ".join(found[Spot(*place, up, case)].written for up in UPCARDS)


def test_an_exported_chart_reads_back_the_same(tmp_path):
    chart = listed_chart(replace(SPANISH, chart="generated"))
    chart = chart.with_indices([(Spot("hard", 17, 10, "doubled"), Index(Action.RESCUE, Fraction(-9), "<"))])
    files.write_chart(chart, tmp_path / "mine.csv")
    source = files.open_file(tmp_path / "mine.csv")
    back = files.read_chart(source, SPANISH).chart
    assert (back.cells, back.insurance, files.unused_parts(source)) == (chart.cells, chart.insurance, [])
    with pytest.raises(InputError, match="belongs in a chart for Spanish 21"):
        files.read_chart(files.open_file(tmp_path / "mine.csv"), Setup.default())


def test_a_published_chart_folds_back_into_its_own_notation():
    heading, *rows = (
        each[1:] for each in csv.reader(REFERENCE.read_text().splitlines()) if each[0] in ("chart", "s17")
    )
    typed = io.StringIO()
    csv.writer(typed).writerows([heading, *rows])
    found, ours = folded(typed.getvalue()), {"RH": "R", "P$": "P†", "S5p": "S5♠", "S6p": "S6♠"}
    checked = 0
    for kind, hand, *codes in rows:
        for up, code in zip(UPCARDS, codes, strict=True):
            spot = Spot(kind.split("-")[-1], 1 if hand == "A" else int(hand), up, "doubled" * ("-" in kind))
            if code != "-" and spot in found and spot.row < 21:
                assert found[spot].written == ours.get(code, code), spot
                checked += 1
    assert checked > 500


@pytest.mark.parametrize(
    "typed",
    [
        UP + FOURTEEN,
        UP + FOURTEEN + '\nKey\nS4,"Stand, except hit with 4 or more cards"\n*,Hit if any 6-7-8 is possible\n',
        UP + "14,H,H,S4 *,S5 ',S6 \",H,H,H,H,H\n",
        "14 v 4: S4*\n14 v 5: S5'\n14 v 6: S6\"\n",
        UP + '14,H,H,S4*,S5’,"S6""",H,H,H,H,H\n',
        UP + "14,h,h,s4*,s5†,s6♠,h,h,h,h,h\n",
        "   2 3 4 5 6 7 8 9 10 A\n14 H H S4* S5' S6'' H H H H H\n",
        "|Hand|2|3|4|5|6|7|8|9|10|A|\n|-|-|\n|14|H|H|**S4***|`S5'`|S6”|H|H|H|H|H|\n",
    ],
)
def test_a_mark_is_never_taken_for_a_quotation_mark(typed):
    assert row(typed, "hard", 14) == "H H S4* S5† S6♠ H H H H H"


@pytest.mark.parametrize(
    "typed",
    [
        "Double down rescue\nHand,8,9,10,A\n12-16,S,R,R,R\n",
        "Rescue,8,9,10,A\n12-16,N,Y,Y,Y\n",
        "After doubling\nHard,8,9,10,A\n12-16,S,Rescue,Rescue,Rescue\nSoft,8,9,10,A\n13-16,R,R,R,R\n",
        "Double down surrender\nHand,8,9,10,A\n12-16,S,F,F,F\n",
        "Hand,8,9,10,A\nDoubled 16,S,R,R,R\n",
        "Rescue\n16 v 8: stand\n16 v 9-A: rescue\n",
    ],
)
def test_a_rescue_block_is_no_surrender_block(typed):
    assert all(spot.doubled for spot in read(typed).chart.cells)
    assert row(typed, "hard", 16, case="doubled") == "S S S S S S S R R R"


@pytest.mark.parametrize("line", ["16 v 7: rescue at +2", "doubled 16 v 7: stand below +2", "Rescue,7,8\n16,2+,R"])
def test_an_index_to_rescue(line):
    assert list(read(line).chart.indices()) == [(Spot("hard", 16, 7, "doubled"), Index(Action.RESCUE, Fraction(2)))]


def test_plain_totals_hold_for_longer_hands_until_the_computed_chart_changes():
    typed = UP + "12,H,H,S,H,H,H,H,H,H,H\n14,H,H,S,H,S,H,H,H,H,H\n11,D,D,D,D,D,D,D,D,H,H\n"
    found = folded(typed)
    places = [(12, 4), (14, 4), (14, 5), (11, 2), (11, 10)]
    assert [found[Spot("hard", *each)].written for each in places] == ["S", "S4*", "H", "D4", "H"]
    assert "does not go by the number of cards" in " ".join(read(typed).notes)


def test_among_numbered_cells_a_plain_letter_holds_for_any_number_of_cards():
    assert row(UP + "11,D4,D,D,D,D,D,D,D,D4S5,H\n", "hard", 11) == "D4 D D D D D D D D4S5 H"


def test_an_index_is_not_stretched_to_longer_hands_and_is_met_from_the_ordinary_count():
    reading = read(UP + "16,,,,,,,,,-2+,\n")
    assert reading.chart.cells.keys() == {Spot("hard", 16, 10)}
    assert replace(reading.chart.cells[Spot("hard", 16, 10)], indices=()) == Cell.parse("H")
    assert "two cards only" in " ".join(reading.notes)


@pytest.mark.parametrize(
    ("typed", "setup", "cause"),
    [
        (UP + FOURTEEN, Setup.default(), "chart for Spanish 21"),
        ("Rescue,8,9,10,A\n16,R,R,R,R\n", Setup.default(), "chart for Spanish 21"),
        (UP + "11,D4,D5,D5,D5,D5,D4,D4,D4,D3,D3\n", Setup.default(), "choose the game first"),
        (UP + "16,S5*,S,S,S,S,H,H,H,H,H\n", SPANISH, "is not for 16 v 2"),
        (UP + "14,H,H,S4*,S5**,S,H,H,H,H,H\n", SPANISH, r"'S5\*\*'"),
        (UP + "16,S,S,S,S,S,H,H,S5,S3,H\n", SPANISH, "may be an index or a number of cards"),
        (UP + "16,S2,S,S,S,S,H,H,H,H,H\n", SPANISH, "does not say which way"),
        ("If your double went badly\nHand,8,9,10,A\n12-16,R,R,R,R\n", SPANISH, "title it Rescue"),
        ("Surrender,8,9,10,A\n12-16,Y,Y,Y,Y\n", SPANISH, "title it Rescue"),
        ("16 v 10: S4", SPANISH, "may be an index or a number of cards"),
        ("Rescue,8,9,10,A\n16,H,R,R,R\n", SPANISH, "cannot hit"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, setup, cause):
    with pytest.raises(InputError, match=cause):
        read(typed, setup)
