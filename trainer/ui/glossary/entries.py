"""The glossary's entries, and where a text uses them. The file is read on first use."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.base.folders import read_toml

_WORD = re.compile(r"\w+(?:[-:'’]\w+)*")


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
                self._names[phrase if phrase.isupper() else phrase.lower()] = entry.name  # SCORE, not score
        self._most_words = max(len(phrase.split()) for phrase in self._names)

    def find(self, phrase: str) -> GlossaryEntry | None:
        """By its name or by any of its forms."""
        return self.entries.get(phrase) or self.entries.get(self._name_of(phrase) or phrase.lower())

    def search(self, query: str) -> list[GlossaryEntry]:
        """The term itself comes first, then those with the words in their names, then those that mention them."""
        wanted = query.strip().casefold()
        exact = self.find(query.strip())
        named = [each for each in self.entries.values() if wanted in " ".join((each.name, *each.forms)).casefold()]
        mentioning = [each for each in self.entries.values() if wanted in each.meaning.casefold()]
        return [each for each in dict.fromkeys([exact, *named, *mentioning]) if each]

    def uses(self, text: str) -> list[TermUse]:
        """The longest phrase wins, so "double after split" is one term and not two."""
        words = list(_WORD.finditer(text))
        found = []
        reached = 0
        for place, first in enumerate(words):
            if first.start() < reached:
                continue
            for last in reversed(words[place : place + self._most_words]):
                name = self._name_of(text[first.start() : last.end()])
                if name is not None:
                    reached = last.end()
                    if name:
                        found.append(TermUse(first.start(), last.end(), name))
                    break
        return found

    def _name_of(self, phrase: str) -> str | None:
        return self._names.get(phrase, self._names.get(phrase.lower().replace("’", "'")))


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
