"""Tag tables as people type them. A slash between spaces ends a line."""

import pytest

from trainer.base.errors import InputError
from trainer.formats import files
from trainer.library.catalog import systems

READ = [
    ("+1: 2 3 4 5 6 / 0: 7 8 9 / -1: 10 J Q K A", "hi-lo"),
    ("+1 = 2, 3, 4, 5, 6 / 0 = 7, 8, 9 / -1 = T, J, Q, K, A", "hi-lo"),
    ("+1,2,3,4,5,6 / 0,7,8,9 / -1,10,A", "hi-lo"),
    ("1: 2, 3, 7 / 2: 4, 5, 6 / 0: 8, A / -1: 9 / -2: 10", "omega-2"),
    ("Tag;Cards / +1;2-6 / 0;7-9 / -1;10-A", "hi-lo"),
    ("2 3 4 5 6 +1 / 7 8 9 0 / 10 J Q K A -1", "hi-lo"),
    ("Hi-Lo / * Cards 2–6: +1 (low cards) / * Cards 7–9: 0 (neutral) / * Cards 10, J, Q, K, A: −1 - high", "hi-lo"),
    ("- _2 through 6 is +1_ / - _7 through 9 is 0_ / - _10 through Ace is -1_", "hi-lo"),
    ("Low cards (2-6) count as plus one / Neutral (7-9) is zero / Tens, faces and aces are minus one", "hi-lo"),
    ("2–6 → +1 / 7–9 → 0 / 10/J/Q/K/A → -1", "hi-lo"),
    ("2-6: +1, 7-9: 0, 10-A: -1", "hi-lo"),
    ("Zen: 2,3,7: +1, 4,5,6: +2, 8,9: 0, 10: -2, A: -1", "zen"),
    ("2=1 3=1 4=1 5=1 6=1 7=1 8=0 9=0 T=-1 A=-1", "ko"),
    ("2-6: +1 (low - add) / 7-9: 0 / 10-A: -1", "hi-lo"),
    ("+1: 2-7; 0: 8-9; -1: 10-A", "ko"),
    ("2: 1 / 3: 1 / 4: 2 / 5: 2 / 6: 2 / 7: 1 / 8: 0 / 9: 0 / 10: -2 / Ace: -1", "zen"),
    ("+1: 2-6, red 7 / 0: black 7, 8, 9 / -1: 10-A", "red-7"),
    ("2 3 4 5 6 red 7: +1 / black 7, 8 9: 0 / 10 J Q K A: −1", "red-7"),
    ("Rank,Value,Hi-Lo / 2,2,1 / 3,3,1 / 4,4,1 / 5,5,1 / 6,6,1 / 7,7,0 / 8,8,0 / 9,9,0 / 10,10,-1 / A,11,-1", "hi-lo"),
    ("Card,1,2,3,4,5,6,7,8,9,10 / Tag,-1,1,1,1,1,1,0,0,0,-1", "hi-lo"),
    ("|System|Level|2|3|4|5|6|7|8|9|10/J/Q/K|A|BC| / |KO|1|+1|+1|+1|+1|+1|+1|0|0|−1|−1|.98|", "ko"),
    ("| +1 | 0 | -1 | / |--|--|--| / | 2, 3, 4, 5, 6 | 7, 8, 9 | 10, J, Q, K, A |", "hi-lo"),
    ("| Cards | Value | / | Low (2-6) | +1 (add) | / | 7s, 8s, 9s | 0 | / | 10s & Aces | -1 |", "hi-lo"),
]  # fmt: skip


def source(typed):
    return files.from_text(typed.replace(" / ", "\n"), "mine")


def tags(system):
    return system.black, system.red


@pytest.mark.parametrize(("typed", "name"), READ)
def test_a_system_is_read_and_recognised(typed, name):
    assert tags(files.read_system(source(typed))) == tags(systems()[name])
    assert files.kind_of(source(typed)) == "system"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("+1: 2 3 4 5 6 / -1: 10 A", "no tag for 7"),
        ("2-6: +1 / 7: +1 (red only) / 8-9: 0 / 10-A: -1", "by colour"),
        ("2-6: +1 / 7: +1, if red / 8-9: 0 / 10-A: -1", "each colour"),
        ("Card,2-6,7,8-9,10-A / Tag,1,0/1,0,-1", "by colour"),
        ("2-6: +1 / 7-9: 0 / 10, A: -1 / J, Q, K: lots", "row 4.*not a number"),
        ("Card,Tag / 2-6,1 / 7-9,0 / 10,1- / A,1-", "row 4, cell 2.*not a number"),
        ("2-6: +1 / 6-9: 0 / 10-A: -1", "row 2.*already has another tag"),
    ],
)
def test_tags_in_doubt_are_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        files.read_system(source(typed))


@pytest.mark.parametrize(
    "typed",
    [
        "System,2-6,7,8-9,10,A,BC / Hi-Lo,1,0,0,-1,-1,.97 / KO,1,1,0,-1,-1,.98",
        "System  2-6  7  8-9  10  A / Hi-Lo  1  0  0  -1  -1 / KO  1  1  0  -1  -1",
        "Card,Hi-Lo,KO / 2-6,1,1 / 7,0,1 / 8-9,0,0 / 10-A,-1,-1",
        "Hi-Lo: / • 2-6: +1 / • 7-9: 0 / • 10-A: -1 / KO: / • 2-7: +1 / • 8-9: 0 / • 10-A: -1",
        "Hi-Lo / Card,Tag / 2-6,1 / 7-9,0 / 10-A,-1 / KO / Card,Tag / 2-7,1 / 8-9,0 / 10-A,-1",
        "System;+1;0;-1 / Hi-Lo;2-6;7-9;10-A / KO;2-7;8-9;10-A",
        "Hi-Lo: 2-6 = +1, 7-9 = 0, 10-A = -1 / KO: 2-7 = +1, 8-9 = 0, 10-A = -1",
    ],
)
def test_among_several_systems_the_user_chooses(typed):
    asked = source(typed)
    assert files.kind_of(asked) == "system"
    with pytest.raises(InputError, match=r"several systems \('Hi-Lo', 'KO'\)"):
        files.read_system(asked)
    answered = asked.afresh(dict.fromkeys(asked.account.asked, "1"))
    system = files.read_system(answered)
    assert (system.title, tags(system)) == ("KO", tags(systems()["ko"]))
    assert files.unused_parts(answered)


def test_only_what_is_no_tag_is_named_as_unused():
    read = source("Card,2-6,7-9,10-A,BC / Tag,1,0,-1 (tens are 4 in 13),0.97 / Divisor,2")
    assert files.read_system(read).divisor == 2
    assert files.unused_parts(read) == ["row 2, cell 5: '0.97'", "row 2: the remark 'tens are 4 in 13'"]


@pytest.mark.parametrize(
    "text", ['System,Tags\nMine,"1,1,1,1,1,0,0,0,-1,-1"', "System;Tags\nMine;+0.5 +1 +1 +1.5 +1 +0.5 0 -0.5 -1 -1"]
)
def test_tags_that_name_no_cards_are_refused_for_that_reason(text):
    with pytest.raises(InputError, match="2: these tags do not say which card"):
        files.read_system(files.from_text(text))
