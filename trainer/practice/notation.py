"""How plays are written and coloured: in charts and lessons, on the pad and on paper alike."""

from collections.abc import Collection, Iterable

from trainer.base.numbers import signed
from trainer.base.words import counted, sentences
from trainer.counting.chart import Index, Spot
from trainer.counting.squares import written as written
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.cards import ACE, value_name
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
SIGNS = {">=": "≥", ">": ">", "<": "<", "<=": "≤"}


def fill(code: str, dark: bool = False) -> str:
    return _FILLS.get(code[0], _FILLS["H"])[dark]


def stroke(action: Action, dark: bool) -> str:
    """Of a choice that is no play, taking it up is blue, and letting it go is grey."""
    return _STROKES[LETTERS.get(action, "P" if action in (Action.INSURE, Action.SWITCH) else "H")][dark]


def meaning(code: str) -> str:
    """Of a code in either form."""
    code = next((long for long in CODES if written(long) == code), code)
    if code == "Pn":
        return "split if you may double afterwards, otherwise play it by its total"
    return (CODES | PAIR_CODES).get(code) or f"surrender, or else {meaning(code[1:].capitalize())}"


def counts_in_brief(index: Index, marks_running: bool) -> str:
    """Such as `from +4`, or `from RC +4` for a running count."""
    return index.counts("RC " if marks_running else "")


def insurance_words(strategy: Strategy) -> str:
    chart = strategy.chart
    if strategy.sides.insurance:
        return f"Take insurance {strategy.sides.insurance} by {strategy.by_second.system.title}"
    return f"Take insurance {chart.insurance}" if chart.insurance else "Never take insurance"


def key_counts(system: System, decks: int) -> str:
    """The numbers that take the place of a true count, or where one starts. Empty if it starts at zero."""
    key, pivot, start = system.key_count(decks), system.pivot(decks), system.initial_count(decks)
    starting = f"With {counted(decks, 'deck')}, start at {signed(start)}."
    if key is None or pivot is None:
        neutral = system.neutral_true_count
        return sentences(starting, f"An ordinary true count is {signed(neutral)}.") if neutral else ""
    return sentences(
        starting,
        f"The key count is {signed(key)}: raise your bet from there.",
        f"The pivot is {signed(pivot)}: it means the same however many cards are left." if system.imbalance else "",
    )


def upcard_title(up: int) -> str:
    return "A" if up == ACE else str(up)


def row_title(spot: Spot) -> str:
    if spot.kind == "soft" and spot.row > 12:  # "A,A" would read as advice not to split
        return f"A,{value_name(spot.row - 11)}"
    if spot.kind == "pair":
        return f"{upcard_title(spot.row)},{upcard_title(spot.row)}"
    return spot.row_name


def in_order(codes: Collection[str]) -> list[str]:
    known = CODES | PAIR_CODES
    return [code for code in known if code in codes] + sorted(code for code in codes if code not in known)


def code_key(letters: Iterable[tuple[str, str]], dark: bool = False) -> str:
    """Rich text, from codes as they are written and their meanings."""
    keys = [
        f'<b style="background-color:{fill(code, dark)}">&nbsp;{code}&nbsp;</b>&nbsp;' + words.replace(" ", "&nbsp;")
        for code, words in letters
    ]
    return " &nbsp; ".join(keys)
