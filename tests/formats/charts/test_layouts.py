"""Ordinary kinds of chart. Each is read right, asked about, or refused with its cause."""

import pytest

from trainer.base.errors import InputError
from trainer.counting.chart_data import index_to_data, spot_key
from trainer.formats import files
from trainer.library.setup import Setup

UP = "Hand,2,3,4,5,6,7,8,9,10,A\n"
STIFF = "S,S,S,S,S,H,H,H,H,H"
HARD = f"11,D,D,D,D,D,D,D,D,D,H\n12,H,H,S,S,S,H,H,H,H,H\n13,{STIFF}\n14,{STIFF}\n15,{STIFF}\n16,{STIFF}\n"
SOFT = "15,H,H,D,D,D,H,H,H,H,H\n16,H,H,D,D,D,H,H,H,H,H\n17,H,D,D,D,D,H,H,H,H,H\n"
PAIRS = "9,P,P,P,P,P,S,P,P,S,S\n10,S,S,S,S,S,S,S,S,S,S\nA,P,P,P,P,P,P,P,P,P,P\n"
NUMBERS = "16,0,0,0,0,0,1,1,1,1,1\n10,2,2,2,2,2,2,2,2,1,1\n"


def read(typed, name="mine.csv", answers=()):
    """The cells and indices as lines, and what was not used. The answers go to the questions in turn."""
    source, given, answers = files.from_text(typed, name), {}, list(answers)
    while True:
        source = source.afresh(given)
        try:
            chart = files.read_chart(source, Setup.default()).chart
            break
        except InputError:
            if not answers or not source.account.is_waiting:
                raise
            given[next(text for text in source.account.asked if text not in given)] = answers.pop(0)
    assert not answers
    lines = {f"{spot_key(spot)}: {cell.code}" for spot, cell in chart.cells.items()}
    lines |= {f"{spot_key(spot)}: {index_to_data(index)}" for spot, index in chart.indices()}
    return lines | {f"insurance {chart.insurance}"}, files.unused_parts(source)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "Me;Ace;Two;Three;Four;Five;Six;Seven;Eight;Nine;Ten;Jack;Queen;King\n13;H;S;S;S;S;S;H;H;H;Sr;Sr;Sr;Sr",
            "hard 13 v A: H|hard 13 v 6: S|hard 13 v T: Rh",
        ),
        (
            "|You|Dealer 2|3|4|5|6|7|8|9|10|A|\n|-|-|\n|A,6|double|hit|hit|hit|hit|hit|hit|hit|hit|hit|",
            "soft 17 v 2: Dh",
        ),
        ("total,vs_A,vs_2,vs_3,vs_4,vs_5,vs_6,vs_7,vs_8,vs_9,vs_10\n16,H,S,S,S,S,S,H,H,H,H", "hard 16 v 6: S"),
        ("   2 3 4 5 6 7 8 9 T J Q K A\n16 S S S S S H H H R R R R H", "hard 16 v T: Rh|hard 16 v A: H"),
        ("Hand,2-6,7-9,10,A\n16,S,H,S,H", "hard 16 v 4: S|hard 16 v 8: H|hard 16 v T: S"),
        (f"2,3,4,5,6,7,8,9,10,A\n16,{STIFF}", "hard 16 v 6: S|hard 16 v 7: H"),
        (f"{UP}P8,8,P,P,P,P,P,P,P,P,P,H\nPA,A,P,P,P,P,P,P,P,P,P,S", "pair 8 v A: H|pair A v A: S"),
        (
            f"{UP}18 soft,{STIFF}\n16H,{STIFF}\n1111,{STIFF}\nEights,{STIFF}\nsoft_19,{STIFF}\n20 (soft),{STIFF}",
            "soft 18 v 7: H|hard 16 v 2: S|pair A v 2: S|pair 8 v 2: S|soft 19 v 7: H|soft 20 v 7: H",
        ),
        (UP + HARD + SOFT + PAIRS, "hard 15 v 4: S|soft 15 v 4: Dh|pair 9 v 7: S|pair A v A: P"),
        (UP + HARD + UP + SOFT, "hard 16 v 4: S|soft 16 v 4: Dh"),
        (f"Soft\n{UP}6,H,D,D,D,D,H,H,H,H,H\n7,S,Ds,Ds,Ds,Ds,S,S,H,H,H", "soft 18 v 3: Ds"),
        (f"Pairs\n{UP}14,P,P,P,P,P,P,H,H,H,H\n8,H,H,H,P,P,H,H,H,H,H", "pair 7 v 7: P|pair 4 v 5: P"),
        (f"0 = stand, 1 = hit, 2 = double\n{UP}{NUMBERS}", "hard 16 v 6: S|hard 10 v 9: Dh"),
        (f"{UP}16,S,S,S,S,S,H,H,X,X,X\nKey: X = Surrender", "hard 16 v 9: Rh"),
        ("Dealer,12,13,14,15,16,A7\n2,H,S,S,S,S,S\nA,H,H,H,H,R,H", "hard 12 v 2: H|hard 16 v A: Rh|soft 18 v 2: S"),
        ("12 | H H S S S H H H H H\n13 | S S S S S H H H H H", "hard 12 v 4: S"),
        ("12: HHSSSHHHHH", "hard 12 v 4: S|hard 12 v 7: H"),
        ("┌──┬─┐\n│Hand│2│3│4│5│6│7│8│9│T│A│\n│16│S│S│S│S│S│H│H│H│H│H│", "hard 16 v 6: S"),
        ("Surrender,9,10,A\n16,Y,Y,N", "hard 16 v 9: Rh|hard 16 v A: H"),
        (
            "HandType,PlayerTotal,DealerCard,OptimalMove\nHard,12,11,S\nSoft,18,2,Ds\nPair,8,10,H",
            "hard 12 v A: S|soft 18 v 2: Ds|pair 8 v T: H",
        ),
        ("player_sum,dealer_card,usable_ace,action\n18,9,True,hit\n18,9,False,stand", "soft 18 v 9: H|hard 18 v 9: S"),
        ('hand,dealer,action\n"A,7",2,double\n88,A,hit\n12,4-6,hit', "soft 18 v 2: Ds|pair 8 v A: H|hard 12 v 5: H"),
        ("12 vs 4-6: hit", "hard 12 v 4: H|hard 12 v 6: H"),
        ("Hand Dealer Index Action\n16 9 5 Stand\n9 7 3 Double", "hard 16 v 9: stand >= 5|hard 9 v 7: double >= 3"),
        (
            "Play,Index,Action\n"
            "A8 v 5,1,Double/Stand\n15 v 10,4,Stand (else hit)\n12 v 4,0,Stand at/above 0; hit below",
            "soft 19 v 5: double >= 1|hard 15 v T: stand >= 4|hard 12 v 4: stand >= 0",
        ),
        (
            "- 16 vs 9: Stand at TC ≥ +5 (else hit)\n- 12 v 3: hit -> stand at +2\n- **9 vs 2**: Double if TC >= 1",
            "hard 16 v 9: stand >= 5|hard 12 v 3: stand >= 2|hard 9 v 2: double >= 1",
        ),
        (
            "|Play|Index||Play|Index|\n|Insurance|+3||9 v 2|1|\n|10,10 vs 5 (split)|+5||13 vs 2|-1|",
            "insurance from +3|hard 9 v 2: double >= 1|pair T v 5: split >= 5|hard 13 v 2: stand >= -1",
        ),
        (
            "Deviations,,,Fab 4\nPlay,Index,,Play,Index\n15 v 10,4,,15 v 10,0\n,,,14 v 10,3",
            "hard 15 v T: stand >= 4|hard 15 v T: surrender >= 0|hard 14 v T: surrender >= 3",
        ),
        ("16 v 9,5,,12 v 2,3", "hard 16 v 9: stand >= 5|hard 12 v 2: stand >= 3"),
        (
            "## Fab 4\nThese are the four best plays of their kind.\n|Play|Index|\n|14 v 10|3|",
            "hard 14 v T: surrender >= 3",
        ),
        ("Soft totals\n19 v 6,1", "soft 19 v 6: double >= 1"),
        (
            "hand,upcard,tc_threshold,direction,action\n13,2,-1,below,hit\nA,8,6,1,>=,double",
            "hard 13 v 2: stand >= -1|soft 19 v 6: double >= 1",
        ),
        (
            "Hand,Dealer,Hi-Lo index (S17),Deviation\nInsurance,A,3,Take\n10,10,4,Double",
            "hard 10 v T: double >= 4|insurance from +3",
        ),
        ("Never take insurance unless the count is 3 or more", "insurance from +3"),
        ("T,T vs 6: don't split below 4", "pair T v 6: split >= 4"),
    ],
)
def test_an_ordinary_chart_is_read_with_nothing_left_over(typed, expected):
    lines, unused = read(typed)
    assert set(expected.split("|")) - lines == set()
    assert unused == []


