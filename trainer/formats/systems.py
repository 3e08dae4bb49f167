"""A user's count system, from a file and to one."""

import re
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number
from trainer.counting.system import System
from trainer.formats.columns import Line, both_ways
from trainer.formats.labels import card_value, undated
from trainer.formats.source import Row, Source
from trainer.game.cards import RANKS, TEN

_COLOURS = ("black", "red")
_ABOUT = re.compile(r"(divisor|ace adjustment|initial count(?: for| with)? (\d) decks?):? (\S+)", re.I)
_COURTS = {"jack": "J", "queen": "Q", "king": "K"}
_LARGEST_TAG, _FINEST_TAG = 100, 100
Place = tuple[str, str]  # a rank and a colour


def read_system(source: Source) -> System:
    data: dict[str, Any] = {"name": f"file:{source.title}", "title": source.title, "initial_counts": {}}
    rows = [row for row in source.rows if not _take_setting(source, row, data)]
    cards, tags = _lines(Source(source.name, tuple(rows)))
    given: dict[Place, Fraction] = {}
    for card, tag in zip(cards, tags, strict=True):
        if places := _places(card.text):
            with source.at(tag.row, tag.column):
                value = _tag(tag.text)
                if (
                    tag.row is card.row
                    and len(places) > 1
                    and re.search("(red|black) only|only (red|black)|if (red|black)", tag.row.text, re.I)
                ):
                    raise InputError("give each colour a row of its own, such as red 7 and black 7")
                if any(given.setdefault(place, value) != value for place in places):
                    raise InputError(f"{card.text} already has another tag")
        elif _is_number(tag.text) and card.text:
            raise source.error(f"{card.text!r} is not a card", card.row, card.column)
    for colour, key in zip(_COLOURS, ("tags", "red_tags"), strict=True):
        ranks = [rank if (rank, colour) in given or rank not in "JQK" else "T" for rank in RANKS]
        if missing := [rank for rank in ranks if (rank, colour) not in given]:
            if any(rank == missing[0] for rank, _ in given):
                raise source.error(f"there is no tag for the {colour} {missing[0]}")
            raise source.error(f"there is no tag for {missing[0]}")
        data[key] = [exact(given[rank, colour]) for rank in ranks]
    system = System.from_data(data)
    if len(set(system.mean_tags)) == 1:
        raise source.error("every card has the same tag, so it counts nothing")
    return system


def system_rows(system: System) -> list[list[str]]:
    rows = [["Card", "Tag"]]
    for rank, black, red in zip(RANKS, system.black, system.red, strict=True):
        tags = {rank: black} if black == red else {f"black {rank}": black, f"red {rank}": red}
        rows += [[name, str(exact(tag))] for name, tag in tags.items()]
    rows += [
        ["Divisor", str(exact(system.divisor) if system.divisor else "none")],
        ["Ace adjustment", str(exact(system.ace_adjustment))],
    ]
    return rows + [
        [f"Initial count for {decks} decks", str(exact(count))] for decks, count in system.initial_counts.items()
    ]


def _take_setting(source: Source, row: Row, data: dict[str, Any]) -> bool:
    if per := re.fullmatch(r"true count:? per (half|two|one)?[ -]?(?:a )?decks?", row.text.lower()):
        data["divisor"] = {"half": 0.5, "two": 2}.get(per[1], 1)
        return True
    if re.fullmatch(r"(?:irc|initial (?:running )?count|start\w*(?: count)?):? \S*\d", row.text.lower()):
        raise source.error("the initial count depends on the decks: write it as Initial count for 6 decks", row)
    if not (said := _ABOUT.fullmatch(row.text)):
        return False
    with source.at(row):
        key, value = said[1].lower(), said[3].lower()
        if said[2]:
            data["initial_counts"][said[2]] = exact(parse_number(value))
        elif key != "divisor":
            data["ace_adjustment"] = exact(_tag(value))
        elif value == "none" or parse_number(value) in (Fraction(1, 2), 1, 2):
            data["divisor"] = value if value == "none" else exact(parse_number(value))
        else:
            raise InputError("the divisor is 1, 2 or 0.5 decks, or none")
    return True


def _lines(source: Source) -> tuple[Line, Line]:
    """The cards, and their tags beside them."""
    tried = [(lines, line) for lines in both_ways(source) for line in lines]
    if tried:
        lines, cards = max(tried, key=lambda each: len({place for cell in each[1] for place in _places(cell.text)}))
        at = [n for n, cell in enumerate(cards) if _places(cell.text)]
        numeric = [
            line for line in lines if line is not cards and 2 * sum(_is_number(line[n].text) for n in at) > len(at)
        ]
        named = [line for line in numeric if any(re.match("tag|value|count|point", each.text, re.I) for each in line)]
        if len(named or numeric) > 1:
            second = (named or numeric)[1][at[0]]
            raise source.error("there are several tags for each card: keep one", second.row, second.column)
        if numeric and len(at) >= 3:
            return cards, (named or numeric)[0]
    raise source.error("no system found: it needs a line of cards, A and 2 to 10, and a line of their tags")


def _places(label: str) -> list[Place]:
    """`7`, `red 7`, `2-6`, `10-K` or `7, 8, 9`."""
    text = undated(label)
    colours = [colour for colour in _COLOURS if colour in text] or list(_COLOURS)
    words = re.findall(r"-|\bto\b|[a-z]+|\d+(?:\.0)?|\S", re.sub(r"red|black|[(),/&]|\band\b", " ", text))
    ranks: list[str] = []
    for place, word in enumerate(words):
        if word in ("-", "to") and 0 < place < len(words) - 1:
            continue
        name = _COURTS.get(word.removesuffix("s"), word.upper())
        value = None if word == "1" else card_value(word)
        if name not in RANKS and not value:
            return []
        rank = name if name in RANKS else RANKS[(value or TEN) - 1]
        if place and words[place - 1] in ("-", "to") and ranks:
            ranks += (*RANKS, "A")[RANKS.index(ranks[-1]) + 1 : RANKS.index(rank) or len(RANKS)]
        ranks.append(rank)
    return [(rank, colour) for rank in ranks for colour in colours]


def _tag(text: str) -> Fraction:
    if not text:
        raise InputError("the tag is missing")
    if undated(text) != text.lower():
        raise InputError(f"{text!r} is a date: a spreadsheet may have made it of a fraction, so write 0.5")
    tag = parse_number(text)
    if abs(tag) > _LARGEST_TAG or tag.denominator > _FINEST_TAG:
        raise InputError(f"a tag of {text} is beyond ±{_LARGEST_TAG}, or finer than a hundredth")
    return tag


def _is_number(text: str) -> bool:
    try:
        parse_number(text)
    except InputError:
        return False
    return True
