"""The columns of money: counts that are no amounts, payouts that are no results, and results before and after costs."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from trainer.journal.files.cells import is_figure
from trainer.journal.files.figures import CENT, LogFigures, Series, agree, combined, known, pairs
from trainer.journal.files.headings import speaks_of
from trainer.journal.files.roles import COSTS, Role

_MOST_REBUYS, _LEAST_BUY_IN = 20, 40
_WINS_IN_A_ROW = 8  # a counter has so many about once in 150 tries


def check_rebuys(figures: LogFigures) -> None:
    table = figures.table
    stakes = [each for place in table.places(Role.BUY_IN, Role.CASH_OUT) for each in known(figures.amounts(place))]
    for place in table.guessed(Role.REBUY, Role.BUY_IN):
        cells, values = table.sample(place), known(figures.amounts(place))
        is_count = all(re.fullmatch(r"\d\d?(\.0)?", str(cell).strip()) for cell in cells)
        if not (is_count and 0 < max(values, default=0) <= _MOST_REBUYS and max(stakes, default=0) >= _LEAST_BUY_IN):
            continue
        if table.role(place) is Role.REBUY:
            table.take(place, Role.REBUY_COUNT)
        elif len(table.places(Role.BUY_IN)) > 1:
            table.take(place, Role.BUY_IN_COUNT)
        elif table.is_vague(place):
            question = f"Is {table.called(place)} a number of buy-ins, or money?"
            raise table.doubt(question, {"It is a number": {place: Role.IGNORE}, "It is money": {place: Role.BUY_IN}})
    _drop_sums(figures, Role.REBUY)
    _ask_about_other_buy_ins(figures)
    for place in table.guessed(Role.BUY_IN):
        _check_whole_buy_in(figures, place)
    if Role.BUY_IN in table and Role.REBUY_PRICE not in table:
        _settle_counts(figures)


def check_expenses(figures: LogFigures) -> None:
    _drop_sums(figures, Role.EXPENSES)


def check_payouts(figures: LogFigures) -> None:
    """Beside a buy-in, a column of winnings that is never below zero may be what was paid out."""
    table = figures.table
    if table.places(Role.CASH_OUT, Role.LOST, Role.OUTCOME):
        return
    if Role.BUY_IN not in table:
        _ask_for_stake(figures)
        return
    for place in table.guessed(Role.WON, Role.RESULT):
        values, own = known(figures.amounts(place)), table.role(place)
        if min(values, default=-1) < 0:
            continue
        as_payout = combined(figures.amounts(place), _bought(figures), -1)
        others = list(results_of(figures, without=place))
        if any(agree(as_payout, other) for other in others):
            table.take(place, Role.CASH_OUT)
            return
        if not others and (own is Role.WON or values.count(0) > 1 or len(values) >= _WINS_IN_A_ROW):
            buy_in = table.called(table.places(Role.BUY_IN)[0])
            question = f"{table.called(place)} never shows a loss. Must {buy_in} still be taken off it?"
            answers = {"Yes, it is the cash-out": {place: Role.CASH_OUT}, "No, it is the result": {place: Role.RESULT}}
            raise table.doubt(question, answers)


def _ask_for_stake(figures: LogFigures) -> None:
    table = figures.table
    for place in table.guessed(Role.WON) if not table.places(Role.RESULT, Role.NET) else ():
        stakes = [each for each in table.unknown if min(known(figures.amounts(each)), default=0) > _MOST_REBUYS]
        if stakes and min(known(figures.amounts(place)), default=-1) >= 0:
            answers = {f"Yes, {table.called(each)}": {each: Role.BUY_IN, place: Role.CASH_OUT} for each in stakes[:4]}
            question = f"{table.called(place)} never shows a loss. Must a stake still be taken off it?"
            raise table.doubt(question, {**answers, "No, it is the result": {place: Role.RESULT}})


def check_balances(figures: LogFigures) -> None:
    """Start and End are money, and no times of day, if the result is their difference."""
    table = figures.table
    starts, ends = table.guessed(Role.START), table.guessed(Role.END)
    if starts and ends and not table.places(Role.BUY_IN, Role.CASH_OUT):
        gained = combined(figures.amounts(ends[0]), figures.amounts(starts[0]), -1)
        if any(agree(gained, result) for result in results_of(figures, without=-1)):
            table.take(starts[0], Role.BUY_IN)
            table.take(ends[0], Role.CASH_OUT)


def check_results(figures: LogFigures) -> None:
    """A column that is another less the costs is the net. Two that differ otherwise are asked about."""
    table = figures.table
    for place in table.guessed(Role.WON):
        others = list(results_of(figures, without=place))
        if table.is_vague(place) and others and not any(agree(_won_less_lost(figures), each) for each in others):
            for each in table.guessed(Role.WON, Role.LOST):  # they count hands
                table.take(each, Role.IGNORE)
    for place in table.places(Role.RESULT):
        own, others = figures.amounts(place), list(results_of(figures, without=place))
        if any(agree(own, other) for other in others):
            continue
        if any(_is_net(figures, own, other, table.unknown) for other in others):
            table.take(place, Role.NET)
        elif others and (vague := _vague_rivals(figures, place, others)):
            for each in vague:
                table.take(
                    each, Role.IGNORE, f"The column {table.called(each)} does not fit the result, and was not used."
                )
        elif not others and place not in table.chosen and _may_be_net(figures, place):
            question = f"Have the tips and expenses already been taken off {table.called(place)}?"
            answers = {"Yes, it is the net": {place: Role.NET}, "No, it is before them": {place: Role.RESULT}}
            raise table.doubt(question, answers)
    for place in table.places(Role.RESULT)[:1] if Role.WON in table else ():
        _check_wins_and_losses(figures, place)


def results_of(figures: LogFigures, without: int) -> Iterator[Series]:
    """Each way in which the table gives a session's result, other than by that column."""
    table = figures.table
    yield from (figures.amounts(place) for place in table.places(Role.RESULT) if place != without)
    if Role.WON in table and without not in table.places(Role.WON):
        yield _won_less_lost(figures)
    if Role.BUY_IN in table and Role.CASH_OUT in table:
        yield combined(figures.amounts(table.places(Role.CASH_OUT)[0]), _bought(figures), -1)


