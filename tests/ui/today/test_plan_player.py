import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.coach.course.test_points import quizzes
from tests.ui.player import Player
from tests.ui.today.test_page import answer_choices, click, loaded, opened, play_tags, read
from trainer.coach.course.bookmark import left_off
from trainer.coach.plan import WARM_UP, Item, lesson_item
from trainer.drills.script import Ask
from trainer.ui.pages import Page
from trainer.ui.paint import ink
from trainer.ui.today import lesson, quiz_view
from trainer.ui.today.figures.view import FigureView
from trainer.ui.today.lesson import LessonView
from trainer.ui.today.quiz_view import QuizView
from trainer.ui.today.score_view import ScoreView


def begin(player, name):
    page = opened(player)
    page.begin(lesson_item(page.today.course.lesson(name)))
    return page


def to_the_test(player, name):
    page = begin(player, name)
    read(player)
    click(player, player.view.skip)
    read(player)
    return page


def answer_tag(player, is_right):
    tag = player.context.settings.setup.system.count(player.watch()[-1].cards)
    player.click(next(key.key for key in player.view.run.step.keys if (int(key.value) == tag) == is_right))


def test_a_page_and_a_question_are_found_again_after_the_program_was_closed(player, qtbot, tmp_path):
    begin(player, "cards")
    player.space()
    player.press(Qt.Key.Key_Escape)
    assert left_off(player.context.store, "hi-lo") == {"cards"}
    begin(player, "cards")
    assert player.view.place == 1
    read(player)
    quiz = player.view.quiz
    missed = quiz.question
    click(player, player.view.choices[int(missed.right == 0)])
    player.close()
    again = Player(qtbot, tmp_path / "data")
    page = begin(again, "cards")
    assert (again.view.quiz.questions, again.view.quiz.marks) == (quiz.questions, (False,))
    assert answer_choices(again, right=True)[-1].figure == missed.figure
    assert isinstance(again.view, ScoreView)
    assert page.today.items[0].result == "6 of 7"
    assert left_off(again.context.store, "hi-lo") == set()
    again.close()


def test_right_repeats_do_not_pass_a_failed_quiz_and_starting_over_brings_other_questions(player):
    page = begin(player, "cards")
    read(player)
    first = player.view.quiz.questions
    for question in first[:3]:
        click(player, player.view.choices[int(question.right == 0)])
        click(player, player.view.onward)
    assert len(answer_choices(player, right=True)) == 7
    assert (page.today.items[0].result, page.today.items[0].last_try) == ("", "4 of 7")
    player.clock.now += 5
    player.space()
    second = player.view.quiz.questions
    player.press("z")
    assert player.view.place == 0
    read(player)
    assert player.view.quiz.marks == ()
    assert first != second != player.view.quiz.questions


@pytest.mark.parametrize("way", ["escape", "rail, on Today", "rail, elsewhere"])
def test_a_test_that_is_left_goes_on_with_its_miss(player, way):
    page = to_the_test(player, "tag-groups")
    answer_tag(player, is_right=False)
    answer_tag(player, is_right=True)
    waiting = player.watch()[-1]
    if way == "rail, elsewhere":
        player.window.go(Page.SETTINGS)
        player.window.go(Page.TODAY)
    else:
        player.press(Qt.Key.Key_Escape) if way == "escape" else page.go_home()
        begin(player, "tag-groups")
    assert player.view.stage.picture.subject.title == "Welcome back"
    assert player.watch()[-1] == waiting
    assert player.view.run.score.so_far() == "1 of 2 right"
    play_tags(player)
    assert player.view.run.score.so_far() == "14 of 15 right"
    assert [each.aided for each in player.context.store.answers()] == [False] * 15 + [True]
    assert left_off(player.context.store, "hi-lo") == set()


