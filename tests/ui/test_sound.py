"""The window's sound, with a speaker that writes down what it is given."""

import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from trainer.audio import voice, words
from trainer.audio.cues import Effect
from trainer.audio.mixer import Mixer
from trainer.base.errors import InputError
from trainer.coach.rating.ladder import read_ladder
from trainer.counting.strategy import Mark
from trainer.drills.picture import Matchup, Notice
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Show, Wait
from trainer.drills.sprints.minute import RUNNING_COUNT
from trainer.drills.table.play import TABLE
from trainer.game.cards import STANDARD_DECK
from trainer.history.tally import Tally
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import lead_of_run
from trainer.readiness.answers.measuring import measure
from trainer.ui import sound
from trainer.ui.pages import Page
from trainer.ui.practice.tiles import DrillMode
from trainer.ui.settings.sound import SoundSettings

PAD = Qt.KeyboardModifier.KeypadModifier
PAD_KEYS = ("Insert", "End", "Down", "PageDown", "Left", "Clear", "Right", "Home", "Up", "PageUp", "Delete")
NUM_LOCK_OFF = dict(zip("0123456789.", PAD_KEYS, strict=True))
NUMBERS = {words.signed_number(Fraction(n, 4)): Fraction(n, 4) for n in range(-240, 240)}
NUMBERS |= {words.number(Fraction(n, 4)): Fraction(n, 4) for n in range(240)}


class Ears:
    def __init__(self):
        self.mixer, self.blocks = Mixer(), 0
        self.effects, self.said = [], []
        self.play, self.seconds = self.effects.append, voice.seconds

    def say(self, said, after=0):
        self.said.append(tuple(said))

    def hush(self):
        pass

    def make_noise(self):
        pass

    def close(self):
        pass


@pytest.fixture
def ears(player, qtbot, monkeypatch):
    heard = Ears()
    monkeypatch.setenv(sound.OUTPUT_VARIABLE, "null")
    monkeypatch.setattr(sound, "_open_player", lambda *_: heard)
    monkeypatch.setattr(sound, "MOST_MISSES", 1000)
    player.context.sound.open()
    qtbot.waitUntil(lambda: player.context.sound.player is heard)
    return heard


def choose(player, **options):
    player.context.settings.set_sound(replace(player.context.settings.sound, **options))


def enter(player):
    player.press(Qt.Key.Key_Enter, PAD)


def begin(player, name, **options):
    choose(player, eyes_free=True)
    player.set(DRILLS[name], **options)
    player.window.open_drill(DRILLS[name])
    enter(player)
    player.qtbot.waitUntil(lambda: player.view.run is not None)
    return player.view.run


def let_pass(player, seconds):
    player.clock.now += seconds
    player.view.tick()


def between(said, first, last):
    return NUMBERS[said[said.index(first) + 1 : said.index(last) if last else None]]


def test_the_running_count_is_kept_by_ear_with_num_lock_off_and_logged_at_its_real_pace(player, ears):
    settings = player.context.settings
    settings.set_setup(replace(settings.setup, system=settings.own.find_system("halves")))
    tags = {words.card(card): settings.setup.system.tag(card) for card in STANDARD_DECK.cards}
    run = begin(player, "running-count", length=2, cards=7, pace_ms=100, start="negative")
    assert ears.said[0] == ("ready", "press-enter-to-go-on")
    for _ in range(2):
        while ears.said[-1][0] != "count-from":
            let_pass(player, run.time_left() + 1e-6)
        count = between(ears.said[-1], "count-from", None)
        let_pass(player, run.time_left() + 1e-6)
        first_card = player.clock.now
        while isinstance(run.step, Show):
            count += tags[ears.said[-1]]
            assert run.time_left() >= voice.seconds(ears.said[-1])
            let_pass(player, run.time_left() + 1e-6)
        pace_ms = 1000 * (player.clock.now - first_card) / 7
        for character in f"{float(count):g}":
            player.press(getattr(Qt.Key, f"Key_{NUM_LOCK_OFF.get(character, 'Minus')}"), PAD)
        enter(player)
        asked = run.score.answers[-1].asked
        assert ears.said[-1] == ("right",)
        assert (asked.pace_ms, asked.adapted_from) == (pytest.approx(pace_ms, abs=1), None)
        player.press("8", PAD)  # a slip of the finger during the verdict
    let_pass(player, run.time_left() + 1e-6)
    assert ears.said[-1] == ("finished", "two", "out-of", "two", "right")
    enter(player)
    assert player.view.run is not run


