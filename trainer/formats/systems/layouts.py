"""Finds the count systems in a file: in a table that runs down or across, or typed as a list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from trainer.formats.free_text import ARROW, Line, TextCell, both_ways, is_sentence, is_small, typed_lines
from trainer.formats.other_tables import Subject, Table, names_odds, sifted
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import LONGEST_LINE, Source
from trainer.formats.systems.tags import places, tag_of

_NEEDED = set("A23456789T")
_HEADS_TAGS = re.compile(r"(?:tags?|(?:count|point|tag|card)s?(?: values?)?|values?)", re.I)
_HEADS_NO_TAGS = re.compile(r"quantity|(?:cards )?per deck|id|#", re.I)
_VERB = r"(?:is|are|counts?|have|has|gets?|scores?)(?: (?:as|worth|assigned|counted as|a value of|a tag of))*"
_JOINT = re.compile(rf" ?(?:{ARROW}|[:=|]) ?| -+ | {_VERB} ", re.I)
_LOOSE_JOINT = re.compile(r",? |,")
_AFTER_THE_TAG = re.compile(r"(?: -+ |, | ?[#|] ?| // ?| (?=because|since))(?=[^\W\d])(?![^()]*\))")
_USUAL_TAG = 15  # no published system has a larger one
_MOST_LINES = 300  # a longer file is no list of tags
_Said = tuple[str, list[tuple[str, str, str]]]


class Tagged(NamedTuple):
    cards: TextCell
    tag: TextCell
    remark: str = ""


@dataclass
class WrittenSystem:
    title: str  # empty if the file gives none
    tagged: list[Tagged]

    @property
    def ranks(self) -> set[str]:
        return {rank for each in self.tagged for rank, _ in places(each.cards.text)}

    @property
    def is_whole(self) -> bool:
        return self.ranks >= _NEEDED


def _is_system(table: Table) -> bool:
    """Beside a line of cards stands one that is headed as tags, or whose numbers are as small and round as tags are."""
    for lines in (table, [list(column) for column in zip(*table, strict=True)]):
        for cards in [line for line in lines if 2 * sum(bool(places(cell)) for cell in line) >= len(line) - 1]:
            at = [n for n, cell in enumerate(cards) if places(cell)]
            if len({place for n in at for place in places(cards[n])}) > 4 and any(
                _could_be_tags(line, at) for line in in_time(lines) if line is not cards
            ):
                return True
    return False


def _could_be_tags(line: list[str], at: list[int]) -> bool:
    tags = [tag for n in at if (tag := tag_of(line[n])) is not None]
    are_round = all(abs(tag) <= _USUAL_TAG and (4 * tag).denominator == 1 for tag in tags)
    return bool(re.fullmatch("tags?", line[0], re.I)) or (2 * len(tags) > len(at) and are_round and min(tags) <= 1)


_SYSTEMS = Subject(lambda cell: places(cell) or tag_of(cell) is not None, _is_system)


def written_systems(source: Source) -> list[WrittenSystem]:
    """The whole ones. If there is none, the nearest to it, so that a refusal can say what it lacks."""
    return next(filter(None, map(_systems_in, sifted(source, _SYSTEMS))), []) if is_small(source) else []


def _systems_in(source: Source) -> list[WrittenSystem]:
    tables, lists = list(_in_tables(source)), list(_in_sentences(source))
    # In plain text each word is a cell, so the last card of `2 3 4 5 6: +1` would pass for a column.
    for found in (lists, tables) if any(row.middles for row in source.rows) else (tables, lists):
        if whole := [system for system in found if system.is_whole]:
            return whole
    nearest = max([*tables, *lists], key=lambda system: len(system.ranks), default=None)
    return [nearest] if nearest and len(nearest.ranks) >= 3 else []


def _in_tables(source: Source) -> Iterator[WrittenSystem]:
    for lines in both_ways(source):
        ranks = [{rank for cell in line for rank, _ in places(cell.text)} for line in in_time(lines)]
        most = min(max(map(len, ranks), default=0), len(_NEEDED) - 1)
        found = [n for n, each in enumerate(ranks) if len(each) >= max(most, 3)]
        # Row numbers and the cards' own values run from 2 to 10 too.
        found = [n for n in found if any(places(each.text) and not each.text.isdigit() for each in lines[n])] or found
        for place, at in enumerate(in_time(found[:_MOST_LINES])):
            cards = _with_ace(lines[at], "A" in ranks[at])
            beside = lines[at + 1 : found[place + 1] if place + 1 < len(found) else None] if len(found) > 1 else []
            tags = _tag_lines(cards, beside)
            if not tags:  # as where each system has its own cards, and the tags head them
                tags = _tag_lines(cards, [line for n, line in enumerate(lines) if n not in found])
            for line in in_time(tags):
                title = _title(line if len(tags) > 1 or (beside and line in beside) else cards + line, cards)
                yield from _split(_pairs(cards, line, title if len(tags) > 1 or len(found) > 1 else ""))


def _with_ace(cards: Line, has_ace: bool) -> Line:
    return cards if has_ace else [each._replace(text="A") if each.text == "1" else each for each in cards]


def _tag_lines(cards: Line, lines: list[Line]) -> list[Line]:
    at = [n for n, cell in enumerate(cards) if places(cell.text)]
    numeric = [line for line in lines if 2 * sum(tag_of(line[n].text) is not None for n in at) > len(at)]
    numeric = numeric or [line for line in lines if _HEADS_TAGS.fullmatch(_title(line, cards))]
    numeric = [line for line in numeric if not _heads_no_tags(_title(line, cards))]
    # What is never below 1 is a card's value or quantity.
    numeric = [line for line in numeric if min(tag_of(line[n].text) or 0 for n in at) <= 0] or numeric
    return [line for line in numeric if _HEADS_TAGS.fullmatch(_title(line, cards))] or numeric


def _heads_no_tags(title: str) -> bool:
    return bool(_HEADS_NO_TAGS.fullmatch(title)) or names_odds(title)


def _title(line: Line, cards: Line) -> str:
    """The words that stand before the first tag."""
    first = next((n for n, cell in enumerate(cards) if places(cell.text)), 0)
    words = [cell.text for cell in line[:first] if re.search(r"[^\W\d]", cell.text)]
    if not words:
        return ""
    if line[0].row is not line[-1].row:
        return words[-1]
    return " ".join(words) if line[0].row.middles else words[0]


def _pairs(cards: Line, tags: Line, title: str) -> Iterator[Tagged | str]:
    yield title
    for card, tag in zip(cards, tags, strict=True):
        if places(card.text) or (card.text and tag_of(tag.text) is not None):
            yield Tagged(card, tag)
        elif card.text and not tag.text and not title:
            yield card.text


def _split(parts: Iterable[Tagged | str]) -> Iterator[WrittenSystem]:
    """A new system begins where the last is whole, and its first cards come again. Texts are titles."""
    system, title = WrittenSystem("", []), ""
    ranks: set[str] = set()
    seen: set[object] = set()
    follows_a_title = False
    for part in parts:
        if isinstance(part, str):
            title, follows_a_title = part.strip(": "), True
            continue
        named = set(places(part.cards.text))
        if named & seen and (follows_a_title or (ranks >= _NEEDED and ("2", "black") in named)):
            yield system
            system, ranks, seen = WrittenSystem("", []), set(), set()
        if not seen:
            system.title, title = title or system.title, ""
        system.tagged.append(part)
        seen |= named
        ranks |= {rank for rank, _ in named}
        follows_a_title = False
    yield system


def _in_sentences(source: Source) -> Iterator[WrittenSystem]:
    if len(source.rows) > _MOST_LINES:
        return
    lines = [line if len(line) <= LONGEST_LINE else "" for line in typed_lines(source.rows)]
    # `2: 3` reads both ways, so the file as a whole says whether the tag comes first.
    readings = [[_groups(line, tag_first) for line in in_time(lines)] for tag_first in (False, True)]
    said = max(readings, key=lambda each: sum(len(groups) for _, groups in each))
    said = _without_strays(source, said)
    parts: list[Tagged | str] = []
    for row, line, (title, groups) in zip(source.rows, lines, said, strict=True):
        parts += [title or line] if title or not groups else []
        parts += [Tagged(TextCell(cards, row, None), TextCell(tag, row, None), remark) for cards, tag, remark in groups]
    yield from _split(parts)


def _without_strays(source: Source, said: list[_Said]) -> list[_Said]:
    """`Aces: 4` on its own, and `Kings: important` anywhere, are remarks if a list has tagged those cards."""
    worded = {n for n, (_, groups) in enumerate(said) if len(groups) == 1 and _is_words(groups[0][1])}
    lines = {n for n, (_, groups) in enumerate(said) if groups} - worded
    joined = {n for n in lines if n - 1 in lines and not source.rows[n].is_apart}
    listed = joined | {n - 1 for n in joined}
    tagged = {place for n in listed for cards, _, _ in said[n][1] for place in places(cards)}

    def is_stray(n: int) -> bool:
        if n in listed or len(said[n][1]) != 1:
            return False
        cards = said[n][1][0][0]
        if n in worded:
            return set(places(cards)) <= tagged or not n or source.rows[n].line.startswith("#")
        return set(places(cards)) <= tagged and not _is_one_colour(cards)

    return [("", []) if is_stray(n) else each for n, each in enumerate(said)]


def _is_words(tag: str) -> bool:
    return tag_of(tag) is None and bool(re.match(r"(?!plus|minus)[^\W\d]{2}", tag, re.I))


def _is_one_colour(cards: str) -> bool:
    return len({colour for _, colour in places(cards)}) == 1


def _groups(line: str, tag_first: bool) -> _Said:
    """A title, if the line opens with one, and each group's cards, tag and remark."""
    line = re.sub(r"(\w=[+-]?[\d.]+) (?=\w+=)", r"\1; ", line)  # 2=1 3=1
    titled = re.fullmatch(r"([^\W\d][^:]*): (.*[:=].*)", line)
    for title, text in [("", line), *([(titled[1], titled[2])] if titled else [])]:
        tag = r"[+-]?[\d.½/]+"
        between = rf"[,;] ?(?={tag} ?[:=])" if tag_first else rf"(?<=[:=→]) ?({tag}(?: \([^()]*\))?)[,;] (?=.*[:=→])"
        pieces = re.split(r" ?[;·•] ?| \| (?=.*[:=])", re.sub(between, ";" if tag_first else r"\1;", text))
        groups = [group for piece in pieces if (group := _group(piece, tag_first))]
        if len(groups) == len(pieces):
            return title, groups
    whole = _group(line, tag_first) if len(re.findall("[:=→]", line)) == 1 else None  # 2;3;4 = +1
    return "", [whole] if whole else []


def _group(text: str, tag_first: bool) -> tuple[str, str, str] | None:
    for joint in (_JOINT, _LOOSE_JOINT):
        for found in joint.finditer(text):
            left, right = text[: found.start()], text[found.end() :]
            cards, tag = (right, left) if tag_first else (left, right)
            tag, *remark = _AFTER_THE_TAG.split(tag, maxsplit=1)
            # Without a mark between them, `2 3 4 5` is four cards and no tag.
            is_clear = joint is _JOINT or not re.fullmatch(r"[2-9]|1[01]", tag) or len(text.split()) == 2
            is_tag = tag_of(tag) is not None or (joint is _JOINT and re.match(r"[+-]?\d.*\b(?:red|black)\b", tag, re.I))
            # Passed over, the courts would be counted as tens, and a red 7 as any other.
            ranks = {rank for rank, _ in places(cards)}
            is_special = ranks <= set("JQK") or _is_one_colour(cards)
            is_tag = is_tag or (joint is _JOINT and not tag_first and is_special and not is_sentence(tag))
            is_points = tag_of(tag) in (10, 11) and ranks <= set("TJQKA")  # what the cards add to a hand
            if is_clear and is_tag and ranks and not is_points:
                return cards, tag, "".join(remark)
    return None
