import csv
import datetime
import io
import json
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text

from tests.support import reference
from trainer.base.errors import InputError
from trainer.counting.betting import Betting
from trainer.counting.chart_data import index_to_data, spot_key
from trainer.counting.ramp import Ramp
from trainer.formats import files
from trainer.library.catalog import systems
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

TESTS = Path(__file__).parents[1]
SAMPLES = TESTS / "samples"
SETUP = Setup.default()
UPCARDS = "Hand,2,3,4,5,6,7,8,9,10,A\n"


def rows_of(name):
    return list(csv.reader((SAMPLES / name).read_text(encoding="utf-8-sig").splitlines()))


def said(chart):
    indices = {f"{spot_key(spot)}: {index_to_data(index)}" for spot, index in chart.indices()}
    return {spot_key(spot): cell.code for spot, cell in chart.cells.items()}, indices, chart.insurance


def read(name, source):
    if "ramp" in name:
        return files.read_ramp(source).ramp
    return files.read_system(source).black if "system" in name else said(files.read_chart(source, SETUP).chart)


def chart_of(typed):
    return said(files.read_chart(files.from_text(typed), SETUP).chart)


def delimited(rows, separator=",", encoding="utf-8", **format_):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **format_).writerows(rows)
    return out.getvalue().encode(encoding)


def as_a_spreadsheet_holds(cell):
    dates = {"4-8": datetime.date(2026, 8, 4), "2,2": datetime.date(2026, 2, 2), "10,10": 10.1}
    with suppress(ValueError):
        return dates.get(cell) or float(cell)
    return cell or None


def xlsx(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(list(map(as_a_spreadsheet_holds, row)))
    book.save(out)
    return out.getvalue()


def ods(rows):
    book, sheet, out = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Mine"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row or [""]:
            line.addElement(made := table.TableCell(valuetype="string") if cell else table.TableCell())
            made.addElement(text.P(text=cell))
    book.spreadsheet.addElement(sheet)
    book.write(out)
    return out.getvalue()


def shuffled_columns(rows):
    order = Random(3).sample(range(len(rows[0])), len(rows[0]))
    return [[row[column] for column in order] for row in rows]


LAYOUTS = {
    "semicolons": lambda rows: delimited(rows, ";", "utf-8-sig"),
    "tabs in UTF-16": lambda rows: delimited(rows, "\t", "utf-16"),
    "all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "never quoted": lambda rows: "\n".join(map(",".join, rows)).encode(),
    "upper case": lambda rows: delimited([[cell.upper() for cell in row] for row in rows]),
    "lower case": lambda rows: delimited([[f" {cell.lower()} " for cell in row] for row in rows], ";"),
    "real minus signs": lambda rows: delimited([[cell.replace("-", "−") for cell in row] for row in rows]),
    "decimal commas": lambda rows: delimited([[cell.replace(".5", ",5") for cell in row] for row in rows], ";"),
    "title and margins": lambda rows: delimited(
        [["6 decks, dealer stands on soft 17"], [], *(["", "", *row] for row in rows)]
    ),
    "empty rows": lambda rows: delimited([each for row in rows for each in (row, [], [""] * 3)]),
    "shuffled columns": lambda rows: delimited(shuffled_columns(rows)),
    "markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in rows).encode(),
    "plain text": lambda rows: "\n".join(
        row[0].ljust(18) + "".join(cell.ljust(7) for cell in row[1:]) for row in rows
    ).encode(),
    "xlsx": xlsx,
    "xlsx with margins": lambda rows: xlsx([[], ["My notes"], *(["", *row] for row in rows)]),
    "ods": ods,
}


@pytest.mark.parametrize("case", reference("file-cases.tsv"), ids=lambda case: case["what"])
def test_reference_case(ask, monkeypatch, case):
    monkeypatch.chdir(TESTS)
    assert json.loads(case["expected"]).items() <= ask(case["command"]).items()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "name", ["four-blocks.csv", "index-list.csv", "no-header.csv", "ramp-dollars.csv", "system.csv"]
)
def test_any_layout_reads_like_the_clean_file(tmp_path, name, layout):
    (tmp_path / "mine").write_bytes(LAYOUTS[layout](rows_of(name)))
    if (name, layout) == ("no-header.csv", "shuffled columns"):  # nothing says which upcard is which
        with pytest.raises(InputError, match="row 1"):
            read(name, files.open_file(tmp_path / "mine"))
    else:
        assert read(name, files.open_file(tmp_path / "mine")) == read(name, files.open_file(SAMPLES / name))


