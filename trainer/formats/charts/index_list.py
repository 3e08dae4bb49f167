"""Reads the rows of a chart that each give one index or one play, such as `16 v 10, 0, Stand`."""

import re
from dataclasses import dataclass, field

from trainer.base.errors import InputError
from trainer.counting.chart import Spot
from trainer.formats.by_cards import by_cards
from trainer.formats.charts.draft import Draft, usual_action
from trainer.formats.charts.grid import PlayCell, PlayRow
from trainer.formats.charts.list_columns import ColumnRole, ListColumns, lists_under
from trainer.formats.charts.phrases import (
    INSURANCE,
    Phrase,
    could_be_an_index,
    insurance_index,
    phrase_of,
    under_heading,
)
from trainer.formats.labels import (
    DOUBLED_HARD,
    DOUBLED_KINDS,
    DOUBLED_SOFT,
    KIND_TITLES,
    SURRENDER,
    bare_numbers,
    block_kind,
    card_value,
    hands_of,
    is_plain_title,
    kind_in_name,
    names_hand,
    upcards_of,
)
from trainer.formats.plays import BLANK, PLAY_WORDS, bound_of, code_of
from trainer.formats.sheets.source import Question, Row, Source, tidy
from trainer.game.cards import value_name
from trainer.game.hand import Action

_UP = r"(?:10|11|[2-9atjqk]|ace|ten|two|three|four|five|six|seven|eight|nine)"
_VERSUS = re.compile(
    rf"(.+?) ?(?:vs?\.?|versus|against|gegen) ?(?:an? )?(?:dealer(?:'?s)? )?({_UP}(?:[-/]{_UP})*)(?![a-z0-9])(.*)", re.I
)
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•]) |\*")
_RESCUE = re.compile(r"\b(?:rescue|forfeit)\b", re.I)
_TRUE, _FALSE = ("true", "yes", "y", "1", "t"), ("false", "no", "n", "0", "f", "")
_KIND_LETTERS = {"h": "hard", "s": "soft", "p": "pair"}
_HIT_AT = Question(
    "Where your list says to hit at a number, when do you hit?", {"<": "Below it", "<=": "At it or below"}
)


def opens_an_index(cell: str) -> bool:
    return bool(INSURANCE.match(cell)) or _is_hand_against_upcard(cell)


def _is_hand_against_upcard(cell: str) -> bool:
    return bool((found := _VERSUS.fullmatch(cell)) and names_hand(_BULLET.sub("", found[1]).strip()))


@dataclass
class ListLine:
    """One list's part of a row."""

    columns: list[int]
    cells: list[str] = field(default_factory=list)
    kind: str | None = None
    under: ListColumns | None = None


