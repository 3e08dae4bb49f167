"""How plays are written and coloured: in charts and lessons, on the pad and on paper alike."""

from collections.abc import Collection

from trainer.base.numbers import signed
from trainer.base.words import counted, sentences
from trainer.counting.chart import ROWS, Cell, Chart, Index, Spot
from trainer.counting.system import System
from trainer.game.cards import ACE, UPCARDS, value_name
from trainer.game.hand import Action

BLOCKS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
LETTERS = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "R",
    Action.RESCUE: "R",
}
CODES = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, or hit if you may not",
    "Ds": "double, or stand if you may not",
    "Rh": "surrender, or hit if you may not",
    "Rs": "surrender, or stand if you may not",
}
PAIR_CODES = {
    "P": "split",
    "Ph": "split if you may double afterwards, otherwise hit",
    "Pd": "split if you may double afterwards, otherwise double",
    "Ps": "split if you may double afterwards, otherwise stand",
    "Rp": "surrender, or split if you may not",
    "N": "play it by its total",
}
_FILLS = {  # light, dark
    "H": ("#eef1ec", "#2b3430"),
    "S": ("#f8e3a1", "#63521b"),
    "D": ("#b5e2c3", "#1f5c3d"),
    "P": ("#bad7f5", "#25507a"),
    "R": ("#f5c0ba", "#77352f"),
}
_STROKES = {  # the same hues, strong enough for a line or a word
    "H": ("#59655f", "#c5d0ca"),
    "S": ("#8f6400", "#e6c36a"),
    "D": ("#17703a", "#6fd38f"),
    "P": ("#1f62a8", "#82b8f0"),
    "R": ("#b3261e", "#ff8f85"),
}
_SHORTENED = {"Dh": "D", "Rh": "R"}  # hitting is what one does otherwise, unless a second letter says not
SIGNS = {">=": "≥", ">": ">", "<": "<", "<=": "≤"}


def fill(code: str, dark: bool = False) -> str:
    return _FILLS.get(code[0], _FILLS["H"])[dark]


def stroke(action: Action, dark: bool) -> str:
    """Of a choice that is no play, taking it up is blue, and letting it go is grey."""
    return _STROKES[LETTERS.get(action, "P" if action in (Action.INSURE, Action.SWITCH) else "H")][dark]


def written(code: str) -> str:
    """As it is shown. Files keep the long form."""
    return _SHORTENED.get(code, code)


def meaning(code: str) -> str:
    """Of a code in either form."""
    code = next((long for long, short in _SHORTENED.items() if short == code), code)
    if code == "Pn":
        return "split if you may double afterwards, otherwise play it by its total"
    return (CODES | PAIR_CODES).get(code) or f"surrender, or else {meaning(code[1:].capitalize())}"


def short(index: Index) -> str:
    return f"{LETTERS[index.action]}{SIGNS[index.when]}{signed(index.value)}{'rc' if index.running else ''}"


def counts_in_brief(index: Index, marks_running: bool) -> str:
    """Such as `from +4`, or `from RC +4` for a running count."""
    return index.counts("RC " if marks_running else "")


def in_words(index: Index) -> str:
    return f"{index.action.capitalize()} {index}"


def insurance_words(chart: Chart) -> str:
    return f"Take insurance {chart.insurance}" if chart.insurance else "Never take insurance"


def key_counts(system: System, decks: int) -> str:
    """The numbers that take the place of a true count. Empty for a system that has one."""
    key, pivot = system.key_count(decks), system.pivot(decks)
    if key is None or pivot is None:
        return ""
    return sentences(
        f"With {counted(decks, 'deck')}, start at {signed(system.initial_count(decks))}.",
        f"The key count is {signed(key)}: raise your bet from there.",
        f"The pivot is {signed(pivot)}: it means the same however many cards are left." if system.imbalance else "",
    )


def described(spot: Spot, cell: Cell) -> str:
    return ". ".join([f"{spot}: {meaning(cell.code)}", *map(in_words, cell.indices)])


def upcard_title(up: int) -> str:
    return "A" if up == ACE else str(up)


def row_title(spot: Spot) -> str:
    if spot.kind == "soft" and spot.row > 12:  # "A,A" would read as advice not to split
        return f"A,{value_name(spot.row - 11)}"
    if spot.kind == "pair":
        return f"{upcard_title(spot.row)},{upcard_title(spot.row)}"
    return spot.row_name


def cases_of(chart: Chart) -> list[str]:
    return sorted({spot.case for spot in chart.cells} - {""})


def rows_of(chart: Chart, kind: str, case: str = "") -> list[list[Spot]]:
    """A block, with the cells of `case` laid over the plain ones. A 21 is left out unless a case speaks of it."""
    rows = []
    for row in ROWS[kind]:
        spots = [Spot(kind, row, up, case if Spot(kind, row, up, case) in chart.cells else "") for up in UPCARDS]
        if all(spot in chart.cells for spot in spots) and (row != 21 or any(spot.case for spot in spots)):
            rows.append(spots)
    return rows


def code_key(used: Collection[str], dark: bool = False) -> str:
    """Rich text that says what each of these codes means."""
    known = CODES | PAIR_CODES
    codes = [code for code in known if code in used] + sorted(code for code in used if code not in known)
    keys = [
        f'<b style="background-color:{fill(code, dark)}">&nbsp;{written(code)}&nbsp;</b>&nbsp;'
        + meaning(code).replace(" ", "&nbsp;")
        for code in codes
    ]
    return " &nbsp; ".join(keys)
