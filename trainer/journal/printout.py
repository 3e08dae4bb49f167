"""The words and the tables of a year's log on paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from trainer.base.money import money_text, rate_text
from trainer.base.words import counted, long_date, sentences, short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.summary import Total, total_of
from trainer.journal.year_log import Conversion, YearLog, losing, winning, won_and_lost

_FIGURES = ("Sessions", "Hours", "Buy-in", "Cash-out", "Won", "Lost", "Tips", "Expenses", "Comps", "Net", "Amount")
_NAMES = ("Casino", "Game", "Trip", "Description")


@dataclass(frozen=True)
class PrintedColumn:
    heading: str
    is_figure: bool
    wraps: bool  # it holds the user's own words, of any length


@dataclass(frozen=True)
class PrintedRow:
    cells: Mapping[str, str]  # by heading
    remark: str = ""  # a line beneath it
    is_total: bool = False


@dataclass(frozen=True)
class PrintedTable:
    title: str
    columns: list[PrintedColumn]
    rows: Sequence[PrintedRow]
    note: str = ""


@dataclass(frozen=True)
class Printout:
    title: str
    subtitle: str
    summary: PrintedTable
    tables: list[PrintedTable]


def printout(log: YearLog, today: date, currency: str = "") -> Printout:
    """`currency` is the journal's own, where that is known."""
    unfinished = ", before the year was over" if today.year <= log.year else ""
    tables = [
        _totals("By month", "Month", log.months, log),
        _totals("By casino", "Casino", log.casinos, log) if any(entry.casino for entry in log.entries) else None,
        _listing("Sessions", log.sessions, log) if log.sessions else None,
        _listing("Costs and comps outside sessions", log.costs, log) if log.costs else None,
    ]
    summary, *others = (table for table in (_summary(log), *tables) if table)
    subtitle = f"1 January to 31 December {log.year}. Made with Countroom on {long_date(today)}{unfinished}."
    if currency not in ("", "USD"):
        summary, *others = map(_without_dollar_signs, (summary, *others))
        subtitle = f"Amounts are in {currency}. {subtitle}"
    return Printout(f"Log of sessions, {log.year}", subtitle, summary, others)


def _without_dollar_signs(table: PrintedTable) -> PrintedTable:
    figures = {column.heading for column in table.columns if column.is_figure}

    def bare(row: PrintedRow) -> PrintedRow:
        cells = {name: cell.replace("$", "") if name in figures else cell for name, cell in row.cells.items()}
        return replace(row, cells=cells, remark=row.remark.replace("$", ""))

    return replace(table, rows=list(map(bare, table.rows)))


def _summary(log: YearLog) -> PrintedTable:
    def play(name: str, total: Total, is_total: bool = False) -> PrintedRow:
        return PrintedRow({"": name, **_time(total), "Amount": _money(total.result)}, is_total=is_total)

    whole, even = total_of(log.entries), total_of(entry for entry in log.sessions if not entry.result)
    costs = {"Tips": -whole.tips, "Expenses": -whole.expenses, "Comps": whole.comps}
    rows = [
        play("Winning sessions", winning(log.sessions)),
        play("Losing sessions", losing(log.sessions)),
        *([play("Sessions that broke even", even)] if even.sessions else []),
        play("Result at the tables" if whole.has_costs else "Net", whole, is_total=True),
        *(PrintedRow({"": name, "Amount": _money(amount)}) for name, amount in costs.items() if amount),
    ]
    if whole.has_costs:
        rows.append(PrintedRow({"": "Net", "Amount": _money(whole.net)}, is_total=True))
    untimed = sum(not entry.hours for entry in log.sessions)
    note = sentences(
        "The net is the result less tips and expenses, plus comps." if whole.has_costs else "",
        "Tips that were paid in chips are missing from the cash-out, but count in the result."
        if any(entry.tipped_in_chips for entry in log.sessions)
        else "",
        "Other currencies were converted at the rate that is given beneath each entry." if log.conversions else "",
        f"The hours of {counted(untimed, 'session')} were not noted." if untimed and whole.hours else "",
    )
    return _table("Summary", ("", *_FIGURES), rows, note)


def _totals(title: str, heading: str, totals: Sequence[Total], log: YearLog) -> PrintedTable:
    rows = [PrintedRow({heading: total.name or "No casino named", **_time(total), **_sums(total)}) for total in totals]
    whole = total_of(log.entries)
    rows.append(PrintedRow({heading: "Total", **_time(whole), **_sums(whole)}, is_total=True))
    return _table(title, (heading, *_FIGURES), rows)


def _listing(title: str, entries: Sequence[JournalEntry], log: YearLog) -> PrintedTable:
    rows = [PrintedRow(_cells(entry), _remark(entry, log.conversions.get(entry.id))) for entry in entries]
    whole = total_of(entries)
    rows.append(PrintedRow({"Date": "Total", "Hours": _hours(whole.hours), **_sums(whole)}, is_total=True))
    return _table(title, ("Date", *_NAMES, *_FIGURES), rows)


def _table(title: str, headings: Sequence[str], rows: Sequence[PrintedRow], note: str = "") -> PrintedTable:
    """Without the columns that are empty."""
    used = [heading for heading in headings if any(row.cells.get(heading) for row in rows)]
    return PrintedTable(title, [PrintedColumn(each, each in _FIGURES, each in _NAMES) for each in used], rows, note)


def _cells(entry: JournalEntry) -> dict[str, str]:
    won, lost = won_and_lost(entry)
    amounts = {"Buy-in": entry.buy_in, "Cash-out": entry.cash_out, "Won": won, "Lost": lost, "Net": entry.net}
    return {
        "Date": short_date(entry.date),
        "Casino": entry.casino,
        "Game": entry.game,
        "Trip": "" if entry.is_session else entry.trip,
        "Description": entry.notes,
        "Hours": _hours(entry.hours),
        **{heading: _money(amount) for heading, amount in amounts.items() if amount is not None},
        **_costs(entry),
    }


def _remark(entry: JournalEntry, conversion: Conversion | None) -> str:
    if not conversion:
        return ""
    currency, typed = conversion.currency, conversion.typed
    verbs = ("Lost", "Won") if entry.is_session else ("Paid", "Received")
    what = f"{verbs[typed > 0]} {_money(abs(typed)).removeprefix('$')}" if typed else "Broke even in"
    return f"{what} {currency}, at 1 {currency} = ${rate_text(conversion.rate, least_places=2)}"


def _time(total: Total) -> dict[str, str]:
    return {"Sessions": f"{total.sessions:,}", "Hours": _hours(total.hours)}


def _sums(total: Total) -> dict[str, str]:
    results = {"Won": winning(total.entries).result, "Lost": -losing(total.entries).result}
    shown = {heading: _money(amount) for heading, amount in results.items() if amount}
    return {**shown, **_costs(total), "Net": _money(total.net)}


def _costs(of: JournalEntry | Total) -> dict[str, str]:
    costs = {"Tips": of.tips, "Expenses": of.expenses, "Comps": of.comps}
    return {heading: _money(amount) for heading, amount in costs.items() if amount}


def _hours(hours: Fraction | float) -> str:
    return f"{float(hours):,.2f}" if hours else ""


def _money(amount: Fraction) -> str:
    """Always with its cents, so that the points of a column line up."""
    return money_text(amount) + (".00" if amount.denominator == 1 else "")
