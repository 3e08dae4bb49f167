import pytest

from tests.readiness.learners import FEW_ROUNDS, fill, learner
from trainer.cli import main
from trainer.history.store import Store


def test_without_a_history_it_says_what_is_needed_and_writes_nothing(ask, tmp_path):
    said = ask(f"readiness --data-dir {tmp_path / 'none'}")
    assert [said[key] for key in ("kept", "low", "high", "skills")] == [None] * 4
    assert said["missing"] == {"running-count": 15, "tray": 10, "true-count": 15, "play": 50, "bet": 15}
    assert not (tmp_path / "none").exists()


def test_a_learner_who_never_raises_is_told_that_they_lose(ask, capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    with Store(tmp_path) as store:
        fill(store, learner(bets=lambda level: 1))
    said = ask(f"readiness --data-dir {tmp_path}")
    assert said["low"] < said["kept"] < said["high"] < 0
    assert said["win_per_hour"] == pytest.approx(said["kept"] * said["perfect_per_hour"])
    assert (said["verdict"], said["skills"][0]["skill"], said["missing"]) == ("losing", "bet", {})
    assert main(["readiness", "--data-dir", str(tmp_path)]) == 0
    assert "You would lose about" in capsys.readouterr().out


def test_a_game_that_cannot_be_dealt_is_refused(refuse):
    assert "infinite" in refuse("readiness --set decks=infinite")