def test_blocks_in_any_order_or_side_by_side():
    rows, clean = rows_of("four-blocks.csv"), read("", files.open_file(SAMPLES / "four-blocks.csv"))
    pairs, soft, hard, surrender, insurance = rows[2:13], rows[14:23], rows[24:35], rows[36:39], rows[40:]
    assert chart_of(delimited([*insurance, *surrender, *hard, *soft, *pairs]).decode()) == clean
    beside = [[*left, "", *right] for left, right in zip(hard, pairs, strict=True)]
    assert chart_of(delimited([*beside, *soft, *surrender, *insurance]).decode()) == clean


@pytest.mark.parametrize("name", ["no-header.csv", "notes.md"])
def test_the_samples_of_basic_strategy_are_basic_strategy(ask, name):
    theirs, ours = (ask(f"chart --set surrender=late --chart '{chart}'") for chart in (SAMPLES / name, "basic"))
    assert [theirs[kind] for kind in ("hard", "soft", "pair")] == [ours[kind] for kind in ("hard", "soft", "pair")]


@pytest.mark.parametrize(
    ("labels", "hands"),
    [
        ("A,7|A7|A-7|soft 18|s18|a18|7,A|Ace 7|A,7 (18)", ["soft 18"]),
        ("8,8|88|8-8|p8|s8|pair 8|8s|2026-08-08|8-Aug|Pair of 8s", ["pair 8"]),
        ("T,T|10,10|TT|10-10|s10|pT|K,Q|Tens", ["pair T"]),
        ("A,A|AA|A-A|s11|pA|p11|Aces", ["pair A"]),
        ("16|h16|n16|Hard 16|16.0", ["hard 16"]),
        ("4-6|<=6|6 or less|6-|4 to 6|<7|2026-06-04|6-Apr|04.06.2026|46118", ["hard 4", "hard 5", "hard 6"]),
        ("20+|>=20|20 or more|20-21|hard 20+", ["hard 20", "hard 21"]),
        ("A,2-A,3|A2-A3|soft 13-14|A,2 / A,3", ["soft 13", "soft 14"]),
        ("2,2-3,3|2-2, 3-3", ["pair 2", "pair 3"]),
    ],
)
def test_names_of_hands(labels, hands):
    for label in labels.split("|"):
        assert list(chart_of(f'{UPCARDS}"{label}",S')[0]) == [f"{hand} v 2" for hand in hands], label


@pytest.mark.parametrize(
    ("row", "cells", "codes"),
    [
        ("11", "D,Dh,Double,D/H,Double else hit,DD", "Dh"),
        ("A7", "Ds,D/S,Double/Stand,double or stand,DS", "Ds"),
        ("16", "H,H,H,H,H,H,H,H,R,U", "H Rh"),
        ("17", "Rs,Us,R,SUR,Surrender,R/S", "Rs"),
        ("88", "P,Y,Split,SP,Yes", "P"),
        ("88", "Rp,Up,R,R/P", "Rp"),
        ("44", "Ph,Y/N,Pd,Ps,N", "Ph Pn Pd Ps N"),
    ],
)
def test_names_of_plays(row, cells, codes):
    assert list(dict.fromkeys(chart_of(f"{UPCARDS}{row},{cells}")[0].values())) == codes.split()


@pytest.mark.parametrize(
    ("typed", "index"),
    [
        ("16 v 10: stand at +1", "hard 16 v T: stand >= 1"),
        ("12 vs 4  <= -1  Hit", "hard 12 v 4: stand >= 0"),
        ("11 vs A,< 1,Hit", "hard 11 v A: double >= 1"),
        ("T-T vs 6,below 4,Stand", "pair T v 6: split >= 4"),
        ("Hand;Dealer;Index;Action;Note\n15;10;2;Surrender;page 7", "hard 15 v T: surrender >= 2"),
        ("Rank,Play,Index\n1,16 v 9,5", "hard 16 v 9: stand >= 5"),
        ("## Fab 4\n|#|Hand|Dealer|Index|\n|-|-|-|-|\n|1|14|10|+3|", "hard 14 v T: surrender >= 3"),
        ("Surrender\nPlay,Index\n15 v 9,2", "hard 15 v 9: surrender >= 2"),
        ("Play,RC,Action\n12 v 2,4,Stand", "hard 12 v 2: stand >= 4 running"),
        ("Stand 16 vs 10 at 0 or higher", "hard 16 v T: stand >= 0"),
        ("16 v T,0+", "hard 16 v T: stand > 0 running"),
    ],
)
def test_lists_of_indices(typed, index):
    assert chart_of(typed)[1] == {index}


