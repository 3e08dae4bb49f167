from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.base.csv_files import guarded, unguarded


@settings(derandomize=True)
@given(st.text("=+-@＝' \t\r\n1a", max_size=4))
def test_guarded_words_are_no_formula_and_come_back_whole(words):
    assert not guarded(words).startswith(tuple("=+-@＝ \t\r\n"))
    assert unguarded(guarded(words)) == words


def test_an_apostrophe_that_guards_nothing_is_kept():
    assert unguarded("'tis") == "'tis"
