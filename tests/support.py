"""What the tests share."""

import csv
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

from trainer.base.errors import OptionError
from trainer.base.options import Amount, Choice, Flag, Ratio, Whole, options_of, with_values
from trainer.counting.count import Count
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import Situation
from trainer.game.rules import Rules
from trainer.game.side_bets import SIDE_BETS, SideOffers
from trainer.game.variants import VARIANTS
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


def any_value(kind):
    """What an option of this kind may be given. A new kind has to be added here."""
    match kind:
        case Flag():
            return st.booleans()
        case Choice(labels):
            return st.sampled_from(list(labels))
        case Whole(low, high):
            return st.sampled_from([low, high]) | st.integers(low, high)
        case Amount(low, high):
            return st.sampled_from([low, high]) | st.integers(0, 20).map(lambda step: low + (high - low) * step / 20)
        case Ratio(optional):
            ratios = st.sampled_from(["3:2", "6:5", "1:1", "2:1", "3:1"])
            return st.just("none") | ratios if optional else ratios
        case SideOffers():
            return st.sets(st.sampled_from(list(SIDE_BETS)), max_size=3).map(lambda names: "; ".join(names) or "none")
    raise NotImplementedError(f"no random values for {kind}")


@st.composite
def any_rules(draw, variants=tuple(VARIANTS)):
    """Drawn from the declarations, so that no rule or variant is left out. Every such game can be dealt."""
    # The variant comes first, so that the rules which it forbids give way to it.
    rules = Rules().as_variant(draw(st.sampled_from(variants)))
    for each in options_of(Rules).values():
        if each.key == "variant":
            continue
        value = each.parse(draw(any_value(each.kind)))
        with suppress(OptionError):  # it does not go with an earlier rule, so it keeps its default
            rules = replace(rules, **{each.key: value})
    return rules
