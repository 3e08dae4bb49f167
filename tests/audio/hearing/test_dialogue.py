"""A run answered by a voice whose words are given as text."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.audio.hearing.sounds import hiss
from tests.user import User
from trainer.audio import words
from trainer.audio.hearing.choices import Command
from trainer.audio.hearing.dialogue import MOST_ASKINGS, TIME_TO_REPEAT, TOO_SOON, Dialogue
from trainer.audio.hearing.recogniser import Heard
from trainer.audio.hearing.utterances import Ended
from trainer.drills.asking import KEYS, ask_about
from trainer.drills.picture import Notice, Picture
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Key, Placing, Show, Wait
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query
from trainer.drills.table.mid_shoe.spotter import CALL, WAIT
from trainer.drills.table.sitting import PAID
from trainer.game.cards import parse_cards
from trainer.game.hand import EARLY_SURRENDER, Action, Situation
from trainer.game.scene import SideSpot
from trainer.history.store import Store

SIXTEEN = tuple(parse_cards("T 6"))
BLANK = Picture(Notice(""))
COUNT = Ask(BLANK, "", wants=Skill.RUNNING_COUNT, limit_ms=3000)
PLACING = Placing((Fraction(10),), most_hands=2, sits_out=True, leaves=True, can_leave=True, may_lose_count=True)
BET = Ask(BLANK, "", default=Fraction(10), submit="Deal", opens_round=True, wants=Skill.BET, placing=PLACING)


def keyed(*actions, query=None):
    return Ask(BLANK, "", tuple(KEYS[Action(each)] for each in actions), query=query)


def labelled(*labels):
    return Ask(BLANK, "", tuple(Key(str(place), label, label) for place, label in enumerate(labels, 1)))


class Voice:
    def __init__(self, user, steps):
        self.clock, self.replies, self.read_back = user.runs.clock, [], []

        def script(_):
            for step in steps:
                self.replies.append((yield step))
            yield Wait(BLANK)

        self.run = user.runs.start(replace(DRILLS["running-count"], script=script))
        self.dialogue = Dialogue(self.run, self.read_back.append)

    def wait(self, seconds):
        self.clock.now += seconds
        self.run.tick()
        self.dialogue.follow()

    def begin(self):
        began = self.clock.now
        self.dialogue.began(lambda: self.clock.now - began)

    def say(self, text, is_sure=True, over_ours=False):
        """It takes a second."""
        if not over_ours:
            self.begin()
        self.wait(1)
        return self.end(text, is_sure, over_ours)

    def end(self, text, is_sure=True, over_ours=False):
        attempt = self.dialogue.ended(Ended(hiss(1), over_ours, over_ours))
        meaning = attempt.grammar.meaning(text)
        command = self.dialogue.heard(attempt, None if meaning is None else Heard(meaning, is_sure))
        self.dialogue.follow()
        return command


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("spoken")) as store:
        user = User(store)
        yield lambda *steps: Voice(user, steps)


@pytest.mark.parametrize(
    ("ask", "said", "read_back", "value"),
    [
        (COUNT, "minus two and a half", "minus two and-a-half", -2.5),
        (COUNT, "lost count", "lost-count", None),
        (Ask(BLANK, "", wants=Skill.TRAY), "three and a quarter decks", "three and-a-quarter", 3.25),
        (Ask(BLANK, "", wants=Skill.TALK), "312", "three hundred twelve", 312),
        (BET, "seventy five", "seventy five", 75),
        (BET, "deal", "ten", 10),
        (BET, "sit out", "sit-out", 0),
        (BET, "leave", "leave-shoe", "leave"),
        (BET, "I lost count", "lost-count", None),
        (keyed("hit", "stand", "double"), "double down", "double", "double"),
        (keyed("insure", "decline"), "yes", "take-insurance", "insure"),
        (keyed("insure", "decline"), "no", "no-insurance", "decline"),
        (keyed("surrender", "play-on", query=Query.EARLY_SURRENDER), "no", "play-on", "play-on"),
        (Ask(BLANK, "", (CALL, WAIT)), "yes", "", "call"),
        (Ask(BLANK, "", (CALL, WAIT)), "no", "", "wait"),
        (ask_about(Situation(SIXTEEN, SIXTEEN[0], EARLY_SURRENDER), BLANK), "yes", "surrender", "surrender"),
        (Ask(BLANK, "", PAID), "no", "wrong-payout", "wrong"),
        (labelled("−1", "0", "+1"), "plus one", "plus one", "+1"),
        (labelled("Monday", "Friday"), "Friday", "", "Friday"),
        (labelled("Yes, please", "No, thanks"), "no", "", "No, thanks"),
    ],
)
def test_any_question_is_answered_by_its_words_once_they_are_confirmed(asked, ask, said, read_back, value):
    voice = asked(ask)
    voice.say(said)
    assert voice.read_back == [("i-heard", *read_back.split()) if read_back else ("please-check-the-screen",)]
    assert set(voice.read_back[0]) <= set(words.CLIPS)
    assert voice.replies == []
    voice.say("yes")
    assert [(reply.value, reply.lost_count) for reply in voice.replies] == [(value, value is None)]


def test_time_runs_to_the_start_of_the_speech_and_the_limit_waits_for_the_read_back(asked):
    voice = asked(COUNT)
    voice.wait(2.9)
    voice.say("four")
    voice.wait(30)
    voice.say("yes")
    assert [(reply.value, reply.ms) for reply in voice.replies] == [(4, 2900)]


def test_speech_is_in_time_if_it_began_in_time_though_it_was_noticed_late(asked):
    early, late = asked(COUNT), asked(COUNT)
    early.run.patience = late.run.patience = 0.25
    early.wait(3.1)
    early.dialogue.began(lambda: 0.2)
    late.dialogue.began(lambda: 0.05)
    for voice in (early, late):
        voice.wait(1)
    assert (early.replies, [reply.value for reply in late.replies]) == ([], [None])


@pytest.mark.parametrize("mend", [["no", "nine"], ["nine"]])
def test_a_misheard_answer_is_mended_and_timed_to_the_words_that_count(asked, mend):
    voice = asked(COUNT)
    voice.wait(2.5)
    voice.say("five")
    for each in [*mend, "yes"]:
        voice.say(each)
    assert [(reply.value, reply.ms) for reply in voice.replies] == [(9, 2500 + 1000 * len(mend))]


def test_neither_the_same_words_again_nor_a_doubtful_yes_confirms(asked):
    voice = asked(COUNT)
    voice.say("five")
    voice.say("five")
    voice.say("yes", is_sure=False)
    assert voice.replies == []
    assert voice.read_back == [("i-heard", "plus", "five")] * 3


def test_it_asks_again_when_unsure_but_a_noisy_room_cannot_stop_the_clock(asked):
    voice = asked(COUNT)
    voice.wait(2.9)
    voice.say("banana")
    assert voice.run.time_left() == pytest.approx(TIME_TO_REPEAT)
    for _ in range(8):
        if not voice.replies:
            voice.say("banana")
            voice.wait(0.3)
    assert voice.read_back == [("try-again",)] * MOST_ASKINGS
    assert [reply.value for reply in voice.replies] == [None]


def test_words_over_the_dealers_can_only_pause(asked):
    voice = asked(replace(COUNT, limit_ms=0))
    voice.say("five", over_ours=True)
    assert (voice.dialogue.pending, voice.dialogue.remark) == (None, TOO_SOON)
    voice.say("five")
    voice.say("yes", over_ours=True)
    assert voice.replies == []
    assert voice.say("pause", is_sure=False, over_ours=True) is None
    assert voice.say("pause", over_ours=True) is Command.PAUSE


def test_words_meant_for_one_question_never_answer_the_next(asked):
    voice = asked(COUNT, replace(COUNT))
    voice.begin()
    attempt = voice.dialogue.ended(Ended(hiss(1), over_ours=False))
    voice.run.give(Fraction(1))
    voice.dialogue.follow()
    voice.dialogue.heard(attempt, Heard(Fraction(5), is_sure=True))
    assert (voice.dialogue.pending, voice.run.is_held) == (None, False)


def test_a_count_begun_as_the_last_card_goes_is_heard(asked):
    voice = asked(Show(BLANK, 500), COUNT)
    voice.say("three")
    voice.say("yes")
    assert (voice.replies[-1].value, voice.replies[-1].ms) == (3, 0)


def test_a_play_that_is_not_allowed_is_not_taken_for_another(asked):
    voice = asked(keyed("hit", "stand"))
    voice.say("split")
    assert (voice.dialogue.pending, voice.dialogue.remark) == (None, "“Split” is not allowed now.")


def test_hands_and_side_bets_are_set_before_the_bet(asked):
    voice = asked(replace(BET, placing=replace(PLACING, sides=(SideSpot("lucky-ladies", "B", Fraction(5)),))))
    for each in ("two hands", "Lucky Ladies", "fifty"):
        voice.say(each)
    assert voice.dialogue.pending.text == "2 hands of $50"
    voice.say("yes")
    assert [(reply.value, reply.hands, reply.sides[0].placed) for reply in voice.replies] == [(50, 2, True)]


def test_a_stopwatch_stops_as_the_word_begins_and_not_for_a_rustle(asked):
    voice = asked(Ask(BLANK, "", (Key("space", "Stop the clock", "stop"),), stopwatch_ms=0))
    voice.say("shuffle")
    voice.wait(20)
    voice.say("stop")
    assert ([reply.ms for reply in voice.replies], voice.read_back) == ([21_000], [])


def test_going_on_needs_no_read_back_but_only_a_clear_word_ends_a_pause(asked):
    voice = asked(Wait(BLANK))
    assert voice.say("go on", is_sure=False) is Command.GO_ON
    voice.run.pause()
    voice.dialogue.follow()
    assert [voice.say("resume", False), voice.say("resume"), voice.say("stop")] == [None, Command.GO_ON, Command.END]
    assert voice.read_back == []


def test_a_no_with_the_answer_that_was_meant_is_read_back_in_its_turn(asked):
    voice = asked(BET)
    voice.say("no, twenty")
    assert voice.dialogue.pending is None
    voice.say("seventy")
    voice.say("no, twenty")
    voice.say("yes")
    assert [reply.value for reply in voice.replies] == [20]
