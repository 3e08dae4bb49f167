"""Runs the Moonshine speech model, and follows only the wordings that a grammar allows."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.audio.hearing.grammar import Grammar, Meaning
from trainer.audio.hearing.model import DECODER, ENCODER, TOKENS, file_in
from trainer.audio.hearing.utterances import Sound
from trainer.base.errors import InputError

START, END = 1, 2  # tokens
PATHS = 6  # followed at once
TRIED = 60  # of the likeliest tokens, after each path
NEGLIGIBLE, FAR_BEHIND = 5e-5, 0.02  # a path's chance, alone and against the best meaning so far


@dataclass
class Chances:
    meanings: dict[Meaning, float] = field(default_factory=dict)  # "4", "four" and "Four." are added up
    other: float = 0  # of the model's own favourite wording, if that means nothing here
    steps: int = 0  # of the decoder, which is where the time goes


class _Path(NamedTuple):
    chance: float
    text: str
    row: int  # of the path that it grew from
    token: int


def _session(path: Path) -> Any:
    # It is read as the library loads, and without it the library reports home.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more would spin, and take the processor from the window
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _pieces(path: Path) -> dict[int, str]:
    """The text of each token, but for those that stand for a mark or a raw byte."""
    text = path.read_text(encoding="utf-8")
    # The rest of the file is only for encoding, and takes far longer to parse.
    tokens, _ = json.JSONDecoder().raw_decode(text, text.index("{", text.index('"vocab":')))
    return {token: piece.replace("▁", " ") for piece, token in tokens.items() if not piece.startswith("<")}


class Moonshine:
    def __init__(self, folder: Path) -> None:
        try:
            self._encoder, self._decoder = (_session(file_in(folder, name)) for name in (ENCODER, DECODER))
            self._pieces = _pieces(file_in(folder, TOKENS))
            self._no_past = {
                each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
                for each in self._decoder.get_inputs()
                if each.name.startswith("past")
            }
        except Exception as error:  # onnxruntime's errors have no common base
            raise InputError(f"The speech model in {folder} cannot be loaded: {error}") from error

    def chances(self, sound: Sound, grammar: Grammar, most_steps: int) -> Chances:
        (encoded,) = self._encoder.run(None, {"input_values": sound[None]})
        past, paths = dict(self._no_past), [_Path(1, "", 0, START)]
        favourite: _Path | None = paths[0]
        meanings: dict[Meaning, float] = defaultdict(float)
        other = 0.0
        for step in range(most_steps):
            tokens = np.array([[path.token] for path in paths], np.int64)
            given = {"input_ids": tokens, "encoder_hidden_states": encoded, "use_cache_branch": np.array([step > 0])}
            scores, *present = self._decoder.run(None, given | past)
            following = _softmax(scores[:, -1], may_end=step > 0)
            for path, after in zip(paths, following, strict=True):
                if (meaning := grammar.meaning(path.text)) is not None:
                    meanings[meaning] += path.chance * float(after[END])
            least = max(NEGLIGIBLE, FAR_BEHIND * max(meanings.values(), default=0))
            grown = self._allowed(paths, following, grammar, least)
            if favourite:
                row = paths.index(favourite)
                was, favourite = favourite, self._grown(favourite, row, following[row], int(following[row].argmax()))
                if favourite.token == END or favourite.chance < least:
                    other, favourite = (favourite.chance if grammar.meaning(was.text) is None else 0), None
                elif grown and favourite not in grown:
                    grown.append(favourite)
            if not (paths := grown):
                break
            for name, values in zip(self._no_past, present, strict=True):
                if ".decoder." in name:
                    past[name] = values[[path.row for path in paths]]
                elif step == 0:
                    past[name] = values  # every path hears the same sound
        return Chances(dict(meanings), favourite.chance if favourite else other, step + 1)

    def _allowed(
        self, paths: list[_Path], following: NDArray[np.float32], grammar: Grammar, least: float
    ) -> list[_Path]:
        grown = (
            self._grown(path, row, after, int(token))
            for row, (path, after) in enumerate(zip(paths, following, strict=True))
            for token in np.argpartition(-after, TRIED)[:TRIED]
            if token in self._pieces and path.chance * after[token] > least
        )
        return sorted((path for path in grown if grammar.may_begin(path.text)), reverse=True)[:PATHS]

    def _grown(self, path: _Path, row: int, after: NDArray[np.float32], token: int) -> _Path:
        return _Path(path.chance * float(after[token]), path.text + self._pieces.get(token, ""), row, token)


def _softmax(scores: NDArray[np.float32], may_end: bool) -> NDArray[np.float32]:
    """The model tends to write nothing at all for a lone short word, so it is made to begin."""
    if not may_end:
        scores[:, END] = -np.inf
    weights: NDArray[np.float32] = np.exp(scores - scores.max(axis=1, keepdims=True))
    weights /= weights.sum(axis=1, keepdims=True)
    return weights
