import pytest

from trainer.analysis.advantage import advantage_at
from trainer.game.rules import Rules
from trainer.library import analyses
from trainer.library.catalog import presets, systems
from trainer.library.setup import Setup


def test_each_count_is_analysed_once_even_across_launches(monkeypatch, tmp_path):
    analysed = []

    def analyse(rules, system, step):
        analysed.append(step)
        return float(step)

    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at_step", analyse)
    for _ in range(2):
        assert analyses.cached_advantage(Rules(decks=5), systems()["hi-lo"], 3) == 1.5
        analyses._cached_step.cache_clear()
    assert analysed == [1, 2]


def forbid_analysis(monkeypatch):
    analyses._cached_step.cache_clear()
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at_step", lambda *_: pytest.fail("it was analysed"))


def test_no_preset_and_no_system_needs_any_analysis(monkeypatch):
    forbid_analysis(monkeypatch)
    games = [(Setup.default().with_game(preset).rules, systems()["hi-lo"]) for preset in presets()]
    for rules, system in games + [(Rules(), system) for system in systems().values()]:
        by_count = [analyses.cached_advantage(rules, system, count) for count in range(-80, 81)]
        assert by_count[80] < by_count[84]


def test_a_shipped_advantage_is_what_the_analysis_gives():
    game = Rules(), systems()["zen"], 5
    assert analyses.cached_advantage(*game) == pytest.approx(advantage_at(*game), abs=1e-4)


def test_other_rules_are_prepared_for_the_common_counts(monkeypatch, tmp_path):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at_step", lambda rules, system, step: float(step))
    game = Rules(decks=7), systems()["hi-lo"]
    analyses.prepare_advantages(*game)
    forbid_analysis(monkeypatch)
    assert [analyses.cached_advantage(*game, count) for count in (-7, 0, 7)] == pytest.approx([-3.5, 0, 3.5])
    analyses._cached_step.cache_clear()
