from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.support import HI_LO
from tests.ui.player import Player
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.base.numbers import parse_number
from trainer.cli import main
from trainer.drills.picture import Flash, Notice, Recount
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask
from trainer.drills.table.play import TABLE
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import Situation
from trainer.game.scene import Scene
from trainer.library.charts import is_ready
from trainer.ui.pages import Page
from trainer.ui.window import Window


def begin(player, name, **options):
    player.set(DRILLS[name], **options)
    player.window.open_drill(DRILLS[name])
    player.space()


def facts(player):
    return {label: parse_number(value) for label, value in player.view.stage.picture.facts}


def after_restart(player):
    player.close()
    again = Player(player.qtbot, player.context.store.folder)
    answers = again.context.store.answers()
    again.close()
    return answers


def test_a_whole_shoe_by_keyboard_with_a_count_kept_from_the_screen(player):
    player.context.settings.set_setup(
        player.context.settings.setup.with_game("double-deck").with_values({"players": 3})
    )
    player.set(TABLE, quiz="running-count", quiz_every=2, grade_bets=False, find_cause=False)
    player.window.go(Page.TABLE)
    seen, quizzes, shuffles = {}, 0, 0
    while not shuffles:
        for scene in player.watch():
            if isinstance(scene, Scene):
                shuffles += scene.banner == "Shuffling"
                hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
                seen |= {each.serial: each.card for hand in hands for each in hand.cards if each.card}
        step = player.view.run.step
        if step.keys:
            player.press(step.keys[-1 if step.keys[0].key == "I" else len(seen) % 2].key.lower())
        elif step.default:
            player.space()
        else:
            player.type(sum(HI_LO[card.rank] for card in seen.values()))
            quizzes += 1
            assert player.view.bar.headline.text() == "✓ Right count"
    answers = after_restart(player)
    assert len(seen) > 60
    assert [each.correct for each in answers if each.skill == "running-count"] == [True] * quizzes
    assert answers[-1].skill == "running-count"  # the quiz before the shuffle
    assert {each.correct for each in answers if each.skill == "play"} == {True, False}
    assert answers[0].setup["rules"]["decks"] == 2


def test_answers_with_the_count_on_show_or_just_hidden_are_aided(player):
    player.window.go(Page.TABLE)
    player.press("c")
    while len(player.context.store.answers()) < 3:
        player.watch()
        step, given = player.view.run.step, len(player.context.store.answers())
        if given == 1 and player.view.run.aided:
            assert "Running" in facts(player)
            player.press("c")
        player.press(step.keys[1].key) if step.keys else player.space() if step.default else player.type(0)
    assert [each.aided for each in player.context.store.answers()] == [True, True, True]


def test_running_count_by_keyboard(player):
    begin(player, "running-count", length=2, cards=8)
    cards = [each.cards[0] for each in player.watch() if isinstance(each, Flash)]
    player.type(sum(HI_LO[card.rank] for card in cards))
    cards = [each.cards[0] for each in player.watch() if isinstance(each, Flash)]
    player.type(99)
    recount = player.view.stage.picture.subject
    assert isinstance(recount, Recount)
    assert (list(recount.cards), parse_number(recount.counts[0])) == (cards, HI_LO[cards[0].rank])
    player.space()
    assert player.view.result.isVisible()
    assert [(each.correct, len(each.question["cards"])) for each in after_restart(player)] == [
        (True, 8),
        (False, 8),
    ]


def test_a_held_key_answers_nothing(player):
    begin(player, "deviations")
    key = player.view.run.step.keys[0].key
    held = QKeyEvent(QEvent.Type.KeyPress, ord(key), Qt.KeyboardModifier.NoModifier, key, True)
    QApplication.sendEvent(player.view, held)
    assert player.context.store.answers() == []


def test_leaving_the_page_pauses_and_hides_the_cards(player):
    begin(player, "deviations")
    view = player.view
    player.window.toggle_keys()
    assert view.run.paused
    assert isinstance(view.stage.picture.subject, Notice)
    player.press(Qt.Key.Key_Escape)
    player.space()
    assert not view.run.paused


def test_settings_change_the_table(player):
    player.window.go(Page.SETTINGS)
    player.window.page(Page.SETTINGS).game.forms["Game"].controls["decks"].setValue(4)
    edge = player.window.page(Page.SETTINGS).game.edge
    player.qtbot.waitUntil(lambda: "0.35%" in edge.text(), timeout=60_000)
    player.window.go(Page.TABLE)
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=120_000)
    assert player.view.stage.picture.subject.rules.decks == 4


def test_a_mistake_is_priced_logged_and_explained(player):
    player.window.go(Page.TABLE)
    player.space()
    player.watch()
    view = player.view
    player.press("d")
    assert view.bar.headline.text() == "✗ Wrong play"
    assert "of the bet" not in view.bar.reason.text()  # the table did not wait
    player.qtbot.waitUntil(lambda: "% of the bet" in view.bar.reason.text(), timeout=20_000)
    _, (entry, _) = player.context.store.entries()
    question, rules = entry.answer.question, player.context.settings.setup.rules
    situation = Situation.dealt(rules, parse_cards(" ".join(question["cards"])), parse_card(question["up"]))
    values = play_values(rules, situation, Unseen.of(question["unseen"])).values
    assert entry.cost == 100 * (values[entry.answer.expected] - values["double"]) > 0
    player.press("w")
    assert view.why.isVisible()
    player.qtbot.waitUntil(lambda: not view.why.jobs.busy, timeout=20_000)
    player.space()
    assert view.stage.isVisible()


def test_the_drill_command_runs_in_real_time(qtbot, ask, tmp_path, request):
    def act():
        window = next(w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible())
        view = window.focusWidget()
        if view.run is None or view.run.paused:
            qtbot.keyClick(view, Qt.Key.Key_Space)
        elif isinstance(view.run.step, Ask):
            qtbot.keyClicks(view, "2")
            qtbot.keyClick(view, Qt.Key.Key_Return)
            timer.stop()
            QApplication.exit(0)

    timer = QTimer(interval=30)
    timer.timeout.connect(act)
    timer.start()
    request.addfinalizer(timer.stop)
    assert main(["drill", "running-count", "--cards", "3", "--pace-ms", "100", "--data-dir", str(tmp_path)]) == 0
    (answer,) = ask(f"history --data-dir '{tmp_path}'")["answers"]
    assert (answer["given"], answer["expected"]) == (
        2,
        sum(HI_LO[card[0]] for card in answer["question"]["cards"]),
    )


def test_a_counting_drill_does_not_wait_for_a_chart(player):
    player.context.settings.set_setup(player.context.settings.setup.with_values({"decks": 7, "blackjack_pays": "13:9"}))
    begin(player, "running-count", length=1, cards=3)
    player.watch()
    player.type(0)
    assert len(player.context.store.answers()) == 1
    assert not is_ready(player.context.settings.setup)
