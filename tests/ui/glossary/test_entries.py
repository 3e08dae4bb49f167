import ast
import re
from pathlib import Path

import pytest

import trainer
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
            assert [use.name for use in first_uses(form.replace("#", "12"))] == [entry.name], form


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
        ("A winning streak or a hunch tells you nothing.", []),
        ("A streak of wins is luck, and so is a run of losses.", []),
        ("You are on a 12-day streak.", ["12-day streak"]),
        ("You finished unit 2, and the next unit is open. 2 of 5 units are done.", []),
        ("It costs 0.25 units.", ["0.25 units"]),
        ("Each card has a large index, with its rank.", []),
        ("Your rank rose, but the level at the table stays.", ["Your rank"]),
        ("Delete the count system.", ["count system"]),
        ("A count system's tags give the count.", ["count system", "tags", "the count"]),
        ("The tag of a red 7 is +1 in Red 7.", ["tag", "Red 7"]),
        ("Press V, Ctrl+V or Ctrl+T.", []),
        ("The dealer's card makes 16 v T.", ["dealer's card", "v", "T"]),
        ("Never more than double the bet, or double both numbers.", []),
        ("It felt hard, so push your chips in and spread the cards in your hand.", ["chips"]),
        ("Hard 16 is a close call.", ["Hard 16"]),
        ("Heat from the pit is taken as they stand.", ["pit"]),
    ],
)
def test_only_first_uses_in_the_games_sense_are_marked(text, words):
    assert marked(text) == words


# What the product says in another sense than the glossary's. The word in brackets must not be linked.
OTHER_SENSES = re.compile(
    r"(?:winning|losing|hot|cold) (streak)|(unit) [0-9]|(?:this|next|last|each) (unit)\b|Ctrl\+(\w)|\b(V)\b|red (7)"
    r"|(double) (?:both|the)\b|(hard) (?:to|work)\b|(?:it|they) (stands?)\b[,.]|(?:I|you|it) (felt)|(a run) of"
)


def sentences_of_the_product():
    for path in resource("lessons").rglob("*.toml"):
        yield from path.read_text(encoding="utf-8").splitlines()
    for entry in glossary().entries.values():
        yield from (entry.meaning, entry.example)
    for path in Path(trainer.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.JoinedStr):
                yield "".join(part.value if isinstance(part, ast.Constant) else "3" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings:
                yield node.value


def test_the_products_own_sentences_link_no_word_in_another_sense():
    met = 0
    for text in sentences_of_the_product():
        for match in OTHER_SENSES.finditer(text):
            met += 1
            place = match.start(match.lastindex)
            assert not [use for use in glossary().uses(text) if use.start <= place < use.end], text
    assert met > 5


def test_a_search_puts_the_term_itself_first():
    names = [entry.name for entry in glossary().search(" Indices ")]
    assert names[0] == "index"
    assert "Illustrious 18" in names
    assert glossary().search("rank")[0].name == "rating"
