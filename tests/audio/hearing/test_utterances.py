import numpy as np
import pytest

from tests.audio.hearing.sounds import hiss, spoken
from trainer.audio.hearing.utterances import RATE, Captured, Splitter, spoken_part
from trainer.audio.mixer import Mixer


def split(*parts, ours=(0, 0), size=333):
    """`ours` are the seconds between which the app makes a sound."""
    sound, splitter = np.concatenate(parts), Splitter()
    blocks = (
        Captured(sound[at : at + size], (at + size) / RATE, ours[0] <= at / RATE < ours[1])
        for at in range(0, len(sound), size)
    )
    return [event for block in blocks for event in splitter.feed(block)]


@pytest.mark.parametrize("gain", [0.05, 1])
def test_an_answer_of_several_words_is_one_utterance_timed_from_its_start(gain):
    said = gain * spoken("minus", "twenty", "and-a-half")
    began, ended = split(hiss(1, gain / 500), said, hiss(1, gain / 500))
    assert began.at == pytest.approx(1, abs=0.08)
    assert len(said) < len(ended.sound) < len(said) + RATE
    assert not ended.over_ours


def test_a_steady_noise_a_hum_or_a_click_is_no_utterance():
    hum = 0.2 * np.sin(np.arange(RATE) * 2 * np.pi * 50 / RATE).astype(np.float32)
    assert split(hiss(3, 0.05)) == split(hiss(1), hiss(1) + hum * np.hanning(RATE).astype(np.float32)) == []
    assert split(hiss(1), hiss(0.01, 0.5), hiss(1)) == []


@pytest.mark.parametrize("delay", [0, 0.15, 0.4])
def test_the_dealers_voice_is_known_for_ours_even_if_it_comes_back_late(delay):
    said = spoken("the-answer-is", "five")
    events = split(hiss(1 + delay), said, hiss(1), ours=(1, 1 + len(said) / RATE))
    assert {event.over_ours for event in events} == {True}


def test_a_prompt_answer_does_not_join_the_dealers_last_word():
    asked = spoken("what-is-your-play")
    events = split(hiss(1), asked, hiss(0.25), spoken("double"), hiss(1), ours=(1, 1 + len(asked) / RATE))
    assert [event.over_ours for event in events] == [True, True, False, False]
    assert not events[1].outlasted_ours


def test_speech_over_our_own_sound_is_no_answer_whichever_began_first():
    said = hiss(1), spoken("minus", "twenty", "and-a-half"), hiss(1)
    assert split(*said, ours=(0.8, 1.1))[-1].outlasted_ours
    assert [event.over_ours for event in split(*said, ours=(1.4, 1.6))] == [False, True]


def test_the_spoken_part_of_a_recording_is_found_however_quiet_and_late():
    word = spoken("seven")
    for recording in (word, word / 1000, np.concatenate([hiss(5), word, hiss(2), hiss(0.02, 0.1), hiss(1)])):
        assert len(spoken_part(recording)) / RATE == pytest.approx(len(word) / RATE + 0.1, abs=0.3)
    for nothing in (hiss(0), hiss(1, 0), hiss(0.5, 0.3), spoken(*["what-is-your-play"] * 8)):
        assert spoken_part(nothing) is None


def test_the_mixer_is_sounding_from_the_moment_that_it_is_given_words(monkeypatch):
    now, mixer = [10.0], Mixer()
    monkeypatch.setattr("trainer.audio.mixer.time.monotonic", lambda: now[0])
    assert not mixer.is_sounding
    mixer.speak(np.ones(100), delay=50)
    assert mixer.is_sounding
    mixer.read(200)
    assert mixer.is_sounding
    now[0] += 0.1
    assert not mixer.is_sounding
