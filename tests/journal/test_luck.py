from datetime import date
from fractions import Fraction
from random import Random

import pytest

from trainer.history.journal.entry import JournalEntry
from trainer.journal.luck import AfterCosts, Luck, LuckFinding, Record, luck_in_words
from trainer.journal.summary import record_of, scored_records
from trainer.readiness.result import METHOD, Readiness

WIN, DEVIATION = 25, 500  # an hour, so that N0 is 400 hours


def record(hours, result, win=WIN):
    return Record(hours, result, win * hours, DEVIATION**2 * hours, abs(win) * hours)


def measured(kept, swings=1.0):
    return Readiness("2026-01-01", "six decks", "id", METHOD, kept=kept, swings=swings)


def scored(sessions, kept):
    return Luck(sessions, [(sessions, measured(kept))])


def findings(seed, win, sessions):
    """After every session. One session in six meets many high counts, so the tails are fat, as a counter's are."""
    rng, hours, result = Random(seed), 0, 0
    for _ in range(sessions):
        length = rng.choice((1, 2, 3, 4, 10))
        variance = 3.5 if rng.random() < 1 / 6 else 0.5
        hours += length
        result += rng.gauss(win * length, DEVIATION * (variance * length) ** 0.5)
        yield Luck(record(hours, result))


def test_a_perfect_counter_who_looks_after_every_session_is_seldom_blamed():
    blamed = [any(each.falls_short_of(each.perfect) for each in findings(seed, WIN, 500)) for seed in range(300)]
    assert 0 < sum(blamed) <= 0.05 * len(blamed)


def test_a_real_loser_with_many_hours_is_told():
    told = [[*findings(seed, -WIN, 500)][-1].finding is LuckFinding.NOT_LUCK for seed in range(100)]
    assert sum(told) >= 90


def test_someone_without_an_edge_is_seldom_called_a_winner():
    praised = [any(each.finding is LuckFinding.WINNER for each in findings(seed, 0, 40)) for seed in range(80)]
    assert sum(praised) <= 0.05 * len(praised)


@pytest.mark.parametrize(
    ("hours", "result", "win", "finding"),
    [
        (40, 5000, WIN, LuckFinding.TOO_FEW_HOURS),
        (40, -3000, WIN, LuckFinding.TOO_FEW_HOURS),
        (40, -6500, WIN, LuckFinding.WORRYING),
        (40, -12_000, WIN, LuckFinding.NOT_LUCK),
        (40, 20_000, -5, LuckFinding.NO_EDGE),
        (6000, 150_000, WIN, LuckFinding.WINNER),
        (6000, 90_000, WIN, LuckFinding.UNDECIDED),
        (1, -1e9, WIN, LuckFinding.NOT_LUCK),
    ],
)
def test_each_finding_has_its_words(hours, result, win, finding):
    luck = scored(record(hours, result, win), 0.5)
    assert luck.finding is finding
    assert (luck_in_words(luck).role == "good") == (finding is LuckFinding.WINNER)


def test_the_hours_that_it_takes_are_those_at_which_breaking_even_is_found_out():
    luck = Luck(record(40, 900))
    hours = luck.hours_to_show(luck.record.expected)
    assert Luck(record(1.01 * hours, 0)).finding is LuckFinding.NOT_LUCK
    assert Luck(record(0.99 * hours, 0)).finding is LuckFinding.WORRYING
    assert "about 3,800 hours" in luck_in_words(luck).meaning


def test_readiness_never_raises_the_expectation():
    assert scored(record(100, 0), 0.6).as_measured.expected == pytest.approx(1500)
    assert scored(record(100, 0), 1.2).as_measured.expected == 2500
    assert scored(record(100, 0, win=-10), 0.6).as_measured.expected < -1000


def test_readiness_says_whether_practice_explains_a_loss():
    loser = record(2000, -50_000)
    assert "could explain" in luck_in_words(scored(loser, -0.8)).readiness
    assert "do not explain" in luck_in_words(scored(loser, 0.9)).readiness
    assert "no edge yet" in luck_in_words(scored(record(10, 3000), -0.2)).readiness


def test_a_score_speaks_only_for_the_sessions_at_its_own_table():
    def session(game, expected):
        return JournalEntry(
            date=date(2026, 3, 1), game=game, hours=Fraction(10), result=Fraction(0), expected=expected, deviation=900
        )

    entries = [session("Home", 100), session("Away", 400), session("Elsewhere", 1000)]
    luck = Luck(record_of(entries), scored_records(entries, {"Home": measured(0.9), "Away": measured(0.5)}))
    assert luck.as_measured.expected == pytest.approx(90 + 200)
    assert "in the 20 hours at scored tables" in luck_in_words(luck).readiness
    assert "no readiness score at these tables" in luck_in_words(Luck(record_of(entries))).readiness


@pytest.mark.parametrize(("costs", "role"), [(1000, "good"), (150_000, "warn"), (400_000, "warn")])
def test_a_winner_is_not_praised_if_the_costs_take_the_win_or_the_edge(costs, role):
    winner = record(5000, 300_000)
    luck = Luck(winner, takings=AfterCosts(winner.result, costs, winner.expected))
    words = luck_in_words(luck)
    assert (luck.finding, words.role, "Your costs" in words.meaning) == (LuckFinding.WINNER, role, role == "warn")
