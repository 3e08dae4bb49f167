"""What the codes in a chart's cells mean: by custom, by the file's own key, or by the user's answer."""

import re

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.formats.by_cards import by_cards
from trainer.formats.charts.grid import PlayCell, PlayRow, is_doubled
from trainer.formats.free_text import without_idle_remark
from trainer.formats.labels import KIND_TITLES
from trainer.formats.plays import BLANK, PLAY_WORDS, bound_of, code_of, is_play
from trainer.formats.sheets.source import Doubt, Question, Row, Source

_MOST_CODES = 12
_RESCUES = ("rescue", "res", "forfeit", "f")
_MEANINGS = {
    "h": "Hit",
    "s": "Stand",
    "dh": "Double, or else hit",
    "ds": "Double, or else stand",
    "p": "Split",
    "pn": "Split if I may double after",
    "n": "Do not split or surrender",
    "rh": "Surrender, or else hit",
    "rs": "Surrender, or else stand",
    "rp": "Surrender, or else split",
    "-": "Follow basic strategy",
}
_DEFINITION = re.compile(
    rf"(?<![\w/<>+-])([a-z]{{1,3}}|\d(?= ?=))(?: ?[=:]| -) ?((?:{PLAY_WORDS})[^=:]*?)(?=\S{{1,40}} ?[=:]|$)"
)


class Codes:
    def __init__(self, source: Source, knows_marks: bool) -> None:
        self._source, self._knows_marks = source, knows_marks  # those of a possible 6-7-8
        self._key: dict[str, str] = {}

    def take_key(self, row: Row) -> None:
        """A key that gives a usual letter another meaning would turn the whole chart around."""
        text = row.text.lower()
        for letters, phrase in _DEFINITION.findall(text):
            word = re.findall(PLAY_WORDS, phrase)[0]
            meant, usual = code_of(word) or "", code_of(letters)
            if usual and usual.replace("y", meant)[0] != meant:
                raise InputError(f"the key says {letters.upper()} = {word}, but here {word} is written {meant.upper()}")
            if not usual and (code := code_of(phrase)) and not re.search(r"\bvs?\b", text):
                self._key[letters] = code
        is_only_key = all(code_of(phrase) for _, phrase in _DEFINITION.findall(text))
        if is_only_key and re.fullmatch(r"(?:key|legend)?\W*", _DEFINITION.sub("", text)):
            self._source.use(row)

    def translate(self, rows: list[PlayRow]) -> None:
        """Rewrites every private code as a usual one."""
        for row in rows:
            row.cells = [cell._replace(text=self._by_key(row, cell)) for cell in row.cells]
        texts = {cell.text.lower() for row in rows for cell in row.cells} - set(BLANK)
        private = self._private({text for text in texts if not (self._knows_marks and by_cards(text))})
        doubts: dict[str, Doubt] = {}
        for row in rows:
            for cell in row.cells:
                if cell.text.lower() in private and (name := _name(row, cell)) not in doubts:
                    question = Question(f"What does {cell.text!r} mean{name[len(cell.text) :]}?", _MEANINGS)
                    doubts[name] = Doubt(question, _cause(cell, private), cell.row, cell.column)
        # A usual letter is in doubt only because of an unknown one, which the refusal should name.
        names = sorted(doubts, key=lambda name: bool(code_of(name)))
        if len(private) > _MOST_CODES:
            raise self._source.error(*doubts[names[0]][1:])
        meant = dict(zip(names, self._source.ask_all([doubts[name] for name in names]), strict=True))
        for row in rows:
            row.cells = [cell._replace(text=meant.get(_name(row, cell), cell.text)) for cell in row.cells]

    def _by_key(self, row: PlayRow, cell: PlayCell) -> str:
        if cell.text.lower() in _RESCUES and is_doubled(row):
            return "R"
        if re.fullmatch("[sdp]['\"]", cell.text.lower()) and not self._knows_marks:
            return cell.text[0]  # the end of a quoted row
        return self._key.get(cell.text.lower()) or without_idle_remark(self._source, cell.row, cell.text, is_play)

    def _private(self, texts: set[str]) -> set[str]:
        if all(text.isdigit() or text == "-1" for text in texts) and len(texts) <= _MOST_CODES:
            return texts
        unknown = {text for text in texts if not code_of(text) and not re.search(r"\d", text)}
        letters = {text for text in texts if len(text) <= 2 and code_of(text)}
        if unknown and len(texts) > 2 and not any(code_of(text) in ("h", "n") for text in texts):
            return unknown | letters  # in another language, R may be stand and S split
        splits = any((code_of(text) or "").startswith(("p", "y")) for text in texts)
        if "s" in texts and not splits and any(code_of(text) == "s" for text in texts - {"s"}):
            return unknown | {"s"}
        return unknown


def _name(row: PlayRow, cell: PlayCell) -> str:
    """1 may be hit in one block and split in the next."""
    block = f" among the {KIND_TITLES[row.kind].lower()}" if row.kind in KIND_TITLES and cell.text.isdigit() else ""
    return cell.text.lower() + block


def _cause(cell: PlayCell, private: set[str]) -> str:
    remedy = "or import the file in the window, which asks what it means"
    if bound_of(cell.text):
        numbers = listed(sorted(private), "and")
        return f"the plays are written as the numbers {numbers}, with no key: add one such as 0 = stand, {remedy}"
    if code_of(cell.text):
        return f"{cell.text!r} could be split, as the file has another code for stand: write P or S, {remedy}"
    return f"{cell.text!r} is not a play: use H, S, D, Ds, P, Y, N, Y/N, R or an index such as 4+, {remedy}"
