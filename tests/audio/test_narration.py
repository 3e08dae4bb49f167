"""The dealer says the same, however the screen words it."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.audio import narration, words
from trainer.counting.strategy import Verdict
from trainer.drills import index_recall
from trainer.drills.asking import ask_about
from trainer.drills.picture import Notice, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import Ask, Graded, Reply
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation
from trainer.game.scene import FeltHand, Scene
from trainer.practice.number_pad import digits_for


def reworded(ask):
    return replace(ask, prompt="Eh bien ?", keys=tuple(key._replace(label="Oui") for key in ask.keys))


def relabelled(scene):
    def hand(each):
        return replace(each, label=each.label and "Autre")

    boxes = tuple(replace(box, hands=tuple(map(hand, box.hands))) for box in scene.boxes)
    return replace(scene, boxes=boxes, dealer=hand(scene.dealer))


def ask_with(cards, allowed, game="shoe-s17"):
    rules = setup_of(game).rules
    return ask_about(
        Situation(tuple(parse_cards(cards)), parse_card("A"), allowed),
        Picture(Scene(rules, (), FeltHand(()), rules.cards)),
    )


@pytest.mark.parametrize(
    ("cards", "allowed", "said"),
    [
        ("T 6", (Action.HIT, Action.STAND), "What is your play?"),
        ("T 6", INSURANCE, "Do you take insurance?"),
        ("T A", INSURANCE, "Do you insure your blackjack, for even money?"),
        ("T 6", EARLY_SURRENDER, "Do you surrender early?"),
        ("T 6", SWAP, "Do you switch the second cards?"),
    ],
)
def test_a_reworded_question_keeps_its_clip(cards, allowed, said):
    assert [words.CLIPS[name] for name in narration.of_question(reworded(ask_with(cards, allowed)))] == [said]


@pytest.mark.parametrize("game", ["spanish-21", "switch"])
def test_an_insured_blackjack_is_called_even_money_only_where_it_is(game):
    assert ask_with("K A", INSURANCE, game).prompt == "Do you take insurance?"


@pytest.mark.parametrize("query", Query)
def test_every_query_has_a_clip(query):
    (clip,) = narration.of_question(Ask(Picture(Notice("")), "", query=query))
    assert clip in words.CLIPS


def test_a_relabelled_play_keeps_its_digit():
    assert digits_for(reworded(ask_with("T 6", (Action.HIT, Action.STAND)))) == {"1": Action.HIT, "2": Action.STAND}


def test_a_reworded_index_keeps_its_direction(monkeypatch):
    monkeypatch.setattr(index_recall, "DIRECTIONS", dict.fromkeys(index_recall.DIRECTIONS, "au-dessus"))
    ask = sit_down("index-recall", setup_of("shoe-s17")).step
    assert ask.prompt.endswith("au-dessus")
    assert words.CLIPS[narration.of_question(ask)[-1]] in ("at or above", "above", "below", "at or below")


def test_a_relabelled_table_sounds_the_same():
    driver = sit_down("table", setup_of("shoe-s17"), length=25)
    player, scenes = PerfectPlayer(driver), []
    take_in = player._take_in
    player._take_in = lambda subject: (scenes.append(subject), take_in(subject))
    player.play()
    heard = set()
    for before, now in pairwise(each for each in scenes if isinstance(each, Scene)):
        said = narration.of_change(relabelled(before), relabelled(now), player.system)
        assert said == narration.of_change(before, now, player.system)
        heard.update(said)
    assert {"you-win", "you-lose", "dealer-has", "dealer-busts"} <= heard


def test_the_dealer_asks_aloud_about_a_payout():
    driver = sit_down("table", setup_of("shoe-s17"), dealer_errors=True)
    PerfectPlayer(driver).play(until=lambda step: "wrong" in driver.offered)
    assert narration.of_question(reworded(driver.step)) == ("were-you-paid-correctly",)


@pytest.mark.parametrize(
    ("skill", "expected", "said"),
    [
        (Skill.SIDE_BET, 25, "make the side bet"),
        (Skill.SIDE_BET, 0, "no side bet"),
        (Skill.SECOND_COUNT, 3, "plus three"),
    ],
)
def test_the_answer_to_a_side_bet_or_a_second_count_is_not_taken_for_another(skill, expected, said):
    graded = Graded(skill, CardsQuestion(), Reply(Fraction(1), 500), Verdict(False, Fraction(expected), ""))
    assert " ".join(words.CLIPS[name] for name in narration.of_answer(graded)) == f"the answer is {said}"
