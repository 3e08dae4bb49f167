"""Renders the dealer's clips into resources/voice/, and keeps a take only if a speech recogniser understands it.

    pip install piper-tts huggingface_hub transformers torch scipy soundfile
    python packaging/voice.py             renders the clips that are new, and removes those no longer used
    python packaging/voice.py ace eight   renders these again
    python packaging/voice.py --check     listens to every shipped clip, and to some whole sentences

Piper is under the GPL, so it is a build tool only. The models stay in Hugging Face's cache.
"""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from fractions import Fraction
from pathlib import Path
from random import Random

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it as it loads

import numpy as np
import onnxruntime
import soundfile
import torch
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperConfig, PiperVoice, SynthesisConfig
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from trainer.audio import words  # noqa: E402

Sound = NDArray[np.float32]

FOLDER = ROOT / "resources" / "voice"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 22050  # the voice's own
RECOGNISER_RATE = 16000
LOUDNESS = 0.12  # the root mean square of a clip
PEAK = 0.9
CONSONANTS = "bdfhkpstθʃ"
QUIET = 0.01  # of the loudest 10 ms: anything less at either end is cut off
WINDOW_SECONDS = 22  # Whisper takes as long over one word as over 30 seconds, so it hears many clips at once
SOUND_ALIKE = {"to": "two", "too": "two", "for": "four", "won": "one", "ate": "eight", "write": "right"}
SOUND_ALIKE |= {"read": "red", "pear": "pair", "ensure": "insure", "blackjack": "black jack", "dex": "decks"}
SENTENCES = (
    ("the-answer-is", *words.signed_number(-13)),
    ("wrong", "the-answer-is", *words.signed_number(Fraction(5, 2))),
    ("count-from", *words.signed_number(-20)),
    ("running-count", *words.signed_number(147), *words.decks_left(Fraction(4)), "what-is-the-true-count"),
    ("true-count", "plus", "three", "hard", "sixteen", "against", "ten", "what-is-your-play"),
    ("a-pair-of-eights", "against", "ace", "surrender", "when-the-true-count-is", "at-or-above"),
    ("soft", "eighteen", "against", "six", "double"),
    ("king", "five", "ace", "red", "seven", "queen", "eight", "jack", "two"),
    ("finished", *words.score(8, 10)),
    ("dealer-has", "twenty-one", "you-lose"),
)


class Speaker:
    def __init__(self) -> None:
        model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._voice = PiperVoice(
            session=onnxruntime.InferenceSession(model, options),
            config=PiperConfig.from_dict(json.loads(Path(config).read_text(encoding="utf-8"))),
        )

    def take(self, text: str, rng: Random) -> bytes:
        """An Ogg Vorbis file. Each take differs in its pace and its tune."""
        manner = SynthesisConfig(
            length_scale=rng.uniform(0.95, 1.2),
            noise_scale=rng.uniform(0.3, 0.667),
            noise_w_scale=rng.uniform(0.2, 0.8),
        )
        (phonemes,) = self._voice.phonemize(text if text.endswith("?") else text + rng.choice(".!"))
        # The voice tends to swallow the first and last consonants of a lone word, unless they are doubled.
        for place in (0, -2):
            if phonemes[place] in CONSONANTS and rng.random() < 0.4:
                phonemes.insert(place, phonemes[place])
        sound = self._voice.phoneme_ids_to_audio(self._voice.phonemes_to_ids(phonemes), manner)
        file = io.BytesIO()
        soundfile.write(file, levelled(trimmed(sound)), RATE, format="OGG", compression_level=0.4)
        return file.getvalue()


