"""The label that a number's format sets beside it, such as the €0 of `[$€-407]#,##0.00`. Most formats have none."""

import re

_LONGEST = 255  # characters, as in Excel's formats
# A quoted text, an escaped character and a currency are shown. Padding, colours, conditions and locales are not.
_PART = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\[\]]*)(?:-[^\[\]]*)?\]|[_*].|\[[^\[\]]*\]|(general|[#?]|e[-+])', re.I)
_FIGURE = re.compile(r"\d(?:[\d.,'\s]*\d)?")
_NO_LABEL = re.compile(r"[-+−0.,;:/()%@#\s]*")


def label_in_format(code: str) -> str:
    return label_in_text(
        _PART.sub(lambda part: "0" if part[4] else part[1] or part[2] or part[3] or "", code[:_LONGEST])
    )


def label_in_text(shown: str) -> str:
    label = _FIGURE.sub("0", shown[:_LONGEST])
    return "" if _NO_LABEL.fullmatch(label) else label
