"""Working out a score, and whether the last one still holds. Only `work_out` loads numpy and the simulator."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.counting.derived import Progress, silently
from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.readiness.measuring import sample_of
from trainer.readiness.result import METHOD, Readiness, last_result
from trainer.readiness.sample import SKILLS
from trainer.readiness.words import game_in_words, wanted


@dataclass(frozen=True)
class Status:
    last: Readiness | None = None
    is_current: bool = False  # the table is still that of `last`
    missing: Mapping[str, int] = field(default_factory=dict)


def ranking(store: Store, table: Table) -> list[str]:
    """For the plan: skills, and for insurance, leaving and joining their drills."""
    last = last_result(store, table.setup.system.name)
    skills = last.ranking if last and last.holds_at(table) else []
    by_drill = Skill.INSURANCE, Skill.LEAVE, Skill.JOIN
    return [SKILLS[skill].drill if skill in by_drill else skill for skill in skills]


def status(store: Store, table: Table) -> Status:
    last = last_result(store, table.setup.system.name)
    return Status(last, last is not None and last.holds_at(table), sample_of(store, table).missing(table))


def work_out(store: Store, table: Table, rounds: int, progress: Progress = silently) -> Readiness:
    """Writes nothing to the store. One history gives one result. `rounds` are those of the perfect counter."""
    from trainer.pricing.runs import Deal
    from trainer.readiness.estimate import estimate

    table.setup.rules.require_dealable()
    sample = sample_of(store, table)
    if missing := sample.missing(table):
        raise InputError(f"Your readiness score needs {listed([wanted(*each) for each in missing.items()])}.")
    about = Readiness(date.today().isoformat(), game_in_words(table), table.id, METHOD)
    return estimate(about, sample, table, Deal(rounds), progress)
