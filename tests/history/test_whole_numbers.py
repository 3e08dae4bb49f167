import pytest

from trainer.base.errors import InputError
from trainer.base.options import Whole
from trainer.history.csv_rows import from_row
from trainer.history.records import REQUIRED, RecordReader

ROW = ["2026-03-01T18:04:11+00:00", "tags", "hi-lo", "{}", "1", "1", "true"]


def response_ms(cell):
    return RecordReader().entry(from_row(REQUIRED, [*ROW, cell])).answer.response_ms


@pytest.mark.parametrize("cell", ["1.201", "1,201", "12.000", "1.2", "0.84"])
def test_a_time_in_thousands_or_seconds_is_not_taken_for_a_few_milliseconds(cell):
    with pytest.raises(InputError, match=r"response_ms.*whole"):
        response_ms(cell)


def test_a_time_that_is_clear_is_read():
    assert [response_ms(cell) for cell in ("1201", "1201.0", "840,4", "0")] == [1201, 1201, 840, 0]


def test_an_option_of_a_thousand_is_not_taken_for_one():
    with pytest.raises(InputError, match="thousands"):
        Whole(1, 5000).parse("1.000")
