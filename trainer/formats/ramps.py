"""A user's bet ramp, from a file and to one."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, shown
from trainer.counting.ramp import Ramp
from trainer.formats.columns import Line, both_ways
from trainer.formats.labels import undated
from trainer.formats.plays import NUMBER, bound_of
from trainer.formats.source import Source

_CURRENCY = re.compile(r"[$€£¥]|\b(?:usd|eur|euros?|gbp|chf|dollars?)\b", re.I)
_COUNT = re.compile(r"\b(?:tc|rc|true|count|running)\b|true_?count", re.I)
_UNITS = re.compile(r"unit|einheit", re.I)
_BET = re.compile(rf"bet|wager|stake|einsatz|amount|money|{_UNITS.pattern}|{_CURRENCY.pattern}", re.I)
_AMOUNT = re.compile(r"\W*\d[\d.,' ]*\W*(?:units?|usd|eur|euros?|gbp|chf|dollars?)?", re.I)
_SITS_OUT = ("-", "out", "sit out", "wong out", "leave", "no bet", "none")


@dataclass(frozen=True)
class RampReading:
    ramp: Ramp
    unit: Fraction | None  # the smallest bet, if the file was in money
    notes: list[str]


def read_ramp(source: Source) -> RampReading:
    counts, bets, heading = _lines(source)
    amounts: dict[Fraction, Fraction] = {}
    for count, bet in zip(counts, bets, strict=True):
        adrift = count.row is bet.row and count.row.middles and _is_count(count.row.cells[0])
        if not re.search(r"\d", bet.text) and not _is_count(count.text) and not adrift:
            continue  # a heading or a remark
        with source.at(count.row, count.column):
            level = _count(count.text)
            if level in amounts:
                raise InputError(f"a second bet for a count of {shown(level)}")
        with source.at(bet.row, bet.column):
            amounts[level] = _amount(bet.text)
    in_units = bool(_UNITS.search(heading) or any(_UNITS.search(bet.text) for bet in bets))
    in_money = any(_CURRENCY.search(bet.text) and re.search(r"\d", bet.text) for bet in bets)
    least = min(filter(None, amounts.values()), default=Fraction(1))
    unit = least if in_money or (not in_units and least > 1) else None
    try:
        ramp = Ramp.of((count, amount / (unit or 1)) for count, amount in amounts.items())
    except InputError as error:
        raise source.error(str(error)) from None
    note = (
        f"The bets were read as money, with the smallest, {shown(unit)}, as one unit."
        if unit
        else "The bets were read as units."
    )
    notes = [note]
    if any(re.fullmatch("hands|spots|boxes", cell, re.I) for row in source.rows for cell in row.cells):
        notes.append("The number of hands was passed over: each bet is for one box.")
    return RampReading(ramp, unit, notes)


def ramp_rows(ramp: Ramp) -> list[list[str]]:
    return [["Count", "Units"], *([str(exact(count)), str(exact(units))] for count, units in ramp.steps)]


def _lines(source: Source) -> tuple[Line, Line, str]:
    """The counts and the bets, side by side, and the bets' heading."""
    tables = both_ways(source)
    for across, along in (tables, tables[::-1]):
        for start, headings in enumerate(across):
            at = [n for n, each in enumerate(headings) if _COUNT.search(each.text) and not _BET.search(each.text)]
            bets = [n for n, each in enumerate(headings) if _BET.search(each.text) and not _AMOUNT.fullmatch(each.text)]
            bets = [n for n in bets if n not in at and any(re.search(r"\d", each.text) for each in along[n][start:])]
            bets = [n for n in bets if _UNITS.search(headings[n].text)] or bets
            if at and len(bets) > 1:
                raise source.error(
                    "there are several bets for each count: keep one", headings[bets[1]].row, headings[bets[1]].column
                )
            if at and bets and any(_is_count(each.text) for each in along[at[-1]][start:]):
                keep = [n for n in range(len(across)) if n > start or _is_count(along[at[-1]][n].text)]
                return [along[at[-1]][n] for n in keep], [along[bets[0]][n] for n in keep], headings[bets[0]].text
    for lines in tables[::-1]:
        filled = [
            line
            for line in lines
            if sum(bool(re.match(r"[<>=$€£ +-]*\d", each.text)) for each in line) >= 1 + (len(line) > 2)
        ]
        if len(filled) == 2:
            filled.sort(key=lambda line: any(_CURRENCY.search(each.text) for each in line))
            heading = " ".join(each.text for each in filled[1] if not re.search(r"\d", each.text))
            return filled[0], filled[1], heading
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


def _amount(text: str) -> Fraction:
    if text.lower() in _SITS_OUT:
        return Fraction(0)
    money = bool(_CURRENCY.search(text))
    digits = re.sub(r"units?$|u$|^x|x$|[,.]-$", "", _CURRENCY.sub("", text.lower()).strip()).strip()
    grouped = re.fullmatch(r"([1-9]\d{0,2}(?:([,.' ])\d{3})+)(?:(?!\2)[.,](\d\d?))?", digits)
    if grouped and (money or grouped[3] or grouped[2] in "' "):
        digits = f"{re.sub('[^0-9]', '', grouped[1])}.{grouped[3] or 0}"
    elif grouped and digits.endswith("00"):
        raise InputError(f"{text!r} could be thousands or a decimal: write it without the separator")
    if not digits:
        raise InputError("the bet is missing: write 0 to sit out")
    if (amount := parse_number(digits)) < 0:
        raise InputError(f"a bet cannot be {text}")
    return amount
