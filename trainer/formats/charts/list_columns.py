"""What the columns of a list hold, where each row gives one index or one play."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from trainer.formats.labels import LEAVE_OUT, block_kind, names_hand, upcards_of
from trainer.formats.plays import bound_of, code_of
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import Question, Row, Source
from trainer.formats.sheets.spreadsheet import MOST_COLUMNS

_SAMPLE = 8  # rows under the headings that show what a column holds


class ColumnRole(Enum):
    HAND = auto()
    UP = auto()
    KIND = auto()
    SOFT = auto()  # true or false
    PAIR = auto()
    INDEX = auto()
    PLAY = auto()  # the hand against its upcard, what to do, or which way the index goes
    USUAL = auto()  # what is played without the index


_PLAY = "(?:play|situation|scenario|action|deviation|deviate|decision|move|strategy)"
# The first that fits a heading gives its role.
_HEADINGS = (
    (
        ColumnRole.PLAY,
        r"(?:.* )?(?:at or above|above)|.* (?:vs?|versus) .*|direction|comparison|operator|(?:high|low) count .+",
    ),
    (ColumnRole.KIND, r"(?:hand |player )?(?:kind|type|category|class)|table|section"),
    (ColumnRole.SOFT, r"(?:is |player )?soft|(?:usable|useable|has) ace"),
    (ColumnRole.PAIR, r"(?:is )?pair"),
    (ColumnRole.UP, r"dealer.*|up(?: ?card.*)?|vs?|versus|against"),
    (ColumnRole.HAND, r"(?:(?:player|player s|players|your|my|hard) ?)?(?:hand|total|sum)(?: value| total)?|you|me"),
    (ColumnRole.HAND, r"player(?: s)?(?: cards| value| score)?"),
    (
        ColumnRole.USUAL,
        rf"(?:basic|usual|normal|default|standard|base|bs)(?: {_PLAY})*|otherwise|else|instead of|(?:\w+ )?below",
    ),
    (ColumnRole.PLAY, rf"(?:\w+ )?{_PLAY}(?: to)?|do|then"),
    (ColumnRole.INDEX, r"(?:.* )?(?:index|indices|indexes|threshold|trigger|tc|rc|count)(?: .*)?|when|condition"),
    (ColumnRole.INDEX, r"(?:hit|stand|double|split|surrender|deviate) (?:at|from|if|when)"),
)


@dataclass
class ListColumns:
    """One list. Several may stand side by side."""

    header: Row
    span: range
    roles: dict[int, ColumnRole]

    def headings(self, role: ColumnRole) -> str:
        return " ".join(_words(self.header.cells[column]) for column, each in self.roles.items() if each is role)

    @property
    def index_heading(self) -> str:
        return " ".join(self.header.cells[column] for column, role in self.roles.items() if role is ColumnRole.INDEX)

    @property
    def is_running(self) -> bool:
        return bool(re.search(r"\brc\b|running", self.index_heading.replace("_", " "), re.I))


def unwritten_headings(source: Source) -> Row | None:
    """The headings that a file would have, if its every row is such as `hard, 12, 2, S` or `12, 2, S`."""
    for headings in (("Hand", "Upcard", "Action"), ("Kind", "Hand", "Upcard", "Action")):
        if len(source.rows) > 2 and all(_is_one_cell(row.cells, len(headings)) for row in in_time(source.rows)):
            return Row("the headings", headings)
    return None


def _is_one_cell(cells: tuple[str, ...], width: int) -> bool:
    if len(cells) != width:
        return False
    *kind, hand, up, play = cells
    return all(map(block_kind, kind)) and names_hand(hand) and bool(upcards_of(up) and code_of(play))


def names_a_list(headings: list[str]) -> bool:
    roles = set(map(_role, headings))
    has_room = len(headings) > 2 or ColumnRole.INDEX in roles
    return has_room and bool({ColumnRole.HAND, ColumnRole.PLAY} & roles) and len(roles - {None}) > 1


def lists_under(source: Source, header: Row, below: tuple[Row, ...]) -> list[ListColumns]:
    """Empty if this is no row of a list's headings."""
    if sum(bool(upcards_of(cell)) for cell in header.cells) > 1 or any(map(bound_of, header.cells)):
        return []
    filled = [column for column, cell in enumerate(header.cells) if cell]
    names = [_words(cell) or cell for cell in header.cells]
    starts = [0, *(column for column in filled[2:] if names[column] == names[filled[0]]), MOST_COLUMNS]
    spans = [range(*starts[n : n + 2]) for n in range(len(starts) - 1)]
    return [found for span in spans if (found := _list(source, header, span, below[:_SAMPLE]))]


