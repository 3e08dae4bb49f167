"""The `record` command."""

import argparse
from random import Random

from trainer.audio import recording
from trainer.base.numbers import plain, signed
from trainer.base.options import with_values
from trainer.base.words import counted
from trainer.cli.choices import setup_from
from trainer.cli.output import Output, table
from trainer.game.cards import names


def run(args: argparse.Namespace) -> Output:
    setup = setup_from(args)
    setup.rules.require_dealable()
    system, decks = setup.system, setup.rules.decks
    given = {key: getattr(args, key) for key in ("questions", "cards", "pace_ms", "pause_seconds")}
    options = with_values(recording.RecordingOptions(), {key: each for key, each in given.items() if each is not None})
    questions = recording.count_questions(system, decks, Random(args.seed), options)
    seconds = recording.write(list(recording.count_lines(system, decks, questions, options)), args.out)
    data = {
        "seconds": round(seconds, 3),
        "starting_count": plain(system.initial_count(decks)),
        "questions": [{"cards": names(cards), "running_count": plain(count)} for cards, count in questions],
    }
    rows = [(place, signed(count), " ".join(names(cards))) for place, (cards, count) in enumerate(questions, 1)]
    saved = f"Saved {args.out}: {counted(len(questions), 'question')} in {recording.length_in_words(seconds)}."
    return Output(data, f"{saved}\n\n{table([('question', 'count', 'cards'), *rows])}")
