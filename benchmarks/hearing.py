"""How many recordings `countroom hear` gets right at the first try, and its processor time for each.

python benchmarks/hearing.py FOLDER [--expect number|play] [--model DIR]

A file's name begins with what is said in it: 7_anna_0.wav, -2.5_bo.wav or hit_3.wav. Any other beginning, such as
banana_1.wav, stands for a sound that should be heard as nothing.
"""

import argparse
import statistics
import time
from collections import Counter
from pathlib import Path

from trainer.audio.hearing.model import find_model
from trainer.audio.hearing.recogniser import Recogniser
from trainer.audio.hearing.wav import read_wav
from trainer.cli.hear import grammar_for


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--expect", choices=("number", "play"))
    parser.add_argument("--model", type=Path)
    asked = parser.parse_args()
    if not (files := sorted(asked.folder.glob("*.wav"))):
        parser.error(f"{asked.folder} holds no WAV files")
    began = time.process_time()
    recogniser, grammar = Recogniser(find_model(asked.model)), grammar_for(asked.expect)
    print(f"Loading the model took {time.process_time() - began:.2f} s of processor time.")
    answers, others, seconds = Counter[str](), Counter[str](), []
    for file in files:
        began = time.process_time()
        heard = recogniser.hear(read_wav(file), grammar)
        seconds.append(time.process_time() - began)
        said = grammar.meaning(file.stem.partition("_")[0])
        outcome = "unsure" if heard is None else "right" if heard.meaning == said else "wrong"
        (others if said is None else answers)[outcome] += 1
        if (heard and heard.meaning) != said:
            print(f"  {file.name}: {heard.meaning if heard else 'unsure'}")
    for name, tally in (("answers", answers), ("other sounds", others)):
        if total := tally.total():
            print(f"{total} {name}: " + ", ".join(f"{n} {how} ({n / total:.1%})" for how, n in tally.most_common()))
    print(f"Processor time for a clip: median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s.")


if __name__ == "__main__":
    main()
