"""A ramp typed as a list, such as `TC +2: 4 units` or `Bet $100 at a true count of 2`."""

import re
from dataclasses import dataclass

from trainer.base.money import CURRENCY
from trainer.formats.free_text import (
    ARROW,
    TextCell,
    is_sentence,
    opens_with_a_quantity,
    typed_lines,
    with_digits,
    without_brackets,
)
from trainer.formats.ramps.bets import Measure, bet_of, names_a_bet
from trainer.formats.ramps.counts import COUNT_WORD, span_of
from trainer.formats.ramps.steps import Step, WrittenRamp, one_ramp
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import LONGEST_LINE, Source

_JOINT = re.compile(rf" ?(?:{ARROW}|[:|;,│]|(?<![<>=])=(?![<>=])|\.{{3,}}) ?")
_DASH, _SPACE = re.compile(" -+ "), re.compile(" ")
_NAMES_A_COUNT = re.compile(rf"\b{COUNT_WORD}(?: is| of)?[ <>=:+-]*\d")
_NAMES_A_BET = re.compile(rf"\d ?(?:units?|u|x)\b|\d ?×|\bbet\b|{CURRENCY.pattern}")
_COUNTED = re.compile(r"(?!bet|wager|stake|min|max|top|sit|wong|no |don|leave|table m|out)[a-z]{2,}.*[:=,]", re.I)
_ENDS_IN_A_FIGURE = re.compile(rf"(?:{ARROW}|:) ?(?:bet )?[$€£]?\d\w*(?: \w+)?$", re.I)
_ABOUT_PLAY = re.compile(r"insur|\bvs?\b|\b(?:stand|hit|split|surrender)\b")
_MOST_LINES = 300  # a longer file is no list of steps


@dataclass(frozen=True)
class _Said:
    count: str
    bet: str
    bet_first: bool = False

    @property
    def is_plain(self) -> bool:
        """Two bare numbers, which only their place tells apart."""
        return bool(re.fullmatch(r"[\d.,+ -]+", f"{self.count} {self.bet}")) and not self.count.endswith("+")


def ramp_in_sentences(source: Source) -> WrittenRamp | None:
    """None if the file is not written so."""
    if len(source.rows) > _MOST_LINES:
        return None
    lines = typed_lines(source.rows)
    said = [steps_in(line) if len(line) <= LONGEST_LINE else [] for line in in_time(lines)]
    clear = [
        step
        for line, steps in zip(lines, said, strict=True)
        for step in steps
        if not step.is_plain or re.search("[:=>→]", line)
    ]
    if len(clear) < min(2, max(1, sum(bool(re.search(r"\d", line)) for line in lines))):
        return None
    if any(step.bet_first for step in clear) and len(clear) < sum(map(len, said)):
        return None
    runs: list[WrittenRamp] = []
    for place, (row, line, steps) in enumerate(zip(source.rows, lines, said, strict=True)):
        follows_a_step = place > 0 and bool(said[place - 1])
        if not steps:
            if looks_like_a_step(line, follows_a_step + any(said[place + 1 : place + 2])):
                raise source.error(f"{line[:80]!r} is not one count and one bet: write it as TC +2: 4 units", row)
            continue
        if not follows_a_step:
            runs.append(WrittenRamp(lines[place - 1].strip(": ") if place else f"From {row.place}", []))
        runs[-1].steps += [Step(TextCell(step.count, row, None), TextCell(step.bet, row, None)) for step in steps]
    return one_ramp(source, runs)


def looks_like_a_step(line: str, steps_beside: int) -> bool:
    """Such a line is refused, since a ramp that lacks a step is worse than none."""
    text = with_digits(line)
    if opens_with_a_quantity(text) and not _NAMES_A_COUNT.search(text):
        return False
    has_a_bet = _NAMES_A_BET.search(text)
    if not has_a_bet and (_ABOUT_PLAY.search(text) or (is_sentence(text) and not _JOINT.search(text))):
        return False
    if not steps_beside:
        return bool(_NAMES_A_COUNT.match(text) and _ENDS_IN_A_FIGURE.search(line))
    if _NAMES_A_COUNT.match(text) or re.match(r"[<>=+-]+ ?\d|\d+ ?(?:[:+]|or\b|and\b)|[\d $€£+-]+$", text):
        return True
    if has_a_bet and re.fullmatch(r"[$€£]?\d\S*(?: units?)? [+-]?[\d.,]+", text):  # a bet, and then a bare count
        return True
    is_in_halves = len(re.findall(r"\d+", text)) > 1 or bet_of(text.partition(": ")[2])
    if has_a_bet and steps_beside == 2 and is_in_halves and not _ABOUT_PLAY.search(text):
        return True
    has_a_count = _NAMES_A_COUNT.search(text) or re.search(r"\d\+?(?: \w+){0,2} ?(?::|->|→) ?\W?\d", text)
    return bool(has_a_bet and has_a_count)


def steps_in(line: str) -> list[_Said]:
    """A line may hold several, as `0: 1, 2: 4` does."""
    for joint in (r" ?[;·•|] ?", r", ", r"\. ", r" / ", ","):
        pieces = re.split(joint, line)
        if len(pieces) > 1 and all(steps := [_step(piece) for piece in pieces]):
            return [step for step in steps if step]
    step = _step(line)
    # A remark that is itself a step shows that the line holds several, of which one cannot be read.
    bet = bet_of(step.bet) if step else None
    outside = without_brackets(line.lower())[0]
    if bet and any(remark in outside and _step(remark) for remark in bet.remarks):
        return []
    return [step] if step else []


def _step(line: str) -> _Said | None:
    """Where only the count can be read, the step is kept, so that its bet is refused by name."""
    masked = re.sub(r"\([^()]*\)", lambda found: "x" * len(found[0]), line)
    for joint in (_JOINT, _DASH, _SPACE):
        halves = [(line[: found.start()], line[found.end() :]) for found in joint.finditer(masked)]
        readings = [_Said(left, right) for left, right in halves if span_of(left) and bet_of(right)]
        if joint is _SPACE:  # the number that opens `1 unit = $25` or `6 decks: $25 table` is no count
            readings = [each for each in readings if _is_marked(each.count) or not _COUNTED.match(each.bet)]
        readings = readings or [
            _Said(right, left, bet_first=True)
            for left, right in halves
            if _is_marked(right) and _is_a_clear_bet(left, right)
        ]
        if readings:
            meanings = {(span_of(each.count), (bet := bet_of(each.bet)) and bet[:3]) for each in readings}
            return readings[0] if len(meanings) == 1 else None
    for found in [*_JOINT.finditer(masked), *_DASH.finditer(masked)]:
        left, right = line[: found.start()], line[found.end() :]
        is_a_bet = names_a_bet(right) or _NAMES_A_BET.search(with_digits(right))
        if found[0].strip() not in (",", "|", ";") and span_of(left) and is_a_bet:
            return _Said(left, right)
    return None


def _is_marked(count: str) -> bool:
    return bool(span_of(count)) and not re.fullmatch(r"[\d., -]+", count)


def _is_a_clear_bet(text: str, count: str) -> bool:
    """`Minimum: TC 0` is one, but not `Max 8 (high)`."""
    bet = bet_of(text)
    return bool(bet) and (bool(re.search(r"\d", count)) or (bet is not None and bet.measure != Measure.UNSTATED))
