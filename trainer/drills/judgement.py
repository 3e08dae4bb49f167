"""How a run that can be passed or failed came out."""

from enum import StrEnum


class Judgement(StrEnum):
    """The values are stored and exported, so they never change."""

    PASSED = "passed"
    FAILED = "failed"
    NOT_FINISHED = "not-finished"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def sign(self) -> str:
        return _SIGNS[self]


_LABELS = {Judgement.PASSED: "Passed", Judgement.FAILED: "Not passed", Judgement.NOT_FINISHED: "Not finished"}
_SIGNS = {Judgement.PASSED: "✓", Judgement.FAILED: "✗", Judgement.NOT_FINISHED: "○"}
