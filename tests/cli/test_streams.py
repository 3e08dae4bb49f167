import errno
import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

import trainer
from trainer.cli import main
from trainer.cli.output import Output
from trainer.cli.streams import writable

AN_ANSWER = (Path(__file__).parents[1] / "fixtures" / "export-v1.jsonl").read_text("utf-8").splitlines()[-1]


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_output_is_told_in_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "trainer", "history"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.splitlines() == [b"countroom: the output could not be written: No space left on device"]


@pytest.mark.parametrize("command", ["history", "history --json", "deal --rounds 1", "--help"])
@pytest.mark.parametrize(
    ("code", "status", "lines"), [(errno.EINVAL, 141, 0), (errno.EPIPE, 141, 0), (errno.EIO, 2, 1)]
)
def test_output_that_fails_gives_no_traceback(capsys, command, code, status, lines):
    with redirect_stdout(Failing(code)) as output:
        assert main(command.split()) == status
        assert sys.stdout is output
    assert capsys.readouterr().err.count("\n") == lines


def test_a_refusal_keeps_its_status_when_it_cannot_be_told():
    with redirect_stderr(Failing(errno.ENOSPC)):
        assert main(["no-such-command"]) == 2


def test_a_callers_stream_needs_only_to_write():
    class Collector(list):
        write = list.append

    with redirect_stdout(Collector()) as output:
        assert main(["history", "--json"]) == 0
    assert "".join(output).startswith("{")
    with redirect_stdout(None):
        assert main(["history"]) == 0


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "−3 ± 2½ K♠ ≥ ✓ Malmö €5"),
        ("cp1252", "-3 ± 2½ Ks >= [ok] Malmö €5"),
        ("cp437", "-3 ± 2½ Ks ≥ [ok] Malmö EUR5"),
        ("ascii", "-3 +/- 2 1/2 Ks >= [ok] Malmo EUR5"),
    ],
)
def test_a_narrow_encoding_loses_no_sign(monkeypatch, encoding, expected):
    monkeypatch.setattr("trainer.cli.history.run", lambda _: Output({}, "−3 ± 2½ K♠ ≥ ✓ Malmö €5"))
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as output:
        assert main(["history"]) == 0
    assert output.buffer.getvalue().decode(encoding).strip() == expected


def test_a_message_is_spelt_for_its_encoding_too():
    with redirect_stderr(io.TextIOWrapper(io.BytesIO(), "cp1251", "backslashreplace", write_through=True)) as messages:
        assert main(["deal", "--rounds", "1", "--system", "Вега−1"]) == 2
    assert "Вега-1" in messages.buffer.getvalue().decode("cp1251")


def test_every_symbol_that_a_command_may_print_has_a_spelling():
    root = Path(trainer.__file__).parent
    packages = ("cli", "coach", "counting", "game", "lab", "library", "simulation")
    used = {each for name in packages for path in (root / name).rglob("*.py") for each in path.read_text("utf-8")}
    assert [each for each in used - {"\\"} if "\\" in writable(each, "ascii")] == []


@pytest.mark.parametrize(
    ("name", "content", "command"),
    [
        ("answers.jsonl", json.dumps(json.loads(AN_ANSWER) | {"correct": "Вега"}), "history --import"),
        ("rules.toml", 'decks = "Вега"', "deal --rounds 1 --rules"),
        ("rules.toml", '"Вега" = 1', "deal --rounds 1 --rules"),
        ("Вега.csv", "", "deal --rounds 1 --system"),
    ],
)
def test_an_error_shows_cyrillic_as_it_was_typed(refuse, tmp_path, name, content, command):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert "Вега" in refuse(f"{command} '{tmp_path / name}'")
