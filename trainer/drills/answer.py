"""An answer as the history keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from trainer.drills.questions import Question


@dataclass(frozen=True)
class Answer:
    id: str
    time: datetime  # with its UTC offset, so that the user's own day is known
    drill: str  # a drill's name, or "table"
    skill: str  # a Skill's value, but an imported answer may name any
    system: str
    question: Mapping[str, Any]  # as it is stored and exported, unknown keys included; read it through `asked`
    expected: Any
    given: Any  # None: time ran out, or the count was lost
    correct: bool | None  # None: ungraded, as an imported answer may be
    response_ms: int
    run_id: str = ""  # shared by the answers of one run
    mark: str = ""  # "close-call", "off-chart", "timed-out" or "lost-count"
    aided: bool = False  # the count was on show
    paused: bool = False  # the clock was stopped during the question, so it sets no record
    reason: str = ""
    # As they then stood: "rules", "convention", "system" and "chart", each plain JSON data. Some tens of
    # kilobytes, and the very same object for all the answers of a run.
    setup: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def asked(self) -> "Question | None":
        from trainer.drills.questions import decode_question  # the first frame reads no question

        return decode_question(self.skill, self.question)
