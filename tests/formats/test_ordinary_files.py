import json
import shlex
from pathlib import Path

import pytest

from tests.support import reference
from trainer.cli import main


@pytest.mark.parametrize("case", reference("ordinary-files.tsv"), ids=lambda case: case["what"])
def test_ordinary_file(capsys, monkeypatch, case):
    monkeypatch.chdir(Path(__file__).parents[1])
    status = main([*shlex.split(case["command"]), "--json"])
    printed = capsys.readouterr()
    if status == 2 and case["may_refuse"] == "yes":
        assert "samples/ordinary/" in printed.err
    else:
        assert status == 0, printed.err
        assert json.loads(case["expected"]).items() <= json.loads(printed.out).items()
