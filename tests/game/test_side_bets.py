from fractions import Fraction

import pytest

from trainer.base.options import values_of, with_values
from trainer.game.rules import Rules

NO_HOLE = "--set hole_card=none"


@pytest.mark.parametrize(
    ("name", "round_", "net"),
    [
        ("lucky-ladies", "--hand Qh,Qh --dealer A,K", 1000),
        ("lucky-ladies", f"--hand Qh,Qh --dealer K,A --plays stand {NO_HOLE}", 1000),
        ("lucky-ladies", f"--hand Qh,Qh --dealer K,A --draws 5 --plays hit {NO_HOLE}", 1000),
        ("lucky-ladies", "--hand Qh,Qh --dealer A,9 --plays stand", 125),
        ("lucky-ladies", "--hand Qh,Qh --dealer 7,K --draws 9,9 --plays split,stand,stand", 125),
        ("lucky-ladies", "--hand Qs,Qs --dealer A,K", 19),
        ("lucky-ladies", "--hand Ad,9d --dealer 7,K --plays stand", 9),
        ("lucky-ladies", "--hand Ts,Kh --dealer 7,K --plays stand", 4),
        ("lucky-ladies", "--hand 9,8 --dealer 7,K --plays stand", -1),
        ("21+3", "--hand As,2h --dealer 3d,K,K --plays stand", 9),
        ("21+3", "--hand Ks,Qh --dealer Ad,9 --plays stand", 9),
        ("21+3", "--hand Ks,2h --dealer Ad,9 --plays stand", -1),
        ("21+3", "--hand 8s,9h --dealer Jd,9 --plays stand --rules spanish-21", -1),
        ("21+3", "--hand 7s,8s --dealer 9s,9 --plays stand --set 'side_bets=21+3 pays 100/40/30/10/5'", 40),
        ("21+3", "--hand 7s,8s --dealer 9s,9 --plays stand --set 'side_bets=21+3 pays 0/0/30/10/5'", 10),
        ("perfect-pairs", "--hand 9h,9d --dealer 7,K --plays stand", 12),
        ("perfect-pairs", "--hand Jh,Kh --dealer 7,K --plays stand", -1),
        ("over-13", "--hand A,K --dealer 7,K", -1),
        ("under-13", "--hand A,K --dealer 7,K", 1),
        ("over-13", "--hand 3,K --dealer 7,K --plays stand", -1),
        ("under-13", "--hand 3,K --dealer 7,K --plays stand", -1),
        ("royal-match", "--hand Kc,Qc --dealer 7,K --plays stand", 25),
        ("royal-match", "--hand Kc,7c --dealer 7,K --plays stand", 2.5),
        ("match-the-dealer", "--hand 9s,9h --dealer 9s,K --plays stand", 15),
        ("match-the-dealer", "--hand 9s,9h --dealer 9s,K --plays stand --rules spanish-21", 13),
        ("match-the-dealer", "--hand Js,9h --dealer Ks,K --plays stand", -1),
    ],
)
def test_what_a_side_bet_adds_to_a_round(ask, name, round_, net):
    assert ask(f"replay {round_} --side {name}=1")["net"] - ask(f"replay {round_}")["net"] == net


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("replay --hand Q,Q --dealer 7,K --plays stand --side lucky-ladies=1", "rank and suit"),
        ("replay --hand Ts,Ts --dealer 7,K --plays stand --side perfect-pairs=1 --rules spanish-21", "rank and suit"),
        ("replay --hand Qh,Qh --dealer 7,K --plays stand --side lucky-ladies=1 --set decks=1", "Qh is given 2 times"),
        ("replay --hand 9,8 --dealer 7,K --plays stand --side bust=6 --set 'side_bets=bust limit 5'", "limit of 5"),
        ("edge --side lucky-ladies --pays 25/9/4", "5 prizes"),
        ("edge --side over-13 --pays=-1", "from 0 to"),
        ("edge --side over-13 --pays many", "not a number"),
        ("edge --side over-13 --pays 1:0", "not a prize"),
        ("edge --side lucky-ladies --pays 1.000/125/19/9/4", "thousands"),
        ("edge --pays 1", "--side"),
        ("edge --side super-match", "variant=switch"),
        ("edge --set side_bets=lucky", "is not lucky-ladies"),
        ("edge --set 'side_bets=bust; bust'", "twice"),
        ("edge --set 'side_bets=bust limit 0'", "limit of Bust bet"),
    ],
)
def test_refusals(refuse, command, cause):
    assert cause in refuse(command)


def test_offers_are_saved_exactly():
    rules = Rules().offering("bust", prizes=(Fraction(7, 3),)).offering("21+3", limit=Fraction("12.125"))
    assert with_values(Rules(), values_of(rules)) == rules


def test_a_bet_that_the_game_cannot_deal_waits_for_one_that_can():
    switch = Rules().as_variant("switch").offering("super-match")
    assert not switch.as_variant("classic").side_offers
    assert switch.as_variant("classic").as_variant("switch").side_offers == switch.side_offers
