"""Follows a run with effects and the dealer's voice, and has the run wait for the words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from trainer.audio import narration, words
from trainer.audio.cues import Effect, effect_between
from trainer.audio.words import Words
from trainer.counting.system import System
from trainer.drills.picture import Subject
from trainer.drills.script import Ask, Show, Wait
from trainer.practice.run import Run

AFTER_CHIME = 0.25  # seconds before the words, so that a chime does not cover them
BREATH = 0.45  # after a verdict, or the count to start from, so that it does not run into the next number
BETWEEN_CARDS = 0.05
GO_ON = ("press-enter-to-go-on",)
GO_ON_BY_VOICE = ("shall-we-carry-on",)  # it holds none of the words that answer it


class Speaker(Protocol):
    def play(self, effect: Effect) -> None: ...
    def say(self, said: Sequence[str], after: float = 0) -> None: ...
    def seconds(self, said: Sequence[str]) -> float: ...
    def hush(self) -> None: ...


@dataclass(frozen=True)
class Wanted:
    """What is to be heard in this run."""

    speaker: Speaker
    cards: bool
    verdicts: bool
    speech: bool
    eyes_free: bool
    hurries: bool = False  # nothing waits for these words, so even a check-out has them


def card_ms(speaker: Speaker, system: System) -> int:
    """The fastest steady pace at which every card can be said."""
    longest = max(speaker.seconds(words.card(card, system)) for card in system.deck.cards)
    return 10 * math.ceil(100 * (longest + BETWEEN_CARDS))


class Narrator:
    def __init__(self, run: Run) -> None:
        self.run = run
        self._step: Show | Wait | Ask | None = None
        self._subject: Subject | None = None
        self._answers = 0
        self._was_paused = self._was_eyes_free = self._was_hurried = False
        self._question: Words = ()
        self.go_on: Words = GO_ON

    def follow(self, wanted: Wanted | None) -> None:
        """Call it after anything that may have moved the run. With None nothing can be heard, and nothing waits."""
        run, before, subject = self.run, self._step, self._subject
        is_answered = len(run.score.answers) > self._answers
        pause_changed = run.paused != self._was_paused
        self._step, self._answers, self._was_paused = run.step, len(run.score.answers), run.paused
        self._subject = run.step.picture.subject if run.step else None
        was_eyes_free, self._was_eyes_free = self._was_eyes_free, bool(wanted and wanted.eyes_free)
        was_hurried, self._was_hurried = self._was_hurried, bool(run.hurry)
        if wanted is None or not wanted.speech:
            run.cut_speech()
        if wanted is None:
            return
        if run.step is before and not pause_changed:
            if wanted.eyes_free and not was_eyes_free:
                self.repeat(wanted.speaker)
            elif wanted.hurries and self._was_hurried and not was_hurried and isinstance(run.step, Ask):
                wanted.speaker.say(narration.of_question(run.step))
            return
        # A card is always said to its end. Anything else gives way to what the user has just done.
        if not isinstance(before, Show) or (pause_changed and not run.paused):
            wanted.speaker.hush()
        if run.step is None or run.paused:
            if wanted.eyes_free:
                self.repeat(wanted.speaker)
        elif run.step is not before:
            self._begin(wanted, run.step, subject, is_answered)
        elif isinstance(run.step, Ask) and wanted.eyes_free:
            self._say(wanted, run.step, narration.of_question(run.step))

    def repeat(self, speaker: Speaker) -> None:
        """The clock runs on meanwhile. Cards are never said twice, or they would be counted twice."""
        run = self.run
        if run.step is None:
            asked = len(run.score.answers)
            speaker.say(("finished", *words.score(run.score.right, asked), "right") if asked else ("finished",))
        elif run.paused:
            speaker.say(("paused", *self.go_on))
        elif isinstance(run.step, Ask):
            speaker.say(narration.of_question(run.step))
        elif isinstance(run.step, Wait):
            verdict = (*self._question, *narration.of_verdict(run.told)) if run.told else ()
            speaker.say((*verdict, *self.go_on))

    def _begin(self, wanted: Wanted, step: Show | Wait | Ask, before: Subject | None, is_answered: bool) -> None:
        run, subject = self.run, step.picture.subject
        tone = run.feedback.tone if is_answered else ""  # there is none where the screen holds the verdict back
        chimes = bool(tone) and wanted.verdicts
        if chimes:
            wanted.speaker.play(Effect.WRONG if tone == "bad" else Effect.RIGHT)
        if wanted.cards and (effect := effect_between(before, subject)):
            wanted.speaker.play(effect)
        if not wanted.speech:
            return
        said: Words = ()
        if tone and run.told and (wanted.eyes_free or tone == "bad"):
            said += narration.of_verdict(run.told)
        said += narration.of_change(before, subject, run.practice.strategy.system)
        if isinstance(step, Ask):
            self._question = narration.of_question(step)
            said += self._question
        elif isinstance(step, Show) and step.stated:
            said += narration.of_count(step.stated)
        elif isinstance(step, Wait) and wanted.eyes_free:
            said += self.go_on
        self._say(wanted, step, said, AFTER_CHIME if chimes else 0)

    def _say(self, wanted: Wanted, step: Show | Wait | Ask, said: Words, after: float = 0) -> None:
        if not said:
            return
        wanted.speaker.say(said, after)
        seconds = after + wanted.speaker.seconds(said)
        if isinstance(step, Show):
            self.run.wait_for_speech(seconds + (BREATH if step.about_verdict or step.stated else 0))
        elif isinstance(step, Ask) and wanted.eyes_free:
            self.run.wait_for_speech(seconds)