class IndexList:
    def __init__(self, source: Source, draft: Draft) -> None:
        self.plays: list[PlayRow] = []  # of the rows that give no index
        self._source, self._draft = source, draft
        self._lists: list[ListColumns] = []
        self._titles: dict[int, str] = {}  # kinds, by column
        self._title_is_new = False
        self._title_names_a_kind = False  # in plain text, it is then not clear which of two lists it heads
        self._table = 0

    def end_table(self) -> None:
        self._lists, self._titles = [], {}

    def take_title(self, row: Row) -> None:
        if not row.middles and any(map(bound_of, row.cells)) and any(map(code_of, row.cells)):
            return  # an index that could not be read, whose Split is no title
        self._title_names_a_kind |= any(map(_list_kind, row.cells))
        cells = [row.text] if row.middles else row.cells
        titles = {column: kind for column, cell in enumerate(cells) if (kind := _list_kind(cell))}
        is_sentence = len(row.text.split()) > 5 or row.text.endswith(".")
        if titles or not (self._title_is_new and is_sentence):
            self._titles, self._title_is_new = titles, True
        for column in titles:
            if is_plain_title(cells[column]):
                self._source.use(row, None if row.middles else [column])

    def take_header(self, row: Row, below: tuple[Row, ...]) -> bool:
        if not (lists := lists_under(self._source, row, below)):
            return False
        self._lists, self._table = lists, self._table - 1
        self._titles = self._titles if self._title_is_new else {}
        for each in lists:
            self._source.use(row, each.roles)
        return True

    def holds(self, row: Row) -> bool:
        """Whether it is one of this list's rows, though it may look like a run of upcards."""
        cells = [cell for entry in self._entries(row) for cell in entry.cells]
        ours = any(map(opens_an_index, cells))
        return ours and sum(bool(upcards_of(cell)) for cell in row.cells) < 6

    def take_row(self, row: Row) -> bool:
        if not self._lists and sum(bool(code_of(cell)) for cell in row.cells) >= 6:
            return False  # a row of a table, with a remark beside it
        with self._source.at(row):
            taken = [entry for entry in self._entries(row) if self._take_entry(row, entry)]
        for entry in taken:
            self._source.use(row, entry.columns)
            self._title_is_new = False
        return bool(taken)

    def _entries(self, row: Row) -> list[ListLine]:
        filled = [column for column, cell in enumerate(row.cells) if cell]
        in_columns = len(filled) > 1 and bool(self._lists)
        if row.middles and in_columns:
            in_columns = len(row.cells) == len(self._lists[0].header.cells) and not _VERSUS.fullmatch(row.text)
        if in_columns:
            return [self._entry_under(row, each) for each in self._lists]
        kind, under = next(iter(self._titles.values()), None), next(iter(self._lists), None)
        if row.middles:
            parts = [] if self._title_names_a_kind else _side_by_side(row)
            return [ListLine(filled, [part], kind, under) for part in parts or [row.text]]
        starts = [
            column for column in filled if _VERSUS.fullmatch(row.cells[column]) or INSURANCE.match(row.cells[column])
        ]
        starts = starts[1:] if any(_VERSUS.fullmatch(row.cells[column]) for column in starts) else []
        spans = [range(start, end) for start, end in zip([0, *starts], [*starts, len(row.cells)], strict=True)]
        return [
            ListLine(list(span), [row.cells[each] for each in span if row.cells[each]], self._title(span), under)
            for span in spans
        ]

    def _title(self, span: range) -> str | None:
        return next((kind for column, kind in self._titles.items() if column in span), None)

    def _entry_under(self, row: Row, under: ListColumns) -> ListLine:
        cells, places = list(row.cells), [[column] for column in range(len(row.cells))]
        for at in (column for column, role in under.roles.items() if role in (ColumnRole.HAND, ColumnRole.PLAY)):
            if len(cells) > len(under.header.cells) and _came_apart(cells[at], cells[at + 1]):
                cells[at : at + 2], places[at : at + 2] = [f"{cells[at]},{cells[at + 1]}"], [[at, at + 1]]
        said = {
            column: role for column, role in under.roles.items() if column < len(cells) and role is not ColumnRole.USUAL
        }
        entry = ListLine([each for column in said for each in places[column]], [], self._title(under.span), under)
        up = next((cells[column] for column, role in said.items() if role is ColumnRole.UP), "")
        for column, role in said.items():
            cell = cells[column]
            if role in (ColumnRole.KIND, ColumnRole.SOFT, ColumnRole.PAIR):
                entry.kind = _kind_in_column(role, cell) or entry.kind
            elif role is ColumnRole.HAND and up and not INSURANCE.search(cell):
                entry.cells.append(f"{cell} v {'/'.join(map(value_name, upcards_of(up))) or up}")
            elif role is not ColumnRole.UP and cell:
                entry.cells.append(cell)
        if "surrender" in under.headings(ColumnRole.INDEX):
            entry.kind = SURRENDER
        return entry

    def _take_entry(self, row: Row, entry: ListLine) -> bool:
        cells, running = entry.cells, bool(entry.under and entry.under.is_running)
        if any(map(INSURANCE.search, cells)) and not any(map(_is_hand_against_upcard, cells)):
            if index := insurance_index(self._draft, " ".join(cells), running):
                self._draft.set_index(None, index)
            return bool(index)
        if any(map(_RESCUE.search, cells)):
            cells = [_RESCUE.sub("surrender", cell) for cell in cells]
            entry.kind = DOUBLED_SOFT if entry.kind in ("soft", DOUBLED_SOFT) else DOUBLED_HARD
        for place, cell in enumerate(cells):
            if not (found := _VERSUS.fullmatch(cell)):
                continue
            label, before = _BULLET.sub("", found[1]).strip(), cells[:place]
            if before and card_value(before[-1]) and card_value(label) and not entry.under:
                label = f"{before.pop()},{label}"  # an unquoted A,8 came apart
            if led := re.fullmatch(rf"({PLAY_WORDS})(?: down)? (?:on )?(.+)", label, re.I):
                before, label = [*before, led[1]], led[2]
            rest = [
                part for each in (*before, found[3], *cells[place + 1 :]) if (part := each.replace("**", "").strip())
            ]
            if rest and not (entry.under and len(cells) > 1) and not could_be_an_index(" ".join(rest)):
                return False
            if names_hand(label) and (rest or entry.under):
                self._take_hand(row, entry, label, upcards_of(found[2]), rest)
                return True
            if any(character.isdigit() for character in "".join(rest)) and len(label) < 12:
                raise InputError(f"{label!r} is not a hand: write it as 16, A,7 or 8,8")
        if entry.under and len(cells) > 1 and (any(map(bound_of, cells)) or code_of(cells[-1])):
            raise InputError(f"{cells[0]!r} is not a hand against an upcard: write it as 16 v 10")
        return False

    def _take_hand(self, row: Row, entry: ListLine, label: str, ups: list[int], rest: list[str]) -> None:
        roles = set(entry.under.roles.values()) if entry.under else set()
        play = " ".join(rest).strip(":,=-> ")
        if not ups:
            raise InputError("the upcards are not clear: write one, or a range such as 2-6")
        is_by_cards = self._draft.goes_by_cards and by_cards(play)
        is_code = code_of(play) or is_by_cards or (ColumnRole.UP in roles and re.fullmatch(r"\w*", play))
        gives_up = entry.kind in (SURRENDER, *DOUBLED_KINDS)
        if is_code and ColumnRole.INDEX not in roles and (entry.under or gives_up or is_by_cards or len(ups) > 1):
            cells = [PlayCell(up, play, row, None) for up in ups]
            self.plays.append(PlayRow(label, row, None, entry.kind, self._table - 1, cells))
            return
        if all(part in BLANK or code_of(part) for part in rest):
            entry.columns = []  # it gives no index, so it is named as unused
            return
        phrase, remarks = phrase_of(rest)
        for remark in remarks:
            self._source.pass_over(row, remark)
        phrase = under_heading(phrase, entry.under.index_heading if entry.under else "")
        if entry.under and entry.under.is_running:
            phrase = phrase._replace(running=True)
        if entry.under and "at or above" in entry.under.headings(ColumnRole.PLAY) and not phrase.bound.when:
            phrase = phrase._replace(bound=phrase.bound._replace(when=">="))
        if (phrase.action is Action.HIT or phrase.declined) and not phrase.bound.when:
            cause = f"hit at {' '.join(rest)!r} could mean below it, or at it too: write < or <= before it"
            phrase = phrase._replace(bound=phrase.bound._replace(when=self._source.ask(_HIT_AT, cause, row)))
        kind = entry.kind or self._kind_by_name(row, label, phrase)
        for hand in hands_of("T,T" if (label, phrase.action) == ("20", Action.SPLIT) else label, kind):
            for up in ups:
                _set_index(self._draft, Spot(hand.kind, hand.row, up, hand.case), phrase, kind == SURRENDER)

    def _kind_by_name(self, row: Row, label: str, phrase: Phrase) -> str | None:
        named = kind_in_name(self._source.title)
        if named in (None, "hard") or not bare_numbers(label) or (named == SURRENDER and phrase.action):
            return None
        cause = (
            "only the file's name says which hands these are: put a title above them (Hard, Soft, Pairs or Surrender)"
        )
        return self._source.ask(Question("Which hands does your list give?", KIND_TITLES), cause, row)


