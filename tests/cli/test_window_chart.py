"""The chart that the window starts from."""

from dataclasses import replace

import pytest

from tests.user import User
from trainer.cli import main
from trainer.history.store import Store
from trainer.library.charts import listed_chart


@pytest.mark.parametrize(
    ("stored", "options", "chart"),
    [
        (None, "--set decks=1", "short-list"),
        (None, "--system ko", "short-list"),
        (None, "--system ko --chart ko-rookie", "ko-rookie"),
        ("generated", "--set decks=1", "generated"),
        ("apprenticeship", "--system hi-lo", "apprenticeship"),
    ],
)
def test_a_new_user_gets_a_short_list_and_a_stored_choice_stays(tmp_path, monkeypatch, stored, options, chart):
    if stored is not None:
        with Store(tmp_path) as store:
            store.set_setting("setup", {"values": {}, "system": "hi-lo", "chart": stored})
    opened = []

    def open_window(context, drill):
        opened.append(context.settings.setup.chart)
        return 0

    monkeypatch.setattr("trainer.ui.app.open_window", open_window)
    assert main(["drill", "basic", "--data-dir", str(tmp_path), *options.split()]) == 0
    assert opened == [chart]


def test_rules_from_the_command_line_say_when_they_set_an_own_chart_aside(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        user = User(store)
        user.charts.save(replace(listed_chart(user.settings.setup), name="", title="Mine"))
    told = []
    monkeypatch.setattr("trainer.ui.app.open_window", lambda context, drill: told.extend(context.store.news) or 0)
    assert main(["drill", "basic", "--data-dir", str(tmp_path), "--set", "hit_soft_17=true"]) == 0
    assert ["Mine was made for another game" in each for each in told] == [True]
