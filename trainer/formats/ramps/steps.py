"""A ramp as it is written, before its counts and bets are read: its steps, and the words that head them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from trainer.base.money import CURRENCY
from trainer.formats.free_text import TextCell, choose
from trainer.formats.ramps.counts import span_of
from trainer.formats.sheets.source import Source

COUNT = re.compile(r"(?<![a-z])(?:tc|rc|true|counts?|running)(?![a-z])|true_?count|(?:min|max)tc|tc(?:min|max)", re.I)
RUNNING = re.compile(r"running|\brc\b", re.I)
LOWER_END = re.compile(r"(?<![a-z])(?:from|min|minimum|low|lower|start)(?![a-z])|mintc|tcmin|>=", re.I)
UPPER_END = re.compile(r"(?<![a-z])(?:to|max|maximum|high|upper|end)(?![a-z])|maxtc|tcmax|<=", re.I)
UNITS = re.compile(r"unit|einheit|multipl", re.I)
BET = re.compile(rf"bet|wager|stake|einsatz|amount|money|{UNITS.pattern}|{CURRENCY.pattern}", re.I)
HANDS = re.compile(r"(?:(?:number|no\.?|num)?[ _]?(?:of)?[ _]?)(?:hands?|hand\(s\)|spots?|box(?:es)?|hände)", re.I)
TOTAL = re.compile(r"total", re.I)


def heads_counts(text: str) -> bool:
    return bool(COUNT.search(text)) and not BET.search(text)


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
