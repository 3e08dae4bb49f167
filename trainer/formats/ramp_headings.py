"""The words that head a ramp's columns."""

import re

CURRENCY = re.compile(r"[$€£¥]|\b(?:usd|eur|euros?|gbp|chf|dollars?)\b", re.I)
COUNT = re.compile(r"\b(?:tc|rc|true|count|running)\b|true_?count", re.I)
UNITS = re.compile(r"unit|einheit", re.I)
BET = re.compile(rf"bet|wager|stake|einsatz|amount|money|{UNITS.pattern}|{CURRENCY.pattern}", re.I)
HANDS = re.compile(r"(?:(?:number|no\.?|num)?[ _]?(?:of)?[ _]?)(?:hands?|hand\(s\)|spots?|box(?:es)?|hände)", re.I)
TOTAL = re.compile(r"total", re.I)


def heads_counts(text: str) -> bool:
    return bool(COUNT.search(text)) and not BET.search(text)