@pytest.mark.parametrize(
    ("typed", "expected", "unused"),
    [
        (f"{UP}3,{'H,' * 10}\n16,{STIFF}", "hard 16 v 2: S", "row 2: '3 H H"),
        (f"{UP}21,{'S,' * 10}\n22,{'S,' * 10}", "hard 21 v 2: S", "row 3: '22 S S"),
        (f"{UP}16,{STIFF},stand v 10 with 3 cards", "hard 16 v T: H", "row 2, cell 12: 'stand v 10"),
        ("12 H H S S S H H H H H (close at 3)", "hard 12 v 4: S", "row 1: '(close at 3)'"),
        (f"{UP}16,{STIFF}\nCodes,H,S,D,P,R", "hard 16 v 2: S", "row 3: 'Codes H S"),
        (f"{UP}16,{STIFF}\nInsurance loses 7% at 6 decks", "insurance None", "row 3: 'Insurance loses"),
        ("16 v 10,0,Stand,not after insurance", "hard 16 v T: stand >= 0", "row 1: the remark 'not after"),
        (f"Soft hands count the ace as 11\n{UP}{HARD}", "hard 16 v 2: S", "row 1: 'Soft hands"),
        (f"{UP}16,{STIFF}\nSplit aces and eights", "hard 16 v 2: S", "row 3: 'Split aces"),
        (
            "Play,Basic Strategy,Index,True Count\n16 vs 9,Hit,Stand,+5 or higher",
            "hard 16 v 9: stand >= 5",
            "row 2, cell 2",
        ),
        ("index,hand,dealer,action\n0,12,2,S\n1,12,3,S\n2,12,4,H", "hard 12 v 4: H", "row 2 to row 4, cell 1"),
        ("Play,Index,Action\n16 v 9,5,Stand\n17 v A,,Surrender", "hard 16 v 9: stand >= 5", "row 3: '17 v A"),
    ],
)
def test_what_is_not_used_is_named(typed, expected, unused):
    lines, parts = read(typed)
    assert expected in lines
    assert [part[: len(unused)] for part in parts] == [unused]


