"""Reads the cells of a chart's rows into a draft."""

import re

from trainer.base.errors import InputError
from trainer.counting.chart import ROWS, Spot
from trainer.formats.charts.draft import Draft, usual_action
from trainer.formats.charts.grid import PlayRow
from trainer.formats.labels import SURRENDER, hands_of, named_hands
from trainer.formats.plays import ACTIONS, BLANK, bound_of, code_of
from trainer.formats.sheets.source import Question, Source
from trainer.game.cards import ACE, UPCARDS, value_name
from trainer.game.hand import Action

_ORDERS = {"last": "2 to 10, then the ace", "first": "The ace, then 2 to 10"}
_ACE_FIRST = dict(zip(UPCARDS, (ACE, *UPCARDS[:-1]), strict=True))
_BARE_INDEX = Question("What does a bare number in a cell mean?", {"+": "Stand, double or split from that count up"})


def read_cells(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    _settle_upcards(source, draft, [row for row in rows if row.assumes_upcards])
    for row in rows:
        if _is_padding(row) and row.column not in row.row.uncalculated:
            continue
        with source.at(row.row, row.column):
            hands = hands_of(row.label, row.kind)
        source.use(row.row, [] if row.column is None else [row.column])
        firsts: dict[int, str] = {}
        for cell in row.cells:
            source.use(cell.row, [] if cell.column is None else [cell.column])
            with source.at(cell.row, cell.column):
                if firsts.setdefault(cell.up, cell.text.lower()) != cell.text.lower():
                    raise InputError(f"the columns that count as {value_name(cell.up)} give different plays")
                text = cell.text
                if (bound := bound_of(text)) and not bound.when:
                    cause = f"{text!r} does not say which way it goes: write {text}+ or {text}-"
                    source.ask(_BARE_INDEX, cause, cell.row, cell.column)
                    text = f">= {text}"
                for hand in hands:
                    _read(draft, text, Spot(hand.kind, hand.row, cell.up, hand.case), row.kind)


def _is_padding(row: PlayRow) -> bool:
    """A program's table may have rows for hands that cannot be held, such as hard 2."""
    hands, codes = named_hands(row.label, row.kind), {code_of(cell.text) or cell.text for cell in row.cells}
    return not any(hand.row in ROWS[hand.kind] for hand in hands) and any(codes <= {each, *BLANK} for each in "hs")


def _settle_upcards(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    """Without a row of upcards the ace comes last, unless something speaks against that."""
    if not rows:
        return
    first = next(place for place, row in enumerate(source.rows) if row.place == rows[0].row.place)
    above = source.rows[first - 1] if first else None
    order = "last"
    if above and len(set(above.cells) - {""}) >= len(UPCARDS) and len(above.cells) <= len(rows[0].row.cells):
        cause = "these headings are not upcards: write them as 2 to 10 and A"
        order = source.ask(Question("In which order are the upcards?", _ORDERS), cause, above)
    elif 2 * _differences(draft, rows, _ACE_FIRST) + 4 < _differences(draft, rows, {}):
        cause = "there is no row of upcards, and the plays look as if the ace came first: add that row"
        order = source.ask(Question("In which order are the upcards?", _ORDERS), cause, rows[0].row)
    draft.note(f"There is no row of upcards, so the columns were read as {_ORDERS[order].lower()}.")
    if order == "first":
        for row in rows:
            row.cells = [cell._replace(up=_ACE_FIRST[cell.up]) for cell in row.cells]


def _differences(draft: Draft, rows: list[PlayRow], moved: dict[int, int]) -> int:
    """How many plays are not basic strategy's, with the upcards so moved."""
    return sum(
        code[0] != basic.code[0].lower()
        for row in rows
        for hand in named_hands(row.label, row.kind)
        for cell in row.cells
        if (code := code_of(cell.text))
        and (basic := draft.basic.cells.get(Spot(hand.kind, hand.row, moved.get(cell.up, cell.up))))
    )


def _read(draft: Draft, cell: str, spot: Spot, kind: str | None) -> None:
    code = code_of(cell)
    if kind == SURRENDER and (code or cell in BLANK):
        draft.set_surrender(spot, (code or "n")[0] in "ry")
    elif kind == SURRENDER:
        _read_index(draft, cell, spot, Action.SURRENDER)
        draft.set_surrender(spot, draft.at_neutral(draft.indices[spot, Action.SURRENDER], draft.basic_cell(spot)))
    elif code:
        draft.set_code(spot, code)
    elif cell not in BLANK:
        _read_index(draft, cell, spot, usual_action(spot))
        draft.set_code(spot, "")


def _read_index(draft: Draft, cell: str, spot: Spot, action: Action) -> None:
    bound = bound_of(cell)
    if not bound and (named := re.fullmatch(r"([A-Za-z]+)[ /@]*(.+)", cell)) and code_of(named[1]) in ACTIONS:
        bound, own = bound_of(named[2]), ACTIONS[code_of(named[1]) or ""]
        if bound and bound.upward and own is not Action.HIT and action is not Action.SURRENDER:
            action = own
        elif not bound or (own is Action.HIT) == bound.upward or own not in (action, Action.HIT):
            raise InputError(f"{cell!r} could be read in two ways: write the index alone, as 4+ or -1-")
    if bound is None:
        raise InputError(f"{cell!r} is not a play: use H, S, D, Ds, P, Y, N, Y/N, R, or an index such as 4+")
    if not bound.when:
        raise InputError(f"{cell!r} does not say which way it goes: write {cell}+ or {cell}-")
    draft.set_index(spot, draft.index(action, bound, bound.upward))
