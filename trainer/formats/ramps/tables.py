"""A ramp as a table, down the page or across it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from trainer.base.money import CURRENCY
from trainer.formats.free_text import Line, TextCell, both_ways, is_sentence, without_quantities
from trainer.formats.other_tables import names_odds
from trainer.formats.ramps.bets import Measure, bet_of, names_a_bet
from trainer.formats.ramps.counts import OUT_OF_REACH, span_of
from trainer.formats.ramps.sentences import looks_like_a_step, steps_in
from trainer.formats.ramps.steps import (
    BET,
    HANDS,
    LOWER_END,
    RUNNING,
    TOTAL,
    UNITS,
    UPPER_END,
    Step,
    WrittenRamp,
    heads_counts,
    one_ramp,
)
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import Question, Row, Source, tidy

_ABOUT_THE_RAMP = re.compile(
    r"(?:total|sum|average|mean|bankroll|spread|unit|note|source|page|deck|date|game)\D*", re.I
)
_OPENS_WITH_A_NUMBER = re.compile(rf"(?:tc|{CURRENCY.pattern})?[<>=$€£ +-]*\d", re.I)
_MOST_UNHEADED = 8
_WIDE_GAP, _ANY_GAP = r"\s{2,}|\t", r"\s+"
_OPEN_END = re.compile(r"[+-]?(?:inf\w*|∞|any|)|(?:and |or )?(?:up|more|above|less|below)", re.I)


def headed_ramp(source: Source) -> WrittenRamp | None:
    """None if no heading names the counts."""
    tables = both_ways(source)
    for lines in tables:
        starts = [n for n, line in enumerate(in_time(lines[:-1])) if _count_places(line)]
        starts[1:] = [n for n in starts[1:] if sum(bool(each.text) for each in lines[n]) > 1]  # or it is a subheading
        ends = [*starts[1:], len(lines)]
        runs = [
            run for start, end in zip(starts, ends, strict=False) for run in _ramps_under(source, lines, start, end)
        ]
        if runs:
            return one_ramp(source, runs)
    return None


def unheaded_ramp(source: Source) -> WrittenRamp | None:
    """Of two lines the counts come first, unless their look says otherwise. Among more, the user chooses."""
    both = [[line for line in lines if _holds_numbers(line)] for lines in both_ways(source)[::-1]]
    if pair := next((lines for lines in both if len(lines) == 2), None):
        counts, bets = sorted(pair, key=_rank_as_bets)
    elif 2 < len(lines := min(both, key=len)) <= _MOST_UNHEADED:
        counts = _ask_for(source, "counts", lines)
        bets = _ask_for(source, "bets", [line for line in lines if line is not counts])
    else:
        return None
    heading = " ".join(each.text for each in bets if not re.search(r"\d", each.text) and not bet_of(each.text))
    steps = [Step(count, bet) for count, bet in zip(counts, bets, strict=True) if _is_step(count, bet)]
    for step in steps if pair else []:
        _refuse_if_misaligned(source, step, 0)
    return WrittenRamp("", steps, heading)


def _holds_numbers(line: Line) -> bool:
    return sum(bool(_OPENS_WITH_A_NUMBER.match(each.text)) for each in line) >= 1 + (len(line) > 2)


def _ask_for(source: Source, what: str, lines: list[Line]) -> Line:
    starts = [", ".join([each.text[:12] for each in line if each.text][:4]) for line in lines]
    question = Question(f"Which of these are the {what}?", {str(n): start for n, start in enumerate(starts)})
    named = "; ".join(starts)
    cause = f"no ramp found: it is not clear which are the {what} ({named}), so add the headings Count and Bet"
    return lines[int(source.ask(question, cause))]


def in_columns(source: Source) -> Source | None:
    """Plain text whose table is drawn with bars or gaps, as cells. None if its rows do not line up so."""
    for gap in (_WIDE_GAP, _ANY_GAP):
        rows = [_in_cells(row, gap) for row in source.rows]
        head = next((row for row in rows if any(map(_heads_counts, row.cells)) and len(row.cells) > 1), None)
        below = [row for row in rows[rows.index(head) + 1 :] if not _is_subheading(row)] if head else []
        steps = [row for row in below if span_of(row.cells[0]) or _OPENS_WITH_A_NUMBER.match(row.text)]
        if head and gap == _WIDE_GAP and all(map(span_of, head.cells[1:])):  # the steps run across
            steps = [row for row in below if len(row.cells) > 1 and re.search(r"\d", row.text)]
        if head and steps and all(_lines_up(row, head, gap) for row in steps):
            return source.only(rows)
    return None


def in_labelled_rows(source: Source) -> Source | None:
    """Lines such as `TC: 0, 1, 2` and `Units: 1, 2, 4`, as cells."""
    rows = [row for row in source.rows if re.fullmatch(r"[^\d:]+: [^:]+, [^:]+", row.line)]
    cut = [_in_cells(row, ": |, ") for row in rows]
    return source.only(cut) if len(cut) > 1 and len({len(row.cells) for row in cut}) == 1 else None


def _is_subheading(row: Row) -> bool:
    """Even one that reads as a count, as `Positive counts` does."""
    return row.is_apart and len(row.cells) == 1 and not re.search(r"\d", row.text)


def _lines_up(row: Row, head: Row, gap: str) -> bool:
    if gap == _ANY_GAP:
        return len(row.cells) == len(head.cells) and not re.search(r"[a-zA-Z(]| [x×] ", row.text)
    if _heads_counts(head.cells[0]) and BET.search(head.cells[1]):  # cells may be missing after these, or be remarks
        return len(row.cells) > 1 and not re.search(r"\d|hand|unit", " ".join(row.cells[len(head.cells) :]), re.I)
    return len(row.cells) == len(head.cells)


def _in_cells(row: Row, gap: str) -> Row:
    line = row.line.strip().strip("|│║").strip()
    cells = re.split(r"[|│║]" if re.search(r"[|│║]", line) else gap, line)
    return replace(row, cells=tuple(map(tidy, cells)), middles=())


def _rank_as_bets(line: Line) -> int:
    bets = [bet for each in line if re.search(r"\d", each.text) and (bet := bet_of(each.text))]
    is_marked = any(bet.measure != Measure.UNSTATED for bet in bets)
    return is_marked - any(re.match(r"[<>-]|\d+\+$", each.text) and span_of(each.text) is not None for each in line)


def _heads_counts(text: str) -> bool:
    return heads_counts(text) and not span_of(text)


def _count_places(headings: Line) -> list[int]:
    """In plain text each word is a cell, so `TC` heads nothing where a number follows it in a step."""
    places = [n for n, each in enumerate(headings) if _heads_counts(each.text)]
    ends = [n for n, each in enumerate(headings) if each.text.lower() in ("from", "to")]
    if not places and len(ends) != 2:
        return []
    has_a_count = any(span_of(each.text) and re.search(r"\d", each.text) for each in headings)
    if has_a_count and not any(_heads_bets(each.text) for each in headings):
        return []
    return sorted({*places, *ends})


def _ramps_under(source: Source, lines: list[Line], start: int, end: int) -> Iterator[WrittenRamp]:
    """One for each column of bets under this line of headings."""
    headings, body = lines[start], lines[start + 1 : end]
    places = [n for n in _count_places(headings) if any(span_of(line[n].text) for line in body)]
    if not places:
        return
    stepped = [line for line in body if any(span_of(line[n].text) for n in places)]
    bets = _bet_places(headings, stepped, places)
    above = next((each.text for each in lines[start - 1] if each.text), "") if start else ""
    for at in in_time(bets):
        hands = [n for n, each in enumerate(headings) if HANDS.fullmatch(each.text)]
        nearest = min(hands, key=lambda n: (abs(n - at), n < at), default=None)
        counts = _counts(headings, body, places, at)
        steps = [
            Step(count, line[at], None if nearest is None else line[nearest])
            for count, line in zip(counts, body, strict=True)
        ]
        steps = [step for step in steps if _is_step(step.count, step.bet)]
        for step in steps:
            _refuse_if_misaligned(source, step, len(headings[0].row.cells))
        for heading in (headings[n] for n in (at, *places)):
            source.use(heading.row, [heading.column or 0])
        title = headings[at].text if len(bets) > 1 or not above else above
        yield WrittenRamp(title or f"Column {at + 1}", steps, headings[at].text)


def _bet_places(headings: Line, lines: list[Line], counts: list[int]) -> list[int]:
    """Bets in units go before the same in money, and the bet on each hand before the total."""
    columns = {
        n: [line[n].text for line in lines if line[n].text != "-"]
        for n, heading in enumerate(headings)
        if n not in counts and not HANDS.fullmatch(heading.text) and not names_odds(heading.text)
    }
    filled = [n for n, texts in columns.items() if any(re.search(r"\d", text) or bet_of(text) for text in texts)]
    full_of_bets = [n for n in filled if 2 * sum(map(names_a_bet, columns[n])) > len(columns[n])]
    places = [n for n in filled if _heads_bets(headings[n].text)]
    places = places or [n for n in full_of_bets if not headings[n].row.middles]
    places = [n for n in places if any(map(bet_of, columns[n]))] or places
    places = [n for n in places if not TOTAL.search(headings[n].text)] or places
    return [n for n in places if _is_in_units(headings[n].text, columns[n])] or places


def _heads_bets(text: str) -> bool:
    bet = bet_of(text)
    return bool(BET.search(text)) and (not bet or bet.measure == Measure.MINIMUM)


def _is_in_units(heading: str, texts: list[str]) -> bool:
    measures = {bet.measure for bet in map(bet_of, texts) if bet}
    return Measure.MONEY not in measures and bool(UNITS.search(heading) or Measure.UNITS in measures)


def _counts(headings: Line, lines: list[Line], places: list[int], bet: int) -> list[TextCell]:
    """From two columns where they hold the ends, or else from the nearest before the bet."""
    lower = [n for n in places if LOWER_END.search(headings[n].text)]
    upper = [n for n in places if UPPER_END.search(headings[n].text) and n not in lower]
    if lower and upper:
        joint = " to <" if "<" in headings[upper[0]].text.replace("<=", "") else " to "
        firsts = {span.low for line in lines if (span := span_of(line[lower[0]].text)) and span.low is not None}
        return [_from_ends(line[lower[0]], line[upper[0]], joint, firsts) for line in in_time(lines)]
    places = [n for n in places if not RUNNING.search(headings[n].text)] or places
    at = max((n for n in places if n < bet), default=places[0])
    cells = [line[at] for line in lines]
    return [_up_to(each) if at in upper and re.fullmatch(r"[+-]?[\d.,]+", each.text) else each for each in cells]


def _from_ends(low: TextCell, high: TextCell, joint: str, firsts: set[Fraction]) -> TextCell:
    """An upper end counts for nothing if it is out of reach, or if another step begins before it."""
    if _OPEN_END.fullmatch(low.text) and span_of(high.text):
        return _up_to(high)
    span = span_of(both := low.text + joint + high.text)
    if not span or span.low is None or span.high is None or span.high >= OUT_OF_REACH:
        return low
    return low if any(span.low < first < span.high for first in firsts) else low._replace(text=both)


def _up_to(count: TextCell) -> TextCell:
    return count._replace(text=f"<= {count.text}")


def _is_step(count: TextCell, bet: TextCell) -> bool:
    """Not a heading or a remark. Where half of it can be read, or both halves nearly, it is a step with a slip."""
    if count.row is bet.row and _is_subheading(count.row):
        return False
    in_plain_text, (first, *rest) = count.row is bet.row and count.row.middles, count.row.cells
    words = [cell for cell in count.row.cells if re.search(r"\d", cell)]
    is_a_pair = any(bet_of(one) and span_of(other) for one, other in permutations(words[:3], 2))
    opens_a_step = rest and ((span_of(first) and bet_of(rest[0])) or (bet_of(first) and span_of(rest[0])))
    is_prose = is_sentence(count.row.text) and (count.row.is_apart or (len(rest) > 3 and not span_of(first)))
    if in_plain_text and not opens_a_step and (is_prose or (count.row.is_apart and first[:1].isalpha())):
        return looks_like_a_step(count.row.text, 1)
    if span_of(count.text) or (in_plain_text and (is_a_pair or span_of(first))):
        return True  # words after it may have pushed it out of its column
    if not in_plain_text and _ABOUT_THE_RAMP.fullmatch(count.text or first):
        return False
    if _heads_counts(count.text) and not re.search(r"\d", count.text):
        return False
    if count.row is bet.row and not bet.text:  # the step may be typed in one cell
        head, *tail = without_quantities(count.text).split(", ")
        is_joined = len(tail) == 1 and not count.row.is_apart and not re.search(r"\d", head)
        return bool((is_joined and _OPENS_WITH_A_NUMBER.match(tail[0]) and bet_of(tail[0])) or steps_in(count.text))
    is_nearly = all(re.fullmatch(r"\S*\d[^\s%]*", without_quantities(each.text)) for each in (count, bet))
    is_figure = _OPENS_WITH_A_NUMBER.match(without_quantities(bet.text))
    return bool(is_nearly or is_figure or (count.text and names_a_bet(bet.text)))


def _refuse_if_misaligned(source: Source, step: Step, width: int) -> None:
    """`width` is that of the headings."""
    count, bet = step.count, step.bet
    if count.row is not bet.row or bet.column is None:
        return
    cells, after = bet.row.cells, bet.column + 1
    if bet.row.middles:
        if count.column and span_of(cells[0]) and len(cells) > max(width, 2):
            raise source.error("it is not clear which number is the count: write it as TC +2: 4 units", bet.row)
        return
    # Without quotes, a file of commas has `1,000` as two cells.
    rest = cells[after] if after < len(cells) else ""
    is_surplus = rest.startswith("0") or len(cells) > width
    if is_surplus and re.fullmatch(r"\d{3}(?:\.\d\d)?", rest) and re.search(r"(?<![\d.,])\d{1,3}$", bet.text):
        cause = f"{bet.text},{rest} could be one bet or two cells: write a bet without the comma"
        raise source.error(cause, bet.row, bet.column)