@pytest.mark.parametrize(
    ("name", "typed", "expected"),
    [
        ("SoftTotals.csv", UP + SOFT, "soft 17 v 3: Dh"),
        ("splits.csv", f"{UP}9,Y,Y,Y,Y,Y,N,Y,Y,N,N", "pair 9 v 2: P"),
        ("surrender.csv", "Hand,9,10,A\n15,Y,Y,N", "hard 15 v 9: Rh"),
        ("hits_soft_17.csv", f"{UP}16,{STIFF}", "hard 16 v 2: S"),
        ("late_surrender.csv", UP + HARD, "hard 11 v 2: Dh"),
    ],
)
def test_a_name_that_the_plays_bear_out_gives_the_kind(name, typed, expected):
    assert expected in read(typed, name)[0]


@pytest.mark.parametrize(
    ("name", "typed", "cause", "answers", "expected"),
    [
        ("mine", UP + SOFT, "not clear which hands are in row 2 to row 4", ["soft"], "soft 17 v 3: Dh"),
        ("soft", f"{UP}18,S,S,S,S,S,S,S,S,H,H", "not clear which hands", ["soft"], "soft 18 v T: H"),
        ("aces", f"{UP}18,S,S,S,S,S,S,S,H,H,H", "not clear which hands", ["soft"], "soft 18 v 9: H"),
        ("mine", "Hand,9,10,A\n15,Y,Y,N", "not clear which hands", ["surrender"], "hard 15 v 9: Rh"),
        ("mine", UP + HARD + UP + HARD.replace("S", "H"), "row 9", ["leave out"], "hard 16 v 2: S"),
        ("mine", f"Surrender: late\n{UP}{HARD}", "not clear which hands", ["hard"], "hard 11 v 2: Dh"),
        ("mine", UP + NUMBERS, "numbers 0, 1 and 2, with no key", ["s", "h", "dh"], "hard 10 v 9: Dh"),
        ("mine", NUMBERS, "numbers 0, 1 and 2, with no key", ["s", "h", "dh"], "hard 16 v 6: S"),
        ("mine", f"{UP}A7,S,B,B,B,B,S,S,H,H,H", "cell 3: 'B' is not a play", ["ds"], "soft 18 v 3: Ds"),
        ("mine", f"{UP}99,S,S,S,S,S,R,S,S,T,T", "'T' is not a play", ["h", "p", "s"], "pair 9 v 7: S"),
        ("mine", f"{UP}99,S,S,S,S,S,St,S,S,St,St", "could be split", ["p"], "pair 9 v 2: P"),
        ("mine", f"{UP}18D,P,P,P,P,P,S,P,P,S,S", "'18D' is not a hand", ["pair 9"], "pair 9 v 2: P"),
        (
            "mine",
            f"{STIFF}\nH,H,S,S,S,H,H,H,H,H\n{'P,' * 10}",
            "these plays have no hand",
            ["hard 13", "hard 12", "pair A"],
            "hard 12 v 2: H",
        ),
        (
            "mine",
            "Main,As,Deux,Trois,Quatre,Cinq,Six,Sept,Huit,Neuf,Dix\n13,H,S,S,S,S,S,H,H,H,H",
            "row 1: these headings are not upcards",
            ["first"],
            "hard 13 v 6: S",
        ),
        (
            "mine",
            "".join(f"{total},H,S,S,S,S,S,H,H,H,H\n" for total in range(13, 17)),
            "ace came first",
            ["first"],
            "hard 13 v 2: S",
        ),
        (
            "mine",
            "Play,Index (S17),Index (H17)\n11 v A,1,-1",
            "could hold the indices",
            ["2"],
            "hard 11 v A: double >= -1",
        ),
        ("mine", "Play,Action,Hi-Lo\n16 v 9,Stand,5", "'Hi-Lo' could hold", ["2"], "hard 16 v 9: stand >= 5"),
        ("mine", "13 v 2,-1,Hit", "could mean below it", ["<="], "hard 13 v 2: stand >= 0"),
        ("mine", f"{UP}16,S,S,S,S,S,H,H,5,0,H", "which way it goes", ["+"], "hard 16 v T: stand >= 0"),
        ("fab4", "14 v 10,3", "only the file's name", ["surrender"], "hard 14 v T: surrender >= 3"),
    ],
)
def test_a_doubt_is_refused_until_the_user_answers(name, typed, cause, answers, expected):
    with pytest.raises(InputError, match=cause):
        read(typed, name)
    assert expected in read(typed, name, answers)[0]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('{"hard": {"16": ["S", "H"]}}', "is JSON"),
        ('[\n  {"hand": 16}\n]', "is JSON"),
        ("Hand,2,3,4,5,6,7,8,9,10,J,Q,K,A\n16,S,S,S,S,S,H,H,H,S,H,S,S,H", "cell 11: the columns that count as T"),
        ("Hand,2,3,4,5,6,7,8,9,10,11,12,13,14\n16,S,S,S,S,S,H,H,H,S,S,S,S,H", "under no upcard"),
        (f"Soft hands\n{UP}{HARD}", "no such hand as '11'"),
        ("Insurance,3,or 2 with one deck", "insurance takes one index"),
        ("16 v 10: stand at 0 or hit at 3", "not one index and one play"),
        ("Play,Index,Action\n16 v 10,0,Stand at 4", "not one index and one play"),
        (f"{UP}16,{STIFF}\nS - Split", "the key says"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read(typed)


def test_a_dropped_chart_in_numbers_is_not_taken_for_a_count_system():
    assert files.kind_of(files.from_text(UP + NUMBERS)) == "chart"


def _rows(plays, *totals):
    return "".join(f"{total},{','.join(plays.split())}\n" for total in totals)


STANDS, SOFT_18, SOFT_LOW = "S S S S S S S S S S", "S Ds Ds Ds Ds S S H H H", "H H D D D H H H H H"
SOFT_DOWN = _rows(SOFT_18, 18) + _rows(SOFT_LOW, 17, 16, 15)


@pytest.mark.parametrize(
    ("rows", "answers", "expected", "absent"),
    [
        (HARD + _rows(STANDS, 17) + SOFT_DOWN, [], "soft 18 v 9: H", "hard 18 v 9: H"),
        (
            HARD + _rows(STANDS, 17, 18) + _rows("S S S S Ds S S S S S", 19) + SOFT_DOWN,
            [],
            "soft 19 v 6: Ds",
            "hard 19 v 6: Ds",
        ),
        (HARD + _rows(STANDS, 17, 18) + _rows(SOFT_LOW, 17, 16, 15), [], "hard 18 v 9: S", "soft 18 v 9: S"),
        (
            HARD + _rows(STANDS, 17) + _rows(SOFT_18, 18) + _rows(STANDS, 19),
            ["soft"],
            "soft 18 v 9: H",
            "hard 18 v 9: H",
        ),
        (SOFT_DOWN + _rows(SOFT_LOW, 14, 13) + HARD.split("\n", 1)[1], ["soft"], "hard 12 v 4: S", "soft 12 v 4: S"),
    ],
)
def test_an_untitled_block_may_continue_the_numbering_of_the_last(rows, answers, expected, absent):
    lines, _ = read(UP + rows, answers=answers)
    assert expected in lines
    assert absent not in lines


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Hand,Hit if TC ≤\n13 v 2,-1", "hard 13 v 2: stand >= 0"),
        ("Hand,Index (below),Action\n13 v 2,-1,Hit", "hard 13 v 2: stand >= -1"),
        ("Hand,Double at TC >\n12 v 6,9", "hard 12 v 6: double > 9"),
        ("Hand,Index (double deck)\n16 v 9,4", "hard 16 v 9: stand >= 4"),
        ("Hand,Index,Hand (cont.),Index\n16 v 9,5,8 v 6,2", "hard 8 v 6: double >= 2"),
        ("Hand,Index,Action\n10 v A,4,Double if possible else hit", "hard 10 v A: double >= 4"),
        ("16 v 9;5;Stand\npaint;+5;Split\n10 v 10;4;Double", "hard 10 v T: double >= 4"),
        ("Hand,Dealer,Stand at,Basic\n14,10,6,H", "hard 14 v T: stand >= 6"),
        ("16 v 10  0  stand     8 v 6  +2  double", "hard 8 v 6: double >= 2"),
        ("Insurance  +3     A,8 vs 5  +1  double\n12 v 2  +3", "insurance from +3"),
        ("Play,Index\n12 v 2,3.00E+00", "hard 12 v 2: stand >= 3"),
        ("hard,12,2,S\nsoft,18,A,H\npair,8,10,P", "soft 18 v A: H"),
        ("12,2,S\n12,3,S\n16,10,S", "hard 16 v T: S"),
        ("Hand,Ace,Ten,Nine,Eight,Seven,Six,Five,Four,Three,Deuce\n12,H,H,H,H,H,S,S,S,H,S", "hard 12 v 2: S"),
        ("   2 3 4 5 6 7 8 9 T A\n12 S H S S S H H H H H   H = hit, S = stand", "hard 12 v 2: S"),
        (f"{UP}16,S,S,S,S,S,H,H,H,Srh,H", "hard 16 v T: Rh"),
    ],
)
def test_headings_and_notes_are_taken_at_their_word(typed, expected):
    assert expected in read(typed)[0]


@pytest.mark.parametrize(
    ("label", "hand"),
    [
        ("18-soft", "soft 18"),
        ("Hard-12", "hard 12"),
        ("Soft: 17", "soft 17"),
        ("Ace & 3", "soft 14"),
        ("Pair-8", "pair 8"),
        ("Two 7s", "pair 7"),
    ],
)
def test_a_label_names_just_its_hand(label, hand):
    lines, _ = read(f"{UP}{label},{STIFF}")
    assert {line.split(" v ")[0] for line in lines if " v " in line} == {hand}


def test_surrenders_beside_another_list_in_plain_text_are_not_taken_for_stands():
    with pytest.raises(InputError, match="not one index and one play"):
        read("Illustrious 18    Fab 4\n16 v 10  0        14 v 10  +3")
