from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import reference
from trainer.counting.convention import Convention
from trainer.counting.ramp import Ramp
from trainer.counting.system import INSURANCE_EFFECTS, System, effects_of_removal, tag_correlation
from trainer.game.cards import STANDARD_DECK
from trainer.library.catalog import find_system, systems


@pytest.mark.parametrize("row", reference("systems.csv"), ids=lambda row: row["system"])
def test_tags(row):
    system = find_system(row["system"])
    assert system.mean_tags == tuple(Fraction(row[value]) for value in "A23456789T")
    assert bool(system.ace_adjustment) == ("ace side count" in row["note"])
    assert tag_correlation(system, effects_of_removal(STANDARD_DECK)) == pytest.approx(
        float(row["betting_correlation"]), abs=0.02
    )
    assert tag_correlation(system, INSURANCE_EFFECTS) == pytest.approx(float(row["insurance_correlation"]), abs=0.02)
    assert System.from_data(system.to_data()) == system


@pytest.mark.parametrize("row", reference("unbalanced.csv"))
def test_published_initial_counts(row):
    assert find_system(row["system"]).initial_count(int(row["decks"])) == int(row["initial_running_count"])


@pytest.mark.parametrize("row", [row for row in reference("unbalanced.csv") if row["key_count"]])
def test_published_key_counts_and_pivots(row):
    system, decks = find_system(row["system"]), int(row["decks"])
    assert system.key_count(decks) == int(row["key_count"])
    assert not row["pivot"] or system.pivot(decks) == int(row["pivot"])


@pytest.mark.parametrize("system", systems().values(), ids=systems())
def test_starts_and_key_counts_lie_in_line(system):
    starts = [system.initial_count(decks) for decks in range(1, 9)]
    assert starts == sorted(starts, reverse=True)
    for decks, start in enumerate(starts, 1):
        if system.divisor is None:
            assert start < system.key_count(decks)
        else:
            assert (system.key_count(decks), system.pivot(decks)) == (None, None)


def test_missing_decks_follow_their_neighbours():
    for name in ("kiss-2", "kiss-3"):
        assert [systems()[name].initial_count(decks) for decks in range(1, 9)] == [18, 17, 15, 13, 11, 9, 7, 5]
    assert [systems()["ko"].key_count(decks) for decks in range(1, 9)] == [2, 1, 0, -1, -3, -4, -5, -6]


def test_a_copy_with_one_start_keeps_its_pivot_and_moves_its_key_count():
    own = replace(systems()["ko"], name="mine", initial_counts={6: Fraction(0)})
    assert (own.initial_count(2), own.pivot(2), own.key_count(6)) == (16, 24, 16)


def test_two_bets_rise_at_the_key_count():
    assert str(Ramp.two_bets(systems()["ko"], 6)) == "-5:1,-4:8"


def test_other_initial_counts():
    assert systems()["ko"].initial_count(3) == -8
    assert systems()["uston-ss"].initial_count(3) + systems()["uston-ss"].count(STANDARD_DECK.cards * 3) == 0


@pytest.mark.parametrize(
    ("system", "cards", "running", "true"),
    [
        ("red-7", "7h 7d 7s", -2, None),
        ("kiss-3", "2s 2c 2h", 19, None),
        ("halves", "5 5 5 2 9", 4.5, 2),
        ("mentor", "3 4 5", 6, 6),
        ("victor-apc", "5 5 5", 9, 2),
        ("ace-five", "5 5 A", 1, None),
    ],
)
def test_colours_fractions_and_divisors(ask, system, cards, running, true):
    counted = ask(f"count --set decks=2 --system {system} --cards '{cards}'")
    assert counted == {"running_count": running, "decks_left": 2, "true_count": true}


@pytest.mark.parametrize(
    ("resolution", "rounding", "unseen", "decks"),
    [
        ("half", "nearest", 65, 1.5),
        ("half", "nearest", 64, 1),
        ("half", "nearest", 0, 0.5),
        ("full", "up", 53, 2),
        ("full", "up", 52, 1),
        ("quarter", "nearest", 20, 0.5),
        ("exact", "nearest", 0, Fraction(1, 52)),
    ],
)
def test_decks_left(resolution, rounding, unseen, decks):
    assert Convention(resolution, rounding).decks_left(unseen, STANDARD_DECK) == decks


@pytest.mark.parametrize(
    ("rounding", "counts"), [("floor", [-2, -1, 1]), ("truncate", [-1, 0, 1]), ("round", [-1, 0, 2])]
)
def test_true_count_rounding(rounding, counts):
    assert [Convention(tc_rounding=rounding).rounded(Fraction(n, 2)) for n in (-3, -1, 3)] == counts
