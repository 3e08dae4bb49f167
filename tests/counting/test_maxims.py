import re
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import numpy as np
import pytest

from trainer.analysis.dealer import BLACKJACK, BUST, dealer_odds
from trainer.analysis.unseen import Unseen
from trainer.counting.advice import Advice
from trainer.counting.cell_plays import cell_plays
from trainer.counting.chances import ROUND_CHANCES, dealer_bust_chance, how_often
from trainer.counting.count import Count
from trainer.counting.maxims import maxim
from trainer.drills.dealing import dressed, situation_for
from trainer.game.cards import VALUES, parse_card, parse_cards
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation, allowed_actions, total
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

GAMES = [
    "shoe-s17",
    "shoe-h17",
    "single-deck",
    "european",
    "german",
    "five-card-charlie",
    "switch",
    "free-bet",
    "spanish-21",
]
PLAY_NAMED = re.compile(r"\b(hit|stand|double|split|surrender|rescue|insure|decline|play on|switch|keep(?=\.))\b")
FIRST_LETTERS = {"H": Action.HIT, "S": Action.STAND, "D": Action.DOUBLE, "P": Action.SPLIT, "R": Action.SURRENDER}


def strategy_of(game, chart="generated"):
    setup = Setup.default().with_game(game)
    return strategy_for(Setup(setup.rules, setup.convention, setup.system, chart))


def at(true_count):
    return Count(Fraction(true_count), 50)  # one deck, in every game


def said(strategy, situation, true_count=0):
    advice = strategy.advise(situation, at(true_count))
    return advice.action, maxim(strategy.rules, situation, advice, strategy.basic_play(situation), strategy.basic)


def hands_of(strategy):
    situations = (situation_for(strategy, Random(0), spot) for spot in strategy.chart.cells)
    return [each for each in situations if each]


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_argues_for_its_own_play_and_no_other(game):
    strategy = strategy_of(game)
    for situation in hands_of(strategy):
        points, soft = total(situation.cards)
        for true_count in (-8, -2, 0, 3, 9):
            action, sentence = said(strategy, situation, true_count)
            assert PLAY_NAMED.findall(sentence.lower()) == [action.value], sentence
            if re.search(r"No card can bust|cannot bust", sentence):
                assert soft or points <= 11, sentence
            if re.search(r"would bust your|to bust your|busting first", sentence):
                assert points >= 12, sentence
                assert not soft, sentence
            if bound := re.search(r"(from|above|below|up to) a count of ([+−-]?\d+)\.$", sentence):
                gap = true_count - int(bound[2].replace("−", "-"))
                assert {"from": gap >= 0, "above": gap > 0, "below": gap < 0, "up to": gap <= 0}[bound[1]], sentence


@pytest.mark.parametrize("game", GAMES)
def test_the_dealers_chance_to_bust_is_that_of_the_analysis(game):
    rules = Setup.default().with_game(game).rules
    for up in VALUES:
        unseen = Unseen.full(rules).less(up)
        odds = dealer_odds(unseen, up, rules.hit_soft_17, np.zeros((1, 10), int), rules.differences.dealer_22_pushes)[0]
        exact = odds[BUST] / (1 - odds[BLACKJACK] if rules.peeks else 1)
        rough = dealer_bust_chance(rules, up)
        assert rough == pytest.approx(exact, abs=0.02)
        assert ROUND_CHANCES[how_often(rough).removeprefix("about ")] == pytest.approx(exact, abs=0.045)


@pytest.mark.parametrize(
    ("hand", "up", "true_count", "sentence"),
    [
        ("T 3", "5", 0, "the dealer's 5 busts about four times in ten, so stand and don't risk busting first."),
        ("T 5", "T", 4, "more high cards are left to bust your 15, so stand from a count of +4."),
        ("T 3", "2", -3, "fewer high cards are left to bust your 13, so hit below a count of −1."),
    ],
)
def test_well_known_plays(hand, up, true_count, sentence):
    strategy = strategy_of("shoe-s17", "illustrious-18")
    situation = Situation.dealt(strategy.rules, parse_cards(hand), parse_card(up))
    assert said(strategy, situation, true_count)[1].lower().replace("-", "−").endswith(sentence)


