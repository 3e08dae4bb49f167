"""A drill spoken into a WAV file: each question, a pause to think, then its answer."""

import wave
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from trainer.audio import narration, voice, words
from trainer.base.atomic_write import naming_write_faults, replacing
from trainer.base.errors import InputError
from trainer.base.options import Whole, option
from trainer.counting.betting import Betting
from trainer.counting.derived import Progress
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency, Strategy
from trainer.counting.system import System
from trainer.drills import running_count, true_count
from trainer.drills.dealing import shuffled
from trainer.drills.pacing import PACE
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Timed
from trainer.drills.spoken import Listening
from trainer.game.cards import Card
from trainer.library.charts import NO_CHART, strategy_for
from trainer.library.setup import Setup

SUFFIX = ".wav"
MOST_HOURS = 3
_SAMPLE_BYTES = 2
_AFTER_START = 0.7  # seconds, so that the starting count is not taken for a card
_AFTER_ANSWER = 1.5


@dataclass(frozen=True)
class RecordingOptions:
    # fmt: off
    questions: int = option(10, Whole(1, 1000), "Questions", "Each is followed by a pause, and then by its answer.")
    cards: int = option(20, Whole(1, 416), "Cards", "This many cards come before each question.")
    pace_ms: int = option(900, PACE, "Time per card", "A card never gets less time than it takes to say.")
    pause_seconds: int = option(4, Whole(1, 30, "s"), "Time to answer", "Say your answer before the dealer does.")
    # fmt: on


class Utterance(NamedTuple):
    """Words, and the silence after them."""

    words: words.Words
    pause: float

    @property
    def seconds(self) -> float:
        return voice.seconds(self.words) + self.pause


class CountQuestion(NamedTuple):
    cards: Sequence[Card]
    running_count: Fraction


def count_questions(system: System, decks: int, rng: Random, options: RecordingOptions) -> list[CountQuestion]:
    """Each comes from the top of a fresh shoe."""
    _check_length(options.questions * options.cards * options.pace_ms / 1000)  # before so many cards are dealt
    deals = (shuffled(rng, decks, options.cards, system.deck) for _ in range(options.questions))
    return [CountQuestion(cards, system.initial_count(decks) + system.count(cards)) for cards in deals]


def count_lines(
    system: System, decks: int, questions: Sequence[CountQuestion], options: RecordingOptions
) -> Iterator[Utterance]:
    for question in questions:
        yield Utterance(("count-from", *words.signed_number(system.initial_count(decks))), _AFTER_START)
        for card in question.cards:
            said = words.card(card, system)
            yield Utterance(said, max(0, options.pace_ms / 1000 - voice.seconds(said)))
        yield Utterance(("what-is-the-running-count",), options.pause_seconds)
        yield Utterance(("the-answer-is", *words.signed_number(question.running_count)), _AFTER_ANSWER)


def _drill_lines(drill: Drill[Any], practice: Practice[Any], options: RecordingOptions) -> Iterator[Utterance]:
    """Leaves each of the drill's own questions unanswered, so that its verdict gives the answer."""
    script = drill.script(practice)
    step = next(script)
    while practice.done < options.questions:
        reply = None
        if isinstance(step, Ask):
            yield Utterance(narration.of_question(step), options.pause_seconds)
            reply = Reply(None, 0)
        elif isinstance(step, Graded):
            yield Utterance(narration.of_answer(step), _AFTER_ANSWER)
        elif isinstance(step, Next):
            practice.done += 1
        try:
            step = script.send(reply)
        except StopIteration:
            raise InputError("your chart has no indices for these rules, so there is nothing to ask") from None


def lines_for(
    drill: Drill[Any], drill_options: Timed, setup: Setup, options: RecordingOptions, rng: Random
) -> Iterator[Utterance]:
    """For any drill that can be done by ear. It may have to work out the chart, so it is slow."""
    setup.rules.require_dealable()
    system, decks = setup.system, setup.rules.decks
    if drill.name == running_count.DRILL.name:
        return count_lines(system, decks, count_questions(system, decks, rng, options), options)
    if drill.name == true_count.DRILL.name and system.divisor is None:
        raise InputError(f"{system.title} needs no true count, so there is nothing to ask")
    if drill.uses_chart:
        strategy = strategy_for(setup, Leniency())
    else:
        strategy = Strategy(setup.rules, system, setup.convention, NO_CHART, NO_CHART)
    practice = Practice(
        strategy=strategy,
        rng=rng,
        options=drill_options,
        betting=Betting(Ramp()),
        recent=lambda *_: (),
        weak=tuple,
        listening=lambda: Listening(eyes_free=True),
    )
    return _drill_lines(drill, practice, options)


def length_in_words(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def megabytes(seconds: float) -> float:
    return seconds * voice.RATE * _SAMPLE_BYTES / 1e6


def _check_length(seconds: float) -> None:
    if seconds > 3600 * MOST_HOURS:
        raise InputError(f"the recording would last over {MOST_HOURS} hours: choose fewer questions or cards")


def length_of(lines: Sequence[Utterance]) -> float:
    """In seconds. A recording that is too long is refused."""
    seconds = sum(line.seconds for line in lines)
    _check_length(seconds)
    return seconds


def write(lines: Sequence[Utterance], path: Path, progress: Progress = lambda _: None) -> float:
    """Gives the length in seconds. Only one line's sound is in memory at a time."""
    if path.suffix.lower() != SUFFIX:
        raise InputError(f"the name of a recording ends in {SUFFIX}, and {path.name!r} does not")
    length_of(lines)
    with (
        naming_write_faults(path),
        replacing(path, private=False) as draft,
        draft.open("wb") as file,
        wave.open(file, "wb") as sound,
    ):
        sound.setparams((1, _SAMPLE_BYTES, voice.RATE, 0, "NONE", ""))
        for place, line in enumerate(lines):
            progress(place / len(lines))
            silence = bytes(_SAMPLE_BYTES * round(line.pause * voice.RATE))
            sound.writeframesraw(voice.speech(line.words).tobytes() + silence)
        return sound.getnframes() / voice.RATE
