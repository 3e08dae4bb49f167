import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from tests.drills.screen_players import setup_of, sit_down
from tests.drills.seeing import all_hands
from tests.drills.table.mid_shoe.players import BigPlayer, Spotter
from tests.user import User
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.code_words import CodeWords
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan
from trainer.drills.picture import Recount
from trainer.drills.skills import Skill
from trainer.drills.table.mid_shoe.passing import remark
from trainer.drills.table.mid_shoe.visit import typical_cards
from trainer.game.scene import Scene
from trainer.history.records import Entry
from trainer.library.catalog import systems
from trainer.practice.result.next_step import next_step
from trainer.practice.result.outcome import RunResult
from trainer.readiness.answers.measuring import measure

SHOE = setup_of("shoe-s17")
PLAYERS = {"spotter": Spotter, "big-player": BigPlayer}
GAMES = [
    ("shoe-s17", "hi-lo"),
    ("shoe-s17", "ko"),
    ("single-deck", "hi-lo"),
    ("spanish-21", "hi-lo"),
    ("continuous", "hi-lo"),
]


def asked(log, skill):
    return [answer for answer in log.graded if answer.skill == skill]


@pytest.mark.parametrize(("game", "system"), GAMES)
@pytest.mark.parametrize("name", PLAYERS)
def test_a_perfect_team_player_passes(name, game, system):
    driver = sit_down(name, setup_of(game, system), length=16)
    log = PLAYERS[name](driver).play()
    assert (log.mistakes, driver.weakness) == ([], None)
    assert len(asked(log, Skill.CODE_WORD)) >= 2
    assert not any(answer.aided for answer in log.answers)
    assert not driver._run.practice.ledger  # so there is no figure of luck


@pytest.mark.parametrize("name", PLAYERS)
def test_so_does_one_with_half_points_and_a_plan_of_their_own(name):
    tactics = Tactics(cover=frozenset([CoverRule.AT_MOST_DOUBLE]), enter_at=Fraction(3), exit_below=Fraction(1))
    betting = Betting(Ramp.parse("0:1,2:4,4:10"), tactics=tactics)
    options = {"plays": True} if name == "spotter" else {}
    player = PLAYERS[name](sit_down(name, setup_of("shoe-s17", "halves", "basic"), betting=betting, **options))
    log = player.play()
    assert (log.mistakes, player.line) == ([], 3 if name == "spotter" else 1)
    assert asked(log, Skill.PLAY)
    assert any(answer.expected % 1 for answer in asked(log, Skill.CODE_WORD))


def next_word(player, text):
    return Spotter.decoded(player, text) + 1


@pytest.mark.parametrize(
    ("name", "fault", "headline"),
    [
        ("spotter", {"calls": lambda _: False}, "You let good shoes go by"),
        ("spotter", {"calls": lambda _: True}, "You call too soon"),
        ("spotter", {"choice": lambda me, keys: Spotter.choice(me, keys) if "call" in keys else keys[0]}, "You mix up"),
        ("spotter", {"running": lambda me: me.start}, "Your count slips"),
        ("big-player", {"decoded": next_word}, "You mix up the code words"),
        ("big-player", {"running": lambda me: me.start}, "Your count slips"),
        ("big-player", {"stays": lambda _: True}, "You stay too long"),
        ("big-player", {"stays": lambda _: False}, "You leave too soon"),
        ("big-player", {"bet": lambda _: 10}, "Your bets stray"),
    ],
)
def test_a_weakness_is_found_out_and_named(name, fault, headline):
    driver = sit_down(name, SHOE, length=14)
    type("Flawed", (PLAYERS[name],), fault)(driver).play()
    assert driver.weakness.headline.startswith(headline)


def test_the_next_step_is_about_the_weakness_and_not_the_commonest_mistake():
    driver = sit_down("big-player", SHOE, length=8)
    log = type("Flawed", (BigPlayer,), {"decoded": next_word, "bet": lambda _: 15})(driver).play()
    mistakes = [Entry(answer) for answer in log.graded if not answer.correct]
    assert Counter(entry.answer.skill for entry in mistakes).most_common(1)[0][0] == Skill.BET
    assert next_step(RunResult(driver._run), mistakes).drill is None


