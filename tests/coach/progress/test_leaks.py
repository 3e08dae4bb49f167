from datetime import timedelta

import pytest

from tests.history.answers import EVENING, play
from trainer.coach.progress.leaks import DAYS, doubled_place, read_leaks
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.chart_data import spot_key
from trainer.history.recency import reviews, standing
from trainer.history.store import Store

SIXTEEN, ELEVEN = Spot("hard", 16, 10), Spot("hard", 11, 6)


@pytest.fixture
def leaks_of(tmp_path):
    with Store(tmp_path) as store:

        def leaks_of(*entries):
            store.add_all(entries)
            return read_leaks(store, "hi-lo", 10)

        yield leaks_of


def bet(number, expected, given, cost):
    fields = {"expected": expected, "given": given, "correct": expected == given, "question": {"unit": 10}}
    return play(number, None, cost, skill="bet", **fields)


def test_plays_bets_and_insurance_are_ranked_together_in_money(leaks_of):
    leaks = leaks_of(
        play(0, cost=3),
        play(1, "hard 11 v 6", 30),
        play(2, "hard 11 v 6", correct=True),
        play(3, None, 8, skill="insurance"),
        *(bet(4, 40, 10, 4), bet(5, 40, 20, 3), bet(6, 40, 40, None)),
    )
    assert [(leak.title, leak.figures, leak.drill.name, leak.drill.focus) for leak in leaks.ranked()] == [
        ("Hard 11 against 6", "You missed 1 of 2. At $10 a hand, that cost about $3.", "deviations", (ELEVEN,)),
        ("Insurance", "You missed 1 of 1. At $10 a hand, that cost about $0.80.", "deviations", (INSURANCE_SPOT,)),
        ("When to bet $40", "You bet too little in 2 of 3. That cost about $0.70.", "bets", ()),
        ("Hard 16 against 10", "You missed 1 of 1. At $10 a hand, that cost about $0.30.", "deviations", (SIXTEEN,)),
    ]


@pytest.mark.parametrize("cost", [-40, 0, 0.01])
def test_a_mistake_that_cost_nothing_is_still_a_mistake_and_has_no_price(leaks_of, cost):
    leaks = leaks_of(play(0, cost=cost), bet(1, 20, 80, cost), play(2, "hard 11 v 6", 1))
    first, *rest = leaks.ranked()
    assert first.spot == ELEVEN
    assert [leak.figures for leak in rest] == ["You missed 1 of 1.", "You bet too much in 1 of 1. That adds risk."]
    assert SIXTEEN in leaks.missed


def test_mistakes_without_a_price_show_none_and_rank_as_usual_ones(leaks_of):
    leaks = leaks_of(play(0), play(1), bet(2, 20, 80, None), play(3, "hard 11 v 6", 8)).ranked()
    assert [leak.spot for leak in leaks] == [SIXTEEN, ELEVEN, None]
    assert [leak.figures for leak in leaks[::2]] == [
        "You missed 2 of 2.",
        "You bet too much in 1 of 1. That adds risk.",
    ]


def test_betting_too_much_does_not_make_up_for_betting_too_little(leaks_of):
    (leak,) = leaks_of(bet(0, 40, 10, 30), bet(1, 40, 80, -40)).ranked()
    assert leak.figures.endswith("That cost about $3.")


def test_a_cost_that_is_partly_unknown_says_so(leaks_of):
    assert leaks_of(play(0, cost=30), play(1)).at(SIXTEEN).figures.endswith("cost at least $3.")


def test_only_unaided_misses_in_this_system_are_marked(leaks_of):
    others = play(1, correct=True), play(2, aided=True), play(3, system="ko"), play(4, correct=None)
    assert leaks_of(play(0, "hard 11 v 6"), *others).missed == {ELEVEN: 1}


def test_a_mistake_drops_out_after_enough_days_of_practice_and_not_by_waiting(leaks_of):
    leaks = leaks_of(play(0), *(play(0, day=3 * day, correct=True) for day in range(1, DAYS)))
    assert (leaks.missed, leaks.since) == ({SIXTEEN: 1}, None)
    leaks = leaks_of(play(0, day=500, correct=True))
    assert (leaks.missed, leaks.since) == ({}, EVENING.date() + timedelta(3))


def test_someone_who_has_only_drilled_basic_strategy_is_not_shown_a_count(leaks_of):
    assert leaks_of(play(0, drill="basic"), play(1, drill="basic-sprint")).at(SIXTEEN).drill.name == "basic"


def test_each_game_has_its_own_mistakes_and_reviews(tmp_path):
    spanish = {"rules": {"variant": "spanish"}}
    with Store(tmp_path) as store:
        store.add_all([play(0), play(1, "hard 11 v 6", setup=spanish), play(2, "hard 12 v 2", setup={})])
        missed = {variant: set(read_leaks(store, "hi-lo", 10, variant).missed) for variant in ("classic", "spanish")}
        assert missed == {"classic": {SIXTEEN, Spot("hard", 12, 2)}, "spanish": {ELEVEN}}
        assert {variant: {each.spot for each in reviews(store, "hi-lo", variant)} for variant in missed} == missed
        store.add_all([play(3, drill="basic"), play(4, drill="basic"), play(5, drill="basic", setup=spanish)])
        assert standing(store, "basic", "hi-lo", "spanish").answers == 1


def test_a_long_suited_or_doubled_hand_is_drilled_as_it_was_missed(leaks_of):
    keys = ["hard 14 v T, doubled", "hard 14 v 6, 6-8 spades", "hard 14 v 6, 5 cards", "hard 14 v 6, many cards"]
    leaks = leaks_of(*(play(place, key, 9 - place) for place, key in enumerate(keys)))
    assert [(leak.title, *map(spot_key, leak.drill.focus)) for leak in leaks.ranked()] == [
        ("A doubled hard 14 against 10", keys[0]),
        ("6,8 in spades against 6", keys[1]),
        ("Hard 14 against 6 (5 cards)", keys[2]),
    ]
    assert leaks.missed == {doubled_place(10): 1, Spot("hard", 14, 6): 2}
    assert leaks.at(Spot("hard", 14, 6)).title == "6,8 in spades against 6"


def test_a_side_bet_is_one_of_the_mistakes(leaks_of):
    asked = {"skill": "side-bet", "question": {"name": "lucky-ladies"}, "expected": 0}
    (leak,) = leaks_of(play(0, None, 25, given=10, **asked), play(1, None, correct=True, given=0, **asked)).ranked()
    assert leak.title == "When to make the Lucky Ladies bet"
    assert leak.figures == "You chose wrongly in 1 of 2. That cost about $2.50."
