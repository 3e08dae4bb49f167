"""What the journal knows of each casino: the play there, and whether the user is still welcome."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from trainer.history.journal.entry import JournalEntry, same_name
from trainer.history.journal.incident import Incident
from trainer.history.settings.made import INCIDENTS
from trainer.history.store import Store
from trainer.journal.summary import Total, by_table, total_of, totals_by


@dataclass(frozen=True)
class KnownCasino:
    total: Total
    incidents: Sequence[Incident]  # the latest first

    @property
    def name(self) -> str:
        return self.total.name

    @property
    def last_visit(self) -> date | None:
        """To be backed off or barred is a visit too."""
        played = (entry.date for entry in self.total.entries if entry.is_session)
        return max((*played, *(incident.date for incident in self.incidents)), default=None)

    @property
    def tables(self) -> list[Total]:
        return by_table(self.total.entries)


def standing(incidents: Iterable[Incident]) -> Incident | None:
    """A bar stands over any back-off, even a later one."""
    return max(incidents, key=lambda incident: (incident.is_bar, incident.date), default=None)


class Incidents:
    def __init__(self, store: Store) -> None:
        self._store = store

    def by_casino(self) -> dict[str, list[Incident]]:
        """By `same_name`, the latest first."""
        found = defaultdict(list)
        for incident in sorted(INCIDENTS.all(self._store).values(), key=lambda each: each.date, reverse=True):
            found[same_name(incident.casino)].append(incident)
        return dict(found)

    def change(self, old: Sequence[Incident], new: Sequence[Incident]) -> Callable[[], object]:
        """Puts `new` in the place of `old`, and returns what undoes it."""
        stored = INCIDENTS.all(self._store)
        removed = {key: incident for key, incident in stored.items() if incident in old}
        added = [incident for incident in new if incident.key not in stored.keys() - removed.keys()]
        with self._store.writing():
            for key in removed:
                INCIDENTS.remove(self._store, key)
            for incident in added:
                INCIDENTS.put(self._store, incident.key, incident)
        return lambda: self.change(added, list(removed.values()))

    def move(self, casino: str, name: str) -> Callable[[], object]:
        old = self.by_casino().get(same_name(casino), [])
        return self.change(old, [replace(incident, casino=name) for incident in old])


def known_casinos(entries: Iterable[JournalEntry], incidents: dict[str, list[Incident]]) -> list[KnownCasino]:
    """The most played first. A cost that names no casino belongs to none."""
    placed = (entry for entry in entries if entry.is_session or entry.casino)
    totals = {same_name(total.name): total for total in totals_by(placed, lambda entry: entry.casino)}
    totals |= {key: total_of([], each[0].casino) for key, each in incidents.items() if key not in totals}
    return [KnownCasino(total, incidents.get(key, ())) for key, total in totals.items()]
