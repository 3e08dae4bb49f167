"""Remarks and odds are passed over, and a piece of the chart with a slip in it is never left out."""

import pytest

from tests.formats.charts.test_layouts import STIFF, UP, read
from trainer.base.errors import InputError

LABELS = {
    "A:7": "soft 18",
    "A;7": "soft 18",
    "A&7": "soft 18",
    "A + 7": "soft 18",
    "A·7": "soft 18",
    "A_7": "soft 18",
    "A\\7": "soft 18",
    "9:9": "pair 9",
    "T:T": "pair T",
    "10:10": "pair T",
    "9 & 9": "pair 9",
    "9x9": "pair 9",
    "9 and 9": "pair 9",
    "A:A": "pair A",
    "09:09:00": "pair 9",
    "A : 7": "soft 18",
    "A|7": "soft 18",
    "7:A": "soft 18",
    "9×9": "pair 9",
    "16 (the worst)": "hard 16",
    "A,7 - tricky": "soft 18",
    "8,8 (always)": "pair 8",
    "A:2-A:3": "soft 14",
}
STAND_FROM_TWO = [
    "12 vs 3: Stand at TC +2 (normally hit)",
    "12 vs 3: stand at +2 (basic strategy says to hit)",
    "12 v 3 — stand at +2 — easy to forget",
    "12 vs 3: stand at +2 [I always miss this one]",
    "12 vs 3: Stand at +2, worth 0.02%",
    "12 vs 3: stand at +2. Comes up often.",
    "12 vs 3: +2 (the seventh most valuable)",
    "12 vs 3: stand at +2 (usually a hit)",
    "12 vs 3: stand at +2 (instead of hitting)",
    "12 vs 3 (normally hit): stand at +2",
    "12 vs 3: stand at +2 (+3 in single deck)",
    "12 vs 3: stand at +2 (less useful than insurance)",
    "12 vs 3: stand at +2; you would otherwise hit",
    "12 vs 3: stand at plus two",
    "12 vs 3: stand at +2 (was: hit)",
    "12 vs 3: stand at +2 instead of hitting",
    "12 vs 3: stand at TC +2 (BS: H)",
    "12 vs 3: +2 (usually hit)",
    "12 vs 3: stand at +2 (normally hit or surrender)",
    "12 vs 3: stand at +2 (#7 of the 18)",
    "12 vs 3: stand at +2 (see page 45)",
    "12 vs 3: Stand at +2 (hit at +1 or below)",
    "12 vs 3: stand at +2 - basic strategy hits",
    "12 vs 3: stand at +2 (default: hit)",
    "12 vs 3: normally hit, but stand at +2",
    "12 vs 3: stand at +2 ⭐",
    "12 vs 3: stand when the true count is +2 or higher (otherwise take a card)",
]
DOUBTFUL_LINES = [
    "12 vs 3: stand at +Z",
    "12 vs 3: stand at O",
    "12 vs 3: stand at 2 or 3",
    "12 vs 3: +2 (surender)",
    "12 vs 3: stand at +2 (surrender at +5)",
    "12 vs 3: stnad at +2",
    "12 vs 3: +2, Stnad",
    "12 vs 3: stand at 2%",
    "12 vs 3: stand at +2x (normally hit)",
    "I2 vs 3: stand at +2",
    "12 vs 3: stand if the shoe feels like roughly 2",
    "12 vs 3: +2 (surrender if you may)",
    "12 vs 3: stand at tow or more, normally hit",
    "12 vs 3: l",
    "12 vs 3: stand at 2.5.1",
]
SENTENCES = [
    "16 vs 10: the worst hand in the game",
    "Why 16 vs 10 matters",
    "## 16 vs 10",
    "16 vs 10 loses 54% of the time, whether you hit or stand",
    "Insurance wins 4 times in 13",
    "Insurance is offered in 7 casinos",
    "Top 3 plays vs 10",
    "6 decks vs 8 decks",
    "Insurance: see chapter 4",
    "12 vs 2 and 12 vs 3 are the ones I forget",
    "Insurance is the most valuable of the 18",
]
READ = [
    (f"{UP}16,{STIFF}\n\nDealer shows,Goes over,Player\n2,1 in 3,slightly ahead", "hard 16 v 2: S"),
    (
        "Insurance at +3 (the most valuable of the 18 plays, and worth more than all the rest of them)",
        "insurance from +3",
    ),
    ("Insurance: +3 - worth 30% of the gain", "insurance from +3"),
    ("Insurance: take at +3 (normally decline)", "insurance from +3"),
    (f"{UP}16,{STIFF}\nBust %,35%,37%,40%,42%,42%,26%,24%,23%,23%,17%", "hard 16 v 2: S"),
    (f"{UP}Dealer busts,35,37,40,42,42,26,24,23,23,17\n16,{STIFF}", "hard 16 v 2: S"),
    (
        f"Hand,2,3,4,5,6,7,8,9,10,A,,Upcard,Bust\n16,{STIFF},,2,35%\n15,{STIFF},,3,37%\n,,,,,,,,,,,,4,40%",
        "hard 16 v 2: S",
    ),
    (f"Upcard,Bust,,{UP}2,35%,,16,{STIFF}\n3,37%,,15,{STIFF}\n4,40%", "hard 16 v 2: S"),
    (f"Hand,2,3,4,5,6,7,8,9,10,A,Upcard,Bust\n16,{STIFF},2,35%\n15,{STIFF},3,37%\n,,,,,,,,,,,4,40%", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF},,Upcard,Bust\n15,{STIFF},,3,37%\n,,,,,,,,,,,,4,40%", "hard 16 v 2: S"),
    (
        "    2 3 4 5 6 7 8 9 T A     Upcard  Bust\n16  S S S S S H H H H H     2       35%\n"
        "15  S S S S S H H H H H     3       37%",
        "hard 16 v 2: S",
    ),
    (
        f"{UP}16,{STIFF}\n\nWin rate\n{UP}16,35,37,40,42,42,26,24,23,23,17\n20,74,75,76,76,78,80,82,80,60,55",
        "hard 16 v 2: S",
    ),
    (f"{UP}16,{STIFF}\n\nExpected value\n{UP}16,-.29,-.25,-.21,-.17,-.15,-.41,-.46,-.51,-.54,-.52", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nExpected value\n{UP}16,-0.3,-0.3,-0.2,-0.2,-0.2,-0.4,-0.5,-0.5,-0.5,-0.5", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nDealer busts\n2,35%\n3,37%\n4,40%", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nDealer busts\n2,0.35\n3,0.37\n4,0.40", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nUpcard,Verdict\n2,weak\n6,very weak\n10,strong", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nTC,Bet\n1,10\n2,40", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nCard,Tag\n2-6,+1\n7-9,0\n10-A,-1", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nCard,2,3,4,5,6,7,8,9,10,A\nTag,1,1,1,1,1,0,0,0,-1,-1", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nRule,Effect\nDouble after split,+0.14%\nSurrender,+0.08%\nH17,-0.22%", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nAction,Frequency\nHit,35%\nStand,50%\nDouble,10%", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nHand,Hit,Stand\n16 v 10,-0.540,-0.541\n12 v 3,-0.233,-0.252", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nHand,Best play,EV\n11 v 6,Double,0.67\n20 v 6,Stand,0.70", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n\nUpcard,Bust,Advice\n2,35%,stand\n7,26%,hit", "hard 16 v 2: S"),
    (f"{UP}16,{STIFF}\n21, the best total of all", "hard 16 v 2: S"),
    ("Play,Index,Gain\n16 v 9,5,0.01%\n12 v 3,2,0.02%", "hard 12 v 3: stand >= 2"),
    ("Play,Index,Action\n12 v 3,2,Stand (normally hit/surrender)", "hard 12 v 3: stand >= 2"),
    ("Play,Index,Action\n12 v 3,2 (easy to forget),Stand", "hard 12 v 3: stand >= 2"),
    ("12 v 3,2,Stand,easy to forget\n16 v 9,5,Stand,rare", "hard 12 v 3: stand >= 2"),
    (f"{UP}16,S,S,S,S,S,H,H,H,H (close),H", "hard 16 v T: H"),
    (f"Soft totals cheat sheet\n{UP}19,S,S,S,S,S,S,S,S,S,S", "soft 19 v 2: S"),
    (f"Soft hands (an ace counted as 11)\n{UP}19,S,S,S,S,S,S,S,S,S,S", "soft 19 v 2: S"),
    (f"Soft hands containing one ace\n{UP}19,S,S,S,S,S,S,S,S,S,S", "soft 19 v 2: S"),
    ("Surrender these hands before anything else\n15 v 10: 0\n14 v 10: 3", "hard 15 v T: surrender >= 0"),
    ("Surrender is allowed at my casino\n15 v 10: 4", "hard 15 v T: stand >= 4"),
    ("Surrender indexes worth knowing\n15 v 10: 0\n14 v 10: 3", "hard 15 v T: surrender >= 0"),
]
SLIPS = [
    "Insurance at +Z\n12 v 3: +2",
    f"{UP}16,{STIFF}\n15,S,S,5%,S,S,H,H,H,H,H",
    f"{UP}16,{STIFF}\n15,S,S,Q,S,S,H,H,H,H,H",
    f"{UP}16,{STIFF}\nl5,{STIFF}",
    "Play,Index,Action\n12 v 3,Z,Stand",
    "Play,Index\n12 v 3,two-ish\n16 v 9,5",
    "12 v 3,2,Stnad\n16 v 9,5,Stand",
    "12 v 3,2,Surender now\n16 v 9,5,Stand",
    f"{UP}16,S,S,S,S,S,H,H,H,H (stand at 0),H",
]


@pytest.mark.parametrize(("label", "hand"), LABELS.items())
def test_any_mark_may_stand_between_two_cards_and_a_remark_after_them(label, hand):
    assert f"{hand} v 2: S" in read(f'{UP}"{label}",{STIFF}')[0]


@pytest.mark.parametrize("line", STAND_FROM_TWO)
def test_a_remark_does_not_change_an_index(line):
    assert read(f"- {line}")[0] == read("12 v 3: +2")[0]


@pytest.mark.parametrize("line", SENTENCES)
def test_a_sentence_about_a_hand_is_named_and_passed_over(line):
    lines, unused = read(f"{line}\n- 12 vs 3: stand at +2")
    assert lines == read("12 v 3: +2")[0]
    assert [part[:5] for part in unused] == ["row 1"]


@pytest.mark.parametrize(("typed", "expected"), READ)
def test_a_chart_is_read_among_other_things(typed, expected):
    assert expected in read(typed)[0]


@pytest.mark.parametrize("typed", [*SLIPS, *(f"- {line}\n- 16 vs 9: stand at +5" for line in DOUBTFUL_LINES)])
def test_a_slip_is_refused_with_its_place(typed):
    with pytest.raises(InputError, match=r"row \d"):
        read(typed)
