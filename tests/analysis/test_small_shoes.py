"""The analysis against the table's own engine, played out over every order of a few cards."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import any_rules, rules_of
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.base.errors import InputError
from trainer.game.cards import RANKS, Card, parse_card, parse_cards
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, Action, Situation
from trainer.game.round import Round

CARDS = [Card(rank) for rank in RANKS[:10]]


class NeedsCardError(Exception):
    pass


class Given:
    def __init__(self, cards):
        self.cards = list(cards)

    def draw(self, for_dealer, events):
        if not self.cards:
            raise NeedsCardError
        return self.cards.pop(0)


def by_engine(rules, cards, plays, unseen):
    """The value with the best play from here on; there is no hole card, so nothing is hidden."""
    try:
        played, waiting = Round(rules, Given(cards), {1: Fraction(1)}), list(plays)
        while played.decision:
            allowed = played.decision.situation.allowed
            if allowed == INSURANCE:
                played.act(Action.DECLINE)
            elif allowed == EARLY_SURRENDER and waiting and waiting[0] not in allowed:
                played.act(Action.PLAY_ON)
            elif waiting:
                played.act(waiting.pop(0))
            else:
                return max(by_engine(rules, cards, [*plays, action], unseen) for action in allowed)
    except NeedsCardError:
        return sum(
            Fraction(left, sum(unseen))
            * by_engine(rules, [*cards, CARDS[place]], plays, [n - (at == place) for at, n in enumerate(unseen)])
            for place, left in enumerate(unseen)
            if left
        )
    return played.nets[1]


@pytest.mark.parametrize("hole", ["none", "none-original-only"])
@pytest.mark.parametrize(("hand", "up"), [("T,4", "A"), ("A,6", "T"), ("7,4", "6")])
@pytest.mark.parametrize(
    "game", ["surrender=late", "surrender=early charlie=5 five_card_21_pays=2:1", "variant=free-bet"]
)
def test_values_equal_the_engines(hole, hand, up, game):
    rules, unseen = rules_of(f"hole_card={hole} {game} hit_soft_17=true"), [1, 0, 0, 0, 2, 0, 2, 0, 0, 4]
    (first, second), upcard = parse_cards(hand), parse_card(up)
    values = play_values(rules, Situation.dealt(rules, (first, second), upcard), Unseen.of(unseen)).values
    exact = {action: float(by_engine(rules, [first, upcard, second], [action], unseen)) for action in values}
    assert values == pytest.approx(exact, abs=1e-9)


@given(any_rules(), st.lists(st.integers(0, 3), min_size=10, max_size=10), *[st.sampled_from(CARDS)] * 2, st.booleans())
def test_a_nearly_empty_shoe_gives_a_value_or_a_refusal(rules, unseen, card, up, pair):
    situation = Situation.dealt(rules, (card, card if pair else Card("9")), up)
    try:
        values = play_values(rules, situation, Unseen.of(unseen)).values
    except InputError as refusal:
        values = {"refused": 0} if "cards" in str(refusal) else {}
    assert values
    payouts = (rules.blackjack_pays, rules.triple_seven_pays, rules.six_seven_eight_pays, rules.five_card_21_pays)
    most = max(2 * rules.max_hands, *filter(None, payouts))
    assert all(math.isfinite(value) and abs(value) <= most for value in values.values())


def test_the_commands(ask, refuse):
    values = ask("ev --hand T,6,2 --up T --unseen '0 0 1 0 0 0 0 0 0 5'")
    assert values == {
        "stand": pytest.approx(-2 / 3),
        "hit": pytest.approx(-2 / 3),
        "best": values["best"],
    } | dict.fromkeys(("double", "split", "surrender"))
    assert ask("ev --hand A,K --up A")["stand"] == 1.5
    assert ask("edge --set decks=infinite")["house_edge_percent"] == pytest.approx(0.511734, abs=1e-4)
    assert "too few" in refuse("ev --hand 2,3 --up 2 --unseen '1 1 0 0 0 0 0 0 0 0'")
    assert "for certain" in refuse("ev --hand T,9 --up A --unseen '0 0 0 0 0 0 0 0 0 9'")
    assert "ten counts" in refuse("ev --hand 2,3 --up 2 --unseen '1 2'")
