"""The steps of a ramp as they are written, before their counts and bets are read."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainer.formats.free_text import choose
from trainer.formats.ramps.counts import span_of
from trainer.formats.sheets.columns import TextCell
from trainer.formats.sheets.source import Source


@dataclass(frozen=True)
class Step:
    count: TextCell
    bet: TextCell
    hands: TextCell | None = None


@dataclass
class WrittenRamp:
    title: str
    steps: list[Step]
    heading: str = ""  # of the bets


def one_ramp(source: Source, runs: Iterable[WrittenRamp]) -> WrittenRamp:
    """Runs of steps belong together until one repeats a count. Among several ramps, the user chooses."""
    ramps: list[WrittenRamp] = []
    seen: set[object] = set()
    for run in runs:
        counts = {span.level for step in run.steps if (span := span_of(step.count.text))}
        if ramps and ramps[-1].heading == run.heading and not counts & seen:
            ramps[-1].steps += run.steps
            seen |= counts
        else:
            ramps.append(run)
            seen = set(counts)
    return ramps[choose(source, "bets for each count", "ramp", [ramp.title for ramp in ramps])]