def _won_less_lost(figures: LogFigures) -> Series:
    rows = zip(figures.amounts(figures.table.places(Role.WON)[0]), figures.of(Role.LOST), strict=True)
    return [None if won is None and not lost else (won or 0) - (lost or 0) for won, lost in rows]


def _bought(figures: LogFigures) -> Series:
    table = figures.table
    first = figures.amounts(table.places(Role.BUY_IN)[0])
    if Role.REBUY in table:
        return combined(first, figures.of(Role.REBUY))
    each = zip(first, _rebuys(figures), figures.of(Role.REBUY_PRICE), strict=True)
    return [None if one is None else one + count * (price or one) for one, count, price in each]


def _rebuys(figures: LogFigures) -> list[float]:
    counts = zip(figures.of(Role.REBUY_COUNT), figures.of(Role.BUY_IN_COUNT), strict=True)
    return [rebuys or max((buy_ins or 0) - 1, 0) for rebuys, buy_ins in counts]


def _ask_about_other_buy_ins(figures: LogFigures) -> None:
    """Where only the chips give the result, money that was put in and is not counted would pass for a win."""
    table = figures.table
    if Role.BUY_IN not in table or table.places(Role.RESULT, Role.NET, Role.WON):
        return
    for place in set(table.unknown) - set(table.meanings):
        if speaks_of(Role.REBUY, table.names[place]) and max(values := known(figures.amounts(place)), default=0) > 0:
            if max(values) <= _MOST_REBUYS and table.places(Role.REBUY, Role.REBUY_COUNT):
                continue
            more = {"It is more money put in": {place: Role.REBUY}, "It counts the rebuys": {place: Role.REBUY_COUNT}}
            question = f"Does {table.called(place)} add to the buy-in?"
            raise table.doubt(question, {**more, "No": {place: Role.IGNORE}})


def _settle_counts(figures: LogFigures) -> None:
    """Counted rebuys may be in the buy-in already, each as large as it, or each at the price in another column."""
    table = figures.table
    counts = table.guessed(Role.REBUY_COUNT, Role.BUY_IN_COUNT)
    if not (counts and any(_rebuys(figures))):
        return
    place, priced = (table.guessed(Role.REBUY) or counts)[0], Role.REBUY in table
    own = table.role(place)
    for role in (own, Role.REBUY_PRICE) if priced else (Role.IGNORE, own):
        table.take(place, role)
        *stated, by_chips = list(results_of(figures, without=-1)) or [[]]
        if Role.CASH_OUT in table and any(agree(each, by_chips) or _is_net(figures, each, by_chips) for each in stated):
            return
    table.take(place, own)
    if Role.CASH_OUT not in table and table.places(Role.RESULT, Role.NET) and not priced:
        table.take(place, Role.IGNORE)
    elif not priced:
        buy_in = table.called(table.places(Role.BUY_IN)[0])
        answers = {f"Each cost as much as {buy_in}": {place: own}, f"They are all in {buy_in}": {place: Role.IGNORE}}
        what = "rebuys" if own is Role.REBUY_COUNT else "buy-ins"
        raise table.doubt(f"{table.called(place)} counts the {what}. What did they cost?", answers)


