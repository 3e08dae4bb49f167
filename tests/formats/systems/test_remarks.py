"""Titles and sentences that name cards are no tags, and a tag with a slip in it is never left out."""

import pytest

from trainer.base.errors import InputError
from trainer.formats import files
from trainer.library.catalog import systems

HI_LO = "2-6: +1\n7-9: 0\n10-A: -1"
REMARKS = [
    "# Blackjack - my tags",
    "Ace - the best card",
    "Kings: important",
    "Jack - my teacher",
    "Aces: 1 or 11",
    "Ace = 11",
    "Red Rock: 2 visits",
    "10 - 20 minutes a day",
    "5 - 6 hours of practice",
    "A: 4 per deck",
    "7 is lucky",
    "Tens: 16 per deck",
    "Tens: 30.8%",
    "2 decks: 1",
    "Level 2",
    "Ace-Five: 1",
    "A: yes",
    "Q: why count?\nA: to win",
    "Q: Is it legal?\nA: Yes",
    "Top 10: 3",
    "3:2",
    "6:5",
    "3 to 2",
    "2 - 3",
    "King's count",
    "Step 2: add 1",
    "8 decks = 416 cards",
    "Example: 5, K, 3 = +1",
    "5, K, 3 = +1 in this example",
    "Tens: 16",
    "Aces: 4",
]
READ = [
    "Black Jack - notes\n2-6: +1\n7-9: 0\n10: -1\nA: -1",
    "2-6: +1\n7-9: 0\n10-A: -1\nKings: important",
    "2-6: +1 (low cards, good for us)\n7-9: 0 — ignore these\n10-A: -1 [bad]",
    "2-6: +1 because they help the dealer\n7-9: 0\n10-A: -1",
    "Card,Tag,,Upcard,Bust\n2-6,1,,2,35%\n7-9,0,,3,37%\n10-A,-1,,4,40%\n,,,5,42%",
    "Card,EoR,Tag\n2-6,0.5,1\n7-9,0.03,0\n10-A,-0.55,-1",
    "Card,Tag\n2-6,1\n7-9,0\n10-A,-1\nTotal,0\nLearned in,2019",
    "Card,Tag\n2-6,1\n7-9,0\n10-A,-1\n\nDecks,6",
    "2;3;4;5;6 = +1\n7;8;9 = 0\n10;J;Q;K;A = -1",
    "2·3·4·5·6 = +1\n7·8·9 = 0\n10·J·Q·K·A = -1",
    "2-3-4-5-6 = +1\n7-8-9 = 0\n10-J-Q-K-A = -1",
    "2-6: +1\n7-9: 0\n10-A: -1\n\nEffects of removal\n2: 0.38\n3: 0.44\n5: 0.69\n10: -0.51",
    "2-6: +1\n7-9: 0\n10-A: -1\n\nDealer busts\n2: 35%\n3: 37%\n5: 42%",
    "2-6: +1\n7-9: 0\n10-A: -1\n\nTC,Bet\n1,1\n2,2\n3,4\n4,6\n5,8",
]
SLIPS = [
    "2-6: +l\n7-9: 0\n10-A: -1",
    "2-6: +1\n7-9: 0\n10-A: -1\nred 7: +l",
    "2-6: +1\n7-9: 0\n10-A: -1\n7: +1",
    "2-6: +1\n7-9: 0\n10-A: -1\nJ, Q, K: -l",
    "2-6: +1\n7-9: O\n10-A: -1\n\nCard,Number\n2-6,120\n7-9,72\n10-A,120",
    "Card,Tag\n2-6,1\n7-9,0\n10-A,-l\n\nCard,EoR\n2-6,0.5\n7-9,0\n10-A,-0.5",
    "2-6: +1\n7-9: 0\n10-A: -1\nJ, Q, K: minus too",
]


@pytest.mark.parametrize("typed", [*READ, *(f"{each}\n\n{HI_LO}\n\n{each}" for each in REMARKS)])
def test_the_tags_are_read_among_other_things(typed):
    assert files.read_system(files.from_text(typed)).black == systems()["hi-lo"].black


@pytest.mark.parametrize("typed", SLIPS)
def test_a_slip_is_refused(typed):
    with pytest.raises(InputError, match=r"row \d|no tag for"):
        files.read_system(files.from_text(typed))