def test_a_voice_turned_on_between_cards_slows_the_logged_pace(player, ears):
    player.set(DRILLS["running-count"], cards=5, pace_ms=100, adapt=False)
    player.window.open_drill(DRILLS["running-count"])
    player.space()
    run = player.view.run
    choose(player, speaks=True)
    let_pass(player, run.time_left() + 1e-6)
    first_card = player.clock.now
    player.watch()
    pace_ms = 1000 * (player.clock.now - first_card) / 5
    player.type(0)
    assert pace_ms > 250
    assert run.score.answers[0].asked.pace_ms == pytest.approx(pace_ms, abs=3)


def test_the_true_count_follows_from_the_words_and_is_timed_from_their_end(player, ears):
    run = begin(player, "true-count", answer_seconds=2)
    question = ears.said[-1]
    running = between(question, "running-count", "with")
    decks = between(question, "with", "decks-left" if "decks-left" in question else "deck-left")
    assert player.view.stage.picture.subject.title == "Listen"
    let_pass(player, voice.seconds(question) + 0.01)
    assert dict(player.view.stage.picture.facts)["Decks left"]
    assert run.time_left() == pytest.approx(1.99)
    true = run.practice.strategy.convention.rounded(running / decks)
    player.type(true)
    answer = run.score.answers[0]
    assert answer.correct
    assert answer.response_ms == 10 + 400 * (len(str(true)) + 1)


def test_a_true_count_that_was_told_the_decks_left_earns_no_rating_or_readiness(player, ears):
    run = begin(player, "true-count")
    player.type(1)
    settings, store = player.context.settings, player.context.store
    assert "told the decks left" in lead_of_run(RunResult(run)).sentence
    assert not read_ladder(store, settings.setup.system).overall.is_rated
    assert measure(run.score.answers, settings.table).divisions == []
    choose(player, eyes_free=False)
    while not isinstance(run.step, Ask):
        player.space() if isinstance(run.step, Wait) else player.watch()
    player.type(1)
    assert read_ladder(store, settings.setup.system).overall.answers == 1
    assert len(measure(run.score.answers, settings.table).divisions) == 1


def test_enter_without_a_number_asks_again_and_after_a_point_gives_up_the_count(player, ears):
    run = begin(player, "running-count", cards=5)
    player.watch()
    let_pass(player, 5)
    ears.said.clear()
    player.press("-", PAD)
    enter(player)
    assert (ears.said, run.entry.text, run.score.answers) == ([("what-is-the-running-count",)], "", [])
    player.press(Qt.Key.Key_Delete, PAD)
    enter(player)
    assert run.score.answers[0].mark == Mark.LOST_COUNT
    assert ears.said[-1][0] == "the-answer-is"


def test_an_answer_before_the_end_of_the_words_counts_but_is_not_timed(player, ears):
    run = begin(player, "index-recall")
    question = ears.said[-1]
    player.press("7", PAD)
    player.press("*", PAD)
    assert (ears.said[-2:], run.entry.text) == ([question, question], "")
    player.type(99)
    answer = run.score.answers[0]
    assert (answer.given, answer.response_ms, Tally.of(answer).median_ms) == (99, 0, None)
    right = words.signed_number(Fraction(answer.expected))
    assert ears.said[-1] == ("wrong", "the-answer-is", *right, "press-enter-to-go-on")
    assert ears.effects[-1] is Effect.WRONG
    player.press("/", PAD)
    assert ears.said[-1][0] == "paused"
    player.press("/", PAD)
    assert ears.said[-1] == ("finished", "zero", "out-of", "one", "right")


def test_every_play_has_its_digit_and_one_that_is_not_allowed_lists_the_others(player, ears):
    run = begin(player, "deviations", length=0)
    digits = {"hit": "1", "stand": "2", "double": "3", "split": "4", "insure": "6", "decline": "0"}
    while digits:
        player.watch()
        play = next((key.value for key in run.step.keys if key.value in digits), None)
        player.press("9", PAD)
        assert ears.said[-1][:2] in (("one", "hit"), ("six", "take-insurance"))
        player.press(digits.pop(play) if play else run.step.keys[0].key, PAD)
        assert play is None or run.score.answers[-1].given == play


@pytest.mark.parametrize("way", ["mute", "unplug"])
def test_without_sound_a_spoken_question_goes_to_the_screen_at_once(player, ears, monkeypatch, way):
    run = begin(player, "deviations")
    assert isinstance(player.view.stage.picture.subject, Notice)
    monkeypatch.setattr(sound, "MOST_MISSES", 1)
    player.press(Qt.Key.Key_F8) if way == "mute" else player.context.sound.check_device()
    assert isinstance(player.view.stage.picture.subject, Matchup)
    assert "only on the screen" in player.view.sound.hint.text()
    assert player.window.notices.news.isVisible() == (way == "unplug")
    player.press(run.step.keys[0].key)
    assert run.score.answers[0].response_ms == 400


