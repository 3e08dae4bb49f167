"""What the window holds must not grow with its use, nor what it reads with the number of saved things."""

from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication

from tests.ui.player import Player
from trainer.history.settings import made
from trainer.history.settings.kinds import NamedSetting
from trainer.library import analyses, catalog
from trainer.library.setup import Setup
from trainer.profile.tables import SavedTables
from trainer.ui.lab.compare import CompareTab
from trainer.ui.pages import Page
from trainer.ui.printing import print_html


def delete_what_waits():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_the_art_of_a_page_that_was_left_is_let_go(player):
    player.window.go(Page.TABLE)
    stage = player.window.page(Page.TABLE).stage
    stage.repaint()
    assert stage.sprites.held
    player.window.go(Page.CHARTS)
    assert not stage.sprites.held


def test_the_art_for_an_earlier_size_is_let_go(player):
    player.window.go(Page.TABLE)
    stage, held = player.window.page(Page.TABLE).stage, []
    for width in (1200, 1100, 1300, 1200):
        player.window.resize(width, 700)
        QApplication.processEvents()
        stage.repaint()
        held.append(stage.sprites.held)
    assert 0 < held[-1] <= held[0]


def test_the_print_dialog_is_deleted(player):
    before = len(QApplication.allWidgets())
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().reject())
    print_html(player.window, "A chart")
    assert len(QApplication.allWidgets()) <= before


def test_changing_the_text_size_leaves_no_delegates_behind(player):
    player.window.go(Page.JOURNAL)
    settings, counts = player.context.settings, []
    for size in (115, 100, 115, 100):
        settings.set_appearance(replace(settings.appearance, text_size=size))
        delete_what_waits()
        counts.append(len(player.window.findChildren(QAbstractItemDelegate)))
    assert counts[3] == counts[1]


def test_only_the_latest_analyses_stay_in_memory(monkeypatch):
    for name, value in {"MOST_KEPT": 2, "_basics": {}, "_crossings": {}}.items():
        monkeypatch.setattr(analyses, name, value)
    for preset in list(catalog.presets())[:4] * 2:
        setup = Setup.default().with_game(preset)
        assert analyses.known_basics(setup.rules)
        assert analyses.known_crossings(setup.rules, setup.system)
    assert (len(analyses._basics), len(analyses._crossings)) == (2, 2)


def work_with_tables(qtbot, folder, count, is_one_in_use):
    """How many settings are read and how many items decoded, where each table has its own chart and system."""
    player = Player(qtbot, folder)
    context, window = player.context, player.window
    settings, tables = context.settings, SavedTables(context.settings, context.store)
    chart = settings.strategy().chart
    for number in range(count):
        context.systems.save(replace(settings.setup.system, name="", title=f"System {number}"))
        context.charts.save(replace(chart, title=f"Chart {number}"))
        settings.set_bet_options(replace(settings.betting.options, unit=Fraction(10 + number)))
        tables.save(f"Table {number:02}")
    with (
        patch.object(context.store, "setting", wraps=context.store.setting) as reads,
        patch.object(NamedSetting, "decoded", autospec=True, side_effect=NamedSetting.decoded) as decodes,
    ):
        for page in (Page.TABLE, Page.SETTINGS, Page.CHARTS, Page.JOURNAL, Page.LAB):
            if not is_one_in_use:
                made.TABLE_IN_USE.write(context.store, None)
            window.go(page)
            tables.choose("Table 01")
        lab = window.page(Page.LAB)
        lab.tabs.setCurrentWidget(lab.tab(CompareTab).parentWidget())
    player.close()
    own = [call for call in decodes.call_args_list if call.args[0] in (made.CHARTS, made.SYSTEMS)]
    return reads.call_count, len(own), decodes.call_count


@pytest.mark.parametrize("is_one_in_use", [True, False])
def test_more_tables_charts_and_systems_take_no_more_reads(qtbot, tmp_path, is_one_in_use):
    # After other tests, a window now and then makes 14 more reads at any size, so each size is tried three times.
    few, many = (
        min(work_with_tables(qtbot, tmp_path / f"{count}-{turn}", count, is_one_in_use) for turn in range(3))
        for count in (7, 21)
    )
    assert abs(many[0] - few[0]) < 7  # a worker may or may not get its turn, but a read for each table would add 14
    assert many[1] == few[1]
    assert many[2] <= 3 * few[2]
