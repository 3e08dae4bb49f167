"""What a screen reader is told as a run goes on. It reads only what is on show, so it can give nothing away."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.drills.picture import Flash, Picture, Wager
from trainer.drills.script import Ask, Show, Wait
from trainer.game.scene import Scene
from trainer.practice.offers import Offer
from trainer.practice.score import Feedback
from trainer.ui.paint.description import as_sentences, bet_text, describe_change, describe_turn
from trainer.ui.practice.bar import Prompt

_SENTENCE_END = re.compile(r"(?<=[.?!]) +")


@dataclass(frozen=True)
class OnShow:
    picture: Picture
    prompt: Prompt
    feedback: Feedback
    offers: Sequence[Offer] = ()
    step: Show | Wait | Ask | None = None
    answers: int = 0  # given so far, which tells a new verdict or question from the last when they read alike


class Commentary:
    def __init__(self) -> None:
        self._before: OnShow | None = None
        self._table: Scene | None = None
        self._keys: set[str] = set()  # each is explained once
        self._remark = Feedback()

    def follow(self, now: OnShow) -> str:
        """What is new since the last call: the verdict, then the cards and facts, then the question."""
        before, self._before = self._before, now
        moved_on = before is None or now.step is not before.step or now.answers != before.answers
        if moved_on:
            self._remark = Feedback()
        return as_sentences(
            [
                _verdict(before, now),
                self._sight(before, now, asks=moved_on and isinstance(now.step, Ask)),
                *_question(None if moved_on else before, now),
                self._new_keys(now),
            ]
        )

    def remark(self, feedback: Feedback) -> str:
        """The view's own words, which stand in the verdict's place for a moment."""
        before, self._remark = self._remark, feedback
        return _added(before, feedback)

    def _sight(self, before: OnShow | None, now: OnShow, asks: bool) -> str:
        """A question comes with all that it rests on, even if the last one had the same."""
        was, subject = before.picture if before else None, now.picture.subject
        if asks and was:
            was = replace(was, facts=()) if isinstance(subject, Flash) else None
        said = describe_change(was, now.picture, self._table)
        if not isinstance(subject, Scene):
            return said
        self._table = subject
        chooses = asks and isinstance(now.step, Ask) and bool(now.step.keys)
        return as_sentences([said, describe_turn(subject) if chooses else ""])

    def _new_keys(self, now: OnShow) -> str:
        takes_a_number = now.prompt.entry is not None  # then its button is disabled only until a digit is typed
        usable = [each for each in now.offers if each.enabled or (each.primary and takes_a_number)]
        keys = [f"{each.key.capitalize()} for {each.label}" for each in usable if each.cap]
        new = [each for each in keys if each not in self._keys]
        self._keys.update(new)
        return f"Keys: {', '.join(new)}" if new else ""


def _verdict(before: OnShow | None, now: OnShow) -> str:
    if before and now.feedback is before.feedback:
        return ""
    # A verdict gains its price, or the reason that was held back, some time after it is first shown.
    is_amended = before and before.answers == now.answers and before.feedback.tone and now.feedback.tone
    return _added(before.feedback if before and is_amended else Feedback(), now.feedback)


def _added(before: Feedback, now: Feedback) -> str:
    known = _parts(before)
    return as_sentences(each for each in _parts(now) if each not in known)


def _parts(feedback: Feedback) -> list[str]:
    """Without the tick or the cross, which only repeats the words."""
    return [each.lstrip("✓✗ ") for each in (feedback.headline, *_SENTENCE_END.split(feedback.text))]


def _question(before: OnShow | None, now: OnShow) -> list[str]:
    was, asked, subject = before.prompt if before else Prompt(), now.prompt, now.picture.subject
    is_on_the_banner = isinstance(subject, Scene) and subject.banner == asked.text
    said = [asked.text if asked.text != was.text and not is_on_the_banner else ""]
    said.append(asked.hint if asked.hint != was.hint else "")
    # A reader echoes typed digits, but not what an arrow or a chip makes of a bet.
    if asked.stake and (asked.stake, asked.hands) != (was.stake, was.hands) and not isinstance(subject, Wager):
        said.append(bet_text(asked.stake, asked.hands))
    return said
