"""The words that head a ramp's columns."""

import re

CURRENCY = re.compile(r"[$€£¥]|(?<![a-z])(?:usd|eur|euros?|gbp|chf|dollars?|bucks|pounds?)(?![a-z])", re.I)
COUNT = re.compile(r"(?<![a-z])(?:tc|rc|true|counts?|running)(?![a-z])|true_?count|(?:min|max)tc|tc(?:min|max)", re.I)
RUNNING = re.compile(r"running|\brc\b", re.I)
LOWER_END = re.compile(r"(?<![a-z])(?:from|min|minimum|low|lower|start)(?![a-z])|mintc|tcmin|>=", re.I)
UPPER_END = re.compile(r"(?<![a-z])(?:to|max|maximum|high|upper|end)(?![a-z])|maxtc|tcmax|<=", re.I)
UNITS = re.compile(r"unit|einheit|multipl", re.I)
BET = re.compile(rf"bet|wager|stake|einsatz|amount|money|{UNITS.pattern}|{CURRENCY.pattern}", re.I)
NO_BET = re.compile(r"\b(?:edge|adv\w*|ev|wins?|profit|expect\w*|freq\w*|prob\w*|share|sd|variance|bankroll)\b|%", re.I)
HANDS = re.compile(r"(?:(?:number|no\.?|num)?[ _]?(?:of)?[ _]?)(?:hands?|hand\(s\)|spots?|box(?:es)?|hände)", re.I)
TOTAL = re.compile(r"total", re.I)


def heads_counts(text: str) -> bool:
    return bool(COUNT.search(text)) and not BET.search(text)
