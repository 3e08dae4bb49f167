"""Which verdict a run has on show, and which it still holds back."""

from dataclasses import replace

from trainer.drills.script import Ask, Graded, Show, Tell, Wait
from trainer.drills.telling import Telling
from trainer.game.scene import Scene
from trainer.practice.score import Feedback


class Verdicts:
    def __init__(self, telling: Telling) -> None:
        self.feedback = Feedback()
        self.judged: bool | None = None  # whether the answer to the picture on show was right, once that is told
        self.last_play: Graded | None = None  # the latest that may be explained
        self.told: Graded | None = None  # the verdict on show, if its right answer is on show too
        self.silent = False  # the drill keeps its verdicts to the end
        self._telling = telling
        self._preface = ""  # what is said before `told`
        self._fresh: Graded | None = None  # a verdict that no step has shown yet
        self._last_told: Graded | None = None
        self._held: Graded | None = None  # its reason waits for a `Reveal`
        self._price: tuple[Graded, str] | None = None

    def add(self, graded: Graded) -> None:
        if graded.tell is Tell.ALL:
            self._reveal(graded, "")
            return
        self._fresh = self._held = graded
        self.told = None
        self.silent |= graded.tell is Tell.NOTHING
        self.feedback = Feedback() if self.silent else Feedback.without_reason(graded)
        self.last_play = graded if graded.play and graded.verdict.correct and not self.silent else None

    def say(self, text: str) -> None:
        """In the place of any verdict."""
        self.feedback, self.told = Feedback(text=text), None

    def reveal_held(self, preface: str) -> None:
        if self._held:
            self._reveal(self._held, preface)

    def add_price(self, graded: Graded, price: str) -> None:
        self._price = graded, price
        if self.told is graded:
            self._tell(graded, self._preface)
        elif self._last_told is graded and not self.feedback.headline:
            # The user went on before the price was known.
            self.feedback = Feedback(text=f"The price of your last mistake: {price}")

    def follow(self, step: Show | Wait | Ask) -> None:
        """A verdict stays with its own cards, so that it cannot be read as the answer to the next question."""
        fresh, self._fresh, self.judged = self._fresh, None, None
        if not self.feedback.tone:
            return
        # The questions that look for a mistake's cause are still about the same cards.
        seeks_cause = self._held is not None and not self._held.verdict.correct
        if isinstance(step, Ask) and not seeks_cause:
            self.feedback = self.feedback.looking_back() if fresh else Feedback()
            self.told = None
        elif fresh and (fresh.play or not isinstance(step.picture.subject, Scene)):
            self.judged = fresh.verdict.correct

    def _reveal(self, graded: Graded, preface: str) -> None:
        if graded.tells_count:
            self._telling.told()
        self._fresh = self._last_told = graded
        self._held = None
        self._tell(graded, preface)

    def _tell(self, graded: Graded, preface: str) -> None:
        feedback = Feedback.on(graded, self._price[1] if self._price and self._price[0] is graded else "")
        self.feedback = replace(feedback, text=f"{preface} {feedback.text}".strip())
        self.told, self._preface = graded, preface
        if graded.play:
            self.last_play = graded
