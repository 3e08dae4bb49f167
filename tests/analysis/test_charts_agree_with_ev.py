from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest

from tests.support import rules_of
from trainer.analysis.basic import best_cell
from trainer.analysis.cells import cell_hands, dealt_values
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import Upcard
from trainer.counting.advice import advise
from trainer.counting.chart import Chart
from trainer.counting.count import Reading
from trainer.drills.dealing import dressed
from trainer.game.bonuses import BONUS_DRAWS
from trainer.game.cards import VALUES
from trainer.game.hand import Situation, allowed_actions

CLEAR = 0.02  # hands that share a cell differ by less, in four decks or more
CHOICES = {
    "decks": "4 6 8",
    "hit_soft_17": "true false",
    "hole_card": "peek none none-original-only",
    "double_on": "any 9-11 10-11",
    "double_after_split": "true false",
    "max_hands": "1 2 3 4",
    "resplit_aces": "true false",
    "hit_split_aces": "true false",
    "surrender": "none late early",
    "charlie": "0 5 6",
    "triple_seven_pays": "none 3:1",
    "six_seven_eight_pays": "none 2:1",
    "five_card_21_pays": "none 2:1",
    "variant": "classic classic free-bet",
}
SPANISH_CHOICES = {
    **{key: CHOICES[key] for key in ("decks", "hit_soft_17", "max_hands", "resplit_aces", "hit_split_aces")},
    "surrender": "none late",
    "max_doubles": "1 2 3",
    "bonus_after_split": "true false",
}


def losses(rules, up, hands):
    """What the chart's play loses by `ev`, where that is clear. A hand is its values, hands in play and a token."""
    shoe = Unseen.full(rules).less(up)
    upcard = Upcard(rules, shoe, up)
    chart = Chart("", "", {cell.spot: best_cell(dealt_values(upcard, cell)) for cell in cell_hands(upcard)})
    found = {}
    for held, in_play, token in hands:
        *cards, up_card = dressed(Random(0), [*held, up], rules.deck)
        situation = Situation(tuple(cards), up_card, allowed_actions(rules, cards, up_card, in_play), in_play, token)
        if len(situation.allowed) > 1:
            values = play_values(rules, situation, shoe.less(held[0]).less(held[1])).values
            chosen = advise(chart, rules, situation, Reading(Fraction(0), Fraction(1), 0)).action
            found[held, in_play, token] = max(values.values()) - values[chosen]
    assert found
    return {hand: loss for hand, loss in found.items() if loss > CLEAR}


@pytest.mark.parametrize("seed", range(6))
def test_a_chart_agrees_with_ev_over_random_rules(seed):
    rng = Random(seed)
    rules = rules_of(" ".join(f"{key}={rng.choice(values.split())}" for key, values in CHOICES.items()))
    hands = [((value, value), 1, False) for value in VALUES]
    hands += [(held, 1, False) for held in rng.sample(list(combinations_with_replacement(VALUES, 2)), 15)]
    if rules.max_hands > 2:
        hands += [((value, value), 2, rules.differences.has_tokens) for value in rng.sample(VALUES, 4)]
    assert losses(rules, rng.choice([1, 10, *VALUES]), hands) == {}


@pytest.mark.parametrize("seed", range(4))
def test_a_spanish_chart_agrees_with_ev_over_random_rules(seed):
    rng = Random(seed)
    chosen = " ".join(f"{key}={rng.choice(values.split())}" for key, values in SPANISH_CHOICES.items())
    rules = rules_of(f"variant=spanish double_for_less=false {chosen}")
    hands = [(held, 1, False) for held in combinations_with_replacement(VALUES, 2)]
    hands += [(held, min(2, rules.max_hands), False) for held in BONUS_DRAWS]
    assert losses(rules, rng.choice(range(2, 8)), hands) == {}


@pytest.mark.parametrize(
    ("rules", "up", "hand"),
    [
        ("charlie=5 resplit_aces=true", 9, ((1, 1), 1, False)),
        ("five_card_21_pays=2:1", 10, ((8, 8), 2, False)),
        ("variant=free-bet", 1, ((3, 3), 2, True)),
        ("variant=free-bet double_after_split=false", 4, ((5, 5), 2, False)),
    ],
)
def test_resplits_are_weighed_as_ev_weighs_them(rules, up, hand):
    assert losses(rules_of(rules), up, [hand]) == {}
