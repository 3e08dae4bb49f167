import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.drills.table.players import play_simply
from tests.history.answers import answer
from trainer.drills.plain_data import encode
from trainer.drills.questions import KINDS, CardsQuestion, PlayQuestion, decode_question
from trainer.drills.registry import DRILLS
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.game.cards import STANDARD_DECK, Card
from trainer.library.setup import Setup

COUNT = {"running_count": 3, "cards_left": 130, "decks_left": 2.5, "true_count": None}
RELEASED = [
    ("running-count", {"cards": ["5h"], "start": 0, "pace_ms": 873, "adapted_from": 900, "group": 1}),
    ("countdown", {"cards": ["5h"], "start": -4, "decks": 2}),
    ("true-count", {**COUNT, "cards": [], "start": 0.5}),
    ("play", {"cards": ["Th", "6s"], "up": "Kd", "allowed": ["hit"], "hands": 2, "token": True, **COUNT}),
    ("switch", {"other": ["2h", "3h"], **COUNT, "unseen": [4] * 10, "stacked": True}),
    ("bet", {**COUNT, "ramp": "0:1", "unit": 10, "aces_left": 0}),
    ("join", {**COUNT, "playing": False, "place": "out"}),
    ("index", {"hand": "Insurance", "action": "insure", "when": ">=", "running": False}),
    ("payout", {"short": 0}),
    ("cause", {**COUNT, "their_running_count": 0, "their_decks_left": None, "cards": ["5h"], "start": 0}),
]
KEYS = sorted({key for _, data in RELEASED for key in data})
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "5h", "zz"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner),
    max_leaves=4,
)


@pytest.mark.parametrize(("skill", "data"), RELEASED)
def test_the_released_form_is_kept_key_for_key(skill, data):
    assert list(encode(decode_question(skill, data)).items()) == list(data.items())


@given(st.sampled_from(Skill), st.dictionaries(st.sampled_from(KEYS), ANYTHING))
def test_anything_decodes(skill, data):
    assert isinstance(decode_question(skill, data), KINDS[skill])


def test_what_cannot_be_read_is_missing_and_the_rest_stays():
    data = {"cards": ["Th", "zz"], "up": "10♦", "hands": True, "token": "yes"}
    assert decode_question("play", data) == PlayQuestion(up=Card("T", "d"))
    assert decode_question("unheard-of", data) is None


def test_unknown_keys_and_odd_values_are_stored_as_they_came(store):
    data = {"mood": "fine", "cards": ["10♦"], "pace_ms": "quick"}
    store.add(answer(question=data))
    (logged,) = store.answers()
    assert logged.asked == CardsQuestion((Card("T", "d"),))
    assert logged.question == data


def test_the_triggers_read_the_keys_and_skills_that_are_written(store):
    data = encode(CardsQuestion(cards=STANDARD_DECK.cards[:26], pace_ms=450))
    sql = " ".join(row["sql"] for row in store.query("SELECT sql FROM sqlite_master WHERE type = 'trigger'"))
    assert set(re.findall(r"question, '\$\.(\w+)'", sql)) == set(data)
    store.add(answer(0, skill=Skill.RUNNING_COUNT, question=data, correct=True))
    store.add(answer(1, skill=Skill.COUNTDOWN, question=data, correct=True, response_ms=10_000))
    assert dict(map(tuple, store.query("SELECT kind, ms FROM bests"))) == {"pace": 450, "deck": 20_000}


@pytest.mark.parametrize("drill", [TABLE, *DRILLS.values()], ids=lambda drill: drill.name)
def test_a_drill_logs_only_its_declared_skills_in_a_form_that_reads_back(begin, store, drill):
    setup = Setup.default().with_game(drill.game or "double-deck")
    play_simply(begin(drill.name, setup, length=1 if drill.name == "check-out" else 4))
    answers = store.answers()
    assert drill.skills[0] in {each.skill for each in answers} <= set(drill.skills)
    assert [encode(each.asked) for each in answers] == [each.question for each in answers]