def _list(source: Source, header: Row, span: range, below: tuple[Row, ...]) -> ListColumns | None:
    columns = [column for column, cell in enumerate(header.cells) if cell and column in span]
    roles = {column: role for column in columns if (role := _role(header.cells[column]))}
    if len(roles) < 2 or not {ColumnRole.HAND, ColumnRole.PLAY} & set(roles.values()):
        return None
    if header.middles:  # the words of plain text need not be columns
        return (
            ListColumns(header, span, roles)
            if len(roles) == len(columns) or ColumnRole.INDEX in roles.values()
            else None
        )
    held = {column: [row.cells[column] for row in below if row.cells[column:][:1] > ("",)] for column in columns}
    for column, role in list(roles.items()):
        if role is ColumnRole.INDEX and column == columns[0] and _numbers_the_rows(held[column]):
            del roles[column]
        elif role is ColumnRole.INDEX and held[column] and not re.search(r"\d", "".join(held[column])):
            roles[column] = ColumnRole.PLAY
        elif role in (ColumnRole.SOFT, ColumnRole.PAIR) and ColumnRole.HAND not in roles.values():
            roles[column] = ColumnRole.HAND
    indices = [column for column, role in roles.items() if role is ColumnRole.INDEX]
    unnamed = [
        column
        for column in columns
        if column not in roles and holds_counts(held[column]) and not _numbers_the_rows(held[column])
    ]
    if len(indices) > 1 or (unnamed and not indices):
        chosen = _ask_for_index(source, header, indices or unnamed, may_be_none=not indices)
        roles = {column: role for column, role in roles.items() if role is not ColumnRole.INDEX} | chosen
    plays = [column for column, role in roles.items() if role is ColumnRole.PLAY and any(map(code_of, held[column]))]
    if not plays and ColumnRole.INDEX not in roles.values():  # a table of basic strategy
        roles = {column: ColumnRole.PLAY if role is ColumnRole.USUAL else role for column, role in roles.items()}
    return (
        ListColumns(header, span, dict(sorted(roles.items())))
        if {ColumnRole.PLAY, ColumnRole.INDEX} & set(roles.values())
        else None
    )


def _ask_for_index(source: Source, header: Row, columns: list[int], may_be_none: bool) -> dict[int, ColumnRole]:
    choices = {str(column): header.cells[column] for column in columns}
    names = " or ".join(map(repr, choices.values()))
    question = Question(
        f"Which column from cell {columns[0] + 1} of {header.place} holds your indices?",
        choices | ({LEAVE_OUT: "None of them"} if may_be_none else {}),
    )
    cause = f"{names} could hold the indices: keep one such column, and head it Index"
    answer = source.ask(question, cause, header, columns[0])
    return {} if answer == LEAVE_OUT else {int(answer): ColumnRole.INDEX}


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.{0,200}?\)", "", heading))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _role(heading: str) -> ColumnRole | None:
    words = _words(heading)
    if len(words.split()) > 5 or re.search(r"\d (?:vs?|versus) ", words):
        return None
    return next((role for role, pattern in _HEADINGS if re.fullmatch(pattern, words)), None)


def holds_counts(cells: list[str], finest: int = 10) -> bool:
    bounds = [bound for cell in cells if (bound := bound_of(cell))]
    return 2 * len(bounds) > len(cells) and all(
        abs(each.value) < 40 and each.value.denominator <= finest for each in bounds
    )


def _numbers_the_rows(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))
