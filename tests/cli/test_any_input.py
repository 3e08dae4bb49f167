"""Whatever is typed, a command answers with one JSON object or refuses in one line."""

import json
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from trainer.base.options import options_of
from trainer.cli import arguments, main
from trainer.counting.convention import Convention
from trainer.game.rules import GAME, Rules

GOOD = {
    "count": {"--cards": "2 K"},
    "advise": {"--hand": "T,6", "--up": "A", "--running-count": "1", "--cards-left": "52"},
    "replay": {
        "--hand": "8,8",
        "--dealer": "A,6,T",
        "--draws": "3,T,T",
        "--plays": "split,double,stand",
        "--bet": "5",
        "--side": "bust=1",
    },
    "deal": {"--rounds": "3", "--seed": "1"},
    "ev": {"--hand": "8,8", "--up": "T", "--unseen": "4 4 4 4 4 4 4 2 4 15"},
    "edge": {"--side": "bust"},
    "chart": {},
    "history": {"--import": "none.jsonl"},
    "coach": {},
}
ODD = [
    "",
    " ",
    "0",
    "-1",
    "1.5",
    "1/0",
    "9" * 40,
    "1e9",
    "nan",
    "inf",
    "A",
    "A,A",
    "T,T,T",
    "K♠",
    "²",
    "٣",
    "=",
    ":",
    "0:0",
    ".",
    "\n",
    "a\0b",
    "\udcff",
    "x" * 5000,
    "infinite",
    "double:0",
    "--json",
]
# Other games would each take seconds to analyse.
KEYS = [key for key, each in (options_of(Rules) | options_of(Convention)).items() if each.group != GAME]


@pytest.fixture(autouse=True)
def one_parser(monkeypatch):
    """Building it anew for each example would take most of the time."""
    monkeypatch.setattr(arguments, "_parser", cache(arguments._parser))


@settings(max_examples=500, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(GOOD)), st.data())
def test_no_traceback(capfd, tmp_path, monkeypatch, command, data):
    monkeypatch.chdir(tmp_path)
    flag = data.draw(
        st.sampled_from([*GOOD[command], "--rules", "--system", "--chart", "--data-dir", "--set", "--seed"])
    )
    value = data.draw(st.sampled_from(ODD))
    if flag == "--set":
        value = f"{data.draw(st.sampled_from([*KEYS, 'decks']))}={value}"
    status = main([command, *(word for pair in (GOOD[command] | {flag: value}).items() for word in pair), "--json"])
    printed = capfd.readouterr()
    if status == 0:
        assert isinstance(json.loads(printed.out), dict)
    else:
        assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert list(tmp_path.iterdir()) == []
