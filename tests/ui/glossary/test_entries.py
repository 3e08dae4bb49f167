import re

import pytest

from trainer.base.folders import resource
from trainer.ui.glossary.entries import first_uses, glossary

# Words of the trade, listed apart from the glossary. Some have no entry, and so may not be used.
JARGON = """
    upcard, hole card, shoe, tray, bust, push, soft, stiff, pat hand, natural, double, split, resplit, surrender,
    insurance, even money, tag, running count, true count, index, indices, deviation, ramp, unit, bankroll, ruin,
    penetration, cut card, burn card, pivot, key count, side bet, side count, house edge, basic strategy, token,
    variance, standard error, kelly, wonging, pit boss, toke, comp, back-off, effect of removal, payout, felt,
    balanced, unbalanced, divisor, hi-lo, check-out, readiness, sprint, charlie, das, h17, s17, csm, ev, n0
"""
TRADE_WORD = re.compile(rf"\b({'|'.join(word.strip() for word in JARGON.split(','))})s?\b", re.IGNORECASE)


def unexplained(text):
    return {word for word in TRADE_WORD.findall(text) if not (glossary().find(word) or glossary().find(word.upper()))}


def marked(text):
    return [text[use.start : use.end] for use in first_uses(text)]


def test_definitions_use_no_word_of_the_trade_without_an_entry():
    assert unexplained("The pit boss eyes the shoe.") == {"pit boss"}
    for entry in glossary().entries.values():
        assert not unexplained(f"{entry.meaning} {entry.example}"), entry.name


def test_the_lessons_use_no_word_of_the_trade_without_an_entry():
    files = [path for path in resource("").rglob("*.toml") if "lessons" in str(path.relative_to(resource("")))]
    assert files
    for path in files:
        assert not unexplained(path.read_text(encoding="utf-8")), path.name


def test_every_form_leads_to_its_own_entry():
    for entry in glossary().entries.values():
        assert entry.meaning.endswith(".")
        for form in (entry.name, *entry.forms) if entry.marks_name else entry.forms:
            assert [use.name for use in first_uses(form)] == [entry.name], form


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hit, and hit again until you bust.", ["Hit", "bust"]),
        ("The cards come from a box called the shoe.", ["shoe"]),
        ("You may double after split.", ["double after split"]),
        ("T stands for 10, and kings count as 10.", ["T"]),
        ("Don't read a high score as a high SCORE.", ["SCORE"]),
        ("It is hard to stand on soft 18.", ["stand", "soft"]),
        ("A white community centre", []),
        ("The true. Count them.", []),
    ],
)
def test_only_first_uses_in_the_games_sense_are_marked(text, words):
    assert marked(text) == words


def test_a_search_puts_the_term_itself_first():
    names = [entry.name for entry in glossary().search(" Indices ")]
    assert names[0] == "index"
    assert "Illustrious 18" in names
