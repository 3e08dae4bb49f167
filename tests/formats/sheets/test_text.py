from trainer.formats import files


def cells(text):
    return {row.place: row.cells for row in files.from_text(text).rows}


def test_a_quoted_cell_may_run_over_several_lines():
    assert cells('"True\ncount",Units\n0,1\n2,4') == {
        "row 1": ("True count", "Units"),
        "row 2": ("0", "1"),
        "row 3": ("2", "4"),
    }


def test_a_quote_left_open_in_a_title_swallows_nothing():
    assert list(cells('"My ramp\nCount,Units\n0,"1"\n2,4').values())[1:] == [("Count", "Units"), ("0", "1"), ("2", "4")]
