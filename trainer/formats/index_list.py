"""Reads the rows of a chart that each give one index, such as `16 v 10, 0, Stand`."""

import re

from trainer.base.errors import InputError
from trainer.counting.chart import Spot
from trainer.formats.draft import Draft, usual_action
from trainer.formats.labels import SURRENDER, block_kind, card_value, hands_of
from trainer.formats.plays import ACTIONS, NUMBER, bound_of, code_of
from trainer.formats.source import Row, Source
from trainer.game.hand import Action

_VERSUS = re.compile(r"(.+?) ?(?:vs?\.?|versus|against|gegen) ?(10|11|[2-9at]|ace|ten)(?![a-z0-9])(.*)", re.I)
_INSURANCE = re.compile(r"insur|even money|versicher", re.I)
_COLUMNS = {
    "up": r"dealer.*|up.*",
    "hand": r"(?:player'?s? ?|your )?hand|player",
    "index": r".*index|tc|rc|(?:true |running )?count",
    "kept": r"play|situation|action|deviation|decision|move|at.or.above",
}


class IndexList:
    def __init__(self, source: Source, draft: Draft) -> None:
        self._source, self._draft = source, draft
        self._columns: dict[int, str] = {}
        self._surrenders = self._running = False

    def take_title(self, row: Row) -> None:
        self._surrenders = block_kind(row.text) == SURRENDER or bool(re.match(r"\W*(?:the )?fab", row.text, re.I))

    def take_header(self, row: Row) -> bool:
        named = {
            column: role
            for column, cell in enumerate(row.cells)
            for role, pattern in _COLUMNS.items()
            if re.fullmatch(pattern, cell.lower())
        }
        if len(named) < 2 or "index" not in named.values():
            return False
        self._running = bool(re.search(r"\b(?:rc|running)\b", row.text, re.I))
        self._columns = {} if row.middles else named
        return True

    def holds(self, row: Row) -> bool:
        """Whether it is one of this list's rows, though it may look like a run of upcards."""
        return any(map(_VERSUS.fullmatch, self._cells(row))) and sum(bool(card_value(cell)) for cell in row.cells) < 6

    def take_index(self, row: Row) -> bool:
        cells = self._cells(row)
        with self._source.at(row):
            if any(map(_INSURANCE.search, cells)) and self._take_insurance(cells):
                return True
            for place, cell in enumerate(cells):
                if not (found := _VERSUS.fullmatch(cell)):
                    continue
                label, before = re.sub(r"^\d+[.)] ", "", found[1]), cells[:place]
                if before and card_value(before[-1]) and card_value(label) and not self._columns:
                    label = f"{before.pop()},{label}"  # an unquoted A,8 came apart
                if led := re.fullmatch(r"(hit|stand|double|split|surrender) (?:on )?(.+)", label, re.I):
                    before, label = [*before, led[1]], led[2]
                rest = [*before, found[3], *cells[place + 1 :]]
                if hands := hands_of(label):
                    for hand in hands:
                        self._take(Spot(hand.kind, hand.row, card_value(found[2]) or 0, hand.case), " ".join(rest))
                    return True
                if any(character.isdigit() for character in "".join(rest)) and len(label) < 12:
                    raise InputError(f"{label!r} is not a hand: write it as 16, A,7 or 8,8")
            if self._columns and len(cells) > 1 and any(map(bound_of, cells)):
                raise InputError(f"{cells[0]!r} is not a play: write it as 16 v 10")
        return False

    def _cells(self, row: Row) -> list[str]:
        if row.middles:
            return [row.text]
        if not self._columns or len(list(filter(None, row.cells))) == 1:
            return list(filter(None, row.cells))
        if len(row.cells) > max(self._columns) + 1 and card_value(row.cells[0]) and _VERSUS.fullmatch(row.cells[1]):
            row = Row(row.place, (f"{row.cells[0]},{row.cells[1]}", *row.cells[2:]))  # an unquoted A,8 came apart
        cells = [(self._columns[column], cell) for column, cell in enumerate(row.cells) if column in self._columns]
        up = next((cell for role, cell in cells if role == "up"), "")
        return [f"{cell} v {up}" if role == "hand" and up else cell for role, cell in cells if cell and role != "up"]

    def _take_insurance(self, cells: list[str]) -> bool:
        text = re.sub(r"2 ?(?::|to) ?1|^\d+[.)] ", "", " ".join(cells).lower())
        bounds = re.findall(rf"(?:(?:[<>]=?|above|over|below|under) ?)?{NUMBER}[+-]?", text)
        if not bounds:
            return False
        if len(bounds) > 1 or not (bound := bound_of(bounds[0])):
            raise InputError("insurance takes one index, as in: Insurance 3+")
        taken = not re.search(r"\b(?:decline|don'?t|no|never)\b", text)
        self._draft.set_index(None, self._draft.index(Action.INSURE, bound, taken, self._running or "running" in text))
        return True

    def _take(self, spot: Spot, said: str) -> None:
        words = said.lower().replace("running count", "running").replace("double down", "double")
        running, only = (bool(re.search(rf"\b{flag}\b", words)) for flag in ("(?:running|rc)", "only"))
        running |= self._running
        words = re.sub(r"\b(?:running|rc|only)\b|[,;](?!\d)", " ", words)
        named = {
            ACTIONS[code[0]] for word in re.findall("[a-z]+", words) if (code := code_of(word)) and code[0] in ACTIONS
        }
        bound = bound_of(" ".join(re.sub("[a-z]+", lambda word: "" if code_of(word[0]) else word[0], words).split()))
        if bound is None or len(named) > 1:
            raise InputError(f"{said.strip()!r} is not one index and one play, such as: +4, Stand")
        action, basic = next(iter(named), None), self._draft.basic_cell(spot)
        usual = Action.SPLIT if basic.split else Action.DOUBLE if basic.double else usual_action(spot)
        if spot.kind == "soft" and action is Action.HIT and basic.stand and not basic.double:
            usual = Action.STAND
        if action is Action.HIT and not bound.when:
            raise InputError(f"hit at {said.strip()!r} could mean below it, or at it too: write < or <= before it")
        if action is Action.HIT and self._surrenders:
            usual = Action.SURRENDER
        if action is None:
            index = self._draft.index(
                Action.SURRENDER if self._surrenders else usual_action(spot), bound, bound.upward, running
            )
        elif action is Action.HIT or (action is Action.STAND and usual is not action and not only and not bound.upward):
            index = self._draft.index(usual, bound, False, running)
        else:
            index = self._draft.index(action, bound, True, running)
            if action is Action.STAND and usual is Action.SPLIT and basic.split and not only:
                self._draft.set_index(spot, self._draft.index(Action.SPLIT, bound, False, running))
        self._draft.set_index(spot, index)
