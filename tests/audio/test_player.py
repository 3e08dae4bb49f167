from threading import Event

import numpy as np
import pytest

from trainer.audio import voice
from trainer.audio.casino import casino_loop
from trainer.audio.cues import Effect
from trainer.audio.effects import take_of
from trainer.audio.mixer import Mixer
from trainer.audio.player import SPEECH_GAIN, SoundPlayer


def pitch_of(wave):
    return np.abs(np.fft.rfft(wave, voice.RATE)).argmax()


@pytest.mark.parametrize("effect", Effect)
def test_an_effect_is_short_soft_free_of_clicks_and_never_quite_the_same(effect):
    rng = np.random.default_rng(1)
    one, another = take_of(effect, rng), take_of(effect, rng)
    assert len(one) < voice.RATE * (1.1 if effect is Effect.SHUFFLE else 0.5)
    assert 0.1 < np.abs(one).max() < 0.3
    assert max(abs(one[0]), abs(one[-1])) < 1e-3
    assert not np.array_equal(one, another)


def test_right_rises_and_wrong_falls():
    rng, note = np.random.default_rng(1), voice.RATE // 15
    right, wrong = take_of(Effect.RIGHT, rng), take_of(Effect.WRONG, rng)
    assert pitch_of(right[:note]) < pitch_of(right[2 * note :])
    assert pitch_of(wrong[:note]) > pitch_of(wrong[2 * note :])


def test_the_casino_has_no_seam_and_no_lull():
    loop = casino_loop(np.random.default_rng(1))
    assert abs(loop[0] - loop[-1]) < 4 * np.diff(loop).std()
    across_the_seam = np.roll(loop, voice.RATE // 4).reshape(-1, voice.RATE // 2).std(axis=1)
    assert across_the_seam.min() > 0.4 * across_the_seam.max()
    assert np.abs(loop).max() < 0.4


def test_speech_waits_for_speech_but_effects_sound_together():
    mixer = Mixer()
    mixer.speak(np.full(5, 0.25), delay=2)
    mixer.speak(np.full(2, 0.5))
    mixer.play(np.full(3, 0.125))
    heard = np.concatenate([mixer.read(4) for _ in range(3)]) / 32767
    assert heard == pytest.approx([0.125, 0.125, 0.375, 0.25, 0.25, 0.25, 0.25, 0.5, 0.5, 0, 0, 0], abs=1e-4)


def test_a_hush_fades_the_word_and_drops_what_was_to_follow():
    mixer = Mixer()
    mixer.speak(np.full(100, 0.5))
    mixer.speak(np.full(100, 0.5))
    mixer.read(3)
    mixer.hush()
    assert mixer.read(3) / 32767 == pytest.approx([0.5, 0.25, 0], abs=1e-4)
    assert not mixer.read(300).any()


def test_the_null_backend_is_given_a_word_whole():
    player, blocks, over = SoundPlayer(null_backend=True), [], Event()
    word = (voice.speech(["ace"]) * SPEECH_GAIN * 32767).astype(np.int16)
    read = player.mixer.read

    def overhear(frames):
        blocks.append(read(frames))
        if len(np.trim_zeros(np.concatenate(blocks), "f")) > len(word):
            over.set()
        return blocks[-1]

    player.mixer.read = overhear
    player.say(["ace"], after=0.1)
    assert over.wait(30)
    player.close()
    assert np.array_equal(np.trim_zeros(np.concatenate(blocks)), np.trim_zeros(word))
