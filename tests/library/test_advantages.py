from trainer.game.rules import Rules
from trainer.library import advantages
from trainer.library.catalog import systems


def test_each_count_is_analysed_once_even_across_launches(monkeypatch, tmp_path):
    analysed = []

    def analyse(rules, system, step):
        analysed.append(step)
        return float(step)

    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at_step", analyse)
    for _ in range(2):
        assert advantages.cached_advantage(Rules(decks=5), systems()["hi-lo"], 3) == 1.5
        advantages._cached_step.cache_clear()
    assert analysed == [1, 2]
