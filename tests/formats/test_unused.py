import json

import pytest

from trainer.base.errors import InputError
from trainer.cli import main
from trainer.formats import files
from trainer.formats.sheets.source import Question

UPCARDS = "Hand,2,3,4,5,6,7,8,9,10,A\n"


def test_what_a_reader_does_not_mark_is_named():
    source = files.from_text("My notes\n1,2,7\n2,4,8\n3,6,9\nalways stand,,\n4,8,fine")
    for row in (*source.rows[1:4], source.rows[5]):
        source.only([row]).use(row, [0, 1])
    assert files.unused_parts(source) == ["row 2 to row 4, cell 3: '7', and the cells below", "row 5: 'always stand'"]
    assert len(files.unused_parts(source.afresh())) == 5


def test_a_long_list_of_unused_rows_ends_with_their_number():
    assert files.unused_parts(files.from_text("page 1\n" * 100))[-1] == "70 more, from row 31 to row 100"


def test_a_question_refuses_the_file_until_it_is_answered():
    source, question = files.from_text("1,2", "mine"), Question("Which?", {"a": "This", "b": "That"})
    with pytest.raises(InputError, match="mine, row 1: say which"):
        source.ask(question, "say which", source.rows[0])
    assert source.account.is_waiting
    assert source.afresh({"Which?": "b"}).ask(question, "say which") == "b"


def test_the_command_line_names_unused_rows_on_standard_error_only(capsys, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(f"{UPCARDS}16,S,S,S,S,S,H,H,H,H,H\nNever hit after 2 am")
    assert main(["chart", "--chart", str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert printed.err == f"countroom: not used: {path}, row 3: 'Never hit after 2 am'\n"
    assert "hard" in json.loads(printed.out)
