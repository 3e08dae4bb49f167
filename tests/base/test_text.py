import pytest

from trainer.base.text import FIRST_BLOCK, NotTextError, decode, open_text

TEXT = "Mise,€\r\nZoë – “doublé”,í\r\n"


def streamed(folder, data):
    path = folder / "mine.csv"
    path.write_bytes(data)
    with open_text(path) as file:
        return file.read()


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
@pytest.mark.parametrize("copies", [0, 1, 5000])
def test_what_spreadsheets_save_is_read_without_its_mark(tmp_path, mark, encoding, copies):
    data = (mark + TEXT * copies).encode(encoding)
    assert decode("mine.csv", data) == TEXT * copies
    assert streamed(tmp_path, data) == TEXT * copies


@pytest.mark.parametrize(("encoding", "width"), [("utf-8", 1), ("utf-8-sig", 1), ("utf-16", 2)])
def test_the_first_block_may_end_inside_a_character(tmp_path, encoding, width):
    for short in range(12):
        text = "é" + "x" * (FIRST_BLOCK // width - short) + "😊한€\n"
        assert streamed(tmp_path, text.encode(encoding)) == text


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
def test_anything_else_is_refused_by_name(tmp_path, data):
    with pytest.raises(NotTextError, match=r"mine\.csv.*UTF-8"):
        decode("mine.csv", data)
    with pytest.raises(NotTextError, match=r"mine\.csv.*UTF-8"):
        streamed(tmp_path, data)