def trimmed(sound: Sound) -> Sound:
    frame = RATE // 100
    levels = sound[: len(sound) // frame * frame].reshape(-1, frame).std(axis=1)
    loud = np.flatnonzero(levels > QUIET * levels.max())
    kept = sound[max(0, loud[0] - 2) * frame : (loud[-1] + 3) * frame].copy()
    fade = np.linspace(0, 1, frame // 2)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    return kept


def levelled(sound: Sound) -> Sound:
    return sound * min(LOUDNESS / float(sound.std()), PEAK / float(np.abs(sound).max()))


def decoded(file: bytes) -> Sound:
    return np.asarray(soundfile.read(io.BytesIO(file))[0], np.float32)


def silence(seconds: float) -> Sound:
    return np.zeros(round(seconds * RATE), np.float32)


def spelled(text: str) -> list[str]:
    """The words of a text, with figures written out and one spelling for words that sound alike."""
    text = re.sub(r"(?<![\w])-(?=\d)", " minus ", text.lower()).replace("+", " plus ")
    text = re.sub(r"(\d+)'?s\b", lambda found: "-".join(words.number(int(found[1]))) + "s", text)
    text = re.sub(r"\d+", lambda found: f" {' '.join(words.number(int(found[0])))} ", text).replace("sixs", "sixes")
    return " ".join(SOUND_ALIKE.get(word, word) for word in re.findall("[a-z]+", text.replace("'", ""))).split()


class Listener:
    """Whisper, which is never told what to expect."""

    def __init__(self, model: str) -> None:
        torch.set_num_threads(1)
        logging.set_verbosity_error()
        self._processor = WhisperProcessor.from_pretrained(model)
        self._model = WhisperForConditionalGeneration.from_pretrained(model)

    def transcript(self, sound: Sound) -> str:
        sound = resample_poly(np.concatenate([silence(0.3), sound]), RECOGNISER_RATE, RATE)
        features = self._processor(sound, sampling_rate=RECOGNISER_RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language="en", task="transcribe", max_new_tokens=90)
        return str(self._processor.batch_decode(tokens, skip_special_tokens=True)[0])

    def understood(self, files: Mapping[str, bytes], rng: Random) -> Iterator[str]:
        """The clips whose every word is heard. They come in random order, so that none hints at the next."""
        waiting = rng.sample(sorted(files), len(files))
        while waiting:
            names, sound = [], silence(0)
            while waiting and len(sound) < WINDOW_SECONDS * RATE:
                names.append(waiting.pop())
                sound = np.concatenate([sound, decoded(files[names[-1]]), silence(0.6)])
            heard = self.transcript(sound)
            missed = _missed(names, heard)
            print(f"said:   {' '.join(names)}\nheard: {heard}\nmissed: {' '.join(sorted(missed))}", flush=True)
            yield from (name for name in names if name not in missed)


def _missed(names: list[str], heard: str) -> set[str]:
    """A word that was heard but not said counts against the clips on both sides of it."""
    owners, said = zip(*((name, word) for name in names for word in spelled(words.CLIPS[name])), strict=True)
    missed: set[str] = set()
    for change, start, end, _, _ in SequenceMatcher(None, said, spelled(heard), autojunk=False).get_opcodes():
        if change != "equal":
            missed.update(owners[start:end] or owners[max(0, start - 1) : start + 1])
    return missed


def clip_path(name: str) -> Path:
    return FOLDER / f"{name}.ogg"


def render(names: set[str], listener: Listener, takes: int) -> set[str]:
    """Gives the names for which no take was understood."""
    speaker, rng = Speaker(), Random()
    for _ in range(takes):
        files = {name: speaker.take(words.CLIPS[name], rng) for name in names}
        for name in listener.understood(files, rng):
            clip_path(name).write_bytes(files[name])
            names = names - {name}
    return names


def check(listener: Listener) -> set[str]:
    """Gives the clips that were not understood in any of three orders."""
    files, rng = {name: clip_path(name).read_bytes() for name in words.CLIPS}, Random(0)
    for sentence in SENTENCES:
        sound = np.concatenate([part for name in sentence for part in (decoded(files[name]), silence(0.05))])
        print(f"sentence: {' '.join(sentence)}\n   heard: {listener.transcript(sound)}", flush=True)
    for hearing in (1, 2, 3):
        for name in list(listener.understood(files, rng)):
            del files[name]
        print(f"After hearing {hearing}: {len(words.CLIPS) - len(files)} of {len(words.CLIPS)} clips understood.")
    return set(files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("again", nargs="*", metavar="CLIP", help="clips to render again")
    parser.add_argument("--check", action="store_true", help="only listen to what is shipped")
    parser.add_argument("--takes", type=int, default=12, help="the most takes of one clip")
    parser.add_argument("--recogniser", default="openai/whisper-base")
    asked = parser.parse_args()
    if unknown := set(asked.again) - set(words.CLIPS):
        parser.error(f"not in trainer/audio/words.py: {' '.join(sorted(unknown))}")
    if asked.check:
        failed = check(Listener(asked.recogniser))
    else:
        for path in FOLDER.glob("*.ogg"):
            if path.stem not in words.CLIPS:
                path.unlink()
        new = {name for name in words.CLIPS if not clip_path(name).exists()}
        failed = render(new | set(asked.again), Listener(asked.recogniser), asked.takes)
    if failed:
        sys.exit(f"Not understood: {' '.join(sorted(failed))}")


if __name__ == "__main__":
    main()
