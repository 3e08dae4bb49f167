"""A user's bet ramp, from a file and to one."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from trainer.base.errors import InputError
from trainer.base.money import CURRENCY, money_text
from trainer.base.numbers import exact
from trainer.base.words import listed
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp, parse_hands
from trainer.formats.free_text import is_small, with_digits, without_brackets
from trainer.formats.other_tables import Subject, Table, sifted
from trainer.formats.ramps.bets import (
    LEAST_MONEY,
    Measure,
    WrittenBet,
    amount,
    bet_of,
    in_one_measure,
    least_plain,
    names_a_bet,
    read_bet,
    unit_of,
)
from trainer.formats.ramps.bounds import placed
from trainer.formats.ramps.counts import OUT_OF_REACH, Span, read_span, span_of
from trainer.formats.ramps.plan_rows import read_plan_rows
from trainer.formats.ramps.sentences import ramp_in_sentences
from trainer.formats.ramps.steps import BET, COUNT, TOTAL, UNITS, Step, WrittenRamp, heads_counts
from trainer.formats.ramps.tables import headed_ramp, in_columns, in_labelled_rows, unheaded_ramp
from trainer.formats.sheets.allowance import time_allowed
from trainer.formats.sheets.source import Source

_MOST_STEPS = 500


@dataclass(frozen=True)
class RampReading:
    ramp: Ramp
    unit: Fraction | None  # the one that the file names, or its smallest bet if it was in money
    notes: list[str]
    tactics: Tactics | None = None  # None if the file says nothing of joining, leaving or cover
    cautions: list[str] = field(default_factory=list)  # what the file left unsaid, and how that was taken


def read_ramp(source: Source) -> RampReading:
    if not is_small(source):
        raise source.error("no ramp found: the file is far too long to be one")
    with time_allowed(source.name):
        plan = read_plan_rows(source)
        written = _written(plan.steps)
    if len(written.steps) > _MOST_STEPS:
        raise source.error(f"the ramp has more than {_MOST_STEPS} steps")
    spans, bets, units = _read_steps(source, written.steps)
    bets = in_one_measure(bets)
    sizes = _sizes(source, written, bets)
    starts, cautions = placed(source, written.steps, spans, [not size for size, _ in sizes])
    amounts = {count: sizes[n][0] for count, n in starts.items() if n is not None}
    hands = {count: number for count, n in starts.items() if n is not None and (number := sizes[n][1]) is not None}
    measures = {bet.measure for bet in bets}
    in_units = Measure.UNITS in measures or UNITS.search(written.heading)
    least = min(filter(None, amounts.values()), default=Fraction(1))
    stated = plan.unit or (min(units) if len(units) == 1 else None)
    unit, note = stated, "The bets were read as units."
    if Measure.MONEY in measures or (not in_units and least > 1):
        unit = unit or least
        amounts = {count: each / unit for count, each in amounts.items()}
        named = money_text(unit) if stated else f"the smallest, {money_text(unit)},"
        note = f"The bets were read as money, with {named} as one unit."
    try:
        ramp = Ramp.of((dict.fromkeys(starts, Fraction(1)) | amounts).items(), hands)
    except InputError as error:
        raise source.error(str(error)) from None
    if Measure.MINIMUM in measures:
        cautions.insert(0, "The minimum bet was taken to be 1 unit.")
    if len(units) > 1:
        worth = listed([money_text(each) for each in sorted(units)], "or")
        cautions.append(f"The units and the money disagree, as they make one unit worth {worth}. {note}")
    return RampReading(ramp, unit, [note], plan.tactics, cautions)


def ramp_rows(ramp: Ramp) -> list[list[str]]:
    hands = dict(ramp.hands)
    rows = [[str(exact(count)), str(exact(units)), str(hands.get(count, ""))] for count, units in ramp.steps]
    width = 3 if hands else 2
    return [row[:width] for row in [["Count", "Units", "Hands"], *rows]]


def _is_ramp(table: Table) -> bool:
    """Its headings, along the top or down the side, name both counts and bets, or one of its rows spells them out."""
    headings = [*table[0], *(row[0] for row in table if row and not re.search(r"\d", row[0]))]
    if any(map(heads_counts, headings)) and any(map(BET.search, headings)):
        return True
    return any(_is_spelt_out(row) for row in table[1:])


def _is_spelt_out(row: list[str]) -> bool:
    has_count = any(re.search(r"^[<>+]|\+$", cell) or COUNT.search(cell) for cell in row if span_of(cell))
    return has_count and any(bet.measure != Measure.UNSTATED for bet in map(bet_of, row) if bet)


def _is_entry(cell: str) -> bool:
    """`Minimum` may head a column."""
    return bool(span_of(cell) or ((bet := bet_of(cell)) and bet.measure != Measure.MINIMUM))


def _rises(rows: Table) -> bool:
    """The first two columns grow together, as counts and bets do."""
    numbers = [[re.findall(r"(?<!\d)-?\d{1,9}", cell) for cell in row[:2]] for row in rows]
    pairs = sorted((int(first[0]), int(second[-1])) for first, second in numbers if first and second)
    return all(low[1] <= high[1] and min(high) < OUT_OF_REACH for low, high in pairwise(pairs))


_RAMPS = Subject(_is_entry, _is_ramp, is_in_order=_rises, is_idle=lambda cells: not any(map(names_a_bet, cells)))


def _written(source: Source) -> WrittenRamp:
    *narrow, wide = sifted(source, _RAMPS)
    written = next((found for part in narrow if (found := _named_ramp(part)) and len(found.steps) > 1), None)
    written = written or _named_ramp(wide) or unheaded_ramp(wide)
    if not written or not written.steps:
        raise source.error("no ramp found: it needs columns headed Count and Bet, or lines such as TC +2: 4 units")
    return written


def _named_ramp(source: Source) -> WrittenRamp | None:
    tables = in_labelled_rows(source), in_columns(source) if any(row.middles for row in source.rows) else source
    written = next((found for table in tables if table and (found := headed_ramp(table))), None)
    return written or ramp_in_sentences(source) or headed_ramp(source)


def _read_steps(source: Source, steps: list[Step]) -> tuple[list[Span], list[WrittenBet], set[Fraction]]:
    """Last comes what one unit is worth, by the bets that are given both in units and in money."""
    spans, bets, units = [], [], set()
    widths = {row.place: 0 if row.middles else len(row.cells) for row in source.rows}
    for step in steps:
        with source.at(step.count.row, step.count.column):
            spans.append(read_span(step.count.text))
        with source.at(step.bet.row, step.bet.column):
            bets.append(read_bet(step.bet.text))
            units.add(unit_of(bets[-1]))
        for cell in filter(None, (step.count, step.bet, step.hands)):
            was_cut_anew = not 0 < len(cell.row.cells) <= widths[cell.row.place]  # so its columns are not the file's
            source.use(cell.row, None if cell.column is None or was_cut_anew else [cell.column])
        for remark in bets[-1].remarks:
            source.pass_over(step.bet.row, remark)
        if re.search(r"\d", (count := without_brackets(step.count.text))[0]):
            for remark in count[1]:
                source.pass_over(step.count.row, remark)
    return spans, bets, set(filter(None, units))


def _sizes(source: Source, written: WrittenRamp, bets: list[WrittenBet]) -> list[tuple[Fraction, int | None]]:
    """For each step: the bet on each hand, and the number of hands where one is named."""
    sizes = []
    least, heading = least_plain(bets), written.heading
    measures = {bet.measure for bet in bets if bet.figure != "0"}
    in_units = Measure.UNITS in measures or UNITS.search(heading)
    in_money = Measure.MONEY in measures or (not in_units and (least >= LEAST_MONEY or CURRENCY.search(heading)))
    in_heading = re.search(r"\b(\d) (?:hands?|spots?|boxes)\b", with_digits(heading))
    for step, bet in zip(written.steps, bets, strict=True):
        with source.at(step.bet.row, step.bet.column):
            if in_money and bet.measure in (Measure.UNITS, Measure.MINIMUM) and bet.figure != "0":
                raise InputError(
                    f"{step.bet.text!r} is no sum of money, as other bets are: write all in money or all in units"
                )
            size = amount(bet, heading, least)
        number = int(in_heading[1]) if in_heading else None
        if step.hands and size:
            with source.at(step.hands.row, step.hands.column):
                number = parse_hands(re.sub(r" (?:hands?|spots?|box(?:es)?)$", "", with_digits(step.hands.text)))
                if number is not None and bet.hands not in (None, number):
                    raise InputError(f"the bet is {step.bet.text}, but the number of hands is {step.hands.text}")
        if bet.hands is None and number and TOTAL.search(heading):
            size /= number
        sizes.append((size, number if bet.hands is None else bet.hands))
    return sizes
