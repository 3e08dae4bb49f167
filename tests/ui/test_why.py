from fractions import Fraction

import pytest

from trainer.counting.count import Count
from trainer.drills.script import Play
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import Action, Situation
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.practice.explaining import Explanation
from trainer.ui.why import WhyPanel, crossing_words


@pytest.fixture
def why(qtbot):
    def show(unseen=(), chosen=None):
        strategy, panel = strategy_for(Setup.default()), WhyPanel()
        qtbot.addWidget(panel)
        situation = Situation.dealt(strategy.rules, parse_cards("T 2"), parse_card("3"))
        panel.show_play(strategy, Play(situation, Count(Fraction(0), sum(unseen) or 200), unseen), chosen)
        qtbot.waitUntil(lambda: not panel.jobs.busy, timeout=30000)
        return panel

    return show


def test_marks_the_charts_play_and_the_users(why):
    panel = why(chosen=Action.DOUBLE)
    marks = {name.text(): mark.text() for name, _, mark in panel.rows}
    assert (marks["Hit"], marks["Stand"], marks["Double"]) == ("✓ your chart", "", "your play")
    assert "typical shoe" in panel.note.text()
    assert panel.crossing.text().count("standing overtakes hitting at a true count of about +1")
    assert panel.maxim.text().startswith("Only a ten can bust your 12")
    assert panel.gap.isHidden()
    assert len(panel.plot.lines.lines) == 3


def test_keeps_to_the_chart_when_the_very_cards_favour_another_play(why):
    panel = why((4,) * 9 + (60,))
    note = panel.note.text()
    assert "for the 96 cards still to come" in note
    assert panel.gap.text().endswith("Your chart's play is still the one to learn.")


def test_too_few_cards_are_refused_in_words(why):
    panel = why((0, 1, *[0] * 8))
    assert "cannot be priced" in panel.note.text()
    assert panel.plot is None


@pytest.mark.parametrize(
    ("stand", "words"), [([-1, 3], "of about +1."), ([-2, -1], "hitting is best"), ([1, 2], "The plot shows")]
)
def test_crossing_is_interpolated(stand, words):
    assert words in crossing_words(Explanation({}, "True count", 0, [0, 4], {Action.HIT: [0, 0], Action.STAND: stand}))


def test_a_play_without_a_count_is_explained_by_basic_strategy_alone(qtbot):
    strategy, panel = strategy_for(Setup.default()), WhyPanel()
    qtbot.addWidget(panel)
    sixteen = Situation.dealt(strategy.rules, parse_cards("T 6"), parse_card("K"))
    panel.show_play(strategy, Play.without_count(strategy, sixteen))
    qtbot.waitUntil(lambda: not panel.jobs.busy, timeout=30000)
    assert {name.text(): mark.text() for name, _, mark in panel.rows}["Hit"] == "✓ your chart"
    assert ("count" in panel.reason.text() + panel.note.text(), panel.plot) == (False, None)
