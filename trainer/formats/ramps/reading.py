"""A user's bet ramp, from a file and to one."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.money import CURRENCY, money_text
from trainer.base.numbers import exact, shown, signed
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp, parse_hands
from trainer.formats.free_text import is_small, with_digits, without_brackets
from trainer.formats.ramps.bets import LEAST_MONEY, Measure, WrittenBet, amount, least_plain, read_bet
from trainer.formats.ramps.counts import Span, first_count, read_span
from trainer.formats.ramps.plan_rows import read_plan_rows
from trainer.formats.ramps.sentences import ramp_in_sentences
from trainer.formats.ramps.steps import TOTAL, UNITS, Step, WrittenRamp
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
    spans, bets = _read_steps(source, written.steps)
    counts = _first_counts(source, written.steps, spans)
    amounts, hands = _amounts(source, written, counts, bets)
    measures = {bet.measure for bet in bets}
    in_units = Measure.UNITS in measures or UNITS.search(written.heading)
    least = min(filter(None, amounts.values()), default=Fraction(1))
    unit, note = plan.unit, "The bets were read as units."
    if Measure.MONEY in measures or (not in_units and least > 1):
        unit = unit or least
        amounts = {count: each / unit for count, each in amounts.items()}
        named = money_text(unit) if plan.unit else f"the smallest, {money_text(unit)},"
        note = f"The bets were read as money, with {named} as one unit."
    try:
        ramp = Ramp.of(amounts.items(), hands)
    except InputError as error:
        raise source.error(str(error)) from None
    return RampReading(ramp, unit, [note], plan.tactics, _cautions(ramp, spans, measures))


def ramp_rows(ramp: Ramp) -> list[list[str]]:
    hands = dict(ramp.hands)
    rows = [[str(exact(count)), str(exact(units)), str(hands.get(count, ""))] for count, units in ramp.steps]
    width = 3 if hands else 2
    return [row[:width] for row in [["Count", "Units", "Hands"], *rows]]


def _written(source: Source) -> WrittenRamp:
    tables = in_labelled_rows(source), in_columns(source) if any(row.middles for row in source.rows) else source
    written = next((found for table in tables if table and (found := headed_ramp(table))), None)
    written = written or ramp_in_sentences(source) or headed_ramp(source) or unheaded_ramp(source)
    if not written or not written.steps:
        raise source.error("no ramp found: it needs columns headed Count and Bet, or lines such as TC +2: 4 units")
    return written


def _read_steps(source: Source, steps: list[Step]) -> tuple[list[Span], list[WrittenBet]]:
    spans, bets = [], []
    widths = {row.place: 0 if row.middles else len(row.cells) for row in source.rows}
    for step in steps:
        with source.at(step.count.row, step.count.column):
            spans.append(read_span(step.count.text))
        with source.at(step.bet.row, step.bet.column):
            bets.append(read_bet(step.bet.text))
        for cell in filter(None, (step.count, step.bet, step.hands)):
            was_cut_anew = not 0 < len(cell.row.cells) <= widths[cell.row.place]  # so its columns are not the file's
            source.use(cell.row, None if cell.column is None or was_cut_anew else [cell.column])
        for remark in bets[-1].remarks:
            source.pass_over(step.bet.row, remark)
        if re.search(r"\d", (count := without_brackets(step.count.text))[0]):
            for remark in count[1]:
                source.pass_over(step.count.row, remark)
    return spans, bets


def _first_counts(source: Source, steps: list[Step], spans: list[Span]) -> list[Fraction]:
    counts: list[Fraction] = []
    for step, span in zip(steps, spans, strict=True):
        with source.at(step.count.row, step.count.column):
            if (count := first_count(span, spans)) in counts:
                raise InputError(f"a second bet for a count of {shown(count)}")
            counts.append(count)
    for step, span, count in zip(steps, spans, counts, strict=True):
        if span.high is not None and (inside := [other for other in counts if count < other < span.high]):
            cause = f"{step.count.text!r} overlaps the step that begins at {signed(inside[0])}"
            raise source.error(cause, step.count.row, step.count.column)
    return counts


def _amounts(
    source: Source, written: WrittenRamp, counts: list[Fraction], bets: list[WrittenBet]
) -> tuple[dict[Fraction, Fraction], dict[Fraction, int]]:
    """By count: the bet on each hand, and the number of hands where one is named."""
    amounts: dict[Fraction, Fraction] = {}
    hands: dict[Fraction, int] = {}
    least, heading = least_plain(bets), written.heading
    measures = {bet.measure for bet in bets if bet.figure != "0"}
    in_units = Measure.UNITS in measures or UNITS.search(heading)
    in_money = Measure.MONEY in measures or (not in_units and (least >= LEAST_MONEY or CURRENCY.search(heading)))
    in_heading = re.search(r"\b(\d) (?:hands?|spots?|boxes)\b", with_digits(heading))
    for step, count, bet in zip(written.steps, counts, bets, strict=True):
        with source.at(step.bet.row, step.bet.column):
            if in_money and bet.measure in (Measure.UNITS, Measure.MINIMUM) and bet.figure != "0":
                raise InputError(
                    f"{step.bet.text!r} is no sum of money, as other bets are: write all in money or all in units"
                )
            amounts[count] = amount(bet, heading, least)
        number = int(in_heading[1]) if in_heading else None
        if step.hands and amounts[count]:
            with source.at(step.hands.row, step.hands.column):
                number = parse_hands(re.sub(r" (?:hands?|spots?|box(?:es)?)$", "", with_digits(step.hands.text)))
                if number is not None and bet.hands not in (None, number):
                    raise InputError(f"the bet is {step.bet.text}, but the number of hands is {step.hands.text}")
        if bet.hands is None and number and TOTAL.search(heading):
            amounts[count] /= number
        if (number := number if bet.hands is None else bet.hands) is not None:
            hands[count] = number
    return amounts, hands


def _cautions(ramp: Ramp, spans: list[Span], measures: set[Measure]) -> list[str]:
    cautions = ["The minimum bet was taken to be 1 unit."] * (Measure.MINIMUM in measures)
    count, units = ramp.steps[0]
    if count > 0 and units and Span(count) in spans:
        cautions.append(f"The file names no bet below {signed(count)}, so the bet for {signed(count)} holds there too.")
    return cautions