@pytest.mark.parametrize(
    ("typed", "ramp"),
    [
        ("TC,0,1,2\nUnits,2,4,8", "0:2,1:4,2:8"),
        ('Units,Count\n0,<0\n"1,000",>2\n50,0 to 2', None),
        ('Bet,Count\n0,<0\n"1,500",>2\n1,0 to 2', None),
        ('Bet,Count\n"1,000",>2\n50,0 to 2', "0:1,3:20"),
        ("Count;Bet\n0;50\n3;1.250", "0:1,3:25"),
        ("Count;Bet\n0;1\n3;1.125", "0:1,3:1.125"),
        ('Count,Bet ($)\n0,"1,000"\n3,"2x8,000"', "0:1,3:2x8"),
        ("0  50\n3  1,000", "0:1,3:20"),
        ('Bet,Count\n0,<0\n"$1,000",>2\n$50,0 to 2', "-1:0,0:1,3:20"),
        ("-1 or less  sit out\n0  10\n2+  40", "-1:0,0:1,2:4"),
        ("1,1\n2,2\n3,6", "1:1,2:2,3:6"),
        ("True count;Units;Bet\n1;1;25\n2;1,5;37,50", "1:1,2:1.5"),
    ],
)
def test_ramps(typed, ramp):
    if ramp is None:
        with pytest.raises(InputError, match=r"row 3, cell 1.*thousands"):
            files.read_ramp(files.from_text(typed))
    else:
        assert str(files.read_ramp(files.from_text(typed)).ramp) == ramp


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Card,Tag\n2-6,+1\n7-9,0\n10-A,-1", "hi-lo"),
        ("2 3 4 5 6 7 8 9 T J Q K A\n1 1 1 1 1 1 0 0 -1 -1 -1 -1 -1", "ko"),
        ("2-6  1\nred 7  1\nblack 7  0\n8-9  0\n10  -1\nA  -1", "red-7"),
    ],
)
def test_systems(typed, name):
    system = files.read_system(files.from_text(typed))
    assert (system.black, system.red, system.divisor) == (
        systems()[name].black,
        systems()[name].red,
        systems()[name].divisor,
    )


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("--chart", UPCARDS + "16,S,S,X,S,S,H,H,H,H,H", "row 2, cell 4: 'X' is not a play"),
        ("--chart", UPCARDS + "16,S,S,S,S,S,H,H,4,H,H", "row 2, cell 9: '4' does not say"),
        ("--chart", UPCARDS + "16,S,S,S,S,S,H,H,H,H,H\n16,H,S,S,S,S,H,H,H,H,H", "row 3, cell 2: 16 v 2 was already"),
        ("--chart", UPCARDS + "16,P,S,S,S,S,H,H,H,H,H", "row 2, cell 2: 16 v 2 is no pair"),
        ("--chart", UPCARDS + "sixteen,S,S,S,S,S,H,H,H,H,H", "row 2, cell 1: 'sixteen' is not a hand"),
        ("--chart", UPCARDS + "16,S,S,S,S,S,H,H,H,H,H,H", "row 2, cell 12"),
        ("--chart", UPCARDS.replace("3", "2") + "16,S,S,S,S,S,H,H,H,H,H", "row 1, cell 3: the upcard 2"),
        ("--chart", "n16,s,s,s,s,s,h,h,h,h", "row 1: 9 plays"),
        ("--chart", "13 v 2,-1,Hit", "row 1: hit at"),
        ("--chart", UPCARDS + "88,S,S,S,S,S,S,S,S,S,S\nKey: S = Split", "row 3: the key says"),
        ("--chart", UPCARDS + "16,S,S,S,S,S,H,H,H,S*,H", "row 2, cell 10"),
        ("--chart", "Play,Index,Action\n12 v 5,(2),Stand", "row 2"),
        ("--system", "Card,Tag\n2-7,1\n8-9,0\nT-A,-1\nIRC,-20", "row 5: the initial count"),
        ("--system", "Card,Tag,Notes\n2-6,1,\n7,1,red only\n8-9,0,\nT-A,-1,", "row 3"),
        ("--ramp", "TC,6D bet,DD bet\n0,25,50\n1,50,100", "several bets"),
        ("--chart", "", "no chart found"),
        ("--system", "Card,2,3,4,5,6,7,8,9,10\nTag,1,1,1,1,1,0,0,0,-1", "no tag for A"),
        ("--system", "Card,2,3,4,5,6,7,8,9,10,A\nTag,1,1,low,1,1,0,0,0,-1,-1", "row 2, cell 4"),
        ("--system", "Card,2,3,4,5,6,7,8,9,10,A\nTag,0,0,0,0,0,0,0,0,0,0", "counts nothing"),
        ("--ramp", "Count,Bet\n1,10\n2,lots", "row 3, cell 2"),
        ("--ramp", "-1  go home\n0  10\n2  40", "row 1"),
        ("--ramp", "Count,Bet\n1,10\n1,20", "row 3, cell 1"),
    ],
)
def test_what_is_unclear_is_refused_with_its_place(refuse, tmp_path, option, typed, cause):
    (tmp_path / "mine.csv").write_text(typed)
    message = refuse(f"simulate --rounds 1 {option} '{tmp_path / 'mine.csv'}'")
    assert "mine.csv" in message
    assert cause in message


