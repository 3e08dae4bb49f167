"""Titles, remarks and other tables around a chart, a ramp or a system change nothing that is read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.cli import main
from trainer.formats import files
from trainer.library.setup import Setup

GOOD = {
    "chart": [
        "| | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | A |\n|---|---|---|---|---|---|---|---|---|---|---|\n"
        "| 11 | D | D | D | D | D | D | D | D | D | H |\n| 12 | H | H | S | S | S | H | H | H | H | H |\n"
        "| A,7 | S | Ds | Ds | Ds | Ds | S | S | H | H | H |",
        "Hand,2,3,4,5,6,7,8,9,10,A\n11,D,D,D,D,D,D,D,D,D,H\n12,3+,2+,S,S,S,H,H,H,H,H\n99,P,P,P,P,P,S,P,P,S,S",
        "     2  3  4  5  6  7  8  9  T  A\n12   H  H  S  S  S  H  H  H  H  H\n16   S  S  S  S  S  H  H  H  S  H",
        "12\tH\tH\tS\tS\tS\tH\tH\tH\tH\tH\n16\tS\tS\tS\tS\tS\tH\tH\tH\tS\tH",
        "- 16 vs 10: stand at 0\n- 12 vs 3: stand at +2\n- Insurance at +3",
        "Play,Index,Action\n16 v 9,5,Stand\n10 v 10,4,Double\nInsurance,3,Take",
        "| Hand | Dealer | Index | Play |\n|---|---|---|---|\n| 16 | 9 | +5 | Stand |\n| 9 | 2 | +1 | Double |",
        "Dealer;12;13;14;15;16;A7\n2;H;S;S;S;S;S\nA;H;H;H;H;R;H",
    ],
    "ramp": [
        "| True count | Bet |\n|---|---|\n| ≤ 0 | 1 unit |\n| +2 | 4 units |\n| +4 and up | 8 units |",
        "Count,Bet\n0,25\n2,100\n4,200",
        "- TC +1 or less: $10\n- TC +2: $40\n- TC +4: $80",
        "TC\t0\t1\t2\t3\nUnits\t1\t2\t4\t8",
        "TC    Units\n0     1\n2     4\n4     8",
        "Bet 1 unit at TC 0 or below\nBet 4 units at TC +2\nBet 8 units at TC 4+",
    ],
    "system": [
        "- 2, 3, 4, 5, 6 = +1\n- 7, 8, 9 = 0\n- 10, J, Q, K, A = -1",
        "+1: 2-6\n0: 7-9\n-1: tens and aces",
        "Card,Tag\n2-6,1\n7-9,0\n10,-1\nA,-1",
        "| Card | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | A |\n|---|---|---|---|---|---|---|---|---|---|---|\n"
        "| Tag | +1 | +1 | +2 | +2 | +2 | +1 | 0 | 0 | -2 | -1 |",
        "2  3  4  5  6  7  8  9  T  A\n1  1  1  1  1  1  0  0 -1 -1",
        "| Cards | Value |\n|---|---|\n| 2-6 | +1 |\n| 7-9 | 0 |\n| 10, J, Q, K, A | -1 |",
    ],
}
REMARKS = """\
# Blackjack - my tags
# Blackjack: notes from 2019
Ace-Five count, version 2
King of the 6-deck shoe
Kings and queens: why they matter
# 21 - the plan for Reno
6 decks, H17, DAS, 75% dealt
6D S17 DAS LS 3:2
Rules: 8 decks, dealer hits soft 17, double on 9, 10, 11
Blackjack pays 3:2
Last updated 2024-03-05
Posted by acehigh21 on March 3, 2021, 10:42 pm
Page 2 of 3
1. Introduction
Chapter 7: The true count
The dealer breaks 42% of the time with a 5 or 6 showing.
16 vs 10 is the closest call in the game, and it comes up 3.5% of the time.
I lost $400 on 11 v 6 last night, twice.
S17 vs H17: about 0.2% worse
Hi-Lo vs KO: 2 systems compared
Insurance pays 2 to 1
Insurance is a bad bet 9 times out of 13, and 4 times it wins
Never play at a 6:5 table
Each point of true count is worth about 0.5%
At TC +1 the edge is about 0%
My bankroll is $10,000 and my risk of ruin is 5%
Spread: 1-8
Bankroll: 400 units
Table limits: $10 to $500
Win rate: 1.5 units per 100 hands
True count = running count / decks left
Example: a running count of +6 with 3 decks left is a true count of +2
Tens are 4 of every 13 cards
Aces are the best cards for the player
Jacks, queens and kings are worth ten
A blackjack is an ace and a ten
Aces count as 1 or 11
Face cards = 10
5 is the most important card to remove
Betting correlation: 0.97
Level: 1
Balanced: yes
Start at 0 after each shuffle
Good luck!
Source: Wong, Professional Blackjack, p. 254
Always split aces and 8s
Hard work pays off
Split your bankroll into 4 sessions
Soft drinks are free
Surrender is not offered here
Notes: 2 hands play better than 1
100 rounds an hour, 4 players
Cover is important: tip the dealer now and then
Count cards for 30 minutes a day
My 1-12 bet spread for 6 decks (true count)
Illustrious 18
Tip: practise until you count a deck in 25 seconds
EV: $25/hour
Penetration: 75%
Decks: 6
https://example.com/blackjack/21?page=2
A note on 10s - they are common
Rounding errors do not matter much
System requirements: a good memory
Queen of Hearts casino, table 4""".splitlines()
TABLES = [
    "Upcard|Breaks|My edge\n2|35%|9%\n3|37%|13%\n4|40%|18%",
    "Dealer|2|3|4|5|6|7|8|9|10|A\nBust %|35|37|40|42|42|26|24|23|23|17",
    "Dealer|2|3|4|5|6|7|8|9|10|A\nBust|35%|37%|40%|42%|42%|26%|24%|23%|23%|17%",
    "EV|2|3|4|5|6|7|8|9|10|A\n12|-0.25|-0.23|-0.21|-0.16|-0.15|-0.21|-0.27|-0.34|-0.38|-0.35\n"
    "11|0.47|0.52|0.57|0.61|0.67|0.46|0.35|0.23|0.18|0.11",
    "Hand|Chance of busting\n12|31%\n13|39%\n14|56%\n15|58%\n16|62%",
    "Total|Bust\n12|0.31\n13|0.39\n16|0.62",
    "True count|Frequency|Edge\n-1|18%|-1.0%\n0|28%|-0.5%\n+1|12%|0.0%\n+2|6%|0.5%",
    "TC|Advantage\n0|-0.5\n1|0\n2|0.5\n3|1.0",
    "TC|How often\n0|28%\n1|12%\n2|6%",
    "Card|Effect of removal\n2|0.38\n3|0.44\n4|0.55\n5|0.69\n6|0.46\n7|0.28\n8|0.00\n9|-0.18\n10|-0.51\nA|-0.61",
    "Card|2|3|4|5|6|7|8|9|10|A\nChance|7.7%|7.7%|7.7%|7.7%|7.7%|7.7%|7.7%|7.7%|30.8%|7.7%",
    "Upcard|17|18|19|20|21|Bust\n2|14%|13%|13%|12%|12%|35%\n6|17%|11%|11%|10%|10%|42%",
    "Decks|House edge\n1|0.17%\n2|0.46%\n6|0.64%\n8|0.66%",
    "Play|Gain\n16 v 10|0.05%\n15 v 10|0.02%\nInsurance|0.12%",
    "Bet|Pays\nBlackjack|3:2\nInsurance|2:1\nWin|1:1",
    "Hand|Dealer|EV hit|EV stand\n16|10|-0.540|-0.541\n12|3|-0.233|-0.252",
    "Bankroll|Risk of ruin\n200 units|40%\n400 units|20%\n1000 units|1%",
    "Outcome|Probability\nWin|42.4%\nPush|8.5%\nLoss|49.1%",
    "Date|Hours|Result\n2024-01-05|3|$250\n2024-01-12|4|-$400",
    "Card|Number in the shoe\n2-6|120\n7-9|72\n10-A|120",
]


def read(kind, text):
    source = files.from_text(text)
    if kind == "chart":
        chart = files.read_chart(source, Setup.default()).chart
        return chart.cells, chart.insurance, list(chart.indices()), chart.system, chart.rounding
    return files.read_ramp(source) if kind == "ramp" else files.read_system(source)


def drawn(part, like):
    """A table is drawn as the file's own is, and beside a list in Markdown."""
    if "|" not in part:
        return part
    rows, first = [line.split("|") for line in part.splitlines()], like.splitlines()[0]
    if like.startswith(("|", "-")):
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if separator := next((each for each in "\t;," if each in first and ", " not in like), ""):
        return "\n".join(map(separator.join, rows))
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    return "\n".join("".join(map(str.ljust, row, widths)) for row in rows)


