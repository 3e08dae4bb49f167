import pytest

from tests.ui.player import Player


@pytest.fixture
def player(qtbot, tmp_path):
    seated = Player(qtbot, tmp_path / "data")
    yield seated
    seated.close()
