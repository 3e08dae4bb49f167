import re
from fractions import Fraction

import pytest

from trainer.base.errors import InputError
from trainer.counting.code_words import CodeWords

USUAL = CodeWords()


def with_words(**changed):
    return CodeWords.of([changed.get(word, word) for word in USUAL.words])


@pytest.mark.parametrize(
    ("count", "words"),
    [
        ("1", "tree"),
        ("12", "eggs"),
        ("18", "voting booth"),
        ("0", "doughnut"),
        ("19", "tree, cat"),
        ("120", "tree, switch, doughnut"),
        ("-4", "cellar, car"),
        ("-23.5", "cellar, switch, stool, moon"),
        ("7.5", "craps, moon"),
        ("16/3", "glove, moon"),
        ("-1/8", "doughnut"),
    ],
)
def test_any_count_can_be_said(count, words):
    assert ", ".join(USUAL.for_count(Fraction(count))) == words


def test_no_two_counts_are_said_alike():
    assert len({tuple(USUAL.for_count(Fraction(halves, 2))) for halves in range(-400, 400)}) == 800


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"car": "  "}, "The word for 4 is blank."),
        ({"cellar": "Tree"}, "“tree” cannot stand for both 1 and minus."),
        ({"gun": "booth"}, "“voting booth”, for 18, holds “booth”, which stands for 6."),
        ({"moon": "1/2"}, "The word for a half must be made of letters."),
        ({"cat": "x" * 21}, "The word for 9 is longer than 20 letters."),
    ],
)
def test_words_that_could_not_be_told_apart_are_refused(changed, message):
    with pytest.raises(InputError, match=re.escape(message)):
        with_words(**changed)


def test_a_word_is_kept_as_it_was_typed_but_for_its_spaces():
    assert with_words(tree=" Café  <b>Noir ").for_count(Fraction(1)) == ["Café <b>Noir"]
    assert CodeWords.of(USUAL.to_data()) == USUAL  # "witch" is no word of "switch"
