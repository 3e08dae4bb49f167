"""How a chart is written and coloured, on the screen and on paper alike."""

from trainer.base.numbers import signed
from trainer.base.words import counted, sentences
from trainer.counting.chart import ROWS, Cell, Chart, DasCell, Index, Spot
from trainer.counting.system import System
from trainer.game.cards import UPCARDS, value_name
from trainer.game.hand import Action

BLOCKS = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs"}
LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P", Action.SURRENDER: "R"}
CODES = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
}
PAIR_CODES = {
    "P": "split",
    "Ph": "split with DAS, else hit",
    "Pd": "split with DAS, else double",
    "Ps": "split with DAS, else stand",
    "Rp": "surrender, else split",
    "N": "play it by its total",
}
INDEX_KEY = "S≥+2: stand from a count of +2, and not below it. rc: by the running count."
_FILLS = {  # light, dark
    "H": ("#eef1ec", "#2b3430"),
    "S": ("#f8e3a1", "#63521b"),
    "D": ("#b5e2c3", "#1f5c3d"),
    "P": ("#bad7f5", "#25507a"),
    "R": ("#f5c0ba", "#77352f"),
}
_SIGNS = {">=": "≥", ">": ">", "<": "<", "<=": "≤"}


def fill(code: str, dark: bool = False) -> str:
    return _FILLS.get(code[0], _FILLS["H"])[dark]


def meaning(code: str) -> str:
    if code == "Pn":
        return "split with DAS, else play it by its total"
    return (CODES | PAIR_CODES).get(code) or f"surrender, else {meaning(code[1:].capitalize())}"


def short(index: Index) -> str:
    return f"{LETTERS[index.action]}{_SIGNS[index.when]}{signed(index.value)}{'rc' if index.running else ''}"


def in_words(index: Index) -> str:
    return f"{index.action.capitalize()} {index}"


def insurance_words(chart: Chart) -> str:
    return f"Insurance: {chart.insurance or 'never'}"


def key_counts(system: System, decks: int) -> str:
    """The numbers that take the place of a true count. Empty for a system that has one."""
    key, pivot = system.key_count(decks), system.pivot(decks)
    if key is None or pivot is None:
        return ""
    return sentences(
        f"With {counted(decks, 'deck')}, start at {signed(system.initial_count(decks))}.",
        f"The key count is {signed(key)}: raise your bet from there.",
        f"The pivot is {signed(pivot)}: it means the same at any depth." if system.imbalance else "",
    )


def described(spot: Spot, cell: Cell) -> str:
    return ". ".join([f"{spot}: {meaning(cell.code)}", *map(in_words, cell.indices)])


def row_title(spot: Spot) -> str:
    if spot.kind == "soft" and spot.row > 12:  # "A,A" would read as advice not to split
        return f"A,{value_name(spot.row - 11)}"
    return f"{spot.row_name},{spot.row_name}" if spot.kind == "pair" else spot.row_name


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


def legend(chart: Chart, dark: bool = False) -> str:
    """Rich text, for the codes that the chart uses."""
    used = {cell.code for cell in chart.cells.values()}
    codes = [code for code in CODES | PAIR_CODES if code in used] + sorted(used - {*CODES, *PAIR_CODES})
    keys = [
        f'<b style="background-color:{fill(code, dark)}">&nbsp;{code}&nbsp;</b>&nbsp;'
        + meaning(code).replace(" ", "&nbsp;")
        for code in codes
    ]
    if any(isinstance(cell, DasCell) for cell in chart.cells.values()):
        keys.append("DAS: double after split.")
    if any(chart.indices()):
        keys.append(INDEX_KEY)
    return " &nbsp; ".join(keys)
