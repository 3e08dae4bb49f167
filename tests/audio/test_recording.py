from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from trainer.audio import recording, words
from trainer.base.errors import InputError
from trainer.drills import deviations, index_recall, true_count
from trainer.library.setup import Setup

NUMBERS = {words.signed_number(Fraction(quarters, 4)): Fraction(quarters, 4) for quarters in range(-400, 400)}


def questions(drill, setup=None, how_many=20):
    """The words of each question, and those of its answer after "the answer is"."""
    options = recording.RecordingOptions(questions=how_many)
    lines = list(recording.lines_for(drill, drill.options, setup or Setup.default(), options, Random(1)))
    assert len(lines) == 2 * how_many
    assert recording.length_of(lines) > how_many * options.pause_seconds
    return [(asked.words, answer.words[1:]) for asked, answer in zip(lines[::2], lines[1::2], strict=True)]


def test_a_true_count_follows_from_the_words_alone():
    for asked, answer in questions(true_count.DRILL):
        split = asked.index("with")
        running, decks = NUMBERS[asked[1:split]], NUMBERS[("plus", *asked[split + 1 : -2])]
        assert abs(NUMBERS[answer] - running / decks) < 1


def test_recorded_indices_are_those_of_the_chart():
    answers = {asked[:4]: NUMBERS[answer] for asked, answer in questions(index_recall.DRILL)}
    assert answers["hard", "twelve", "against", "two"] == 3
    assert answers["hard", "fifteen", "against", "ten"] == 4


def test_recorded_insurance_is_taken_from_plus_three():
    offers = [each for each in questions(deviations.DRILL, how_many=30) if each[0][-1] == "do-you-take-insurance"]
    assert offers
    for asked, answer in offers:
        assert answer == (("take-insurance",) if NUMBERS[asked[1:-1]] >= 3 else ("no-insurance",))


@pytest.mark.parametrize(
    ("drill", "setup", "cause"),
    [
        (true_count.DRILL, Setup.default().with_system("ko"), "needs no true count"),
        (index_recall.DRILL, replace(Setup.default(), chart="basic"), "no indices"),
    ],
)
def test_a_drill_with_nothing_to_ask_says_why(drill, setup, cause):
    with pytest.raises(InputError, match=cause):
        questions(drill, setup)
