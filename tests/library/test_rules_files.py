import os

import pytest

from trainer.base.errors import InputError
from trainer.library.catalog import rule_values


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("# remark\n" * 10_000, "larger than 64 KB"),
        ("a." * 20_000 + "a = 1", "more than 20 parts"),
        ('"=".' + "'a' . " * 30 + "a = 1", "more than 20 parts"),
        ("decks = {" + "a." * 30 + "a = 1}", "more than 20 parts"),
        ("decks = 0x" + "f" * 5000, "'decks' must be one word or ordinary number"),
        ("decks = [[6]]", "'decks' must be one word or ordinary number"),
    ],
    ids=["large", "dotted", "dotted after a quoted sign", "dotted in braces", "5,000 digits", "nested"],
)
def test_an_oversized_rules_file_is_refused(tmp_path, typed, cause):
    (tmp_path / "rules.toml").write_text(typed)
    with pytest.raises(InputError, match=cause):
        rule_values(str(tmp_path / "rules.toml"))


def test_a_folder_is_no_rules_file(tmp_path):
    with pytest.raises(InputError, match="a folder, not a file"):
        rule_values(str(tmp_path))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")
def test_a_device_or_an_idle_pipe_is_refused_at_once(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, cause in ((os.devnull, "a device"), (tmp_path / "pipe", "a pipe with nothing in it")):
        with pytest.raises(InputError, match=cause):
            rule_values(str(path))
