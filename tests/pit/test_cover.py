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


def test_never_raising_after_a_loss_buys_rounds(monkeypatch):
    found = first_figures(monkeypatch, "1:1,2:2,3:4,4:6,5:8", 800)
    assert 20 < found.own.mean < 150
    assert found.bought[CoverRule.NO_RAISE_AFTER_LOSS].mean > 0


def test_a_flat_plan_is_given_no_lifetime(monkeypatch):
    found = first_figures(monkeypatch, "0:1", 50)
    assert "more than 1,000 rounds" in words.lifetime(found, 100)
    assert set(found.bought.values()) == {None}


def test_only_the_rule_about_size_is_said_to_be_beyond_the_test():
    said = {rule: words.about(rule, False, cover.Rounds(1, 2)) for rule in CoverRule}
    assert "ignores how large a raise is" in said.pop(CoverRule.AT_MOST_DOUBLE)
    assert set(said.values()) == {"It makes no clear difference to this test."}
