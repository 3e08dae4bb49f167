"""The one thing to do after a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from trainer.base.money import money_text
from trainer.base.words import listed
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.chart_data import parse_spot
from trainer.counting.strategy import Strategy
from trainer.drills.judgement import Judgement
from trainer.drills.picture import RANK_NAMES
from trainer.drills.questions import CardsQuestion, SideBetQuestion
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill, Practice
from trainer.drills.second_look import BetTopic, CardTopic, HandTopic, second_look
from trainer.drills.side_bets import wagers_to_drill
from trainer.drills.skills import Skill
from trainer.drills.sprints.contest import DailyShoe
from trainer.history.records import Entry
from trainer.practice.mistakes import hand_in_words
from trainer.practice.result.outcome import RunResult

T = TypeVar("T")
_LABELS = ("Drill this one", "Drill these two", "Drill these three")
_DRILL_FOR: dict[str, str] = {
    Skill.RUNNING_COUNT: "running-count",
    Skill.COUNTDOWN: "countdown",
    Skill.ACES: "ace-side-count",
    Skill.SECOND_COUNT: "ace-side-count",
    Skill.TRAY: "tray",
    Skill.TRUE_COUNT: "true-count",
    Skill.BET: "bets",
    Skill.LEAVE: "bets",
    Skill.INDEX: "index-recall",
    Skill.SWITCH: "switch",
    Skill.JOIN: "back-counting",
}
# Where a run without a mistake leads.
_AFTER = {
    "basic": "tags",
    "tags": "running-count",
    "running-count": "countdown",
    "table-scan": "countdown",
    "tray": "true-count",
    "true-count": "bets",
    "index-recall": "deviations",
    "check-out": "strict-check-out",
}


@dataclass(frozen=True)
class NextStep:
    advice: str
    label: str = ""
    drill: Drill[Any] | None = None  # None: the thing to do is this drill again


def next_step(result: RunResult, mistakes: Sequence[Entry]) -> NextStep:
    if not result.answers:
        return NextStep("Start again when you are ready.")
    if isinstance(result.run.drill, DailyShoe):  # a second try would score nothing
        name, advice = ("running-count", "Practise the count") if mistakes else ("countdown", "Work on your speed")
        return _go_to(name, f"{advice} before the next shoe.")
    if not mistakes:
        return _after_a_clean_run(result)
    if weakness := result.run.drill.weakness(result.answers):
        mistakes = [entry for entry in mistakes if entry.answer.skill in weakness.skills] or mistakes
    for skill, _ in Counter(_kind(entry) for entry in mistakes).most_common():
        missed = [entry for entry in mistakes if _kind(entry) == skill]
        if step := _second_look_at(skill, missed, result.run.practice):
            return step
        if skill == Skill.SIDE_BET:
            return _side_bets_again(missed, result)
        if skill == Skill.LEAVE and result.run.practice.betting.tactics.leave_below is None:
            continue  # Bets asks about leaving only if the plan does it
        if skill in _DRILL_FOR and skill != result.run.drill.skills[0]:
            return _go_to(_DRILL_FOR[skill], "Practise what you missed most in its own drill.")
    return NextStep("Look at where you went wrong, and then try again.")


def _kind(entry: Entry) -> str:
    """Insurance is drilled along with the other plays."""
    return Skill.PLAY if entry.answer.skill == Skill.INSURANCE else entry.answer.skill


def _go_to(name: str, advice: str) -> NextStep:
    return NextStep(advice, f"Go to {DRILLS[name].title}", DRILLS[name])


def _after_a_clean_run(result: RunResult) -> NextStep:
    drill = result.run.drill
    if result.judgement is Judgement.FAILED:  # only a slow deck fails without a mistake
        return _go_to("countdown", "Your count was right. Practise counting down a deck until it is quick enough.")
    if result.judgement is Judgement.NOT_FINISHED:
        return NextStep("Start again when you have time to finish.")
    if result.is_narrow and drill.name in DRILLS:
        return _go_to(drill.name, "Now see whether you get them right among all the others.")
    if result.has_ungraded_errors:
        return NextStep("Next time, keep to your plan and your chart even where they are not graded.")
    if not result.is_long_enough:
        return NextStep("Try a longer run without help, to see whether it holds.")
    if drill.name in _AFTER:
        return _go_to(_AFTER[drill.name], "Now try the next skill.")
    return NextStep("Go again, or see what Today has for you.")


def _most_missed(topics: Sequence[T]) -> list[T]:
    return [topic for topic, _ in Counter(topics).most_common(len(_LABELS))]


def _offer(about: str, names: Sequence[str], drill: Drill[Any]) -> NextStep:
    return NextStep(about.format(listed(names)), _LABELS[len(names) - 1], drill)


def _second_look_at(skill: str, missed: Sequence[Entry], practice: Practice[Any]) -> NextStep | None:
    if skill == Skill.TAG:
        return _cards_again(missed, practice.strategy)
    if skill == Skill.BET:
        return _bets_again(missed, practice)
    if skill in (Skill.PLAY, Skill.INDEX):
        return _hands_again(skill, missed, practice.strategy)
    return None


def _cards_again(missed: Sequence[Entry], strategy: Strategy) -> NextStep | None:
    questions = [entry.answer.asked for entry in missed]
    cards = [card for each in questions if isinstance(each, CardsQuestion) for card in each.cards or ()]
    topics = _most_missed([CardTopic(card.rank, strategy.system.tag(card)) for card in cards])
    if not topics:
        return None
    names = [f"the {RANK_NAMES.get(topic.rank, topic.rank)}" for topic in topics]
    return _offer("Practise counting {}.", names, second_look(DRILLS["tags"], topics, show="single"))


def _bets_again(missed: Sequence[Entry], practice: Practice[Any]) -> NextStep | None:
    betting = practice.betting
    # At the table a bet may be held back for cover, to an amount that the drill never asks for.
    on_the_ramp = {float(betting.amount(practice.strategy, level)) for level, _ in betting.ramp.steps}
    amounts = [float(entry.answer.expected) for entry in missed]
    topics = _most_missed([BetTopic(amount) for amount in amounts if amount in on_the_ramp])
    if not topics:
        return None
    names = [money_text(topic.amount) for topic in topics]
    return _offer("Practise the counts at which you should bet {}.", names, second_look(DRILLS["bets"], topics))


def _side_bets_again(missed: Sequence[Entry], result: RunResult) -> NextStep:
    drilled = {wager.offer.name for wager in wagers_to_drill(result.run.practice)}
    names = {asked.name for entry in missed if isinstance(asked := entry.answer.asked, SideBetQuestion)}
    if not names & drilled:
        return NextStep("Next time, make just the side bets that are in your plan.")
    return _go_to("bets", "Practise the counts at which your side bets are due.")


def _spot_of(entry: Entry) -> Spot | None:
    if entry.answer.skill == Skill.INSURANCE:
        return INSURANCE_SPOT
    return parse_spot(entry.spot) if entry.spot else None


def _hands_again(skill: str, missed: Sequence[Entry], strategy: Strategy) -> NextStep | None:
    # Of hands that were missed equally often, the dearer come first.
    by_cost = sorted(missed, key=lambda entry: -(entry.cost or 0))
    spots = _most_missed([spot for entry in by_cost if (spot := _spot_of(entry))])
    if not spots:
        return None
    with_index = {INSURANCE_SPOT, *(spot for spot, _ in strategy.chart.indices())}
    if skill == Skill.INDEX:
        name = "index-recall"
    elif missed[0].answer.drill != "basic" and with_index.intersection(spots):
        name = "deviations"
    else:
        name = "basic"
    drill = second_look(DRILLS[name], [HandTopic(spot) for spot in spots])
    return _offer("Practise {}.", [hand_in_words(spot) for spot in spots], drill)
