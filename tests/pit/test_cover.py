from trainer.counting.betting import Betting
from trainer.counting.plan import CoverRule
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pit import cover, words


def first_figures(monkeypatch, ramp, rounds):
    monkeypatch.setattr(cover, "FEWEST_BATCHES", 2)
    monkeypatch.setattr(cover, "_BATCH_ROUNDS", rounds)
    return next(cover.lifetimes(Table(Setup.default().with_game("double-deck"), Betting(Ramp.parse(ramp)))))


def test_holding_bets_back_buys_rounds_for_a_wide_spread(monkeypatch):
    found = first_figures(monkeypatch, "0:1,1:60", 800)
    assert 20 < found.own.mean < 150
    assert found.bought[CoverRule.NO_RAISE_AFTER_LOSS].mean > 0


def test_smaller_jumps_buy_rounds_and_a_narrower_spread_lasts_longer(monkeypatch):
    narrow, wide = (first_figures(monkeypatch, ramp, 500) for ramp in ("0:1,1:2,2:6", "0:1,1:2,2:12"))
    assert narrow.own.mean > 2 * wide.own.mean
    assert all(found.bought[CoverRule.AT_MOST_DOUBLE].mean > 50 for found in (narrow, wide))


def test_a_flat_plan_is_given_no_lifetime(monkeypatch):
    found = first_figures(monkeypatch, "0:1", 50)
    assert "more than 1,000 rounds" in words.lifetime(found, 100)
    assert set(found.bought.values()) == {None}


def test_a_rule_is_praised_or_blamed_only_beyond_its_error():
    said = [words.about(False, cover.Rounds(mean, 2)) for mean in (-9, 1, 9)]
    assert all(word in each for word, each in zip(("sooner", "no clear difference", "longer"), said, strict=True))
