"""The search and the limits, with a made-up model, and the real one where it is installed."""

import json
import os
import struct
import sys
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from tests.audio.hearing.sounds import hiss, spoken
from trainer.audio.hearing import model, moonshine
from trainer.audio.hearing.choices import grammar_of_plays
from trainer.audio.hearing.grammar import Grammar
from trainer.audio.hearing.moonshine import END, START, Chances, Moonshine
from trainer.audio.hearing.recogniser import Heard, Recogniser, judged
from trainer.audio.hearing.utterances import RATE
from trainer.audio.hearing.wav import LARGEST, read_wav
from trainer.base.errors import InputError

PIECES = ["<unk>", "<s>", "</s>", "▁Four", "▁for", "▁Door", "▁five", ".", "teen"]
FOLLOWING = {
    START: {END: 0.5, 3: 0.1, 4: 0.05, 5: 0.3, 6: 0.05},
    3: {7: 0.6, END: 0.2, 8: 0.2},
}


class Session:
    """What follows a token depends on nothing else."""

    def get_inputs(self):
        return [SimpleNamespace(name="past_key_values.0.decoder.key", shape=["batch", 1, "length", 1])]

    def run(self, _, given):
        if "input_values" in given:
            return [np.zeros((1, 1, 1))]
        chances = np.full((len(given["input_ids"]), 1, 100), 1e-12, np.float32)
        for row, (token,) in enumerate(given["input_ids"]):
            for following, chance in FOLLOWING.get(token, {END: 1}).items():
                chances[row, 0, following] = chance
        return [np.log(chances), np.zeros((len(chances), 1, 1, 1))]


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    folder = tmp_path / "Model"
    folder.mkdir()
    for name in (model.ENCODER, model.DECODER):
        model.file_in(folder, name).touch()
    vocabulary = {"model": {"vocab": {piece: token for token, piece in enumerate(PIECES)}}}
    (folder / model.TOKENS).write_text(json.dumps(vocabulary), encoding="utf-8")
    monkeypatch.setattr(moonshine, "_session", lambda _: Session())
    monkeypatch.setattr(model, "has_library", lambda: True)
    return folder


def write_wav(path, sound, rate=RATE, bits=16, channels=1, is_float=False):
    samples = np.repeat(sound, channels).astype(np.float64)
    whole = np.round(samples * (2 ** (bits - 1) - 1)).astype("<i4") + (128 if bits == 8 else 0)
    data = (samples.astype("<f4") if is_float else whole.view(np.uint8).reshape(-1, 4)[:, : bits // 8]).tobytes()
    size = channels * bits // 8
    form = struct.pack("<IHHIIHH", 16, 3 if is_float else 1, channels, rate, rate * size, size, bits)
    body = b"WAVEfmt " + form + b"data" + struct.pack("<I", len(data)) + data
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    return path


def test_the_spellings_of_an_answer_are_added_up_and_other_words_are_weighed(made_up):
    chances = Moonshine(made_up).chances(hiss(1), Grammar(numbers=True), most_steps=5)
    assert chances.meanings == pytest.approx({4: 0.26, 14: 0.04, 5: 0.1}, abs=1e-4)
    assert chances.other == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("meanings", "other", "heard"),
    [
        ({5: 0.8, 9: 0.01}, 0, Heard(5, is_sure=True)),
        ({5: 0.1}, 0.6, Heard(5, is_sure=False)),
        ({15: 0.45, 50: 0.4}, 0, None),
        ({5: 0.0002}, 0.9, None),
        ({2: 0.003}, 0.1, None),
        ({}, 0.9, None),
    ],
)
def test_it_is_unsure_between_two_answers_and_where_other_words_are_far_likelier(meanings, other, heard):
    assert judged([Chances(meanings, other)]) == heard


@pytest.mark.parametrize(
    "form",
    [
        {"rate": 8000, "bits": 8},
        {"rate": 44100, "channels": 2},
        {"rate": 48000, "bits": 24},
        {"bits": 32},
        {"bits": 32, "is_float": True},
    ],
    ids=str,
)
def test_a_wav_is_read_however_it_was_saved(tmp_path, form):
    rate = form.get("rate", RATE)
    sound = read_wav(write_wav(tmp_path / "a.wav", 0.5 * np.sin(np.arange(rate) * 2 * np.pi * 440 / rate), **form))
    assert len(sound) == pytest.approx(RATE, abs=3)
    assert np.abs(np.fft.rfft(sound)).argmax() == 440
    assert sound.std() == pytest.approx(0.5 / np.sqrt(2), rel=0.03)


def test_hear_prints_a_number_or_null(made_up, tmp_path, ask):
    word, silence = write_wav(tmp_path / "a.wav", spoken("four")), write_wav(tmp_path / "b.wav", hiss(0))
    assert ask(f"hear {word} --model {made_up}")["heard"] == 4
    assert ask(f"hear {word} --model {made_up} --expect play")["heard"] is None
    assert ask(f"hear {silence} --model {made_up}")["heard"] is None


def test_hear_takes_the_folder_that_was_chosen_in_the_window(made_up, tmp_path, ask):
    model.name_folder(tmp_path, made_up)
    assert ask(f"hear {write_wav(tmp_path / 'a.wav', spoken('four'))} --data-dir {tmp_path}")["heard"] == 4


def test_hear_names_the_cause_of_a_refusal(tmp_path, refuse, monkeypatch):
    word, text, huge = write_wav(tmp_path / "a.wav", spoken("four")), tmp_path / "text.wav", tmp_path / "huge.wav"
    text.write_text("four")
    huge.touch()
    os.truncate(huge, LARGEST + 1)
    monkeypatch.setattr(model, "has_library", lambda: False)
    assert "packaging/start.py voice" in refuse(f"hear {word}")
    assert "encoder_model.onnx is missing" in refuse(f"hear {word} --model {tmp_path}")
    assert "is not a WAV file" in refuse(f"hear {text}")
    assert "larger than" in refuse(f"hear {huge}")
    assert "lasts 100 seconds" in refuse(f"hear {write_wav(word, np.zeros(100), rate=1)}")
    assert "cannot read" in refuse(f"hear {tmp_path / 'gone.wav'}")


def test_telemetry_is_turned_off_before_the_library_is_loaded(monkeypatch, tmp_path):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match="cannot be loaded"):
        Moonshine(tmp_path)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_the_real_model_understands_the_dealers_clips():
    try:
        recogniser = Recogniser(model.find_model())
    except InputError:
        pytest.skip("spoken answers are not installed")
    said = {
        ("minus", "three"): -3,
        ("two", "and-a-half"): Fraction(5, 2),
        ("surrender",): "surrender",
        ("shuffle",): None,
    }
    heard = {clips: recogniser.hear(spoken(*clips), grammar_of_plays(numbers=True)) for clips in said}
    assert {clips: each and each.meaning for clips, each in heard.items()} == said