def _check_whole_buy_in(figures: LogFigures, place: int) -> None:
    """A total buy-in may hold the rebuys already."""
    table = figures.table
    if not table.says_total(place):
        return
    own, rebought = figures.amounts(place), figures.of(Role.REBUY)
    firsts = [other for other in table.guessed(Role.BUY_IN) if other != place]
    rebuys, counts = table.guessed(Role.REBUY), table.guessed(Role.REBUY_COUNT, Role.BUY_IN_COUNT)
    if any(rebought) and any(agree(own, combined(figures.amounts(first), rebought)) for first in firsts):
        table.take(place, Role.IGNORE)
    elif any(rebought) and rebuys and all(whole > part for whole, part in pairs(own, rebought) if part):
        answers = {"It includes them": dict.fromkeys(rebuys, Role.IGNORE), "They come on top": {place: Role.BUY_IN}}
        raise table.doubt(f"Does {table.called(place)} include the rebuys?", answers)
    elif counts and not any(rebought):
        for other in (*firsts, *counts):
            table.take(other, Role.IGNORE)


def _drop_sums(figures: LogFigures, role: Role) -> None:
    """Columns of this role are added up, so one that is itself their sum must not be."""
    table = figures.table
    for place in sorted(table.guessed(role), key=lambda place: (not table.says_total(place), table.is_vague(place))):
        own = [each and abs(each) for each in figures.amounts(place)]
        rest = combined(figures.of(role), own, -1)
        sums = [rest, combined(rest, figures.of(Role.TIPS))] if role is Role.EXPENSES else [rest]
        has_parts = not table.is_vague(place) and any(map(table.is_vague, table.places(role)))
        is_named = len(table.places(role)) > 2 or table.says_total(place) or has_parts
        if any(own) and is_named and any(agree(own, each) for each in sums):
            table.take(place, Role.IGNORE, f"The column {table.called(place)} adds up others, and was not used.")


def _is_net(figures: LogFigures, net: Series, result: Series, unknown: Sequence[int] = ()) -> bool:
    """If one of the `unknown` columns makes up the difference, it is taken for an expense."""
    table = figures.table
    roles = [role for role in COSTS if role in table]
    lefts = []
    for chosen in (each for size in range(len(roles), -1, -1) for each in combinations(roles, size)):
        left = result
        for role in chosen:
            left = combined(left, figures.of(role), 1 if role is Role.COMPS else -1)
        if chosen and agree(net, left):
            return True
        lefts.append(left)
    for place in unknown:
        costs = figures.amounts(place) if all(map(is_figure, table.sample(place))) else []
        if min(known(costs), default=-1) >= 0 and any(agree(net, combined(left, costs, -1)) for left in lefts):
            table.take(place, Role.EXPENSES, f"The column {table.called(place)} was taken for expenses.")
            return True
    return False


def _vague_rivals(figures: LogFigures, place: int, others: list[Series]) -> list[int]:
    """Where two ways to the result agree in no row, a heading such as Change or Final was taken for the wrong thing."""
    table, own = figures.table, figures.amounts(place)
    if any(one and abs(one - other) <= CENT for each in others for one, other in pairs(own, each)):
        return []
    parts = table.places(Role.BUY_IN, Role.CASH_OUT, Role.WON, Role.LOST)
    if table.is_vague(place):
        return [] if any(map(table.is_vague, parts)) or not parts else [place]
    return list(filter(table.is_vague, parts)) if len(known(own)) > 1 else []


def _may_be_net(figures: LogFigures, place: int) -> bool:
    is_net = re.search(r"(?<![a-z])net", figures.table.names[place].casefold())
    return bool(is_net) and any(any(figures.of(role)) for role in (Role.TIPS, Role.EXPENSES))


def _check_wins_and_losses(figures: LogFigures, place: int) -> None:
    table, own, apart = figures.table, figures.amounts(place), _won_less_lost(figures)
    rivals = table.places(Role.WON, Role.LOST)
    if agree(own, apart) or not pairs(own, apart):
        return
    if place in table.chosen or any(agree(own, other) for other in results_of(figures, without=place)):
        for each in table.guessed(Role.WON, Role.LOST):
            table.take(each, Role.IGNORE)
    elif Role.LOST in table or not agree([each and max(each, 0) for each in own], apart):
        names = " less ".join(map(table.called, rivals))
        answers = {table.called(place): dict.fromkeys(rivals, Role.IGNORE), names: {place: Role.IGNORE}}
        raise table.doubt(f"{table.called(place)} differs from {names}. Which is the result?", answers)
