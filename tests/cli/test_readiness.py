import pytest

from tests.readiness.learners import FEW_ROUNDS, RAMP, fill, learner, without
from tests.user import User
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
        User(store).settings.set_ramp(RAMP)
        fill(store, learner(bets=lambda level: 1))
    said = ask(f"readiness --data-dir {tmp_path}")
    assert said["low"] < said["kept"] < said["high"] < 0
    assert said["win_per_hour"] == pytest.approx(said["kept"] * said["perfect_per_hour"])
    assert (said["verdict"], said["skills"][0]["skill"], said["missing"]) == ("losing", "bet", {})
    assert main(["readiness", "--data-dir", str(tmp_path)]) == 0
    assert "You would lose about" in capsys.readouterr().out


def test_it_gives_the_users_own_pace_and_what_is_untested(ask, tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    monkeypatch.setattr("trainer.readiness.estimate.PLAYERS", 20)
    rows = [(*row[:4], {**dict(*row[4:]), "response_ms": 20_000}) for row in without("insurance", learner())]
    with Store(tmp_path) as store:
        User(store).settings.set_ramp(RAMP)
        fill(store, rows)
    said = ask(f"readiness --data-dir {tmp_path}")
    assert said["rounds_per_hour"] == pytest.approx(62, abs=5)
    assert said["win_per_hour"] < said["perfect_per_hour"] * said["rounds_per_hour"] / 210
    assert {each["what"] for each in said["unproven"]} >= {"Taking insurance", "Turning down insurance"}
    assert all(0 < each["share"] <= 1 for each in said["unproven"])


def test_a_game_that_cannot_be_dealt_is_refused(refuse):
    assert "infinite" in refuse("readiness --set decks=infinite")
