import pytest

from trainer import __version__
from trainer.cli import main


@pytest.mark.parametrize("line", ["--version", "--version count", "count --version", "--seed 1 --version --json"])
def test_the_version_is_printed_wherever_it_is_asked_for(capsys, line):
    assert main(line.split()) == 0
    assert tuple(capsys.readouterr()) == (f"countroom {__version__}\n", "")


def test_the_help_names_it(capsys):
    assert main(["--help"]) == 0
    assert "--version" in capsys.readouterr().out
