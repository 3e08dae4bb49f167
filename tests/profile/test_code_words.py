"""A team's words are something that the user made, and so are never lost."""

import pytest

from tests.counting.test_code_words import USUAL, with_words
from tests.user import User
from trainer.history import transfer
from trainer.history.settings import made
from trainer.history.settings.joining import Manner, join
from trainer.history.store import Store

OURS = with_words(tree="Eiche", moon="=half")
KEY = made.CODE_WORDS.key


@pytest.mark.parametrize("name", ["all.countroom", "all.jsonl"])
def test_they_travel_with_an_export(tmp_path, name):
    with Store(tmp_path / "here") as here, Store(tmp_path / "there") as there:
        User(here).settings.change_code_words(USUAL, OURS)
        transfer.export_history(here, tmp_path / name)
        transfer.import_file(there, tmp_path / name)
        assert User(there).settings.code_words == OURS


def test_an_import_keeps_the_words_here_and_says_so_and_takes_no_unsound_ones():
    joined = join({KEY: OURS.to_data()}, {KEY: with_words(car="bus").to_data()}, Manner())
    assert (joined.changed, joined.kept) == ({}, ["your team's code words"])
    joined = join({}, {KEY: ["tree"] * 21}, Manner())
    assert (joined.changed, joined.unreadable) == ({}, ["your team's code words"])


def test_damaged_words_are_mended_from_a_backup():
    assert made.latest_that_read([{KEY: OURS.to_data()}, {KEY: [1, 2]}]) == {KEY: OURS.to_data()}


def test_two_windows_keep_each_other_s_words_unless_they_clash(tmp_path):
    with Store(tmp_path) as store:
        one, two = User(store).settings, User(store).settings
        one.change_code_words(USUAL, with_words(tree="oak"))
        two.change_code_words(USUAL, with_words(car="bus"))
        assert one.code_words == with_words(tree="oak", car="bus")
        two.change_code_words(with_words(car="bus"), with_words(car="oak"))
        assert one.code_words == with_words(car="oak")
