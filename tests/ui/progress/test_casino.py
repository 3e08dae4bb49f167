from PySide6.QtCore import Qt

from tests.history.answers import answer
from tests.ui.progress.test_page import settle
from trainer.history.records import Entry
from trainer.ui.pages import Page

CASINO = 3


def test_the_tab_waits_for_the_course_and_then_shows_how_long_to_sit_and_starts_a_table_with_talk(player):
    player.window.go(Page.PROGRESS)
    assert not settle(player).tabs.isTabVisible(CASINO)
    player.context.store.add_all(
        Entry(answer(10 * n, day, drill="table", skill="play", correct=n < 60 or bool(n % 5)))
        for day in range(3)
        for n in range(120)
    )
    player.window.go(Page.TODAY)
    today = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: today.today is not None)
    today.skip_course()
    player.window.go(Page.PROGRESS)
    page = settle(player)
    assert page.tabs.isTabVisible(CASINO)
    page.tabs.setCurrentIndex(CASINO)
    tab = settle(player).casino
    assert tab.stamina.headline.text() == "Take a break after 10 minutes"
    assert tab.stamina.plot.accessibleDescription().startswith("0–5: 90 of 90. 5–10: 90 of 90. 10–15: 72 of 90.")
    assert (tab.talk.headline.text(), tab.talk.plot.shares) == ("Does talk cost you the count?", ())
    assert not tab.grab().isNull()
    player.qtbot.mouseClick(tab.talk.start, Qt.MouseButton.LeftButton)
    player.qtbot.waitUntil(lambda: today.plan_player is not None)
    assert today.plan_player.item.overrides["distractions"]
