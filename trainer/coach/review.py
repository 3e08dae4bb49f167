"""The coach's findings for a history, from a bounded number of its latest answers."""

from dataclasses import replace

from trainer.coach.diagnosis import LATEST, RECENT, count_findings, link_findings, tray_findings
from trainer.coach.findings import Finding
from trainer.drills.answer import Answer
from trainer.drills.skills import Skill
from trainer.history.snapshots import system_of
from trainer.history.store import Store

MOST_READ = 3 * RECENT  # leaves room for aided and unanswered ones
DECISIONS = 200


def findings(store: Store) -> list[Finding]:
    """Most costly first."""
    counts = _unaided(store, Skill.RUNNING_COUNT)
    found = tray_findings(_unaided(store, Skill.TRAY)) + _links(store)
    for name, newest in {answer.system: answer for answer in counts[-LATEST:]}.items():
        if system := system_of(newest):
            habits = count_findings([answer for answer in counts if answer.system == name], system)
            found += [replace(habit, system=name) for habit in habits]
    return sorted(found, key=lambda finding: -finding.cost)


def _unaided(store: Store, skill: Skill) -> list[Answer]:
    return [answer for answer in store.recent(MOST_READ, skill=skill) if not answer.aided]


def _links(store: Store) -> list[Finding]:
    causes = store.recent(LATEST, skill=Skill.CAUSE)
    if not causes:
        return []
    # Causes are logged only after mistakes, so it takes later decisions to show that they have stopped.
    times = sorted(answer.time for skill in (Skill.PLAY, Skill.BET) for answer in store.recent(DECISIONS, skill=skill))
    if len(times) >= DECISIONS:
        causes = [cause for cause in causes if cause.time >= times[-DECISIONS]]
    return link_findings([cause for cause in causes if not cause.aided], min(len(times), DECISIONS))
