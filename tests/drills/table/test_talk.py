from collections import Counter
from random import Random

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.drills.seeing import all_hands
from tests.drills.table.talking import answer_to
from trainer.drills.skills import Skill
from trainer.drills.table.talk.topics import TOPICS
from trainer.history.records import Entry
from trainer.practice.mistakes import headline

SHOE = setup_of("shoe-s17", players=3)


def until_talk(**options):
    driver = sit_down("table", SHOE, distractions=True, **options)
    player = PerfectPlayer(driver)
    player.play(until=lambda step: step.wants is Skill.TALK)
    return driver, player


@pytest.mark.parametrize("topic", TOPICS)
def test_the_answer_follows_from_the_words_and_cannot_be_guessed(topic):
    remarks = [topic(Random(seed)) for seed in range(150)]
    for remark in remarks:
        assert answer_to(remark.text) == remark.answer
        assert remark.answer in remark.choices or not remark.choices
        assert len(remark.text) < 70  # it is read on one line
    keys = Counter(each.choices.index(each.answer) if each.choices else each.answer for each in remarks)
    assert max(keys.values()) < 0.6 * len(remarks)


def test_all_three_people_ask_in_the_middle_of_rounds_and_nobody_soon_repeats_a_question():
    driver = sit_down("table", SHOE, distractions=True, quiz="running-count", quiz_every=2, length=70)
    player, speakers, kinds = PerfectPlayer(driver), set(), []
    while step := player.look():
        if step.wants is Skill.TALK:
            scene = driver.subject
            assert any(hand.cards for hand in all_hands(scene))
            assert step.limit_ms
            speakers.add(scene.banner)
            kinds.append(tuple(word for word in step.prompt.split() if word.islower() and word.isalpha()))
        player.answer(step)
    assert speakers == {"The dealer asks", "Your neighbour asks", "The pit boss asks"}
    assert len(kinds) == len(set(kinds)) > 10
    assert not player.log.mistakes
    checks = [each.asked.talks for each in player.log.answers if each.skill == Skill.RUNNING_COUNT]
    assert 0 < sum(checks) <= len(kinds)
    assert not any(before and after for before, after in zip(checks, checks[1:], strict=False))  # noqa: RUF007


def test_silence_is_a_miss_and_the_round_goes_on_without_a_key():
    driver, player = until_talk()
    question = driver.step.prompt
    driver.let_time_run_out()
    missed = player.log.answers[-1]
    assert (missed.skill, missed.correct, missed.mark) == ("talk", False, "timed-out")
    assert driver.feedback.text.startswith("The answer was")
    assert headline(Entry(missed)) == question
    driver.wait(2)
    assert not driver.feedback.headline
    player.answer(player.look())
    assert not player.log.answers[-1].aided


def test_a_table_without_talk_logs_none():
    log = PerfectPlayer(sit_down("table", SHOE, quiz="running-count", length=12)).play()
    assert {each.asked.talks for each in log.answers if each.skill == Skill.RUNNING_COUNT} == {None}
    assert Skill.TALK not in {each.skill for each in log.answers}
