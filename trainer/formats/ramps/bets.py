"""How players write a bet: in units or money, on one hand or several, and with remarks."""

import re
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.base.money import CURRENCY, TWO_WAYS, parse_money
from trainer.base.numbers import parse_number
from trainer.formats.free_text import ARROW, with_digits, without_brackets
from trainer.formats.ramps.steps import UNITS
from trainer.formats.sheets.source import LONGEST_LINE

LEAST_MONEY = 5  # a ramp whose bets are all this large is not in units
_FIGURE = r"-?(?:\d+(?:[.,']\d+| \d{3}(?!\d))*(?:/\d+| \d/\d| ?[½¼¾])?|\.\d+|½)"
_TIMES, _HANDS = r"(?:[x×*]|times)", r"(?:hands?|spots?|box(?:es)?)"
_LEAD = (  # words before a bet that do not change it
    r"(?:(?:then|i|you|we|should|always|just|only|bets?|wager|play|stake|put out"
    r"|(?:raise|increase|go|jump|move|spread)(?: up)?(?: (?:the |your |my )?bet)? to"
    r"|my|your|the|a|of|is|flat|table|top|max|maximum|min|minimum)\b\.? ?)*"
)
_BASE = r"(?:(?:the|your|my|table|base|basic|betting|initial) )*(?:min\.?|minimum|base|units?|bet)(?: bet| unit)?"
_AMOUNT = re.compile(
    rf"{_LEAD}(?P<before>(?:{_BASE} ?)?{_TIMES}|{CURRENCY.pattern})? ?(?P<figure>{_FIGURE})(?:[,.]-)?"
    rf" ?(?P<after>{_TIMES}(?: ?{_BASE})?|-?(?:betting |base |bet )?units?|u|einheit(?:en)?|{CURRENCY.pattern})?"
    r"(?P<rest> [^\W\d]\D*)?"
)
_CHANGES_THE_BET = re.compile(
    rf"\b(?:or|to|more|less|extra|plus|per|times|half|hundred|thousand|k|total|higher|up|until"
    rf"|max|maximum|last|previous|{_HANDS})\b"
)
_SITS_OUT = re.compile(
    rf"{_LEAD}(?:-|out|(?:sit|wong|sitting)[ -]?out|leave|exit|walk(?: away)?|no bet|none"
    r"|nothing|(?:don'?t|do not) (?:play|bet))(?: (?:the )?(?:table|shoe|hand|round))?"
)
_MINIMUM = re.compile(
    r"(?:(?:then|i|bet|play|flat|the|your|my|table) )*"
    r"(?:min\.?|minimum|lowest|smallest|base|initial)(?: bet| wager| unit)?"
)
_MULTIPLES = {"twice": 2, "double": 2, "triple": 3, "treble": 3, "quadruple": 4}
# `Double the bet` could mean the last bet, so only the minimum may be multiplied by a word.
_MULTIPLE = re.compile(rf"\b({'|'.join(_MULTIPLES)}) (?=(?:(?:the|your|my|table) )*(?:min|base|unit))")
_MAXIMUM = re.compile(r"\b(?:max|maximum|top|highest|biggest)\b")
_PARTS = re.compile(
    rf" ?(?:{ARROW}|<-+|//|[#|=:;←]) ?|, |\. (?=[a-z])|(?<!\d) -+ | -+ (?![\d$€£])| / (?=\D)"
    r"|(?<=units) \*+ ?(?=[a-z]+ [a-z])"
)
_SUM, _IN_UNITS = r"(?:[$€£] ?\d[\d.,]*|\d[\d.,]* ?[$€£])", r"[\d.]+ ?(?:units?|u)\b"
_BOTH_MEASURES = re.compile(rf"^({_SUM})(?: ?[/-] ?| or | )(?={_IN_UNITS})|^({_IN_UNITS})(?: ?[/-] ?| or | )(?={_SUM})")
_HANDS_FIRST = re.compile(rf"{_LEAD}(\d{{1,3}}) ?(?:{_HANDS} ?(?:of|at|@|{_TIMES})?|[x×*]) ?(\D{{0,4}}\d.*)")
_HANDS_LAST = re.compile(rf"(.*?) ?(?:(?:on each of|each on|on|[x×*]) ?(\d) {_HANDS}|(?<=[a-z\d$€£]) ?[x×*] ?(\d))")
_HANDS_ALONE = re.compile(rf"(?:(?:play|on|on each of|spread to|[x×]) ?)?(\d) {_HANDS}")
_EACH = re.compile(r" (?:each(?! o[fn])|apiece|(?:per|a|on each) (?:hand|spot|box))\b")


