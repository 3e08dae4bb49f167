import os
import subprocess
import sys

import pytest

from tests.history.harm import files, fill, from_the_future, scribble
from trainer.cli import main


@pytest.mark.parametrize("command", ["history", "coach"])
@pytest.mark.parametrize(("harm", "word"), [(scribble, "damaged"), (from_the_future, "newer")])
def test_a_command_reports_in_one_line_and_touches_nothing(tmp_path, capsys, command, harm, word):
    fill(tmp_path, range(3))
    harm(tmp_path)
    before = files(tmp_path)
    assert main([command, "--data-dir", str(tmp_path)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert word in line.replace(str(tmp_path), "")
    assert files(tmp_path) == before


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("trainer.cli.history.run", interrupted)
    assert (main(["history"]), capsys.readouterr().err) == (130, "")


def test_a_closed_pipe_is_quiet(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "trainer", "history", "--data-dir", tmp_path]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=30)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")
