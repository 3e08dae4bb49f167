from PySide6.QtCore import Qt

from tests.ui.player import Player
from trainer.coach.plan import lesson_item
from trainer.ui.pages import Page
from trainer.ui.today.lesson import LessonView
from trainer.ui.today.quiz_view import QuizView


def opened(player):
    player.window.go(Page.TODAY)
    return loaded(player)


def loaded(player):
    page = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: page.today is not None, timeout=20_000)
    return page


def click(player, button):
    player.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def read(player):
    player.qtbot.waitUntil(lambda: isinstance(player.view, LessonView))
    while isinstance(player.view, LessonView):
        click(player, player.view.onward)


def answer_choices(player, right):
    view, asked = player.view, []
    while question := view.quiz.question:
        asked.append(question)
        click(player, view.choices[question.right if right else int(question.right == 0)])
        click(player, view.onward)
    return asked


def play_tags(player):
    system = player.context.settings.setup.system
    view = player.view
    while view.run.step and (shown := player.watch()) and (step := view.run.step):
        player.click(next(key.key for key in step.keys if int(key.value) == system.count(shown[-1].cards)))


def end_early(player):
    player.press(Qt.Key.Key_Escape)
    player.press("e")


def test_a_first_launch_offers_one_lesson_and_no_figures(player):
    page = opened(player)
    assert page.strategy_card is None
    assert not page.board.rating.view.rating.is_rated
    click(player, page.banner.start)
    assert page.plan_player.teaching.lesson.name == "cards"
    assert not player.context.settings.strategy().chart.keyed_indices()
    page.go_home()
    assert loaded(player) is player.view


def test_one_key_starts_even_before_the_plan_is_read(player):
    player.window.go(Page.TODAY)
    player.space()
    loaded(player)
    assert isinstance(player.view, LessonView)


def test_questions_can_be_failed_and_retried_and_are_never_logged(player, qtbot, tmp_path):
    page = opened(player)
    player.space()
    read(player)
    answer_choices(player, right=False)
    assert page.today.next.lesson == "cards"
    player.clock.now += 5
    click(player, player.view.buttons["space"])
    assert isinstance(player.view, QuizView)
    answer_choices(player, right=True)
    player.clock.now += 5
    click(player, player.view.buttons["space"])
    assert page.plan_player.teaching.lesson.name == "first-hand"
    assert player.context.store.recent(1) == []
    player.close()
    again = Player(qtbot, tmp_path / "data")
    today = opened(again).today
    again.close()
    assert [item.result for item in today.items][:2] == ["7 of 7", ""]


def test_the_guided_hands_are_played_by_mouse_and_lead_to_their_questions(player):
    page = opened(player)
    page.board.path.stones[1].click()
    read(player)
    for key in ("space", "S", "H", "S", "space", "S", "space"):  # the first Stand is turned down
        player.watch()
        player.click(key)
    player.watch()
    read(player)
    assert isinstance(player.view, QuizView)


def test_a_try_is_aided_and_only_a_whole_test_passes(player):
    page = opened(player)
    stone = next(each for each in page.board.path.stones if each.lesson.name == "tag-groups")
    stone.click()
    read(player)
    play_tags(player)
    assert all(answer.aided for answer in player.context.store.recent(20))
    read(player)
    tag = player.context.settings.setup.system.count(player.watch()[-1].cards)
    player.click(next(key.key for key in player.view.run.step.keys if int(key.value) == tag))
    player.press("e")
    assert not page.today.course.has_passed(stone.lesson)
    play_tags(player)
    assert page.today.course.has_passed(stone.lesson)


def test_indices_join_the_list_when_their_test_is_passed(player):
    page = opened(player)
    lesson = page.today.course.lesson("indices-1")
    page.begin(lesson_item(lesson))
    read(player)
    player.press("e")
    read(player)
    view = player.view
    while player.watch() and (step := view.run.step):
        assert not player.context.settings.strategy().chart.keyed_indices()
        matchup, count = step.picture.subject, int(dict(step.picture.facts)["True count"].replace("−", "-"))
        hand = sum(card.value for card in matchup.hand)
        is_insurance = "insure" in [key.value for key in step.keys]
        index = next(
            index
            for key, index in lesson.indices.items()
            if (key.spot is None if is_insurance else key.spot and is_cell(key.spot, hand, matchup.up.value))
        )
        otherwise = {"insure": "decline", "split": "stand"}.get(index.action, "hit")
        wanted = index.action if count >= index.value else otherwise
        player.click(next(key.key for key in step.keys if key.value == wanted))
    assert player.context.settings.strategy().chart.keyed_indices() == lesson.indices


def is_cell(spot, points, up):
    return (spot.row * (2 if spot.kind == "pair" else 1), spot.up) == (points, up)


def test_the_placement_test_stops_at_the_first_part_that_is_failed(player):
    player.context.store.set_setting("today.hi-lo", {"passed": ["basic"]})
    page = opened(player)
    player.press("p")
    play_tags(player)
    player.clock.now += 5
    player.space()
    assert player.view.drill.name == "running-count"
    while player.watch() and player.view.run.step:
        player.type(99)
    player.press(Qt.Key.Key_Escape)
    assert loaded(player).today.course.ahead[0].name == "adding-up"
    assert "The running count" in page.banner.text.text()


def test_one_click_skips_the_course_and_a_drill_ended_early_is_not_ticked(player):
    page = opened(player)
    click(player, page.banner.skip)
    assert not any(item.lesson for item in loaded(player).today.items)
    player.qtbot.waitUntil(page.strategy_card.isVisible)
    player.space()
    end_early(player)
    player.press(Qt.Key.Key_Escape)
    assert not any(item.result for item in loaded(player).today.items)
