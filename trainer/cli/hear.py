"""The `hear` command."""

import argparse
import time
from fractions import Fraction

from trainer.audio.hearing.choices import grammar_of_plays
from trainer.audio.hearing.grammar import Grammar
from trainer.audio.hearing.model import find_model, named_folder
from trainer.audio.hearing.recogniser import Recogniser
from trainer.audio.hearing.wav import read_wav
from trainer.base.folders import data_folder
from trainer.base.numbers import plain
from trainer.cli.output import Output, table


def grammar_for(expected: str | None) -> Grammar:
    return Grammar(numbers=True) if expected == "number" else grammar_of_plays(numbers=expected is None)


def run(args: argparse.Namespace) -> Output:
    sound = read_wav(args.file)
    recogniser = Recogniser(find_model(args.model or named_folder(data_folder(args.data_dir))))
    began = time.process_time()
    heard = recogniser.hear(sound, grammar_for(args.expect))
    seconds = time.process_time() - began
    meaning = heard.meaning if heard else None
    value = plain(meaning) if isinstance(meaning, Fraction) else meaning
    text = table([("heard", "null" if value is None else value)])
    return Output({"heard": value, "cpu_seconds": round(seconds, 3)}, text)
