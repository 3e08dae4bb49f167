"""A first role for each column: as the user says, or else by its heading, where its cells fit."""

import re
from collections.abc import Mapping, Sequence

from trainer.base.money import currency_of, without_currency
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.history.journal.entry import same_name
from trainer.journal.files.cells import is_figure
from trainer.journal.files.columns import JournalColumns
from trainer.journal.files.dates import has_clock, is_whole_date, may_be_date
from trainer.journal.files.headings import is_listed, said_by, words_of
from trainer.journal.files.hours import looks_like_time
from trainer.journal.files.roles import ADDED_UP, COSTS, DURATIONS, EXPECTATION, MONEY, MOVES, Role

_OUTCOMES = {"win": 1, "loss": -1, "even": 0, "yes": 1, "no": -1}
_AS_TIMES = {Role.BUY_IN: Role.START, Role.CASH_OUT: Role.END}
_AS_MONEY = {Role.START: Role.BUY_IN, Role.END: Role.CASH_OUT}


def assign_roles(table: JournalColumns, roles: Mapping[str, Role]) -> None:
    """`roles` are the user's, by heading."""
    wanted = {same_name(name): role for name, role in {**table.exported, **roles}.items()}
    chosen = {place: role for place, name in enumerate(table.names) if (role := wanted.get(same_name(name)))}
    taken = {role.plain for role in chosen.values()} - set(ADDED_UP)
    table.chosen = set(chosen)
    for place in sorted(table.meanings.keys() - table.chosen, key=lambda place: table.meanings[place].rank):
        if (role := _by_cells(table, place)) not in taken:
            table.take(place, role)
    for place, role in chosen.items():
        table.take(place, role.plain)
        if role.plain is not role:
            table.to_work_out[place] = role
    if Role.LOST in table and Role.WON not in table:
        for place in table.guessed(Role.RESULT):
            if words_of(table.names[place]) == ["profit"]:
                table.take(place, Role.WON)
    _find_dates(table)
    _find_outcomes(table)
    for place in table.unknown if Role.CURRENCY not in table else ():
        names = set(map(cell_text, table.sample(place)))
        if len(names) > 1 and all(currency_of(name) and not without_currency(name) for name in names):
            table.take(place, Role.CURRENCY)


def outcome_of(text: str) -> int | None:
    """For a word such as Win or Loss, beside an amount with no sign."""
    kinds, is_whole = said_by(text)
    return _OUTCOMES.get(min(kinds)) if is_whole and len(kinds) == 1 else None


def looks_like_hours(cells: Sequence[object]) -> bool:
    """Rather than like minutes: all are small, and one has a fraction."""
    texts = list(map(cell_text, cells))
    return all(re.fullmatch(r"\d([.,]\d+)?", text) for text in texts) and not all(map(str.isdecimal, texts))


def _find_dates(table: JournalColumns) -> None:
    """Dates are known by their cells, so a column of weekdays gives way, and an unknown heading is no obstacle."""

    def is_dated(place: int) -> bool:
        cells = [cell for cell in table.sample(place) if not is_figure(cell)]
        return 2 * sum(map(may_be_date, cells)) > len(table.sample(place))

    days = [cell_text(cell) for place in table.places(Role.DATE)[:1] for cell in table.sample(place)]
    if Role.MONTH in table and days and all(re.fullmatch(r"\d\d?", day) for day in days):
        return
    for place in table.guessed(Role.MONTH):
        table.take(place, Role.IGNORE)
    undated = [place for place in table.guessed(Role.DATE) if not any(map(may_be_date, table.sample(place)))]
    # A form stamps each row with the time at which it was sent, which may be days after the play.
    stamps = [place for place in table.guessed(Role.DATE) if is_listed("stamps", table.names[place])]
    dated = set(table.places(Role.DATE)) - set(undated)
    is_known = dated - set(stamps) or table.holds_any(Role.START, may_be_date)
    found = [] if is_known else list(filter(is_dated, table.unknown))
    found = [place for place in found if any(map(is_whole_date, table.sample(place)))] or found  # 5/6 may be no date
    for place in undated if is_known or found or dated else ():
        table.take(place, Role.IGNORE)
    for place in found:
        table.take(place, Role.DATE)


