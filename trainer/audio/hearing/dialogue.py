"""Takes a run's answers by voice. Each is read back, and counts only once the user has said yes.

Right ones are read back too. Otherwise a read-back would give the verdict away and offer a second try, and a wrong
answer that was misheard could pass as right.
"""

from collections.abc import Callable
from dataclasses import dataclass

from trainer.audio.hearing.choices import Choices, Command, Edit, NotNow, Onward, SpokenAnswer
from trainer.audio.hearing.grammar import Grammar
from trainer.audio.hearing.recogniser import Heard
from trainer.audio.hearing.utterances import RATE, Ended
from trainer.audio.words import Words
from trainer.drills.script import Ask, Show, Wait
from trainer.practice.run import GO, Run

TIME_TO_REPEAT = 4.0  # seconds that are left at least, once the user is asked again
MOST_ASKINGS = 2  # aloud in one question, so that a noisy room can neither stop the clock nor be nagged for ever
LONGEST_PAUSE = 1.5  # seconds that the word takes to say
NOT_CAUGHT, TOO_SOON = "Please say that again.", "Wait until the dealer has finished, and then say it again."
_HARMLESS = (Command.PAUSE, Command.GO_ON, Command.REPEAT, Command.NO)  # so a likely one will do
_ONLY_PAUSE = Grammar({Command.PAUSE: repr(Command.PAUSE)})


@dataclass(frozen=True)
class Attempt:
    """An utterance on its way to the recogniser."""

    grammar: Grammar
    choices: Choices
    moment: object  # it is dropped if the run has moved on by the time it is understood
    ago: Callable[[], float]  # seconds since it began


class Dialogue:
    def __init__(self, run: Run, say: Callable[[Words], None]) -> None:
        self.run, self._say = run, say
        self.pending: SpokenAnswer | None = None  # it has been read back
        self.remark = ""
        self._at: tuple[Show | Wait | Ask | None, bool] = run.step, run.paused
        self._moment = object()
        self._askings = 0
        self._speech: Callable[[], float] | None = None  # under way
        self._attempts = 0  # with the recogniser

    @property
    def awaits_words(self) -> bool:
        return isinstance(self.run.step, Ask | Wait) or self.run.paused

    def follow(self) -> None:
        """Call it after anything that may have moved the run."""
        (step, paused), run = self._at, self.run
        if run.step is step and run.paused == paused:
            return
        self._at, self._askings = (run.step, run.paused), 0
        speech = self._speech if isinstance(step, Show) else None  # begun as the last card went
        self.drop()
        if speech:
            self.began(speech)

    def drop(self) -> None:
        """Forgets whatever has been said and not yet confirmed."""
        self.run.release(TIME_TO_REPEAT if self.pending else 0)
        self.pending, self.remark, self._speech = None, "", None
        self._moment, self._attempts = object(), 0

    def began(self, ago: Callable[[], float]) -> None:
        """Somebody other than the dealer has begun to speak."""
        self._speech = ago
        if not self.run.is_held:
            self.run.hold(ago())

    def ended(self, utterance: Ended) -> Attempt | None:
        """What the recogniser is to listen for, if anything."""
        ago, self._speech = self._speech, None
        choices = Choices(self.run, confirming=self.pending is not None)
        if ago and not utterance.over_ours:
            self._attempts += 1
            return Attempt(choices.grammar, choices, self._moment, ago)
        if utterance.outlasted_ours and isinstance(self.run.step, Ask) and not self.run.paused:
            self.remark = TOO_SOON
        self._let_go(TIME_TO_REPEAT if ago else 0)
        # The dealer never says this word, and may leave no gap for it.
        may_be_pause = utterance.over_ours and not self.run.paused and len(utterance.sound) < LONGEST_PAUSE * RATE
        return Attempt(_ONLY_PAUSE, choices, None, float) if may_be_pause else None

    def heard(self, attempt: Attempt, heard: Heard | None) -> Command | None:
        """Gives a command that the view is to carry out."""
        choice = attempt.choices.meant_by(heard.meaning) if heard else None
        is_sure = bool(heard and heard.is_sure)
        if attempt.moment is not None and not self.run.paused and choice in _HARMLESS:
            is_sure = True
        if choice is Command.PAUSE and is_sure:
            return choice
        if attempt.moment is not self._moment:
            return None
        self._attempts -= 1
        self.remark = ""
        if isinstance(choice, SpokenAnswer):
            self._read_back(choice, attempt.ago())
        elif choice is None or not is_sure:
            self._ask_again(NOT_CAUGHT)
        elif isinstance(choice, NotNow):
            self._ask_again(f"“{choice.text}” is not allowed now.")
        elif isinstance(choice, Onward):
            self.run.hold(attempt.ago())
            self.run.press(GO[0])
            self.drop()
        elif isinstance(choice, Edit):
            self.drop()
            for key in choice.keys:
                self.run.entry.press(key)
        elif choice is Command.YES:
            self._confirm()
        elif choice is Command.NO:
            self.drop()
            self.remark = "Say your answer again."
            self._say(("try-again",))
        elif choice is Command.REPEAT and self.pending:
            self._say_pending(self.pending)
        else:
            self._let_go(0)
            return choice
        return None

    def take(self, key: str) -> str:
        """Enter confirms what was read back, and any other key takes over from the voice."""
        if self.pending and key in GO:
            self._confirm()
            return ""
        self.drop()
        return key

    def _read_back(self, answer: SpokenAnswer, ago: float) -> None:
        if self.run.hold(ago):  # otherwise it began after the time was up
            self.pending = answer
            self._say_pending(answer)

    def _say_pending(self, answer: SpokenAnswer) -> None:
        self._say(("i-heard", *answer.said) if answer.said else ("please-check-the-screen",))

    def _confirm(self) -> None:
        answer, self.pending = self.pending, None
        if answer and answer.number is not None:
            self.run.give(answer.number)
        elif answer:
            self.run.press(answer.key)
        self.drop()

    def _ask_again(self, remark: str) -> None:
        step = self.run.step
        if not self.awaits_words or (isinstance(step, Ask) and step.only_goes_on):  # real cards rustle
            self._let_go(0)
            return
        self.remark, self._askings = remark, self._askings + 1
        asks_aloud = self._askings <= MOST_ASKINGS and not self.run.paused
        if asks_aloud:
            self._say_pending(self.pending) if self.pending else self._say(("try-again",))
        self._let_go(TIME_TO_REPEAT if asks_aloud else 0)

    def _let_go(self, at_least: float) -> None:
        if not (self.pending or self._speech or self._attempts):
            self.run.release(at_least)