def test_the_other_choices_name_their_own_play():
    strategy = strategy_of("switch")
    cards = tuple(parse_cards("T 6"))
    asked = [(Situation(cards, parse_card("A"), INSURANCE), true_count) for true_count in (0, 9)]
    for values in combinations_with_replacement((1, 5, 6, 10), 2):
        asked.append(
            (
                Situation(
                    cards, parse_card("6"), SWAP, other=tuple(dressed(Random(0), list(values), strategy.rules.deck))
                ),
                0,
            )
        )
    answers = [said(strategy, *each) for each in asked]
    early = Situation(cards, parse_card("9"), EARLY_SURRENDER)
    answers.append(
        (Action.PLAY_ON, maxim(strategy.rules, early, Advice(Action.PLAY_ON, ""), Action.PLAY_ON, strategy.basic))
    )
    assert {action for action, _ in answers} == {*INSURANCE, *SWAP, Action.PLAY_ON}
    for action, sentence in answers:
        assert PLAY_NAMED.findall(sentence) == [action.replace("-", " ")]


def test_no_reason_is_made_up_for_an_own_charts_odd_play():
    rules = Setup.default().rules
    situation = Situation.dealt(rules, parse_cards("2 3"), parse_card("5"))
    assert maxim(rules, situation, Advice(Action.STAND, ""), Action.HIT, strategy_of("shoe-s17").basic).startswith(
        "Your chart leaves basic strategy"
    )


@pytest.mark.parametrize("game", ["shoe-s17", "shoe-h17", "double-deck", "european"])
def test_a_cell_shows_the_play_that_is_graded_at_every_count(game):
    strategy = strategy_of(game)
    for situation in hands_of(strategy):
        if len(situation.cards) > 2 or situation.hands > 1:
            continue
        pair, whole = strategy.chart.spots(situation)
        plays = cell_plays(strategy.chart, strategy.rules, pair or whole, strategy.reading(at(0)))
        for true_count in range(-12, 13):
            reached = [each.code for each in plays.changes if each.counts.met(strategy.reading(at(true_count)))]
            code = reached[-1] if reached else plays.code
            allowed = [FIRST_LETTERS[each] for each in code.upper() if FIRST_LETTERS[each] in situation.allowed]
            assert allowed[0] is strategy.advise(situation, at(true_count)).action, (pair or whole, true_count)


@pytest.mark.parametrize(
    ("hand", "up", "doubled", "sentence"),
    [
        ("K 3", "3", 0, "With fewer tens in this deck, a card busts your 13 only about one time in three, so hit."),
        ("6s 7s", "2", 0, "a card busts your 13 only about one time in three, so hit."),
        ("2 3 4 4", "3", 0, "a card busts your 13 only about one time in three, so hit."),
        ("2 3 4", "9", 0, "it is not worth a second bet against the dealer's 9, so hit."),
        ("6s 8s", "6", 0, "The right card turns your 14 into a 21 that pays a bonus, so hit."),
        ("2 3 4 2 3", "5", 0, "The right card turns your 14 into a 21 that pays a bonus, so hit."),
        ("2 3 4 2", "9", 0, "A 21 of five cards or more pays a bonus, but not on a doubled hand, so just hit."),
        ("K 7", "9", 0, "Another card would bust your 17 about two times in three, so stand."),
        ("5 6 4", "9", 1, "loses over half its stake against the dealer's 9, so rescue and keep half."),
        ("5 6 4", "7", 1, "does better against the dealer's 7 than losing half its stake, so stand."),
    ],
)
def test_what_differs_in_spanish_21(hand, up, doubled, sentence):
    strategy = strategy_of("spanish-21", "basic")
    cards, upcard = tuple(parse_cards(hand)), parse_card(up)
    situation = Situation(cards, upcard, allowed_actions(strategy.rules, cards, upcard, 1, doubled), doubled=doubled)
    assert said(strategy, situation, -4)[1].endswith(sentence)
