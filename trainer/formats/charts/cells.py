"""Reads the cells of a chart's rows into a draft."""

import re

from trainer.base.errors import InputError
from trainer.counting.chart import ROWS, Spot, sizes_of
from trainer.counting.squares import DRAWS
from trainer.formats.by_cards import ByCards, by_cards
from trainer.formats.charts.draft import OTHER_GAME, Draft, usual_action
from trainer.formats.charts.grid import PlayRow, is_doubled
from trainer.formats.labels import SURRENDER, hands_of, named_hands
from trainer.formats.plays import ACTIONS, BLANK, bound_of, code_of
from trainer.formats.sheets.source import Question, Source
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, UPCARDS, value_name
from trainer.game.hand import Action

_ORDERS = {"last": "2 to 10, then the ace", "first": "The ace, then 2 to 10"}
_ACE_FIRST = dict(zip(UPCARDS, (ACE, *UPCARDS[:-1]), strict=True))
_BARE_INDEX = Question("What does a bare number in a cell mean?", {"+": "Stand, double or split from that count up"})
_NUMBERS = Question("What does the number in a cell such as S4 mean?", {"cards": "Hit with that many cards or more"})
_RESCUED_FROM = 8
_SURRENDERS = Question("Is R against an 8 a surrender? Title a table of rescues Rescue.", {"r": "It is a surrender"})
_MARKS = "A mark was read as: hit if a 6-7-8 is possible in any suits (*), in one suit (') or in spades (\")."
_SUPER_BONUS = "$ was read as: hit two sevens of one suit. That is for the Super Bonus, which Countroom does not deal."


def read_cells(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    _settle_upcards(source, draft, [row for row in rows if row.assumes_upcards])
    _check_numbers(source, draft, rows)
    _check_rescues(source, draft, rows)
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


def refuse_other_game(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    """Before anything is asked about its codes. Alone, `S4` may be an index and `S*` a footnote."""
    for cell in (cell for row in rows for cell in row.cells if not draft.rules.bonuses.go_by_suit):
        if (said := by_cards(cell.text)) and said.changes and said.hitting:
            raise source.error(f"{cell.text!r} {OTHER_GAME}", cell.row, cell.column)


def _check_numbers(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    """`S4` where the computed chart hits two cards is more likely an index, to stand from +4."""
    numbered = [
        (cell, basic.code[0].lower() == said.code[0])
        for row in rows
        for cell in row.cells
        if draft.goes_by_cards and (said := by_cards(cell.text)) and said.changes
        for hand in named_hands(row.label, row.kind)
        if (basic := draft.basic.cells.get(Spot(hand.kind, hand.row, cell.up)))
    ]
    unlike = [cell for cell, agrees in numbered if not agrees]
    if 2 * len(unlike) > len(numbered):
        cause = f"the number in {unlike[0].text!r} may be an index or a number of cards"
        remedy = "write an index as 4+, or a row for longer hands as 16 (4+ cards)"
        source.ask(_NUMBERS, f"{cause}: {remedy}", unlike[0].row, unlike[0].column)


def _check_rescues(source: Source, draft: Draft, rows: list[PlayRow]) -> None:
    """Every rescue table gives up against an 8, and no chart surrenders there."""
    if not draft.rules.differences.rescues or any(map(is_doubled, rows)):
        return
    for row in rows:
        for cell in row.cells:
            gives_up = ("r", "y") if row.kind == SURRENDER else ("r",)
            if cell.up == _RESCUED_FROM and (code_of(cell.text) or "").startswith(gives_up):
                cause = "this surrenders against an 8, as a table of rescues would: if it is one, title it Rescue"
                source.ask(_SURRENDERS, cause, cell.row, cell.column)
                return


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
    elif (said := by_cards(cell)) and draft.goes_by_cards:
        _read_by_cards(draft, cell, said, spot)
    elif cell not in BLANK:
        _read_index(draft, cell, spot, usual_action(spot))
        draft.set_code(spot, "")


def _read_by_cards(draft: Draft, cell: str, said: ByCards, spot: Spot) -> None:
    if spot.case:
        raise InputError(f"{cell!r} goes by the cards, but its row already says which they are: write a plain play")
    draft.set_code(spot, said.code)
    if said.changes:
        draft.has_numbers = True
        draft.note("A number in a cell was read as a number of cards: S4 stands, but hits with four cards or more.")
        for size in sizes_of(spot):
            if size > 2 and (code := said.with_cards(size)):
                draft.set_code(spot._replace(case=f"{size} cards"), code)
    if not said.hitting:
        return
    draw = DRAWS.get((spot.kind, spot.row))
    if not draw or (cell.endswith("$") and spot.kind != "pair"):
        raise InputError(f"the mark in {cell!r} is not for {spot}: * ' and \" go on hard 13 to 15, and $ on 7,7")
    draft.has_marks |= spot.kind == "hard"
    draft.note(_SUPER_BONUS if cell.endswith("$") else _MARKS)
    for suiting in Suiting:
        draft.set_code(spot._replace(case=f"{draw} {suiting}"), "h" if suiting in said.hitting else said.code)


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
        hint = ", or choose the game first if it is a number of cards" if by_cards(cell) else ""
        raise InputError(f"{cell!r} does not say which way it goes: write {cell}+ or {cell}-{hint}")
    draft.set_index(spot, draft.index(action, bound, bound.upward))
