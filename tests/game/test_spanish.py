from fractions import Fraction

import pytest

from trainer.game.cards import parse_cards
from trainer.game.events import CardDealt
from trainer.game.hand import Action
from trainer.game.replay import replay
from trainer.game.rules import Rules
from trainer.game.variants import VARIANTS
from trainer.library.setup import Setup

SPANISH = "replay --rules spanish-21 --bet 10"


@pytest.mark.parametrize(
    ("round_", "net"),
    [
        ("--hand 2,3 --dealer 9,K --draws 4,5,2,5 --plays hit,hit,hit,hit", 20),
        ("--hand 7d,7d --dealer 9,K --draws 7d --plays hit", 20),
        ("--hand 6s,8s --dealer 9,K --draws 7s --plays double", 20),
        ("--hand 6,8 --dealer 9,K --draws 7 --plays double", 20),
        ("--hand 8s,8h --dealer 6,K,4 --draws 6s,7s,K --plays split,hit,stand --set bonus_after_split=false", 0),
        ("--hand 5,4 --dealer 8,K --draws 2,2,8 --plays double,double,double --set max_doubles=3", 80),
        ("--hand 6,5 --dealer K,6 --draws 2 --plays double,rescue --set surrender=none", -10),
        ("--hand A,K --dealer A,9 --insure", 10),
        ("--hand A,T --dealer A,T --set blackjack_pays=6:5", 12),
        ("--hand 9,9 --dealer A,K", -10),
    ],
)
def test_rounds(ask, round_, net):
    assert ask(f"{SPANISH} {round_}")["net"] == net


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"{SPANISH} --hand 6,7 --dealer 9,K --draws 8 --plays hit", "suits"),
        (f"{SPANISH} --hand 6,5 --dealer 9,K --draws 2,2 --plays double,hit", "cannot hit"),
        (f"{SPANISH} --hand 6,5 --dealer 9,K --draws 2,2 --plays double,double", "cannot double"),
        (f"{SPANISH} --hand 6,5 --dealer 9,K --draws 2 --plays double", "a play is missing"),
        (f"{SPANISH} --hand K,6 --dealer 9,K --plays rescue", "cannot rescue"),
        (f"{SPANISH} --hand 7s,7s --dealer 9,K --draws 7s --plays hit --set decks=2", "7s is given 3 times"),
        ("replay --hand 6,5 --dealer 9,K --draws 2 --plays double,rescue", "left over"),
        ("count --rules spanish-21 --set decks=1 --cards " + ",".join("T" * 13), "there are 12"),
        ("edge --set variant=spanish", "double_for_less=false"),
        ("edge --rules spanish-21 --set hole_card=none", "hole_card=peek"),
        ("edge --rules spanish-21 --set double_on=9-11", "double_on=any"),
        ("edge --rules spanish-21 --set surrender=early", "surrender=late or surrender=none"),
        ("edge --rules spanish-21 --set charlie=5", "charlie=0"),
        ("edge --rules spanish-21 --set triple_seven_pays=2:1", "triple_seven_pays=none"),
        ("edge --set max_doubles=2", "max_doubles=1"),
    ],
)
def test_refusals(refuse, command, cause):
    assert cause in refuse(command)


@pytest.mark.parametrize(
    ("choices", "running", "true"),
    [
        ("--cards 7", -24, -4),
        ("--cards 2,3,4,5,6,2,3,4,5,6,2,3,4,5,6,2,3,4,5,6,7,8,9,7 --set decks=2", 12, 8),
        ("--cards 8 --system zen", -48, -8),
        ("--cards 8 --system ko", -44, None),
    ],
)
def test_the_missing_tens_count_as_dealt(ask, choices, running, true):
    counted = ask(f"count --rules spanish-21 {choices}")
    assert (counted["running_count"], counted["true_count"]) == (running, true)


def test_no_ten_spot_is_dealt(ask):
    cards = {card for each in ask("deal --rules spanish-21 --rounds 200 --seed 1")["rounds"] for card in each["cards"]}
    assert len(cards) == 48
    assert not any(card.startswith("T") for card in cards)


def test_a_double_that_may_be_rescued_is_dealt_face_up_in_a_pitch_game():
    rules = Setup.default().with_game("spanish-21", {"face_down": True}).rules
    plays = [(Action.DOUBLE, None), (Action.RESCUE, None)]
    played = replay(rules, hands=[parse_cards("6 5")], dealer=parse_cards("K 6"), draws=parse_cards("2"), plays=plays)
    assert [str(each.card) for each in played.events if isinstance(each, CardDealt) and each.sideways] == ["2"]


@pytest.mark.parametrize("name", VARIANTS)
def test_any_game_can_become_any_variant(name):
    odd = Rules(hole_card="none", surrender="early", charlie=5, triple_seven_pays=Fraction(2), decks=2)
    redoubling = Setup.default().with_game("spanish-21", {"max_doubles": 3, "decks": 2}).rules
    assert {(each.as_variant(name).variant, each.as_variant(name).decks) for each in (odd, redoubling)} == {(name, 2)}