class Measure(Enum):
    UNSTATED = 0
    UNITS = 1
    MONEY = 2
    MINIMUM = 3  # named by a word, without a number


class WrittenBet(NamedTuple):
    figure: str  # as written, since only the other bets can tell whether `1,000` is a thousand
    measure: Measure = Measure.UNSTATED
    hands: int | None = None
    remarks: tuple[str, ...] = ()
    beside: "WrittenBet | None" = None  # the same bet in the other measure, as in `2 units ($20)`


def read_bet(text: str) -> WrittenBet:
    bet = _bet_or_cause(text)
    if isinstance(bet, str):
        raise InputError(bet)
    return bet


def bet_of(text: str) -> WrittenBet | None:
    bet = _bet_or_cause(text)
    return None if isinstance(bet, str) else bet


def names_a_bet(text: str) -> bool:
    """Also one such as `Max bet`, which has no size."""
    return bool(bet_of(text) or (_MAXIMUM.search(text.lower()) and len(text.split()) < 4))


@lru_cache(4096)
def _bet_or_cause(text: str) -> WrittenBet | str:
    if not text:
        return "the bet is missing: write 0 to sit out"
    parts, in_brackets = _parts(text)
    hands = {int(found[1]) for part in parts if (found := _HANDS_ALONE.fullmatch(part))}
    first, *rest = [part for part in parts if not _HANDS_ALONE.fullmatch(part)] or [""]
    stated = [each for part in rest if (each := _amount_of(part)) and each.measure != Measure.UNSTATED]
    if not (bet := _main_bet(first, rest, stated)):
        return _why_not(text, first)
    if re.fullmatch(_FIGURE, first) and any(_amount_of(part) for part in rest if part not in in_brackets):
        return f"{text!r} names two bets: keep one"
    for other in stated:
        if other.hands and not bet.hands and other.measure == bet.measure:  # $400 (2 x $200)
            bet = other
        elif other.measure == bet.measure and other.figure != bet.figure and bet.hands is None:
            return f"{text!r} names two bets: keep one"
    hands |= {each.hands for each in (bet, *stated) if each.hands is not None}
    remarks = [part for part in rest if _amount_of(part) not in stated]
    in_doubt = rf"\d {_HANDS}" if bet.hands else rf"\d {_HANDS}|\btotal\b"
    if len(hands) > 1 or any(re.search(in_doubt, part) for part in remarks):
        return f"{text!r} does not say what is bet on each hand: write it as 2 x 4 units"
    named = (
        [WrittenBet("1", Measure.MINIMUM)]
        if bet.measure == Measure.MONEY and any(map(_MINIMUM.fullmatch, parts))
        else []
    )
    beside = next((each for each in (*stated, *named) if each.measure != bet.measure), None)
    return bet._replace(hands=min(hands, default=None), remarks=(*bet.remarks, *remarks), beside=beside)


def _parts(text: str) -> tuple[list[str], list[str]]:
    """The bet and its remarks, and those of them that stood in brackets."""
    words = with_digits(text[:LONGEST_LINE]).replace("unit(s)", "units")
    words = _MULTIPLE.sub(lambda found: f"{_MULTIPLES[found[1]]}x ", re.sub("[✕✖⨯]", "×", words))
    words = re.sub(rf"^([x×] ?{_FIGURE}) {_BASE}$", r"\1", words)
    words = _BOTH_MEASURES.sub(r"\1\2; ", words)
    words = re.sub(r"^(\D*\d[^()]*\([^()]*\)) ", r"\1; ", words)  # what follows a remark is one too
    words, in_brackets = without_brackets(re.sub(r"\b(?:a single|single|a) unit", "1 unit", _EACH.sub("", words)))
    in_brackets = [part for each in in_brackets for part in re.split(r", (?=[$€£]?\d)", each)]
    parts = (re.sub(r"[^\w$€£¥×%+½¼¾-]+$", "", each.strip()) for each in (*_PARTS.split(words), *in_brackets))
    return [part for part in parts if part], in_brackets


