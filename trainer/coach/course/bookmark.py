"""Where the user stands in each lesson, and each part of the placement test, that they have not finished."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from trainer.base.json_data import content_id
from trainer.base.options import values_of
from trainer.drills.script import Drill
from trainer.history.settings.kinds import NamedSetting
from trainer.history.store import Store
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing
from trainer.practice.trail import Resumable, Trail
from trainer.profile import schema
from trainer.profile.settings import Settings

PLACEMENT = "placement: "  # starts the name of a part of the placement test


class LessonPart(StrEnum):
    PAGES = "pages"
    TRY = "try"
    READY = "ready"  # the page before the test
    TEST = "test"


@dataclass(frozen=True)
class Bookmark:
    seed: int  # chooses the multiple-choice questions, and the next number chooses others
    part: LessonPart = LessonPart.PAGES
    page: int = 0
    marks: tuple[bool, ...] = ()  # of the multiple-choice questions
    trail: Trail | None = None
    graded_by: str = ""
    time: float = 0

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Bookmark":
        return cls(
            int(data["seed"]),
            LessonPart(data["part"]),
            max(0, int(data["page"])),
            tuple(map(bool, data["marks"])),
            Trail.from_data(data["trail"]) if data["trail"] else None,
            str(data["graded_by"]),
            float(data["time"]),
        )

    def to_data(self) -> dict[str, Any]:
        trail = self.trail.to_data() if self.trail else None
        return {**vars(self), "part": self.part.value, "marks": list(self.marks), "trail": trail}

    def at(self, part: LessonPart, page: int = 0) -> "Bookmark":
        """The start of a part. A test that was begun is followed by one with other questions."""
        return Bookmark(self.seed + (self.part is LessonPart.TEST), part, page)


class Keeper:
    """Keeps one bookmark. Every move is saved as it is made, so it does not matter how the user leaves."""

    def __init__(self, store: Store, settings: Settings, name: str, seed: int, grades_indices: bool = False) -> None:
        self._store, self._settings, self._name, self._grades_indices = store, settings, name, grades_indices
        self._setting = _setting(settings.setup.system.name)
        self._graded_by = self._grading()
        self.bookmark = _sound(store, self._setting).get(name, Bookmark(seed))
        if self.bookmark.graded_by != self._graded_by:
            self.bookmark = self.bookmark.at(self.bookmark.part, self.bookmark.page)

    def move_to(self, part: LessonPart, page: int = 0) -> None:
        self._save(self.bookmark.at(part, page))

    def keep_marks(self, marks: tuple[bool, ...]) -> None:
        self._save(replace(self.bookmark, part=LessonPart.TEST, marks=marks))

    def resumable(self, drill: Drill[Any]) -> Resumable:
        part = LessonPart.TRY if drill.aided else LessonPart.TEST
        return Resumable.of(
            drill, self._trail, lambda trail: self._save(replace(self.bookmark, part=part, trail=trail))
        )

    def remove(self) -> None:
        self.bookmark = self.bookmark.at(LessonPart.READY)
        self._setting.remove(self._store, self._name)

    def _trail(self) -> Trail | None:
        before, self._graded_by = self._graded_by, self._grading()
        return self.bookmark.trail if before == self._graded_by else None

    def _save(self, bookmark: Bookmark) -> None:
        self.bookmark = replace(bookmark, graded_by=self._graded_by, time=time.time())
        self._setting.put(self._store, self._name, self.bookmark)

    def _grading(self) -> str:
        table = replace(self._settings.table, timing=Timing())
        if not self._grades_indices:  # passing another lesson may tick some
            table = replace(table, setup=replace(table.setup, ticks=Ticks()))
        return content_id([table.id, values_of(self._settings.leniency)])


def left_off(store: Store, system_name: str) -> set[str]:
    """The names of the lessons that were left unfinished."""
    return {name for name in _sound(store, _setting(system_name)) if not name.startswith(PLACEMENT)}


def _setting(system: str) -> NamedSetting[Bookmark]:
    return schema.bookmarks(system, Bookmark.from_data, Bookmark.to_data)


def _sound(store: Store, setting: NamedSetting[Bookmark]) -> dict[str, Bookmark]:
    """One that does not read is not worth a repair: its lesson starts from the first page."""
    return {name: found for name, data in setting.undecoded(store).items() if (found := setting.decoded(data))}