def test_a_test_can_be_started_over_by_mouse_and_its_answers_stay_in_the_history(player):
    to_the_test(player, "tag-groups")
    answer_tag(player, is_right=False)
    player.press(Qt.Key.Key_Escape)
    begin(player, "tag-groups")
    player.click("Z")
    assert isinstance(player.view, LessonView)
    player.press(Qt.Key.Key_Escape)
    to_the_test(player, "tag-groups")
    assert isinstance(player.view.run.step, Ask)
    assert not player.view.run.score.answers
    assert [each.correct for each in player.context.store.answers()] == [False]


def test_the_placement_test_is_resumed(player):
    player.context.store.set_setting("today.hi-lo", {"passed": ["basic"]})
    opened(player).start_test()
    answer_tag(player, is_right=False)
    player.press(Qt.Key.Key_Escape)
    loaded(player).start_test()
    play_tags(player)
    assert player.view.run.score.so_far() == "14 of 15 right"
    assert len(player.context.store.answers()) == 15


def test_the_last_lesson_of_a_unit_is_celebrated_on_the_result_screen(player):
    player.context.store.set_setting("today.hi-lo", {"passed": ["cards", "first-hand"]})
    to_the_test(player, "more-plays")
    answer_choices(player, right=True)
    assert "You finished unit 1" in player.view.front.medal.lead.spoken


def test_a_run_with_no_pass_mark_is_done_once_it_is_completed(player):
    page = opened(player)
    item = Item("tags", "Warm-up", "", 1, {"length": 2}, role=WARM_UP)
    page.today.items.insert(0, item)
    page.begin(item)
    answer_tag(player, is_right=False)
    answer_tag(player, is_right=False)
    player.watch()
    assert page.today.items[0].result == "0 of 2"


def test_pages_questions_and_verdicts_are_announced(player, monkeypatch):
    said = []
    for module in (lesson, quiz_view):
        monkeypatch.setattr(module, "announce", lambda widget, text: widget.isVisible() and said.append(text))
    begin(player, "cards")
    assert [text.split(".")[0] for text in said] == ["Beat the dealer"]
    read(player)
    assert isinstance(player.view, QuizView)
    question = player.view.quiz.question
    assert all(words in said[-1] for words in (question.text, *question.choices))
    click(player, player.view.choices[question.right])
    assert said[-1] == f"Right. {question.why}"


def test_no_picture_prints_its_answer(qtbot, monkeypatch):
    """Nor three words of it in a row, unless they are in a wrong choice too."""

    def words_of(text):
        return re.findall(r"[\w$%+−]+", text.lower())

    def phrases(text):
        words = words_of(text)
        return {tuple(words[place : place + 3]) for place in range(max(1, len(words) - 2))}

    written = []
    monkeypatch.setattr(ink, "write", lambda _painter, _rect, text, *_, **__: written.append(text))
    questions = {
        each.text + str(each.figure): each
        for pupil in quizzes()
        for seed in range(4)
        for each in pupil.teaching.questions(seed)
    }
    for question in questions.values():
        view = FigureView()
        view.show_figure(question.figure)
        written.clear()
        view.resize(120, 80)
        view.grab()
        assert written
        wrong = {
            phrase for place, each in enumerate(question.choices) if place != question.right for phrase in phrases(each)
        }
        printed = f" {' '.join(words_of(' '.join(written)))} "
        telling = phrases(question.choices[question.right]) - wrong
        assert not [phrase for phrase in telling if f" {' '.join(phrase)} " in printed], question.text


def test_a_side_bet_lesson_is_worked_out_and_passed_by_keyboard_from_today(player):
    settings = player.context.settings
    opened(player).skip_course()
    settings.set_setup(replace(settings.setup, rules=settings.setup.rules.offering("bust")))
    page = loaded(player)
    assert page.banner.skip.text() == "I know my table already"
    player.space()
    read(player)
    player.press("e")
    read(player)
    view = player.view
    while player.watch() and view.run.step:
        player.press("n")
    assert view.run.passed
    assert not page.today.course.for_table
