"""Simulated players who see only the screen: the good are never marked wrong, and the blind get nowhere."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from tests.drills.methods import BookMethod, wrong_side_method
from tests.drills.screen_players import ConstantPlayer, PerfectPlayer, TrayBlindPlayer, setup_of, sit_down
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.ramp import Ramp
from trainer.drills.registry import CASINO_DRILLS, DRILLS
from trainer.drills.skills import Skill

# All but single-deck KO have their analysis shipped, which keeps these tests quick.
GAMES = [
    ("shoe-h17", "hi-lo"),
    ("shoe-s17", "ko"),
    ("double-deck", "hi-lo"),
    ("shoe-s17", "red-7"),
    ("single-deck", "hi-lo"),
    ("single-deck", "ko"),
]
BOOKS = [
    ("illustrious-18", "hi-lo", "shoe-h17", {}),
    ("illustrious-18", "hi-lo", "single-deck", {}),
    ("apprenticeship", "hi-lo", "shoe-s17", {"tc_rounding": "truncate"}),
    ("apprenticeship", "hi-lo", "shoe-h17", {"tc_rounding": "truncate"}),
    ("apprenticeship", "hi-lo", "single-deck", {"tc_rounding": "truncate"}),
    ("ko-rookie", "ko", "shoe-s17", {}),
    ("ko-preferred", "ko", "shoe-s17", {}),
    ("ko-preferred", "ko", "single-deck", {}),
    ("red-7-simple", "red-7", "shoe-s17", {}),
]
LENGTHS = {"check-out": 1, "countdown": 1, "ace-side-count": 2, "running-count": 2, "table-scan": 2, "deviations": 30}
EVERY_DRILL = [name for name in (*DRILLS, "table") if name not in ("switch", *CASINO_DRILLS)]  # which have their own
QUESTIONS = 40


def play_perfectly(name, setup, method=None, **options):
    driver = sit_down(name, setup, **{"length": LENGTHS.get(name, 6), **options})
    log = PerfectPlayer(driver, method).play()
    assert log.mistakes == []
    assert not any(answer.aided for answer in log.answers)
    if name == "check-out":
        assert driver.subject.title == "Passed"
    return log


def by_chance(share, questions=QUESTIONS):
    """The most that a guesser gets, but for one time in several hundred."""
    return share + 3 * math.sqrt(share * (1 - share) / questions)


@pytest.mark.parametrize(("game", "system"), GAMES)
@pytest.mark.parametrize("name", EVERY_DRILL)
def test_a_perfect_player_is_never_marked_wrong(name, game, system):
    assert play_perfectly(name, setup_of(game, system)).graded


def test_a_perfect_switcher_is_never_marked_wrong():
    assert play_perfectly("switch", setup_of("switch")).graded


@pytest.mark.parametrize("resolution", ["full", "quarter", "exact"])
@pytest.mark.parametrize(
    ("name", "options"),
    [("table", {}), ("bets", {"count_as": "tray"}), ("deviations", {"count_as": "parts"})],
)
def test_nor_with_another_convention(name, options, resolution):
    setup = setup_of("double-deck", deck_resolution=resolution, deck_rounding="up", tc_rounding="round", players=3)
    assert play_perfectly(name, setup, **options).graded


@pytest.mark.parametrize("name", ["bets", "back-counting"])
def test_nor_with_an_ace_side_count(name):
    betting = Betting(Ramp.parse("0:1,1:2,2:4,3:8"), BetOptions(ace_side_count=True))
    assert play_perfectly(name, setup_of("shoe-s17", "hi-opt-2"), betting=betting, length=30).graded


@pytest.mark.parametrize(("book", "system", "game", "convention"), BOOKS)
def test_a_player_of_the_chosen_book_is_never_marked_wrong(book, system, game, convention):
    setup = setup_of(game, system, book, **convention)
    method = BookMethod(book, setup.rules)
    for name in ("deviations", "index-recall", "basic", "table", "check-out"):
        log = play_perfectly(name, setup, method)
        assert log.graded or (book, name) == ("ko-rookie", "index-recall")


@pytest.mark.parametrize(("game", "system"), GAMES)
def test_the_wrong_side_of_an_index_never_passes(game, system):
    driver = sit_down("deviations", setup_of(game, system), length=QUESTIONS, basic_percent=0)
    player = PerfectPlayer(driver, wrong_side_method(driver.strategy))
    turned = [answer for answer in player.play().graded if answer.given != answer.expected]
    assert len(turned) > 0.8 * QUESTIONS
    assert not any(answer.correct for answer in turned)


@pytest.mark.parametrize(
    ("game", "decks", "readings"),
    [("single-deck", "1/2", 2), ("single-deck", "1", 2), ("double-deck", "1", 3), ("double-deck", "3/2", 3)],
)
@pytest.mark.parametrize("name", ["tray", "true-count"])
def test_a_pitch_game_cannot_be_passed_without_the_tray(name, game, decks, readings):
    log = TrayBlindPlayer(sit_down(name, setup_of(game), length=QUESTIONS), Fraction(decks)).play()
    assert log.share_right < by_chance(1 / readings)


@pytest.mark.parametrize("name", ["tray", "true-count"])
def test_nor_can_a_shoe(name):
    log = TrayBlindPlayer(sit_down(name, setup_of("shoe-s17"), length=QUESTIONS), Fraction(4)).play()
    assert log.share_right < by_chance(1 / 3)


@pytest.mark.parametrize(("game", "system"), [("shoe-s17", "ko"), ("single-deck", "hi-lo")])
@pytest.mark.parametrize(
    ("name", "chance"),
    [
        ("tags", 1 / 2),
        ("running-count", 1 / 5),
        ("table-scan", 1 / 5),
        ("true-count", 1 / 4),
        ("bets", 1 / 2),
        ("basic", 1 / 3),
        ("deviations", 1 / 3),
        ("index-recall", 1 / 3),
    ],
)
def test_the_best_constant_answer_gets_what_chance_allows(name, chance, game, system):
    def score(always, length):
        return ConstantPlayer(sit_down(name, setup_of(game, system), length=length), always).play()

    # The seed is the same, so the second run gives the answer that did best in its own first questions.
    ((commonest, _),) = Counter(answer.expected for answer in score(1, 15).graded).most_common(1)
    always = str(commonest) if DRILLS[name].skills[0] is Skill.TAG else commonest
    assert 0 < score(always, QUESTIONS).share_right < by_chance(chance)


@pytest.mark.parametrize(
    ("name", "game", "always", "chance"),
    [
        ("countdown", "shoe-s17", 0, 1 / 3),
        ("ace-side-count", "shoe-s17", 3, 1 / 4),
        ("switch", "switch", "keep", 1 / 2),
        ("switch", "switch", "switch", 1 / 2),
    ],
)
def test_nor_does_it_in_the_other_drills(name, game, always, chance):
    log = ConstantPlayer(sit_down(name, setup_of(game), length=QUESTIONS), always).play()
    assert 0 < log.share_right < by_chance(chance)


def test_always_watching_is_wrong_in_about_half_of_the_rounds():
    class AlwaysWatches(PerfectPlayer):
        def choice(self, offered):
            return "out"

    log = AlwaysWatches(sit_down("back-counting", setup_of("shoe-s17"), length=120)).play()
    joins = [answer.correct for answer in log.graded if answer.skill == Skill.JOIN]
    assert sum(joins) / len(joins) < by_chance(1 / 2, len(joins))


def test_a_player_who_never_counts_fails_the_check_out():
    class NeverCounts(PerfectPlayer):
        def running(self):
            return self.start

    driver = sit_down("check-out", setup_of("double-deck"))
    NeverCounts(driver).play()
    assert driver.subject.title == "Not passed"
