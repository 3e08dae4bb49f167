import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.base.text import NotTextError, decode, lines_of

TEXT = "Mise,€\r\nZoë – “doublé”,í\r\n"


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
@pytest.mark.parametrize("copies", [0, 1])
def test_what_spreadsheets_save_is_read_without_its_mark(mark, encoding, copies):
    data = (mark + TEXT * copies).encode(encoding)
    assert decode("mine.csv", data) == TEXT * copies


@given(st.text("a\r\n\x0c\u2028"))
def test_lines_end_where_they_do_in_a_file(text):
    assert list(lines_of(text)) == io.StringIO(text, newline="").readlines()


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-32"),
        ("\ufeff" + TEXT).encode("utf-32-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16")[:-1],
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    ],
)
def test_anything_else_is_refused_by_name(data):
    with pytest.raises(NotTextError, match=r"mine\.csv.*UTF-8"):
        decode("mine.csv", data)