FILES = st.sampled_from([(kind, text) for kind, texts in GOOD.items() for text in texts])
PARTS = st.lists(st.sampled_from(REMARKS) | st.sampled_from(TABLES), max_size=3)


@settings(max_examples=300)
@given(FILES, PARTS, PARTS)
def test_what_stands_around_changes_nothing(file, before, after):
    kind, good = file
    parts = [*(drawn(part, good) for part in before), good, *(drawn(part, good) for part in after)]
    assert read(kind, "\n\n".join(parts)) == read(kind, good)


@pytest.mark.parametrize(
    ("kind", "text", "subheading"),
    [
        ("chart", "Hand,Dealer,Index,Play\n16,10,0,Stand\n{}16,9,5,Stand\n11,A,1,Double", "Rarer,learn,them,later"),
        ("chart", "Hand,Upcard,Index\n16,10,0\n15,10,4\n{}12,2,3\n12,3,2", "Second tier,learn later,optional"),
        ("ramp", "Count,Units\n5,10\n4,8\n{}1,2\n0,1", "Low counts,wait"),
        ("system", "Card,Tag\n2,1\n3,1\n4,1\n5,1\n6,1\n7-9,0\n{}10,-1\nA,-1", "Big cards,good for us"),
    ],
)
def test_the_rows_under_a_subheading_are_no_other_table(kind, text, subheading):
    assert read(kind, text.format(f"\n{subheading}\n")) == read(kind, text.format(""))


@pytest.mark.parametrize("kind", GOOD)
def test_a_table_of_odds_does_not_change_what_a_drop_is_taken_for(kind):
    for good in GOOD[kind]:
        assert (
            files.kind_of(files.from_text(f"Blackjack: my cards vs theirs\n\n{good}\n\n{drawn(TABLES[0], good)}"))
            == kind
        )


@pytest.mark.parametrize("kind", GOOD)
def test_the_command_line_names_a_table_once(capsys, tmp_path, kind):
    path = tmp_path / "mine.md"
    path.write_text(f"{drawn(TABLES[0], '|')}\n\n{GOOD[kind][0]}", encoding="utf-8")
    assert main(["simulate", "--rounds", "1", f"--{kind}", str(path)]) == 0
    named = [line for line in capsys.readouterr().err.splitlines() if "not used" in line]
    assert named == [f"countroom: not used: {path}, row 1 to row 4: 'Upcard Breaks My edge', and the rows below"]
