"""A user's bet ramp, from a file and to one."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, shown
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp, parse_hands, split_hands
from trainer.formats.columns import Line, TextCell, both_ways
from trainer.formats.labels import undated
from trainer.formats.plan_rows import read_plan_rows
from trainer.formats.plays import NUMBER, bound_of
from trainer.formats.ramp_headings import BET, CURRENCY, HANDS, TOTAL, UNITS, heads_counts
from trainer.formats.source import Source

_AMOUNT = re.compile(r"(?:\d ?(?:[x×]|hands? of))?\W*\d[\d.,' ]*\W*(?:units?|usd|eur|euros?|gbp|chf|dollars?)?", re.I)
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,.' ])\d{3})+)(?:(?!\2)[.,](\d\d?))?")
_LEAST_MONEY = 5  # a ramp whose bets are all this large is not in units
_SITS_OUT = ("-", "out", "sit out", "wong out", "leave", "no bet", "none")


@dataclass(frozen=True)
class RampReading:
    ramp: Ramp
    unit: Fraction | None  # the one that the file names, or its smallest bet if it was in money
    notes: list[str]
    tactics: Tactics | None = None  # None if the file says nothing of leaving or cover


class RampLines(NamedTuple):
    counts: Line
    bets: Line
    heading: str  # of the bets
    hands: Line | None = None
    width: int = 0  # of the row of headings, where the steps run down the page


def read_ramp(source: Source) -> RampReading:
    plan = read_plan_rows(source)
    lines = _lines(plan.steps)
    amounts, hands = _steps(source, lines)
    in_units = bool(UNITS.search(lines.heading) or any(UNITS.search(bet.text) for bet in lines.bets))
    in_money = any(CURRENCY.search(bet.text) and re.search(r"\d", bet.text) for bet in lines.bets)
    least = min(filter(None, amounts.values()), default=Fraction(1))
    unit, note = plan.unit, "The bets were read as units."
    if in_money or (not in_units and least > 1):
        unit = unit or least
        amounts = {count: amount / unit for count, amount in amounts.items()}
        named = shown(unit) if plan.unit else f"the smallest, {shown(unit)},"
        note = f"The bets were read as money, with {named} as one unit."
    try:
        return RampReading(Ramp.of(amounts.items(), hands), unit, [note], plan.tactics)
    except InputError as error:
        raise source.error(str(error)) from None


def _steps(source: Source, lines: RampLines) -> tuple[dict[Fraction, Fraction], dict[Fraction, int]]:
    """By count: the bet on each hand, and the number of hands where one is named."""
    amounts: dict[Fraction, Fraction] = {}
    hands: dict[Fraction, int] = {}
    least = _least_plain_bet(lines)
    for place, (count, bet) in enumerate(zip(lines.counts, lines.bets, strict=True)):
        adrift = count.row is bet.row and count.row.middles and _is_count(count.row.cells[0])
        if not re.search(r"\d", bet.text) and not _is_count(count.text) and not adrift:
            continue  # a heading or a remark
        with source.at(count.row, count.column):
            level = _count(count.text)
            if level in amounts:
                raise InputError(f"a second bet for a count of {shown(level)}")
        number, each = split_hands(bet.text)
        with source.at(bet.row, bet.column):
            _refuse_if_cut_in_two(count, bet, lines)
            amounts[level] = _amount(each, lines.heading, least)
        if lines.hands and amounts[level]:
            cell = lines.hands[place]
            with source.at(cell.row, cell.column):
                in_column = parse_hands(cell.text)
                if in_column is not None and number not in (None, in_column):
                    raise InputError(f"the bet is {bet.text}, but the number of hands is {cell.text}")
            if number is None and in_column and TOTAL.search(lines.heading):
                amounts[level] /= in_column
            number = in_column if number is None else number
        if number is not None:
            hands[level] = number
    return amounts, hands


def ramp_rows(ramp: Ramp) -> list[list[str]]:
    hands = dict(ramp.hands)
    rows = [[str(exact(count)), str(exact(units)), str(hands.get(count, ""))] for count, units in ramp.steps]
    width = 3 if hands else 2
    return [row[:width] for row in [["Count", "Units", "Hands"], *rows]]


def _lines(source: Source) -> RampLines:
    tables = both_ways(source)
    for across, along in (tables, tables[::-1]):
        for start, headings in enumerate(across):
            at = [n for n, each in enumerate(headings) if heads_counts(each.text)]
            bets = [n for n, each in enumerate(headings) if BET.search(each.text) and not _AMOUNT.fullmatch(each.text)]
            bets = [n for n in bets if n not in at and any(re.search(r"\d", each.text) for each in along[n][start:])]
            bets = [n for n in bets if not TOTAL.search(headings[n].text)] or bets
            bets = [n for n in bets if UNITS.search(headings[n].text)] or bets
            if at and len(bets) > 1:
                raise source.error(
                    "there are several bets for each count: keep one", headings[bets[1]].row, headings[bets[1]].column
                )
            if at and bets and any(_is_count(each.text) for each in along[at[-1]][start:]):
                keep = [n for n in range(len(across)) if n > start or _is_count(along[at[-1]][n].text)]
                kept = [[line[n] for n in keep] for line in along]
                hands = next((kept[n] for n, each in enumerate(headings) if HANDS.fullmatch(each.text)), None)
                width = len(headings[0].row.cells) if across is tables[0] else 0
                return RampLines(kept[at[-1]], kept[bets[0]], headings[bets[0]].text, hands, width)
    for lines in tables[::-1]:
        filled = [
            line
            for line in lines
            if sum(bool(re.match(r"[<>=$€£ +-]*\d", each.text)) for each in line) >= 1 + (len(line) > 2)
        ]
        if len(filled) == 2:
            filled.sort(key=lambda line: any(CURRENCY.search(each.text) for each in line))
            heading = " ".join(each.text for each in filled[1] if not re.search(r"\d", each.text))
            return RampLines(filled[0], filled[1], heading)
    raise source.error("no ramp found: it needs a column of counts and a column of bets, headed Count and Bet")


def _is_count(text: str) -> bool:
    try:
        _count(text)
    except InputError:
        return False
    return True


def _count(text: str) -> Fraction:
    """Where the step begins. An open lower end stands for the highest count that it covers."""
    if span := re.fullmatch(rf"({NUMBER}) ?(?:-|to|\.\.) ?({NUMBER})", undated(text)):
        return min(map(parse_number, span.groups()))
    if not (bound := bound_of(text)):
        raise InputError(f"{text!r} is not a count, such as -1, +2, <= 0 or 4+")
    return Fraction({"<": math.ceil(bound.value) - 1, ">": math.floor(bound.value) + 1}.get(bound.when, bound.value))


def _refuse_if_cut_in_two(count: TextCell, bet: TextCell, lines: RampLines) -> None:
    """Without quotes, a file of commas has `1,000` as two cells."""
    cells, after = bet.row.cells, bet.column + 1
    if count.row is not bet.row or bet.row.middles or after >= len(cells):
        return
    is_surplus = cells[after].startswith("0") or len(cells) > lines.width
    if is_surplus and re.fullmatch(r"\d{3}(?:\.\d\d)?", cells[after]) and re.search(r"(?<![\d.,])\d{1,3}$", bet.text):
        raise InputError(f"{bet.text},{cells[after]} could be one bet or two cells: write a bet without the comma")


def _digits(text: str) -> str:
    return re.sub(r"units?$|u$|^x|x$|[,.]-$", "", CURRENCY.sub("", text.lower()).strip()).strip()


def _least_plain_bet(lines: RampLines) -> Fraction:
    """Among those that can be read in only one way. 0 if there is none."""
    written = (_digits(split_hands(bet.text)[1]) for bet in lines.bets)
    plain = (parse_number(each) for each in written if re.fullmatch(r"\d{1,9}(?:[.,]\d\d?)?", each))
    return min(filter(None, plain), default=Fraction(0))


def _amount(text: str, heading: str, least: Fraction) -> Fraction:
    """`1,000` is a thousand where it is money, or where a decimal would fall below all the other bets."""
    if text.lower() in _SITS_OUT:
        return Fraction(0)
    digits = _digits(text)
    if grouped := _GROUPED.fullmatch(digits):
        whole, separator, cents = grouped.groups()
        in_units = UNITS.search(f"{heading} {text}")
        is_money = CURRENCY.search(text) or (not in_units and CURRENCY.search(heading))
        too_small = not in_units and least >= _LEAST_MONEY and int(whole.split(separator)[0]) < least
        if is_money or too_small or cents or separator in "' " or whole.count(separator) > 1:
            digits = f"{whole.replace(separator, '')}.{cents or 0}"
        elif digits.endswith("00"):
            raise InputError(f"{text!r} could be thousands or a decimal: write it without the separator")
    if not digits:
        raise InputError("the bet is missing: write 0 to sit out")
    if (amount := parse_number(digits)) < 0:
        raise InputError(f"a bet cannot be {text}")
    return amount
