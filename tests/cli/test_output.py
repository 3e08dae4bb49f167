import json

import pytest

from trainer.cli import output


def test_a_long_table_is_the_same_text_as_a_short_one(monkeypatch, capsys):
    monkeypatch.setattr(output, "TABLE_IN_MEMORY", 50)
    rows = [("round", "count", "cards"), *((str(n), "-102.5" if n == 700 else "", "5h K♠") for n in range(900))]
    output.stream(output.long_table(rows))
    assert capsys.readouterr().out == output.table(rows) + "\n"


def test_output_is_printed_before_the_last_of_it_is_made(capsys):
    def items():
        yield from range(1000)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        output.stream(output.json_items(items()))
    assert capsys.readouterr().out == json.dumps(list(range(1000)))[1:-1]