def _set_index(draft: Draft, spot: Spot, phrase: Phrase, surrenders: bool) -> None:
    action, bound, declined, running, only = phrase
    basic = draft.basic_cell(spot)
    usual = Action.SPLIT if basic.split else Action.DOUBLE if basic.double else usual_action(spot)
    if spot.kind == "soft" and action is Action.HIT and basic.stand and not basic.double:
        usual = Action.STAND
    if action is Action.HIT and surrenders:
        usual = Action.SURRENDER
    if spot.doubled and action in (Action.HIT, Action.STAND):  # standing is what is left
        index = draft.index(usual, bound, False, running)
    elif action is None:
        index = draft.index(Action.SURRENDER if surrenders else usual_action(spot), bound, bound.upward, running)
    elif action is Action.HIT or (action is Action.STAND and usual is not action and not only and not bound.upward):
        index = draft.index(usual, bound, False, running)
    else:
        index = draft.index(action, bound, not declined, running)
        if action is Action.STAND and usual is Action.SPLIT and basic.split and not only:
            draft.set_index(spot, draft.index(Action.SPLIT, bound, False, running))
    draft.set_index(spot, index)


def _side_by_side(row: Row) -> list[str]:
    """In plain text, a second list begins where a wide gap is followed by a hand against an upcard."""
    parts = re.split(r"(?<!\s)\s{2,}+(?=(?:(?:hard|soft) )?\S+ (?:vs?\.?|versus) )", row.line.strip(), flags=re.I)
    parts = list(map(tidy, parts))
    is_plain = all(_VERSUS.fullmatch(part) or INSURANCE.match(part) for part in parts)
    return parts if len(parts) > 1 and is_plain else []


def _list_kind(title: str) -> str | None:
    if re.search(r"\bfab(?:ulous)?\b", title, re.I) and not re.search("illustrious|18", title, re.I):
        return SURRENDER
    kind = block_kind(title)
    return kind if kind == SURRENDER or is_plain_title(title) else None


def _kind_in_column(role: ColumnRole, cell: str) -> str | None:
    if role is ColumnRole.KIND:
        return _KIND_LETTERS.get(cell.lower()) or _list_kind(cell)
    if cell.lower() not in (*_TRUE, *_FALSE):
        raise InputError(f"{cell!r} does not say whether the hand is {role.name.lower()}: write yes or no")
    return role.name.lower() if cell.lower() in _TRUE else None


def _came_apart(first: str, second: str) -> bool:
    """In a file of commas, an unquoted A,8 is two cells."""
    found = _VERSUS.fullmatch(second)
    if found:
        return bool(card_value(first) and card_value(found[1]))
    return bool(card_value(first)) and (first == second or first.upper() == "A") and bool(card_value(second))
