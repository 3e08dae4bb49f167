"""Working out a score, and what is known of it so far. numpy and the simulator are loaded only for a new score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.counting.derived import Progress, silently
from trainer.drills.answer import Answer
from trainer.drills.script import Kept
from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.readiness.answers.measuring import measure, sample_of
from trainer.readiness.answers.sample import PACE, SKILLS, Sample
from trainer.readiness.result import METHOD, Readiness, last_result
from trainer.readiness.words import game_in_words, share_in_words, wanted

_SIMULATING = 0.6  # of the time, where the table has not been priced before


@dataclass(frozen=True)
class Status:
    last: Readiness | None = None
    missing: Mapping[str, int] = field(default_factory=dict)
    is_outdated: bool = False  # the last score was worked out from other answers than today's

    @property
    def score(self) -> Readiness | None:
        return None if self.is_outdated else self.last


def ranking(store: Store, table: Table) -> list[str]:
    """For the plan: skills or, where a skill leads no drill, the drill that asks for it."""
    last = last_result(store, table)
    by_drill = Skill.INSURANCE, Skill.SIDE_BET, Skill.SECOND_COUNT, Skill.LEAVE, Skill.JOIN, PACE
    return [SKILLS[skill].drill if skill in by_drill else skill for skill in (last.ranking if last else ())]


def status(store: Store, table: Table) -> Status:
    last, sample = last_result(store, table), sample_of(store, table)
    return Status(last, sample.missing(table), is_outdated=last is not None and last.source != sample.source)


def full_sample(store: Store, table: Table) -> Sample:
    table.setup.rules.require_dealable()
    sample = sample_of(store, table)
    if missing := sample.missing(table):
        raise InputError(f"Your readiness score needs {listed([wanted(*each) for each in missing.items()])}.")
    return sample


def work_out(store: Store, table: Table, rounds: int, progress: Progress = silently) -> Readiness:
    """Writes nothing to the store. One history gives one result. `rounds` are those of the perfect counter."""
    from trainer.pricing.price import price
    from trainer.pricing.runs import Deal
    from trainer.readiness.estimate import Estimate

    sample = full_sample(store, table)
    progress(0)
    lab = price(table, Deal(rounds), lambda _, share: progress(_SIMULATING * (share or 0)))
    about = Readiness(date.today().isoformat(), game_in_words(table), table.id, METHOD, source=sample.source)
    return Estimate(sample, table).filled_in(
        about, lab, lambda share: progress(_SIMULATING + (1 - _SIMULATING) * share)
    )


def prepare_pricing(table: Table, progress: Progress = silently) -> None:
    """Does the slow part of `kept_by` ahead of time. Call it on a worker."""
    from trainer.readiness.casino.game import casino_for

    progress(0)
    casino_for(table)


def kept_by(answers: Sequence[Answer], table: Table) -> Kept | None:
    """What the answers of one run come to, taken as they are. None where the plan has no clear win to keep."""
    from trainer.readiness.estimate import Estimate

    estimate = Estimate(measure(answers, table), table)
    if not estimate.has_clear_edge:
        return None
    worst = estimate.dearest_leak()
    if worst is None:
        return Kept(estimate.as_seen, "")
    return Kept(estimate.as_seen, f"“{worst.what}” cost you most: {share_in_words(worst.loss)} of the win.")
