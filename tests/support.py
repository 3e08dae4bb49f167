"""What the tests share."""

import csv
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

from trainer.base.options import with_values
from trainer.counting.count import Count
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import Situation
from trainer.game.rules import Rules
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

HI_LO = dict(zip("A23456789TJQK", [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1], strict=True))


def reference(name):
    with (Path(__file__).parent / "reference" / name).open(encoding="utf-8", newline="") as file:
        if name.endswith(".tsv"):
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))


def pairs(text):
    return dict(each.split("=") for each in text.split())


def rules_of(text=""):
    return with_values(Rules(), pairs(text))


def strategy_of(text="", system="hi-lo"):
    return strategy_for(Setup.default().with_values(pairs(text)).with_system(system))


def situation_of(strategy, hand, up):
    return Situation.dealt(strategy.rules, parse_cards(hand), parse_card(up))


def play(strategy, hand, up, running=0, unseen=52):
    return strategy.advise(situation_of(strategy, hand, up), Count(Fraction(running), unseen)).action


class FakeClock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


@st.composite
def any_rules(draw):
    boxes, variant = draw(st.integers(1, 3)), draw(st.sampled_from(["classic", "switch", "free-bet"]))
    choices = {
        "decks": [1, 1, 2, 6, 8],
        "hole_card": ["peek", "none", "none-original-only"],
        "show_hole_card": ["always", "when-needed"],
        "double_on": ["any", "9-11", "10-11"],
        "max_hands": [1, 2, 4, 8],
        "surrender": ["none", "late"] if variant == "switch" else ["none", "late", "early", "early-not-ace"],
        "variant": [variant],
        "charlie": [0, 0, 5, 7],
        "triple_seven_pays": ["none", "3:1"],
        "six_seven_eight_pays": ["none", "2:1"],
        "five_card_21_pays": ["none", "2:1"],
        "blackjack_pays": ["3:2", "6:5"],
        "shuffler": ["cut-card", "continuous"],
        "penetration": [0.1, 0.75, 0.98],
        "burn_cards": [0, 1, 10],
        "csm_buffer": [0, 16, 52],
        "csm_reload": [0, 30, 104],
        "players": range(1, 9 - boxes),
        "seat": range(1, 8),
    }
    flags = [
        "hit_soft_17",
        "double_after_split",
        "double_for_less",
        "resplit_aces",
        "hit_split_aces",
        "face_down",
    ]
    values = {key: draw(st.sampled_from(each)) for key, each in choices.items()}
    return with_values(Rules(), values | {key: draw(st.booleans()) for key in flags} | {"boxes": boxes})
