"""What the columns of a list hold, where each row gives one index or one play."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from trainer.formats.account import Question
from trainer.formats.labels import LEAVE_OUT, block_kind, names_hand, upcards_of
from trainer.formats.plays import bound_of, code_of
from trainer.formats.source import MOST_COLUMNS, Row, Source

_SAMPLE = 8  # rows under the headings that show what a column holds


class Role(Enum):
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
        Role.PLAY,
        r"(?:.* )?(?:at or above|above)|.* (?:vs?|versus) .*|direction|comparison|operator|(?:high|low) count .+",
    ),
    (Role.KIND, r"(?:hand |player )?(?:kind|type|category|class)|table|section"),
    (Role.SOFT, r"(?:is |player )?soft|(?:usable|useable|has) ace"),
    (Role.PAIR, r"(?:is )?pair"),
    (Role.UP, r"dealer.*|up(?: ?card.*)?|vs?|versus|against"),
    (Role.HAND, r"(?:(?:player|player s|players|your|my|hard) ?)?(?:hand|total|sum)(?: value| total)?|you|me"),
    (Role.HAND, r"player(?: s)?(?: cards| value| score)?"),
    (
        Role.USUAL,
        rf"(?:basic|usual|normal|default|standard|base|bs)(?: {_PLAY})*|otherwise|else|instead of|(?:\w+ )?below",
    ),
    (Role.PLAY, rf"(?:\w+ )?{_PLAY}(?: to)?|do|then"),
    (Role.INDEX, r"(?:.* )?(?:index|indices|indexes|threshold|trigger|tc|rc|count)(?: .*)?|when|condition"),
    (Role.INDEX, r"(?:hit|stand|double|split|surrender|deviate) (?:at|from|if|when)"),
)


@dataclass
class Columns:
    """One list. Several may stand side by side."""

    header: Row
    span: range
    roles: dict[int, Role]

    def headings(self, role: Role) -> str:
        return " ".join(_words(self.header.cells[column]) for column, each in self.roles.items() if each is role)

    @property
    def index_heading(self) -> str:
        return " ".join(self.header.cells[column] for column, role in self.roles.items() if role is Role.INDEX)

    @property
    def is_running(self) -> bool:
        return bool(re.search(r"\brc\b|running", self.index_heading.replace("_", " "), re.I))


def unwritten_headings(source: Source) -> Row | None:
    """The headings that a file would have, if its every row is such as `hard, 12, 2, S` or `12, 2, S`."""
    for headings in (("Hand", "Upcard", "Action"), ("Kind", "Hand", "Upcard", "Action")):
        if len(source.rows) > 2 and all(_is_one_cell(row.cells, len(headings)) for row in source.rows):
            return Row("the headings", headings)
    return None


def _is_one_cell(cells: tuple[str, ...], width: int) -> bool:
    if len(cells) != width:
        return False
    *kind, hand, up, play = cells
    return all(map(block_kind, kind)) and names_hand(hand) and bool(upcards_of(up) and code_of(play))


def lists_under(source: Source, header: Row, below: tuple[Row, ...]) -> list[Columns]:
    """Empty if this is no row of a list's headings."""
    if sum(bool(upcards_of(cell)) for cell in header.cells) > 1 or any(map(bound_of, header.cells)):
        return []
    filled = [column for column, cell in enumerate(header.cells) if cell]
    names = [_words(cell) or cell for cell in header.cells]
    starts = [0, *(column for column in filled[2:] if names[column] == names[filled[0]]), MOST_COLUMNS]
    spans = [range(*starts[n : n + 2]) for n in range(len(starts) - 1)]
    return [found for span in spans if (found := _list(source, header, span, below[:_SAMPLE]))]


def _list(source: Source, header: Row, span: range, below: tuple[Row, ...]) -> Columns | None:
    columns = [column for column, cell in enumerate(header.cells) if cell and column in span]
    roles = {column: role for column in columns if (role := _role(header.cells[column]))}
    if len(roles) < 2 or not {Role.HAND, Role.PLAY} & set(roles.values()):
        return None
    if header.middles:  # the words of plain text need not be columns
        return Columns(header, span, roles) if len(roles) == len(columns) or Role.INDEX in roles.values() else None
    held = {column: [row.cells[column] for row in below if row.cells[column:][:1] > ("",)] for column in columns}
    for column, role in list(roles.items()):
        if role is Role.INDEX and column == columns[0] and _numbers_the_rows(held[column]):
            del roles[column]
        elif role is Role.INDEX and held[column] and not re.search(r"\d", "".join(held[column])):
            roles[column] = Role.PLAY
        elif role in (Role.SOFT, Role.PAIR) and Role.HAND not in roles.values():
            roles[column] = Role.HAND
    indices = [column for column, role in roles.items() if role is Role.INDEX]
    unnamed = [
        column
        for column in columns
        if column not in roles and _holds_counts(held[column]) and not _numbers_the_rows(held[column])
    ]
    if len(indices) > 1 or (unnamed and not indices):
        chosen = _ask_for_index(source, header, indices or unnamed, may_be_none=not indices)
        roles = {column: role for column, role in roles.items() if role is not Role.INDEX} | chosen
    plays = [column for column, role in roles.items() if role is Role.PLAY and any(map(code_of, held[column]))]
    if not plays and Role.INDEX not in roles.values():  # a table of basic strategy
        roles = {column: Role.PLAY if role is Role.USUAL else role for column, role in roles.items()}
    return Columns(header, span, dict(sorted(roles.items()))) if {Role.PLAY, Role.INDEX} & set(roles.values()) else None


def _ask_for_index(source: Source, header: Row, columns: list[int], may_be_none: bool) -> dict[int, Role]:
    choices = {str(column): header.cells[column] for column in columns}
    names = " or ".join(map(repr, choices.values()))
    question = Question(
        f"Which column from cell {columns[0] + 1} of {header.place} holds your indices?",
        choices | ({LEAVE_OUT: "None of them"} if may_be_none else {}),
    )
    cause = f"{names} could hold the indices: keep one such column, and head it Index"
    answer = source.ask(question, cause, header, columns[0])
    return {} if answer == LEAVE_OUT else {int(answer): Role.INDEX}


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*?\)", "", heading))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def _role(heading: str) -> Role | None:
    words = _words(heading)
    if len(words.split()) > 5 or re.search(r"\d (?:vs?|versus) ", words):
        return None
    return next((role for role, pattern in _HEADINGS if re.fullmatch(pattern, words)), None)


def _holds_counts(cells: list[str]) -> bool:
    bounds = [bound for cell in cells if (bound := bound_of(cell))]
    return 2 * len(bounds) > len(cells) and all(
        abs(each.value) < 40 and each.value.denominator <= 10 for each in bounds
    )


def _numbers_the_rows(cells: list[str]) -> bool:
    return len(cells) > 2 and any(cells == [str(start + n) for n in range(len(cells))] for start in (0, 1))
