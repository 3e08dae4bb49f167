"""Which bet holds at which counts, so that no step reaches beyond a bound that the file states."""

import math
from collections.abc import Mapping
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import shown, signed
from trainer.formats.ramps.counts import OUT_OF_REACH, Span, first_count, next_count
from trainer.formats.ramps.steps import Step
from trainer.formats.sheets.source import Question, Source


def placed(
    source: Source, steps: list[Step], spans: list[Span], sits_out: list[bool]
) -> tuple[Mapping[Fraction, int | None], list[str]]:
    """The place of the step that begins at each count, or None for one unit, and cautions where no bet is named."""
    spans = _parted(spans)
    starts, cautions = _stated_starts(source, steps, spans), []
    counts = sorted(starts)
    ends = [(spans[starts[count]].end, count, after) for count, after in zip(counts, [*counts[1:], None], strict=False)]
    gaps = [(end, count, after) for end, count, after in ends if end is not None and (after is None or end < after)]
    if rest := [n for n, span in enumerate(spans) if span.level is None]:
        free = [end for end, _, _ in gaps]
        if counts and spans[starts[counts[0]]].low is not None:
            free.append(Fraction(math.ceil(counts[0]) - 1))
        elif counts and not free and (after := spans[starts[counts[-1]]].after) is not None:
            free.append(after)
        if len(rest) > 1 or not free:
            cause = "it is not clear which counts this bet is for: write them, as in <= 0 or 4+"
            raise source.error(cause, steps[rest[-1]].count.row, steps[rest[-1]].count.column)
        return starts | dict.fromkeys(free, rest[0]), []
    lowest = starts[counts[0]]
    if counts[0] > 0 and not sits_out[lowest] and spans[lowest].low not in (None, spans[lowest].high):
        first = signed(counts[0])
        cautions.append(f"The file names no bet below {first}, so the bet for {first} holds there too.")
    placing: dict[Fraction, int | None] = {**starts}
    for end, count, after in gaps:
        where = f"from {signed(end)} up" if after is None else _between(end, after)
        holds = f"the bet for {signed(count)} holds there too"
        if after is not None and sits_out[starts[count]] and not sits_out[starts[after]]:
            # Up to +1 the next bet is the one that a player waits with. Above that it may be a raised one.
            choices = {"unit": "One unit", "out": "Nothing", "in": steps[starts[after]].bet.text}
            answer = "in" if after <= 1 else source.offer(Question(f"What do you bet {where}?", choices))
            if answer == "in":
                placing[end], holds = placing.pop(after), f"the bet for {signed(after)} holds there too"
            elif answer == "unit":
                placing[end], holds = None, "one unit is bet there"
        if end < OUT_OF_REACH:
            cautions.append(f"The file names no bet {where}, so {holds}.")
    return placing, cautions


def _parted(spans: list[Span]) -> list[Span]:
    """Where ranges touch, as `1 to 2` and `2 to 3` do, `up to 1` stops short of 1 as well."""
    ranges = [span for span in spans if span.low is not None and span.high not in (None, span.low)]
    if not {span.high for span in ranges} & {span.low for span in spans}:
        return spans
    below = {Span(None, low, next_count(low)): Span.below(low) for low, _, _ in ranges if low is not None}
    return [below.get(span, span) for span in spans]


def _between(end: Fraction, after: Fraction) -> str:
    return f"at {signed(end)}" if after - end <= 1 else f"from {signed(end)} to {signed(after - 1)}"


def _stated_starts(source: Source, steps: list[Step], spans: list[Span]) -> dict[Fraction, int]:
    starts: dict[Fraction, int] = {}
    for n, (step, span) in enumerate(zip(steps, spans, strict=True)):
        with source.at(step.count.row, step.count.column):
            if span.level is not None and starts.setdefault(count := first_count(span, spans), n) != n:
                raise InputError(f"a second bet for a count of {shown(count)}")
    for count, n in starts.items():
        high, cell = spans[n].high, steps[n].count
        if high is not None and (inside := [other for other in starts if count < other < high]):
            raise source.error(
                f"{cell.text!r} overlaps the step that begins at {signed(inside[0])}", cell.row, cell.column
            )
    return starts
