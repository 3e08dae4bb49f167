"""From recent answers to findings. Answers are unaided, and oldest first."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev

from trainer.base.numbers import shown
from trainer.coach.conditions import worst_condition
from trainer.coach.findings import Finding
from trainer.coach.habits import Habit, describe, suspects
from trainer.coach.likelihood import Evidence, Model
from trainer.coach.trials import trials
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number

LATEST = 40  # a finding must show in these
RECENT = 100  # and may draw on these
FEWEST_ANSWERS = 10
FEWEST_SHOWN = 3
STILL_THERE = 3.5  # log likelihood ratio in the latest answers alone
GONE = 0.001  # the chance of so long a clean streak, were the habit still there
SMALLEST_BIAS = 0.2  # decks
LINKS = {
    "count": ("the running count", "running-count"),
    "tray": ("your estimate of the decks left", "tray"),
    "division": ("the division to a true count", "true-count"),
    "index": ("the index", "index-recall"),
}


def count_findings(answers: Sequence[Answer], system: System) -> list[Finding]:
    counts = trials(answers, system)[-RECENT:]
    if len(counts) < FEWEST_ANSWERS or sum(trial.error != 0 for trial in counts[-LATEST:]) < FEWEST_SHOWN:
        return []
    habits, latest = suspects(system), Evidence(counts[-LATEST:])
    recent = Evidence(counts) if len(counts) > LATEST else latest
    model = recent.best_model(habits)
    sources = dict.fromkeys(model, recent)
    if recent is not latest:
        sources = {habit: recent for habit in model if latest.support(model, habit) > STILL_THERE}
        # A new habit is thinned out by the older answers.
        if not sources:
            fresh = latest.best_model(habits)
            sources, model = dict.fromkeys(fresh, latest), model | fresh
    found = [each for habit, source in sources.items() for each in _habit_finding(habit, model, source, system)]
    slips = [(trial, chance > 0.5) for trial, chance in zip(counts, recent.fit(model).slipped, strict=True)]
    # Where a habit had its chance and the answer is wrong, a slip cannot be told from the habit.
    clear = [each for each in slips if not any(habit.chances(each[0]) for habit in model)]
    return found + worst_condition(clear, LATEST)


def _habit_finding(habit: Habit, model: Model, evidence: Evidence, system: System) -> list[Finding]:
    showed = evidence.shown(habit)
    if sum(showed) < FEWEST_SHOWN:
        return []
    streak = showed[::-1].index(True)
    if (1 - min(model[habit], sum(showed) / (len(showed) - streak + 1))) ** streak < GONE:
        return []
    return [describe(habit, system, sum(showed), len(showed), sum(showed) / len(evidence.trials))]


def tray_findings(answers: Sequence[Answer]) -> list[Finding]:
    pairs = [(number(each.given), number(each.expected), each.correct) for each in answers[-LATEST:]]
    errors = [0 if right else given - due for given, due, right in pairs if given is not None and due is not None]
    if len(errors) < FEWEST_ANSWERS:
        return []
    bias = fmean(errors)
    lately = fmean(errors[-FEWEST_ANSWERS:]) * math.copysign(1, bias)
    if min(abs(bias), 2 * lately) < SMALLEST_BIAS or abs(bias) < 3.5 * stdev(errors) / math.sqrt(len(errors)):
        return []
    leaning = sum(error * bias > 0 for error in errors)
    if bias > 0:
        message = "You see more decks left than there are, so your true counts come out too close to zero."
    else:
        message = "You see fewer decks left than there are, so your true counts come out too far from zero."
    side = "high" if bias > 0 else "low"
    evidence = (
        f"{leaning} of your last {len(errors)} estimates were too {side}. "
        f"On average you were {shown(abs(bias))} decks too {side}."
    )
    return [Finding("tray-bias", message, evidence, "tray", {}, leaning / len(errors), {"decks": round(bias, 2)})]


def link_findings(causes: Sequence[Answer], decisions: int) -> list[Finding]:
    """`causes` followed the mistakes among so many plays and bets."""
    links = [each.given for each in causes if isinstance(each.given, str) and each.given in LINKS][-LATEST:]
    if not links:
        return []
    (link, broke), total, even = Counter(links).most_common(1)[0], len(links), 1 / len(LINKS)
    by_chance = sum(math.comb(total, k) * even**k * (1 - even) ** (total - k) for k in range(broke, total + 1))
    if by_chance * len(LINKS) > 0.01 or link not in links[-FEWEST_ANSWERS:]:
        return []
    name, drill = LINKS[link]
    message = f"When a play or a bet goes wrong, the cause is most often {name}."
    evidence = f"It was the cause of {broke} of the last {total} mistakes that were traced."
    return [Finding("weak-link", message, evidence, drill, {}, broke / max(decisions, total), {"link": link})]
