import json
import subprocess
import sys

import pytest

from tests.support import HI_LO, reference
from trainer.cli import main


@pytest.mark.parametrize(
    "case",
    reference("table-cases.tsv") + reference("variant-cases.tsv") + reference("spanish21-cases.tsv"),
    ids=lambda case: case["what"],
)
def test_reference_case(ask, case):
    assert json.loads(case["expected"]).items() <= ask(case["command"]).items()


NO_HOLE, ORIGINAL = "--set hole_card=none", "--set hole_card=none-original-only"


@pytest.mark.parametrize(
    ("round_", "net", "running_count"),
    [
        ("--hand A,K --dealer 9,5,5", 15, -1),
        ("--hand A,K --dealer 9,5 --set blackjack_pays=6:5 --set show_hole_card=when-needed", 12, -2),
        ("--hand A,K --dealer A,K --insure", 10, -4),
        ("--hand A,K --dealer A,9 --insure", 10, -3),
        ("--hand T,9 --dealer A,K --insure", 0, -3),
        ("--hand T,8 --dealer A,6,4 --plays stand", 10, -1),
        ("--hand T,8 --dealer A,6,4 --plays stand --set hit_soft_17=true", -10, 0),
        ("--hand 6,5 --dealer T,9 --draws T --plays double:4", 14, 0),
        ("--hand T,6 --dealer T,9 --plays surrender --set surrender=late", -5, -1),
        ("--hand 8,8 --dealer 6,T,T --draws 8,3,T,T,T --plays split,split,double,stand,stand", 40, -3),
        ("--hand A,A --dealer 9,T --draws A,9 --plays split", 0, -4),
        ("--hand A,A --dealer 9,T --draws A,9,9,9 --plays split,split --set resplit_aces=true", 30, -4),
        (f"--hand T,6 --dealer T,A --plays surrender --set surrender=late {NO_HOLE}", -10, -2),
        (f"--hand T,6 --dealer T,2,5 --plays surrender --set surrender=late {NO_HOLE}", -5, 0),
        (f"--hand T,6 --dealer T,A --draws T --plays hit {NO_HOLE}", -10, -2),
        (f"--hand T,6 --dealer A,K --draws T --plays hit --insure {NO_HOLE}", 0, -3),
        ("--hand T,6 --dealer A,9 --plays stand --set surrender=early", -10, -1),
        ("--hand T,6 --dealer T,A --set surrender=early", -10, -2),
        (f"--hand T,6 --dealer T,A --plays surrender --set surrender=early-not-ace {NO_HOLE}", -5, -1),
        ("--hand 2,3 --dealer T,T --draws 2,3,4 --plays hit,hit,hit --set charlie=5", 10, 3),
        (f"--hand 2,3 --dealer T,A --draws 2,3,4 --plays hit,hit,hit --set charlie=5 {NO_HOLE}", -10, 3),
        ("--hand 2,3 --dealer T,T --draws 2,4,T --plays hit,hit,hit --rules home --set charlie=5", 20, 1),
        ("--hand 8,6 --dealer T,T --draws 7 --plays hit --rules home", 20, -1),
        ("--hand 8,6 --dealer T,T --draws 7 --plays double --rules home", 20, -1),
        ("--hand 7,7 --dealer T,T --draws 7,7,T --plays split,hit,stand --rules home", 0, -3),
        ("--rules switch --hand A,K --hand T,9 --dealer T,2,T --plays keep,stand", 10, -4),
        ("--rules switch --hand A,K --hand 9,Q --dealer T,2,T --plays switch,stand", 0, -4),
        ("--rules switch --hand A,K --hand 9,9 --dealer A,K --insure --side super-match=1", 11, -4),
        ("--rules switch --hand K,K --hand Q,Q --dealer T,T --plays keep,stand,stand --side super-match=1", 8, -6),
        ("--rules free-bet --hand 8,8 --dealer T,T --draws T,T --plays split,stand,stand", -10, -4),
        ("--rules free-bet --hand 8,8 --dealer T,T --draws T,A,5 --plays split,stand,double", -20, -3),
        ("--rules free-bet --hand 8,8 --dealer T,7 --draws 3,T,2,T --plays split,double,double", 40, -1),
        ("--rules free-bet --hand T,T --dealer T,2,T --plays stand --side bust=2", 5, -3),
        (f"--hand A,K --dealer 9 {NO_HOLE}", 15, -2),
        (f"--hand 8,8 --dealer T,A --draws T,6,T --plays split,stand,hit {NO_HOLE}", -20, -3),
        (f"--hand 8,8 --dealer T,A --draws 6,T,6,T --plays split,hit,hit {ORIGINAL}", -10, -2),
    ],
)
def test_replay(ask, round_, net, running_count):
    assert ask(f"replay --bet 10 {round_}") == {"net": net, "running_count": running_count}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("count --cards 'A 1'", "'1' is not a card"),
        ("count --cards 7 --system red-7", "suit"),
        ("count --cards 'A A A A A' --set decks=1", "5 cards of value A"),
        ("count --cards A --set decks=9", "1 to 8"),
        ("count --cards A --set decks=infinite", "infinite"),
        ("count --cards A --set dekcs=1", "did you mean decks"),
        ("count --cards A --set decks", "KEY=VALUE"),
        ("count --cards A --system nope", "hi-lo"),
        ("count --cards A --rules nope", "shoe-s17"),
        ("count --cards A --chart nope", "basic"),
        ("count", "--cards"),
        ("frobnicate", "frobnicate"),
        ("deal --rounds 0", "--rounds"),
        ("deal --rounds 1 --set players=7 --set boxes=2", "7 boxes"),
        ("deal --rounds 1 --set table_min=600", "table_max"),
        ("advise --hand T,T,T --up 2 --running-count 0 --cards-left 52", "busted"),
        ("advise --hand T,2 --up 2 --running-count nan --cards-left 52", "not a number"),
        ("advise --hand T,2 --up 2 --running-count 0 --cards-left 400", "312"),
        ("replay --hand T,6 --dealer T,9", "missing"),
        ("replay --hand T,6 --dealer T,9 --plays stand,hit", "left over"),
        ("replay --hand T,6 --dealer T,9 --plays split", "cannot split"),
        ("replay --hand T,6 --dealer T,9 --plays hit", "--draws"),
        ("replay --hand T,6 --dealer T,2 --plays stand", "--dealer"),
        ("replay --hand T,6 --dealer T,9 --plays stand --insure", "ace"),
        ("replay --hand 5,6 --dealer T,9 --draws T --plays double:2", "up to the bet"),
        (
            "replay --hand 5,6 --dealer T,9 --draws T --plays double:0.5 --set double_for_less=false",
            "for less",
        ),
        ("replay --hand T,6 --dealer T,9 --plays stand --bet 501", "table_max"),
        ("replay --hand T,6 --dealer T,9 --plays stand --bet 1,000", "thousands"),
        ("edge --side super-match", "switch"),
        ("edge --rules switch --set surrender=early", "variant=switch needs surrender=none"),
        ("replay --rules switch --hand T,6 --dealer T,9 --plays stand", "twice"),
        ("replay --hand T,6 --dealer A,9 --plays surrender --set surrender=early-not-ace", "cannot surrender"),
        ("replay --rules free-bet --hand 5,6 --dealer T,9 --draws T --plays double:0.5", "free"),
        ("drill nope", "running-count"),
        ("drill running-count --pace-ms 50", "100 to 3000"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(refuse, tmp_path, command, cause):
    assert cause in refuse(command)
    assert not (tmp_path / "default-data").exists()


def test_a_rules_file_takes_any_key_and_is_named_when_wrong(ask, refuse, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('\ufeffdecks = 2\npenetration = "75%"\ndeck_resolution = "exact"\n', encoding="utf-8")
    assert ask(f"count --cards 2,3 --rules '{file}'")["decks_left"] == 102 / 52
    for text in ("decks = 12", "decks = = 1", "decks = [1]"):
        file.write_text(text)
        assert "mine.toml" in refuse(f"count --cards 2 --rules '{file}'")


def test_deal_repeats_with_a_seed_and_shuffles_after_the_cut_card(ask):
    command = "deal --rounds 200 --seed 5 --set players=3"
    rounds = ask(command)["rounds"]
    assert rounds == ask(command)["rounds"]
    seen = []
    for each in rounds:
        assert each["shuffled"] == (not seen or len(seen) + 1 > 234)
        seen = [] if each["shuffled"] else seen
        assert each["running_count"] == sum(HI_LO[card[0]] for card in seen)
        seen += each["cards"]


def test_a_continuous_shuffler_starts_every_round_at_the_initial_count(ask):
    rounds = ask("deal --rounds 30 --system ko --set shuffler=continuous")["rounds"]
    assert {(each["running_count"], each["shuffled"]) for each in rounds[1:]} == {(-20, False)}


def test_without_json_a_table_is_printed(capsys):
    assert main(["count", "--cards", "K♠ 10h 5"]) == 0
    assert capsys.readouterr().out.splitlines()[0].split() == ["running", "count", "-1"]


def test_questions_import_neither_qt_nor_numpy():
    code = "import sys, trainer.cli as c; c.main(['deal', '--rounds=1']); print({'PySide6', 'numpy'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_shared_options_may_come_before_the_command(ask):
    assert ask("--set decks=1 --system=ko count --cards 7")["running_count"] == 1
