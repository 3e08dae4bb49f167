"""Adding another history's answers, settings and journal to this one, and saying what came of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice

from trainer.base.words import counted, listed, sentences, some_of
from trainer.drills.skills import Skill
from trainer.history.journal import merging
from trainer.history.records import Entry
from trainer.history.settings.carrying import Carried
from trainer.history.settings.joining import Manner, join
from trainer.history.settings.made import BANKROLL, SYSTEMS
from trainer.history.settings.upgrade import upgraded, with_one_bankroll
from trainer.history.store import Store

MOST_NAMED = 8  # in one sentence about the settings


@dataclass(frozen=True)
class Imported:
    answers: int  # that were new
    settings: int
    journal_entries: int  # that were new or changed
    differences: str  # sentences about whatever was not simply added
    damage: str = ""  # sentences about the damaged rows that were met

    @property
    def remarks(self) -> str:
        return sentences(self.differences, self.damage)

    def summary(self, verb: str, answer: str = "answer") -> str:
        """Such as `Imported 8 new answers, 3 journal entries and some settings.`"""
        taken = [counted(self.answers, answer)]
        taken += [counted(self.journal_entries, "journal entry", "journal entries")] if self.journal_entries else []
        return f"{verb} {listed([*taken, 'some settings'] if self.settings else taken)}."


def take_in(store: Store, entries: Iterable[Entry], offered: Carried, manner: Manner) -> Imported:
    """All or nothing. `offered` may fill as `entries` is read, but holds the count systems by the first answer."""
    with store.writing():
        bet_with: set[str] = set()
        entries = _noting_bets(entries, bet_with)
        entries = chain(list(islice(entries, 1)), entries)
        own = store.settings()
        systems = join(own, {SYSTEMS.key: offered.settings.get(SYSTEMS.key)}, manner).systems
        new = store.add_all(filed_under(systems, entry) for entry in entries)
        journal = merging.merge(store, offered.journal, manner.undeletes)
        has_one = BANKROLL.key in own and not manner.overwrites
        joined = join(own, with_one_bankroll(upgraded(offered.settings, bet_with), store.journal, has_one), manner)
        for key, value in joined.changed.items():
            store.set_setting(key, value)
    differences = sentences(
        _told("Some names were taken, so Countroom added {}.", joined.copies),
        _told("Where the two differ, you keep your own for {}.", joined.kept),
        _told("As you asked, the file replaced {}.", joined.replaced),
        _told("Countroom left out {}, which cannot be read.", joined.unreadable),
        journal.told,
    )
    return Imported(new, len(joined.changed), journal.taken, differences)


def _noting_bets(entries: Iterable[Entry], systems: set[str]) -> Iterator[Entry]:
    for entry in entries:
        if entry.answer.skill == Skill.BET:
            systems.add(entry.answer.system)
        yield entry


def filed_under(systems: Mapping[str, str], entry: Entry) -> Entry:
    """`systems` maps the old names of those that were renamed to the new ones."""
    system = systems.get(entry.answer.system)
    return entry if system is None else replace(entry, answer=replace(entry.answer, system=system))


def _told(sentence: str, names: list[str]) -> str:
    return sentence.format(some_of(names, MOST_NAMED)) if names else ""
