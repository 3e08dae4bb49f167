"""An edit that meets another window's, or a corrected import."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.journal.edits import with_edit

PLAYED = JournalEntry(date=date(2026, 3, 6), hours=Fraction(2), result=Fraction(100))
STAKED = replace(PLAYED, buy_in=Fraction(500), cash_out=Fraction(600))


def changed(entry, **amounts):
    return replace(entry, **{name: Fraction(amount) for name, amount in amounts.items()})


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("opened", "one", "other", "both"),
    [
        (PLAYED, changed(PLAYED, tips=20), changed(PLAYED, result=-100), changed(PLAYED, tips=20, result=-100)),
        (
            STAKED,
            changed(STAKED, tips=20),
            changed(STAKED, cash_out=0, result=-500),
            changed(STAKED, tips=20, cash_out=0, result=-500),
        ),
        (
            PLAYED.at_rate("EUR", Fraction(2)),
            PLAYED.at_rate("EUR", Fraction(3)),
            changed(PLAYED, result=-100, expenses=40).at_rate("EUR", Fraction(2)),
            changed(PLAYED, result=-100, expenses=40).at_rate("EUR", Fraction(3)),
        ),
    ],
)
def test_edits_of_different_fields_are_both_kept(opened, one, other, both, step):
    first, second = (one, other)[::step]
    assert with_edit(first, opened, second) == both


@pytest.mark.parametrize("step", [1, -1])
def test_amounts_that_must_agree_are_those_of_the_later_edit(step):
    flight = JournalEntry(kind=EntryKind.COST, date=PLAYED.date, expenses=Fraction(400))
    deposit = replace(changed(flight, expenses=0, moved=400), kind=EntryKind.TRANSFER)
    for opened, edits in (
        (STAKED, (changed(STAKED, tips=20, result=120), changed(STAKED, tips=5))),
        (flight, (deposit, changed(flight, expenses=450))),
    ):
        first, second = edits[::step]
        assert with_edit(first, opened, second) == second
