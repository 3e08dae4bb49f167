from fractions import Fraction

import pytest

from trainer.history.buffered import BufferedStore
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.profile.practice_bankroll import PracticeBankroll
from trainer.profile.settings import Settings


def bankroll_in(store):
    return PracticeBankroll(Settings(store), store)


def test_two_windows_add_up_exactly_and_it_outlasts_them(tmp_path):
    with BufferedStore(tmp_path) as one, BufferedStore(tmp_path) as other:
        settings = Settings(one)
        settings.bankroll.set_today(Fraction(30_000))
        first, second = bankroll_in(one), bankroll_in(other)
        for _ in range(3):
            first.add(Fraction(1, 10))
            second.add(Fraction(-25, 3))
    with Store(tmp_path) as store:
        bankroll = bankroll_in(store)
        assert bankroll.balance == Fraction("29975.3")
        bankroll.reset()
        assert bankroll.balance == 30_000


@pytest.mark.parametrize("saved", ["much", [1, 0], [1.5, 2], {}])
def test_winnings_that_no_longer_read_count_as_none(tmp_path, saved):
    with Store(tmp_path) as store:
        store.set_setting(made.PRACTICE_WINNINGS, saved)
        bankroll = bankroll_in(store)
        bankroll.add(Fraction(5))
        assert bankroll.balance == bankroll.start + 5