def test_without_miniaudio_the_window_says_so_and_goes_on(player, qtbot, monkeypatch):
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    monkeypatch.setenv(sound.OUTPUT_VARIABLE, "null")
    player.context.sound.open()
    qtbot.waitUntil(player.window.notices.news.isVisible)
    assert "miniaudio" in player.context.sound.trouble
    run = begin(player, "deviations")
    player.press(run.step.keys[0].key)
    assert len(run.score.answers) == 1


def test_a_missing_device_is_told_once(player, qtbot, monkeypatch):
    def refuse(*_):
        raise InputError("No sound device was found.")

    news, sounds = player.window.notices.news, player.context.sound
    monkeypatch.setattr(sound, "_open_player", refuse)
    sounds.open()
    assert not sounds.jobs.busy, "an offscreen window opens no device"
    monkeypatch.setenv(sound.OUTPUT_VARIABLE, "null")
    for is_told in (True, False):
        sounds.look_again()
        qtbot.waitUntil(lambda: bool(sounds.trouble))
        assert news.isVisible() == is_told
        assert player.window.rail.sound_button.title == "No sound"
        news.hide()


def play_on(player, steps):
    for _ in range(steps):
        run = player.view.run
        yield run
        if isinstance(run.step, Show):
            let_pass(player, run.time_left() + 1e-6)
        elif isinstance(run.step, Wait) or run.step.default is not None:
            player.space()
        else:
            player.press(run.step.keys[-1].key) if run.step.keys else player.type(10)


def test_the_table_says_each_card_once_and_only_when_it_is_face_up(player, ears):
    choose(player, speaks=True, noise="busy")
    player.set(TABLE, show_totals=False)
    player.window.go(Page.TABLE)
    face_up, heard, cards = set(), 0, {word for card in STANDARD_DECK.cards for word in words.card(card)}
    for run in play_on(player, 60):
        scene, new = run.step.picture.subject, [word for said in ears.said[heard:] for word in said]
        heard = len(ears.said)
        if hasattr(scene, "boxes") and not (new and new[0] == "wrong"):
            hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
            now = {each for hand in hands for each in hand.cards if each.card}
            assert [word for word in new if word in cards] == [words.card(each.card)[0] for each in now - face_up]
            face_up = now
    assert {Effect.CARD, Effect.CHIPS} <= set(ears.effects)
    assert {("you-win",), ("you-lose",), ("bust",)} & set(ears.said)
    assert ears.mixer.noise_gain > 0
    player.window.go(Page.DRILLS)
    assert ears.mixer.noise_gain == 0


def test_a_check_out_sounds_no_verdict_and_does_not_wait_for_words(player, ears):
    choose(player, speaks=True)
    player.window.open_drill(DRILLS["check-out"])
    player.space()
    *_, run = play_on(player, 40)
    assert {answer.correct for answer in run.score.answers} == {True, False}
    assert set(ears.effects) == {Effect.CARD, Effect.CHIPS}
    assert ears.said == []


@pytest.mark.parametrize("speaks", [True, False])
def test_the_dealer_hurries_a_slow_player_once_and_aloud_even_in_a_check_out(player, ears, speaks):
    choose(player, speaks=speaks)
    player.window.open_drill(replace(DRILLS["check-out"], overrides={"casino_dealing": True}))
    player.space()
    for _ in range(4):
        player.clock.now += 3
        player.view.tick()
    assert ears.said == [("place-your-bet",)] * speaks
    assert player.view.bar.prompt.text() == player.view.stage.picture.subject.banner == "“Your bet, please.”"


def test_a_tile_opens_its_drill_eyes_free(player, ears):
    player.window.go(Page.DRILLS)
    player.window.page(Page.DRILLS).menu.cards["true-count"].modes[DrillMode.EYES_FREE].click()
    assert (player.view.drill.name, player.view.run) == ("true-count", None)
    assert ears.said[-1] == ("ready", "press-enter-to-go-on")


def test_a_sprint_is_never_spoken(player, ears):
    choose(player, speaks=True, eyes_free=True)
    player.window.open_drill(RUNNING_COUNT)
    player.space()
    player.watch()
    assert isinstance(player.view.run.step, Ask)
    assert (Effect.CARD in ears.effects, ears.said) == (True, [])


def test_the_keys_the_rail_and_settings_share_one_volume(player, ears):
    sheet = SoundSettings(player.context)
    player.qtbot.addWidget(sheet)
    player.window.setFocus()
    rail, form = player.window.rail, sheet.forms[""]
    player.press(Qt.Key.Key_F6)
    assert (rail.sound_button.title, form.value.volume, ears.mixer.gain) == ("Sound 60%", 60, 0.36)
    rail.sound_button.click()
    assert (rail.sound_button.title, form.value.muted, ears.mixer.gain) == ("Muted", True, 0)
    player.press(Qt.Key.Key_F7)
    assert rail.sound_button.title == "Sound 70%"
