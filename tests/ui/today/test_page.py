from PySide6.QtCore import Qt

from tests.ui.player import Player
from trainer.drills.picture import Flash
from trainer.ui.pages import Page
from trainer.ui.today.board import PlanRow
from trainer.ui.today.views import LessonView


def opened(player):
    player.window.go(Page.TODAY)
    return loaded(player)


def loaded(player):
    page = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: page.today is not None, timeout=20_000)
    return page


def play_tags(player, right=True):
    system = player.context.settings.setup.system
    while (shown := player.watch()) and (step := player.view.run.step):
        tag = system.count(shown[-1].cards)
        key = next(key.key for key in step.keys if (float(key.value.replace("−", "-")) == tag) == right)
        player.press(getattr(Qt.Key, f"Key_{key.title()}") if len(key) > 1 else key)


def test_one_key_shows_cards_even_before_the_plan_is_read(player):
    player.window.go(Page.TODAY)
    player.space()
    loaded(player)
    assert isinstance(player.view.stage.picture.subject, Flash)


def test_a_lesson_ends_in_its_drill_leads_on_and_stays_ticked(player, qtbot, tmp_path):
    opened(player)
    player.space()
    while isinstance(player.view, LessonView):
        player.space()
    play_tags(player)
    player.space()
    assert player.view.lesson.name == "running-count"
    player.press(Qt.Key.Key_Escape)
    assert loaded(player) is player.view
    player.close()
    again = Player(qtbot, tmp_path / "data")
    today = opened(again).today
    again.close()
    assert [item.result for item in today.items] == ["30 of 30", "", ""]
    assert today.day in today.days


def test_the_placement_test_stops_at_the_first_part_that_is_failed(player):
    page = opened(player)
    player.press("p")
    play_tags(player)
    player.space()
    assert player.view.drill.name == "running-count"
    while player.watch() and player.view.run.step:
        player.type(99)
    player.space()
    assert loaded(player).today.next.lesson == "running-count"
    assert "starts at “The running count”" in page.banner.text.text()


def test_any_lesson_opens_by_keyboard_and_one_without_a_drill_is_done_when_read(player):
    page = opened(player)
    qtbot, rows = player.qtbot, page.findChildren(PlanRow)
    qtbot.waitUntil(rows[-1].isVisible)
    for _ in range(30):
        if player.view.accessibleName() != "The limits":
            player.press(Qt.Key.Key_Tab)
    player.press(Qt.Key.Key_Return)
    while isinstance(player.view, LessonView):
        player.space()
    assert loaded(player).today.learner.passed == {"limits"}


def test_a_drill_ended_without_an_answer_is_not_ticked(player):
    page = opened(player)
    page.begin(page.today.items[-1])
    for key in (Qt.Key.Key_Escape, "e", Qt.Key.Key_Space):
        player.press(key)
    assert not any(item.result for item in loaded(player).today.items)


def test_a_practised_users_plan_runs_to_its_end_at_the_table(player):
    page = opened(player)
    player.context.store.set_setting("today.hi-lo", {"passed": [each.name for each in page.today.learner.lessons]})
    planned, played = [item.drill for item in opened(player).today.items], []
    player.space()
    while page.plan_player:
        played.append(player.view.drill.name)
        while player.watch() and (step := player.view.run.step):
            player.clock.now += 15
            if step.keys:
                player.view.press(step.keys[0].key)
            else:
                player.type(1) if step.default is None else player.space()
        player.space()
    assert played == planned
    assert played[-1] == "table"
    assert loaded(player).banner.title.text() == "Done for today"
