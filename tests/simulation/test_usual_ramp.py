import pytest

from benchmarks.default_ramps import best_ramp
from trainer.library.charts import strategy_for, usual_ramp
from trainer.library.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.runner import final


@pytest.mark.parametrize(
    ("system", "game"),
    [
        ("hi-lo", "shoe-s17"),
        ("hi-lo", "single-deck"),
        ("hi-opt-1", "shoe-s17"),  # small tags
        ("zen", "shoe-s17"),  # large tags
        ("victor-apc", "shoe-s17"),  # divided by half decks
        ("ko", "shoe-s17"),  # not divided
    ],
)
def test_the_usual_ramp_reaches_nine_tenths_of_the_best_score(system, game):
    setup = Setup.default().with_game(game).with_system(system)
    results = final(Game(strategy_for(setup)), 4_000_000, seed=1, threads=1)
    assert results.priced(usual_ramp(setup)).score > 0.9 * results.priced(best_ramp(results)).score > 0