def _find_outcomes(table: JournalColumns) -> None:
    """Amounts that have no sign may get it from words such as Win and Loss, under any heading."""
    amounts = [cell_text(cell) for place in table.places(Role.RESULT) for cell in table.filled[place]]
    if not amounts or Role.OUTCOME in table or any(re.search("[-(]", amount) for amount in amounts):
        return
    for place in (*table.guessed(Role.TYPE, Role.NOTES), *table.unknown):
        said = [said_by(cell_text(cell)) for cell in table.sample(place)]
        asks_if_won = place in table.meanings and table.meanings[place].role is Role.WON
        losing = {"loss", "no"} if asks_if_won else {"loss"}
        if all(is_whole for _, is_whole in said) and any(kinds & losing for kinds, _ in said):
            table.take(place, Role.OUTCOME)
            return


def _by_cells(table: JournalColumns, place: int) -> Role:
    named, name, cells = table.meanings[place], table.names[place], table.sample(place)
    role, texts = named.role, list(map(cell_text, cells))
    has_times, figures = any(map(looks_like_time, cells)), sum(map(is_figure, cells))
    others = {each.role for other, each in table.meanings.items() if other != place}
    if role in _AS_TIMES and named.is_vague and has_times:  # In and Out
        return _AS_TIMES[role]
    if role in _AS_MONEY and named.is_vague and figures and not has_times:  # Start and End
        is_money = not others & {Role.RESULT, Role.CASH_OUT, Role.WON} or currency_of(name + texts[0])
        return _AS_MONEY[role] if is_money else role
    if role is Role.END and any(map(is_whole_date, cells)) and not any(map(has_clock, cells)):
        return Role.IGNORE
    if role is Role.HOURS and is_listed("clocks", name):
        is_late = any(re.fullmatch(r"(1[3-9]|2[0-3]):[\d:]+|[\d:. ]+[ap]\.?m\.?", each.lower()) for each in texts)
        if Role.START not in others and (Role.END in others or is_late or (has_times and others & {*DURATIONS})):
            return Role.START
    if role is Role.RESULT and 2 * sum(bool(outcome_of(text)) for text in texts) > len(texts):
        return Role.OUTCOME
    if role is Role.MINUTES and words_of(name) == ["min"]:  # it may be the table's minimum
        is_limit = ["max"] in map(words_of, table.names) or any(map(currency_of, texts))
        return Role.IGNORE if is_limit or {Role.START, Role.END} <= others else role
    if is_listed("bets", name) and not others & {Role.CASH_OUT, Role.WON}:
        return Role.IGNORE
    return role if _fits(role, named.is_vague, texts, figures, others) else Role.IGNORE


def _fits(role: Role, is_vague: bool, texts: Sequence[str], figures: int, others: set[Role]) -> bool:
    has_digits = any(re.search(r"\d", text) for text in texts)
    if role is Role.PLAYER and is_vague:  # a Name may be the casino's, or the session's
        return Role.CASINO in others and not has_digits and all(len(text.split()) < 3 for text in texts)
    if role is Role.PLAYER:
        return not figures
    if role is Role.CURRENCY:
        return any(currency_of(text) or text.istitle() or text.isupper() for text in texts)
    if role is Role.COMPS:  # a free meal is no money
        return figures == len(texts)
    if role is Role.BREAK:
        return has_digits
    if role in MONEY and texts and all(text.endswith("%") for text in texts):
        return False
    is_optional = role in (*COSTS, *MOVES, *EXPECTATION, Role.YEAR, Role.WON, Role.LOST) or (role in MONEY and is_vague)
    return bool(figures) or not (is_optional and texts)
