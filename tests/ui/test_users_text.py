"""Names that look like HTML, or hold an ampersand, are shown as they were typed."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QGraphicsTextItem,
    QGraphicsView,
    QLabel,
    QTabWidget,
    QWidget,
)

from tests.history.answers import answer
from tests.history.journal_edits import save_entry
from trainer.drills.registry import DRILLS
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.incident import Incident
from trainer.journal.casinos import Incidents
from trainer.profile.tables import SavedTables
from trainer.ui.charts.sheet import sheet
from trainer.ui.pages import Page

MARK = "<b>R&D"
KINDS = ("system", "chart", "table", "profile", "casino", "note", "trip", "bar", "drill")


def give_names(context):
    settings = context.settings
    chart = settings.strategy_so_far().chart
    context.systems.save(replace(settings.setup.system, name="", title=f"{MARK} system"))
    context.charts.save(replace(chart, name="", title=f"{MARK} chart", system=settings.setup.system.name))
    for name in (f"{MARK} table", f"{MARK} table 2"):
        SavedTables(settings, context.store).save(name)
    context.profiles.create(f"{MARK} other")
    context.profiles.rename(context.profiles.at(context.store.folder), f"{MARK} profile")
    names = {"casino": f"{MARK} casino", "game": f"{MARK} game", "notes": f"{MARK} note", "trip": f"{MARK} trip"}
    Incidents(context.store).change([], [Incident(names["casino"], date(2026, 3, 6), True, f"{MARK} bar")])
    save_entry(context.store, JournalEntry(date=date(2026, 3, 6), hours=Fraction(2), result=Fraction(5), **names))
    context.store.add(answer(drill=f"{MARK} drill", system=settings.setup.system.name))
    context.navigator.profiles_changed.emit()


def from_html(html):
    return QTextDocumentFragment.fromHtml(html).toPlainText()


def as_qt_guesses(text):
    return from_html(text) if GuiQt.mightBeRichText(text) else text


def without_mnemonics(text):
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def texts(window):
    """What a user would read, from all that takes HTML or mnemonics."""
    read_as = {Qt.TextFormat.PlainText: str, Qt.TextFormat.RichText: from_html, Qt.TextFormat.AutoText: as_qt_guesses}
    for each in [*window.findChildren(QWidget), *window.findChildren(QAction)]:
        if isinstance(each, QAction | QAbstractButton):
            yield without_mnemonics(each.text())
        if isinstance(each, QWidget):
            yield as_qt_guesses(each.toolTip())
        if isinstance(each, QLabel):
            yield read_as[each.textFormat()](QLabel.text(each))
        if isinstance(each, QTabWidget):
            yield from (without_mnemonics(each.tabText(place)) for place in range(each.count()))
        if isinstance(each, QGraphicsView):
            yield from (item.toPlainText() for item in each.items() if isinstance(item, QGraphicsTextItem))
        if isinstance(each, QAbstractItemView) and (model := each.model()):
            for row in range(model.rowCount(each.rootIndex())):
                cells = (model.index(row, column) for column in range(12))
                yield from (as_qt_guesses(cell.data(Qt.ItemDataRole.ToolTipRole) or "") for cell in cells)


def test_no_page_reads_a_name_as_markup(player):
    window, seen = player.window, set()
    give_names(player.context)
    for page in Page:
        window.go(page)
        if page is Page.TODAY:
            player.qtbot.waitUntil(lambda: window.page(Page.TODAY).board is not None, timeout=20000)
        if page is Page.JOURNAL:
            player.qtbot.waitUntil(lambda: window.page(Page.JOURNAL)._is_loaded)
        for tabs in window.page(page).findChildren(QTabWidget):
            for place in range(tabs.count()):
                tabs.setCurrentIndex(place)
        if page is Page.JOURNAL:
            window.page(page).casinos.go_to(f"{MARK} casino")
        seen.update(texts(window.page(page)))
    window.open_drill(DRILLS["tags"])
    seen.update(texts(window), [from_html(sheet(player.context.settings.strategy_so_far()))])
    assert [each for each in seen if any(f"D {kind}" in each.replace(MARK, "") for kind in KINDS)] == []
    assert [kind for kind in KINDS[:-1] if not any(f"{MARK} {kind}" in each for each in seen)] == []