def _main_bet(first: str, rest: list[str], stated: list[WrittenBet]) -> WrittenBet | None:
    """Where the first part is only words, as in `Top bet (15 units)`, a later one gives the size."""
    if _SITS_OUT.fullmatch(first):
        return WrittenBet("0")
    if re.search(r"\d|½|\b(?:or|add|by|raise|increase)\b", first):
        return _amount_of(first)
    bare = [each for part in rest if _MAXIMUM.search(first) and (each := _amount_of(part))]
    return next(iter(stated or bare), WrittenBet("1", Measure.MINIMUM) if _MINIMUM.fullmatch(first) else None)


def _why_not(text: str, first: str) -> str:
    if re.search(r"\d\D{0,7}(?:-|\bto\b|\bor\b) ?[$€£]?\d", first):
        return f"{text!r} is a range of bets: write one bet for each count"
    if _MAXIMUM.search(first) and not re.search(r"\d", first):
        return f"{text!r} does not say how much: write the bet as a number"
    return f"{text!r} is not a bet, such as 4 units, $100, 2 x $100 or sit out"


def _amount_of(text: str) -> WrittenBet | None:
    hands = None
    if several := _HANDS_FIRST.fullmatch(text):
        hands, text = int(several[1]), several[2]
    elif (several := _HANDS_LAST.fullmatch(text)) and re.search(r"\d", several[1]):
        hands, text = int(several[2] or several[3]), several[1]
    if not (found := _AMOUNT.fullmatch(text.removeprefix("+") if text[1:].isdigit() else text)):
        return None
    marks, rest = f"{found['before'] or ''} {found['after'] or ''}".strip(), (found["rest"] or "").strip()
    is_harmless = rest in ("", "bet") or (rest in ("max", "maximum", "max bet") and not re.search(_TIMES, marks))
    if not is_harmless and (not marks or re.search(_TIMES, marks) or _CHANGES_THE_BET.search(rest)):
        return None
    if CURRENCY.search(marks) and re.search(_TIMES, marks):
        return None
    measure = Measure.MONEY if CURRENCY.search(marks) else Measure.UNITS if marks else Measure.UNSTATED
    return WrittenBet(found["figure"], measure, hands, () if is_harmless else (rest,))


def in_one_measure(bets: list[WrittenBet]) -> list[WrittenBet]:
    """Where some are in money and some are not, each is taken in a measure that all of them give."""
    if len({bet.measure == Measure.MONEY for bet in bets if bet.figure != "0"}) < 2:
        return bets
    for in_money in (True, False):
        unlike = [bet for bet in bets if bet.figure != "0" and (bet.measure == Measure.MONEY) != in_money]
        if all(bet.beside and (bet.hands or 1) == (bet.beside.hands or 1) for bet in unlike):
            return [bet.beside._replace(hands=bet.hands) if bet.beside and bet in unlike else bet for bet in bets]
    return bets


def unit_of(bet: WrittenBet) -> Fraction | None:
    """What one unit is worth, if the bet is given both ways."""
    sizes = {each.measure: each for each in (bet, bet.beside) if each and (each.hands or 1) == 1}
    if {Measure.MONEY, Measure.UNITS} != set(sizes):
        return None
    money, units = (amount(sizes[measure], "", Fraction(0)) for measure in (Measure.MONEY, Measure.UNITS))
    return money / units if money and units else None


def least_plain(bets: list[WrittenBet]) -> Fraction:
    """Among those that can be read in only one way. 0 if there is none."""
    figures = (bet.figure for bet in bets if bet.measure != Measure.MINIMUM)
    plain = (parse_number(each) for each in figures if re.fullmatch(r"\d{1,9}(?:[.,]\d\d?)?", each))
    return min(filter(None, plain), default=Fraction(0))


def amount(bet: WrittenBet, heading: str, least: Fraction) -> Fraction:
    """`1.250` is money, and so thousands, where the file says so or a decimal would fall below all the other bets."""
    digits, two_ways = bet.figure, TWO_WAYS.fullmatch(bet.figure)
    in_units = bet.measure == Measure.UNITS or UNITS.search(heading)
    is_money = bet.measure == Measure.MONEY or (not in_units and CURRENCY.search(heading))
    too_small = two_ways and not in_units and least >= LEAST_MONEY and int(digits[:-4]) < least
    if two_ways and (is_money or too_small):
        number = parse_money(f"${digits}")
    elif not two_ways or not (in_units or 0 < least <= 1):
        number = parse_money(digits)
    elif digits.endswith("00"):
        raise InputError(f"{digits!r} could be thousands or a decimal: write it without the separator")
    else:
        number = parse_number(digits)  # of units, which may have thousandths
    if number < 0:
        raise InputError(f"a bet cannot be {digits}")
    return number
