import pytest

from tests.support import reference
from trainer.analysis.advantage import advantage_at
from trainer.game.rules import Rules
from trainer.library.catalog import systems


def test_the_advantage_agrees_with_an_independent_simulation():
    simulated = {int(row["true_count"]): float(row["advantage_percent"]) for row in reference("true-counts.csv")}
    for floored in (-2, -1, 1, 2, 3):
        found = advantage_at(Rules(), systems()["hi-lo"], floored + 0.5)
        assert found == pytest.approx(simulated[floored], abs=0.15)
