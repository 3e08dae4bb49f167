from fractions import Fraction

import pytest

from trainer.audio import words
from trainer.audio.hearing.choices import grammar_of_plays
from trainer.audio.hearing.grammar import Grammar

NUMBERS = Grammar(numbers=True)
WRITTEN = {
    " Four.": 4, " for": 4, " 4": 4, " -3.": -3, " Negative two": -2, " +12": 12, " Twenty-five!": 25, " 2.5": 2.5,
    " minus 1 1/2": -1.5, " a hundred and fifty": 150, " one fifty": 150, " $1,000": 1000, " half": 0.5,
    " three and three quarters decks": 3.75, " point two five": 0.25, " one point seventy five": 1.75,
    " Bet 200": 200, " twelve hundred": 1200,
}  # fmt: skip


def test_a_number_is_read_however_the_model_writes_it():
    assert {text: NUMBERS.meaning(text) for text in WRITTEN} == WRITTEN
    assert [text[:end] for text in WRITTEN for end in range(1, len(text)) if not NUMBERS.may_begin(text[:end])] == []


def test_every_number_that_the_dealer_can_say_is_understood():
    for number in [*(Fraction(n, 4) for n in range(-100, 100)), *range(100, 2600, 25)]:
        assert NUMBERS.meaning(" ".join(words.signed_number(number))) == number


@pytest.mark.parametrize(
    "text", ["", ".", "minus", "two three", "2-3", "I have two", "and a half", "007", "1/0", "hit"]
)
def test_anything_else_is_no_number(text):
    assert NUMBERS.meaning(text) is None


def test_only_wordings_that_can_still_mean_something_are_followed():
    plays = grammar_of_plays()
    assert [plays.may_begin(text) for text in (" Sur", " No ins", " Sure", " 4", " Hi.")] == [1, 1, 0, 0, 0]
    assert [plays.meaning(text) for text in ("Double down.", "No insurance", "No", "4")] == [
        "double",
        "decline",
        None,
        None,
    ]


def test_a_choice_that_is_a_number_can_be_said_in_words():
    tags = Grammar({"−1": "low", "0": "none", "+1": "high"})
    assert [tags.meaning(text) for text in ("minus one", "Zero.", "one", "plus 1", "two")] == [
        "low",
        "none",
        "high",
        "high",
        None,
    ]