def test_the_big_player_is_shown_no_card_and_no_count_from_before_the_call():
    driver, seen = sit_down("big-player", SHOE, length=6, quiz="running-count", quiz_every=1), set()
    before = driver.watch()
    assert not re.search(r"\d", " ".join((before[-1].title, *before[-1].lines)))
    assert not any(isinstance(each, Scene) for each in before)
    recounts = 0
    for subjects in driver.questions():
        for subject in subjects:
            if isinstance(subject, Scene):
                seen |= {felt for hand in all_hands(subject) for felt in hand.cards if felt.card}
            elif isinstance(subject, Recount):
                recounts += 1
                assert 0 < len(subject.cards) <= len(seen)
        driver.choose(driver.offered[-1]) if driver.step.keys else driver.type(10)
    assert recounts
    assert sum(len(each.question.get("cards", ())) for each in asked(driver.store, Skill.RUNNING_COUNT)) <= len(seen)


def test_the_big_player_keeps_the_side_bets_of_the_main_count_and_no_second_count():
    stakes = (("21+3", Fraction(5)), ("lucky-ladies", Fraction(5)))
    plan = SidePlan(stakes, systems()["archer"], frozenset({"lucky-ladies", "insurance"}))
    setup = replace(SHOE, rules=SHOE.rules.offering("21+3").offering("lucky-ladies"), sides=plan)
    player = BigPlayer(sit_down("big-player", setup, length=3, quiz_every=1))
    player.play(until=lambda step: step.placing)
    assert [spot.name for spot in player.driver.step.placing.sides] == ["21+3"]
    assert Skill.SECOND_COUNT not in {answer.skill for answer in player.play().answers}


def test_the_big_player_has_no_aces_to_go_by():
    betting = Betting(Ramp.parse("0:1,1:2,2:4,3:8"), BetOptions(ace_side_count=True))
    driver = sit_down("big-player", setup_of("shoe-s17", "hi-opt-2", "basic"), betting=betting, length=8)
    driver.betting = replace(betting, options=BetOptions())
    assert BigPlayer(driver).play().mistakes == []


@pytest.mark.parametrize(("name", "total"), [("hi-lo", 14), ("halves", 9.5), ("red-7", -6), ("thorp-ten-count", 78)])
def test_the_cards_before_the_call_tell_no_more_than_their_count(name, total):
    system = systems()[name]
    shoe = list(system.deck.cards * 6)
    cards = typical_cards(system, shoe, 130, total)
    assert (len(cards), system.count(cards)) == (130, total)
    assert sorted(typical_cards(system, Random(1).sample(shoe, len(shoe)), 130, total)) == sorted(cards)
    tens = [sum(card.rank == rank for card in cards) for rank in "TJQK"]
    assert max(tens) - min(tens) <= 1


@pytest.mark.parametrize("own", [(), ("dog", "boat", "horse"), ("my", "the", "a", "I", "in", "at", "on", "of")])
def test_a_remark_holds_the_words_of_its_count_and_no_other(own):
    words, rng = CodeWords.of([*own, *CodeWords().words[len(own) :]]), Random(1)
    pattern = rf"\b(?:{'|'.join(words.words)})\b"
    remarks = {(count, remark(words, Fraction(count, 2), rng)) for count in range(-50, 60) for _ in range(3)}
    for count, said in remarks:
        assert re.findall(pattern, said.lower(), re.I) == [each.lower() for each in words.for_count(Fraction(count, 2))]
    assert len(remarks) > 250 or len(own) > 3


@pytest.mark.parametrize("name", PLAYERS)
def test_readiness_takes_none_of_it_for_play_at_a_table(name, store):
    log = PLAYERS[name](sit_down(name, SHOE, length=8)).play()
    sample = measure(log.answers, User(store).settings.table)
    evidence = [*sample.counts, *sample.bets, *sample.plays, *sample.leavings, *sample.trays, *sample.thoughts]
    assert {each.occasion.at_table for each in evidence} == {False}


@pytest.mark.parametrize("name", PLAYERS)
def test_a_count_that_is_lost_in_a_casino_ends_the_visit(name):
    class Forgetful(PLAYERS[name]):
        def answer(self, step):
            self.driver.press("L") if step.about_count else super().answer(step)

    log = Forgetful(sit_down(name, SHOE, length=4, casino_dealing=True, quiz_every=1, quiz="running-count")).play()
    assert [each.mark for each in asked(log, Skill.RUNNING_COUNT)] == ["lost-count"] * 4
    assert len(log.mistakes) == 4


def test_a_borrowed_shoe_is_announced():
    driver = sit_down("big-player", setup_of("continuous"))
    driver.watch()
    assert "borrows a shoe" in driver.feedback.text
