"""How players say "from here up" and "from here down", of a hand, an index or a step of a ramp."""

import re

UPWARD = r"(?:\+|(?:or|and|&) ?(?:more|higher|above|up|over|greater|better|beyond))"
DOWNWARD = r"(?:-|(?:or|and|&) ?(?:less|fewer|lower|below|under|beneath|down|worse|negative))"
_MORE = r"(?:above|over|(?:greater|more|higher|better) than)"
_LESS = r"(?:below|under|beneath|(?:less|lower|worse) than)"
_OR = r"(?:at|equal to)? ?(?:or |/)"
_SIGNS = {
    ">=": rf"=>|>/=|at least|not? {_LESS}|{_MORE} or equal to|{_OR}above",
    "<=": rf"=<|</=|at most|not? {_MORE}|{_LESS} or equal to|{_OR}below|up to(?: and including)?",
    ">": _MORE,
    "<": rf"{_LESS}|until",
}


def with_signs(text: str) -> str:
    """`at least 2` as `>= 2`."""
    for sign, words in _SIGNS.items():
        text = re.sub(rf"(?<![a-z])(?:{words})(?= ?[+-]? ?[\d½])", sign, text)
    return text