def test_a_merged_play_holds_for_all_its_cells_and_a_usual_key_is_passed_over(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Hard", *range(2, 11), "A"],
        [12, "Stand"],
        ["H = Hit, S = Stand, P = Split, Ds = Double, U = Surrender"],
    ):
        book.active.append(row)
    book.active.merge_cells("B2:F2")
    book.save(tmp_path / "merged.xlsx")
    assert read("", files.open_file(tmp_path / "merged.xlsx"))[0] == {f"hard 12 v {up}": "S" for up in range(2, 7)}


def test_limits(refuse, tmp_path):
    far = openpyxl.Workbook()
    far.active["A1"] = far.active["XFD1000000"] = "x"
    far.save(tmp_path / "far.xlsx")
    (tmp_path / "big.csv").write_text("x" * 6_000_000)
    (tmp_path / "cut.xlsx").write_bytes(xlsx([["x"]])[:500])
    causes = {
        "far.xlsx": "as far as XFD1000000",
        "big.csv": "5 MB",
        "cut.xlsx": "not a readable",
        "no.csv": "cannot read",
        ".": "folder",
    }
    for name, cause in causes.items():
        assert cause in refuse(f"chart --chart '{tmp_path / name}'")


@pytest.mark.parametrize(
    ("game", "chart"), [("shoe-h17", ""), ("home", ""), ("free-bet", ""), ("shoe-s17", "four-blocks.csv")]
)
def test_an_exported_chart_reads_back_the_same(tmp_path, game, chart):
    setup = SETUP.with_game(game)
    own = files.read_chart(files.open_file(SAMPLES / chart), setup).chart if chart else "generated"
    before = strategy_for(replace(setup, chart=own)).chart
    files.write_chart(before, tmp_path / "out.csv")
    after = files.read_chart(files.open_file(tmp_path / "out.csv"), setup).chart
    assert (said(after), after.rounding, after.system) == (said(before), before.rounding, before.system)


def test_exported_ramps_and_systems_read_back_the_same(tmp_path):
    out = tmp_path / "out.csv"
    for system in systems().values():
        files.write_system(system, out)
        assert replace(files.read_system(files.open_file(out)), name=system.name, title=system.title) == system
    for ramp in (Ramp(), Ramp.parse("-3:0,-1:2,2.5:10/3"), Ramp.of([(Fraction(1), Fraction(1001, 1000))])):
        files.write_plan(Betting(ramp), out)
        assert files.read_ramp(files.open_file(out)).ramp == ramp


def test_a_drop_is_recognised():
    kinds = {path.name: files.kind_of(files.open_file(path)) for path in SAMPLES.glob("[!j]*.*")}
    assert kinds == {name: next((kind for kind in ("ramp", "system") if kind in name), "chart") for name in kinds}


WORDS = [cell for path in SAMPLES.glob("[fis]*.csv") for row in rows_of(path.name) for cell in row]
WORDS += [
    "TC",
    "Bet",
    "$5",
    "<",
    "v",
    "red",
    "Divisor",
    "(",
    "1/0",
    "99999",
    "9" * 30,
    "²",
    "٣",
    "-",
    "to",
    "2026-13-45",
    "token",
]


@settings(max_examples=400)
@given(
    st.sampled_from(["four-blocks.csv", "index-list.csv", "no-header.csv", "ramp-dollars.csv", "system.csv"]),
    st.lists(
        st.tuples(
            st.integers(0, 99), st.integers(0, 99), st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=3)
        )
    ),
    st.sampled_from([",", ";", " ", "|"]),
    st.sampled_from([(), (), (), ("chart",), ("ramp",), ("system",)]),
)
def test_a_mangled_file_gives_a_result_or_a_clear_error(name, changes, separator, taken_for):
    rows = rows_of(name)
    for row, column, words in changes:
        cells = rows[row % len(rows)]
        cells[column % (len(cells) + 1) : column % (len(cells) + 1) + 1] = [" ".join(words)] if words else []
    for kind in (name, *taken_for):
        try:
            outcome = read(kind, files.from_text("\n".join(map(separator.join, rows)), "mine"))
        except InputError as error:
            outcome = str(error).startswith("mine")
        assert outcome


@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=8), st.sampled_from([xlsx, ods, delimited]))
def test_damaged_bytes_give_a_result_or_a_clear_error(tmp_path_factory, place, noise, write):
    data, path = bytearray(write(rows_of("index-list.csv"))), tmp_path_factory.getbasetemp() / "damaged"
    data[place % len(data) : place % len(data) + len(noise)] = noise
    path.write_bytes(data)
    try:
        outcome = read("chart", files.open_file(path))
    except InputError as error:
        outcome = "damaged" in str(error)
    assert outcome
