"""Counts of answers and a histogram of their times, which add up over days and runs."""

import math
import struct
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate

from trainer.drills.answer import Answer

# The histogram is one integer with 32 bits to a bin, so that adding two histograms is one addition.
# The bins are part of the schema: changing them needs a migration.
BIN_BYTES = 4
BIN_RATIO = 1.04
FASTEST_MS = 50
LAST_BIN = 240  # about ten minutes


def pack(times: int) -> bytes:
    return times.to_bytes(-(-times.bit_length() // (8 * BIN_BYTES)) * BIN_BYTES, "little")


def unpack(blob: bytes) -> int:
    return int.from_bytes(blob, "little")


@dataclass(frozen=True, slots=True)
class Tally:
    answers: int = 0
    graded: int = 0
    right: int = 0
    times: int = 0

    @staticmethod
    def of(answer: Answer) -> "Tally":
        return Tally.of_one(answer.correct, 0 if answer.paused else answer.response_ms)

    @staticmethod
    def of_one(correct: bool | None, ms: int) -> "Tally":
        """An answer that was not timed has 0 for `ms`."""
        step = round(math.log(max(ms, FASTEST_MS) / FASTEST_MS, BIN_RATIO))
        times = 1 << (8 * BIN_BYTES * min(step, LAST_BIN)) if ms else 0
        return Tally(1, int(correct is not None), int(bool(correct)), times)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.answers + other.answers,
            self.graded + other.graded,
            self.right + other.right,
            self.times + other.times,
        )

    @property
    def accuracy(self) -> float | None:
        return self.right / self.graded if self.graded else None

    @property
    def median_ms(self) -> float | None:
        return self._percentile_ms(50)

    @property
    def p90_ms(self) -> float | None:
        return self._percentile_ms(90)

    def _bins(self) -> tuple[int, ...]:
        blob = pack(self.times)
        return struct.unpack(f"<{len(blob) // BIN_BYTES}I", blob)

    def _percentile_ms(self, percent: int) -> float | None:
        if not self.times:
            return None
        up_to = list(accumulate(self._bins()))
        rank, part = divmod((up_to[-1] - 1) * percent, 100)
        low = FASTEST_MS * BIN_RATIO ** bisect_left(up_to, rank + 1)
        high = FASTEST_MS * BIN_RATIO ** bisect_left(up_to, rank + 2) if part else low
        return low + (high - low) * part / 100


NO_FIGURE = "–"


def accuracy_text(tally: Tally) -> str:
    if not tally.graded:
        return NO_FIGURE
    # Rounded down, so that 100% means no mistake.
    return f"{1000 * tally.right // tally.graded / 10:g}%"


def seconds_text(ms: float | None) -> str:
    return NO_FIGURE if ms is None else f"{ms / 1000:.{2 if ms < 995 else 1}f} s"
