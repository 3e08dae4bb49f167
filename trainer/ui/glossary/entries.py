"""The glossary's entries, and where a text uses them. The file is read on first use."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.base.folders import read_toml

_WORD = re.compile(r"\d+(?:[.,]\d+)+|\w+(?:(?:[-:+]|['’](?!s\b))\w+)*")  # Ctrl+T is one word, and 's is another
_NUMBER = re.compile(r"(?<!\S)\d[\d.,-]*(?![^\s-])")


@dataclass(frozen=True)
class GlossaryEntry:
    name: str
    meaning: str
    example: str = ""
    forms: tuple[str, ...] = ()
    marks_name: bool = True


class TermUse(NamedTuple):
    start: int
    end: int
    name: str


class Glossary:
    def __init__(self, entries: list[GlossaryEntry], ordinary: list[str]) -> None:
        self.entries = {entry.name: entry for entry in sorted(entries, key=lambda each: each.name.casefold())}
        self._names = dict.fromkeys(ordinary, "")  # by phrase; an ordinary phrase names no term
        for entry in entries:
            for phrase in (entry.name, *entry.forms) if entry.marks_name else entry.forms:
                self._names[phrase] = entry.name
        self._most_words = max(len(_WORD.findall(phrase.replace("#", "0"))) for phrase in self._names)
        self._in_any_case = {phrase.casefold(): name for phrase, name in self._names.items() if name}
        self._in_any_case |= {name.casefold(): name for name in self.entries}

    def find(self, phrase: str) -> GlossaryEntry | None:
        """By its name or by any of its forms, in any case."""
        return self.entries.get(self._in_any_case.get(phrase.casefold(), ""))

    def search(self, query: str) -> list[GlossaryEntry]:
        """The term itself comes first, then those with the words in their names, then those that mention them."""
        wanted = query.strip().casefold()
        exact = self.find(query.strip())
        named = [each for each in self.entries.values() if wanted in " ".join((each.name, *each.forms)).casefold()]
        mentioning = [each for each in self.entries.values() if wanted in each.meaning.casefold()]
        return [each for each in dict.fromkeys([exact, *named, *mentioning]) if each]

    def uses(self, text: str) -> list[TermUse]:
        """Of phrases that overlap, the one that reaches furthest wins: "the count system" is not "the count"."""
        words = list(_WORD.finditer(text))
        found: list[TermUse] = []
        for place, first in enumerate(words):
            for last in reversed(words[place : place + self._most_words]):
                if found and last.end() <= found[-1].end:
                    break
                name = self._name_of(text[first.start() : last.end()])
                if name is not None:
                    if found and first.start() < found[-1].end:
                        found.pop()
                    found.append(TermUse(first.start(), last.end(), name))
                    break
        return [use for use in found if use.name]

    def _name_of(self, phrase: str) -> str | None:
        """Only the first letter may differ in case, so a red 7 is not Red 7. A letter alone may not: V is a key."""
        phrase = phrase.replace("’", "'")
        spellings = [phrase, phrase[0].lower() + phrase[1:]] if len(phrase) > 1 else [phrase]
        if _NUMBER.search(phrase):
            spellings += [_NUMBER.sub("#", each) for each in spellings]
        return next((self._names[each] for each in spellings if each in self._names), None)


@cache
def glossary() -> Glossary:
    data = read_toml("glossary.toml")
    entries = [
        GlossaryEntry(name, **{**fields, "forms": tuple(fields.get("forms", ()))})
        for name, fields in data["terms"].items()
    ]
    return Glossary(entries, data["ordinary"])


@lru_cache(maxsize=512)
def first_uses(text: str) -> tuple[TermUse, ...]:
    first: dict[str, TermUse] = {}
    for use in glossary().uses(text):
        first.setdefault(use.name, use)
    return tuple(first.values())
