"""Whether a row is a session, or money that moved without play."""

from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.formats.sheets.spreadsheet import SheetLine, cell_text
from trainer.history.journal.entry import EntryKind, JournalEntry, same_name
from trainer.journal.files.cells import is_blank, is_figure
from trainer.journal.files.columns import JournalColumns, cell_at
from trainer.journal.files.headings import said_by
from trainer.journal.files.roles import COSTS, PLAY, Role, RowRole
from trainer.journal.files.rows import LogRow

_NAMING = (Role.TYPE, Role.OUTCOME, Role.CASINO, Role.GAME)
_MOVING = frozenset(["opening", "deposit", "withdrawal"])
_UNPLAYED = _MOVING | {"transfer", *COSTS}
_LEAST_TRANSFER = 500


class Said(NamedTuple):
    kinds: frozenset[str]
    label: str


def entries_of(row: LogRow, day: date, chosen: RowRole | None) -> list[JournalEntry]:
    if chosen is RowRole.SESSION or (not chosen and is_called_session(row.columns, row.line)):
        return [row.session(day), *row.beside_session(day)]
    said = _said(row)
    if chosen is RowRole.TRANSFER or (not chosen and said and not said.kinds <= set(COSTS)):
        kinds, label = said or Said(frozenset(), "")
        kind = EntryKind.OPENING if "opening" in kinds else EntryKind.TRANSFER
        sign = ("deposit" in kinds or "opening" in kinds) - ("withdrawal" in kinds)
        return [entry] if (entry := row.transfer(day, kind, sign, label)).moved else []
    if chosen or said:
        kinds, label = said or Said(frozenset(), "")
        role = next((role for role in COSTS if role in kinds), Role.EXPENSES)
        return [entry] if (entry := row.cost(day, role, label)).has_costs else []
    has_no_play = not _is_played(row) and all(is_blank(row.cell(role)) for role in PLAY if role is not Role.NET)
    if has_no_play and (row.moved or row.has_costs):
        return [*([row.cost(day, Role.EXPENSES, "")] if row.has_costs else []), *row.beside_session(day)]
    return [row.session(day), *row.beside_session(day)]


def is_called_session(table: JournalColumns, line: SheetLine) -> bool:
    stated = said_by(cell_text(table.cell(line, Role.TYPE)))[0]
    return stated == {"session"} or bool(table.exported and not stated)


def may_be_transfer(entry: JournalEntry, played_at: Collection[str]) -> bool:
    """For a session with no hours among timed ones: it names no place, or a round sum at one that is never played."""
    if not (entry.casino or entry.game) and any(played_at):
        return bool(entry.result)
    is_round = abs(entry.result) >= _LEAST_TRANSFER and entry.result / entry.rate % 100 == 0
    return is_round and not (entry.casino and same_name(entry.casino) in played_at)


def _is_played(row: LogRow) -> bool:
    with suppress(InputError):
        return bool(row.hours)
    return False


def _said(row: LogRow) -> Said | None:
    """A casino may be a hotel and a note may speak of a deposit, so such words count only where nothing was played."""
    table, is_played = row.columns, _is_played(row)
    if row.has_chips:
        return None
    for role in _NAMING:
        kinds, is_whole = said_by(label := cell_text(row.cell(role)))
        kinds &= _UNPLAYED
        if is_played and not (is_whole and kinds & _MOVING):
            continue
        # Without hours, any row may be a session, so part of a name says less.
        is_telling = kinds & {"deposit", "withdrawal"} or (table.has_hours and kinds & {"opening", "transfer"})
        if kinds and (is_whole or is_telling or role is Role.TYPE):
            return Said(kinds, label)
    is_nowhere = not row.words(Role.CASINO) and (Role.CASINO in table or table.has_hours)
    for place in () if is_played else (*table.places(Role.NOTES), *table.unused):
        if isinstance(cell := cell_at(row.line, place), str) and not is_figure(cell):
            kinds, is_whole = said_by(label := cell_text(cell))
            is_named = is_whole and kinds & _MOVING and (table.has_hours or not row.words(Role.CASINO))
            if is_named or (is_nowhere and kinds & (_UNPLAYED if is_whole else _MOVING)):
                return Said(kinds & _UNPLAYED, label)
    return None
