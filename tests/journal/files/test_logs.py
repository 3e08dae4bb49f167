import json
import shlex
from pathlib import Path

import pytest

from tests.support import reference
from trainer.cli import main

TESTS = Path(__file__).parents[2]
CASES = reference("log-files.tsv")


@pytest.mark.parametrize("case", CASES, ids=lambda case: Path(case["file"]).stem)
def test_a_log_is_read_rightly_or_asked_about(capsys, case):
    command = ["journal", "--import", str(TESTS / case["file"]), "--json"]
    if main(command) == 2:
        refusal, flags = capsys.readouterr().err, shlex.split(case["if_asked"])
        assert flags
        assert flags[-1].partition("=")[0] in refusal
        assert main([*command, *flags]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["totals"].items() >= json.loads(case["totals"]).items()
    assert [session["date"] for session in printed["sessions"]] == case["dates"].split()
