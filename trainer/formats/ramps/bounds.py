"""Which bet holds at which counts, so that no step reaches beyond a bound that the file states."""

import math
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import shown, signed
from trainer.formats.ramps.counts import OUT_OF_REACH, Span, first_count
from trainer.formats.ramps.steps import Step
from trainer.formats.sheets.source import Question, Source


def placed(
    source: Source, steps: list[Step], spans: list[Span], sits_out: list[bool]
) -> tuple[dict[Fraction, int], list[str]]:
    """The step that begins at each count, by its place, and a caution wherever the file names no bet."""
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
    if counts[0] > 0 and not sits_out[starts[counts[0]]] and _has_lower_bound(spans[starts[counts[0]]]):
        first = signed(counts[0])
        cautions.append(f"The file names no bet below {first}, so the bet for {first} holds there too.")
    moved = {}
    for end, count, after in gaps:
        where, holds = f"from {signed(end)} up" if after is None else _between(end, after), count
        below, above = starts[count], starts[count if after is None else after]
        joins = sits_out[below] and not sits_out[above]
        if after is not None and joins and (after <= 1 or _plays_between(source, steps[below], steps[above], where)):
            moved[after], holds = end, after
        if end < OUT_OF_REACH:
            cautions.append(f"The file names no bet {where}, so the bet for {signed(holds)} holds there too.")
    return {moved.get(count, count): n for count, n in starts.items()}, cautions


def _has_lower_bound(span: Span) -> bool:
    return span.low is not None and span.low != span.high


def _between(end: Fraction, after: Fraction) -> str:
    return f"at {signed(end)}" if after - end <= 1 else f"from {signed(end)} to {signed(after - 1)}"


def _plays_between(source: Source, out: Step, playing: Step, where: str) -> bool:
    """Up to +1 the next bet is the one that a player waits with. Above that it may be a raised one."""
    question = Question(f"What do you bet {where}?", {"out": "Nothing", "in": playing.bet.text})
    cause = f"you sit out at {out.count.text!r}, and there is no bet {where}: add a step for that"
    return source.ask(question, cause, out.count.row, out.count.column) == "in"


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
