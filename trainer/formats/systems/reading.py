"""A user's count system, from a file and to one."""

import re
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number
from trainer.counting.system import System
from trainer.formats.free_text import choose, without_brackets
from trainer.formats.sheets.allowance import time_allowed
from trainer.formats.sheets.source import Row, Source
from trainer.formats.systems.layouts import WrittenSystem, written_systems
from trainer.formats.systems.tags import COLOURS, Place, places, read_tag
from trainer.game.cards import RANKS

_ABOUT = re.compile(r"(divisor|ace adjustment|initial count(?: for| with)? (\d) decks?):? (\S+)", re.I)
_ALL_TAGS = re.compile(r"(?:(?<![\d.])[+-]?\d(?:\.\d)?[,;/ ]+){8}[+-]?\d")
_ONE_COLOUR = re.compile(r"(red|black) only|only (red|black)|if (red|black)|\b(red|black) (\d|seven|two)", re.I)


def read_system(source: Source) -> System:
    data: dict[str, Any] = {"name": f"file:{source.title}", "title": source.title, "initial_counts": {}}
    settings = dict.fromkeys(row for row in source.rows if _take_setting(source, row, data))
    for row in settings:
        source.use(row)
    with time_allowed(source.name):
        found = written_systems(source.only(row for row in source.rows if row not in settings))
    if not found:
        if packed := next((row for row in source.rows if _ALL_TAGS.search(row.text)), None):
            cause = "these tags do not say which card each is for: put each in a cell of its own, under its card"
            raise source.error(cause, packed)
        raise source.error("no system found: it needs the cards, A and 2 to 10, and a tag for each, as in 2-6: +1")
    titles = [each.title or f"The tags from {each.tagged[0].tag.row.place}" for each in found]
    written = found[choose(source, "systems", "system", titles)]
    if len(found) > 1 and written.title:
        data["title"] = written.title
    given = _tags(source, written)
    for colour, key in zip(COLOURS, ("tags", "red_tags"), strict=True):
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


def _tags(source: Source, written: WrittenSystem) -> dict[Place, Fraction]:
    given: dict[Place, Fraction] = {}
    is_whole = written.is_whole
    for cards, tag, remark in written.tagged:
        if not (named := places(cards.text)):
            if is_whole and not re.search(r"\d|\b(?:red|black)\b", cards.text, re.I):
                continue  # such as a column of betting correlations, which is named as unused
            raise source.error(f"{cards.text!r} is not a card", cards.row, cards.column)
        with source.at(tag.row, tag.column):
            value = read_tag(tag.text)
            has_colour = re.search("red|black", cards.text, re.I)
            beside = remark if tag.column is None else tag.row.text if tag.row is cards.row else ""
            if not has_colour and _ONE_COLOUR.search(beside):
                raise InputError("give each colour a row of its own, such as red 7 and black 7")
            if any(given.setdefault(place, value) != value for place in named):
                raise InputError(f"{cards.text} already has another tag")
        for cell in (cards, tag):
            source.use(cell.row, None if cell.column is None else [cell.column])
        source.use(tag.row, [] if re.search(r"\d", tag.row.cells[0]) else [0])  # its heading
        for each in (remark, *without_brackets(tag.text)[1]):
            source.pass_over(tag.row, each)
    return given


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
            data["ace_adjustment"] = exact(read_tag(value))
        elif value == "none" or parse_number(value) in (Fraction(1, 2), 1, 2):
            data["divisor"] = value if value == "none" else exact(parse_number(value))
        else:
            raise InputError("the divisor is 1, 2 or 0.5 decks, or none")
    return True
