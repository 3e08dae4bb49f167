from tests.user import User
from trainer.drills.registry import DRILLS
from trainer.history.store import Store


def test_a_drill_borrows_its_game_and_leaves_the_user_s_alone(tmp_path):
    with Store(tmp_path) as store:
        user = User(store)
        user.systems.choose("ko")
        before = user.settings.setup
        strategy = user.runs.start(DRILLS["switch"]).practice.strategy
        assert (strategy.rules.variant, strategy.system.name) == ("switch", "ko")
        assert User(store).settings.setup == user.settings.setup == before
