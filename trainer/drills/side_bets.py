"""Grading a side bet, and asking about one away from the table."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.numbers import plain, shown, signed
from trainer.counting.count import Count
from trainer.counting.side_verdict import NO_BET, count_for, judge_side_bet, reader_for, the_bet, wager_on
from trainer.counting.sides import SideWager
from trainer.counting.strategy import Strategy
from trainer.drills.asking import dwell, logged_count, with_decks_as_shown
from trainer.drills.dealing import count_at
from trainer.drills.picture import Facts, Picture, SideCircle, Tray
from trainer.drills.questions import SideBetQuestion
from trainer.drills.script import NO, YES, Ask, Graded, Key, Practice, Reply, Say, Script
from trainer.drills.skills import Skill
from trainer.game.side_bets import pays_text

BET_IT, NO_SIDE_BET = Key("B", "Bet it", "bet", YES), Key("N", "No bet", "no-bet", NO)
_FROM_THE_TRIGGER = (-2, -1, -1, 0, 0, 1)


def graded_side_bet(strategy: Strategy, name: str, count: Count, reply: Reply, boxes: int, unit: Fraction) -> Graded:
    """The reply is the stake on each box."""
    wager = wager_on(strategy, name)
    reader, its_count = count_for(strategy, wager, count)
    question = SideBetQuestion(
        logged_count(reader, its_count),
        name=name,
        pays=pays_text(wager.offer.prizes),
        system=reader.system.name if wager.by_second else None,
        at_or_above=wager.trigger.at_or_above,
        at_or_below=wager.trigger.at_or_below,
        boxes=boxes,
        unit=plain(unit),
    )
    placed = None if reply.number is None else bool(reply.number)
    return Graded(Skill.SIDE_BET, question, reply, judge_side_bet(strategy, name, count, placed))


def wagers_to_drill(practice: Practice[Any]) -> list[SideWager]:
    """There is nothing to ask about one that pays at every count."""
    wagers = () if Skill.SIDE_BET in practice.untaught else practice.strategy.sides.wagers
    return [wager for wager in wagers if wager.trigger.ends]


def ask_side_bet(practice: Practice[Any], wager: SideWager, limit_ms: int = 0, count_as: str = "true") -> Script:
    """At a count near its trigger, as often on one side as on the other. `count_as` is as in the Bets drill."""
    strategy, rng = practice.strategy, practice.rng
    reader = reader_for(strategy, wager)
    end, way = rng.choice(wager.trigger.ends)
    count = count_at(reader, rng, Fraction(end + way * rng.choice(_FROM_THE_TRIGGER)))
    if count_as == "tray" and reader.system.divisor is not None:
        count = replace(count, estimated=True)
        subject: Tray | SideCircle = Tray.of(strategy.rules, count.unseen)
    else:
        count = replace(with_decks_as_shown(reader, count), true_given=count_as == "true")
        subject = SideCircle(wager.offer.name)
    picture = Picture(subject, _facts(reader, count))
    yield Say()
    reply: Reply = yield Ask(picture, f"Do you make {the_bet(wager.offer.bet)}?", (BET_IT, NO_SIDE_BET), limit_ms)
    if reply.value is not None:
        reply = replace(reply, value=wager.stake if reply.value == BET_IT.value else NO_BET)
    count = replace(count, second=count.running) if wager.by_second else count
    graded = graded_side_bet(strategy, wager.offer.name, count, reply, 1, practice.betting.options.unit)
    yield graded
    if isinstance(subject, SideCircle):
        picture = replace(picture, subject=replace(subject, amount=reply.number))
    yield from dwell(picture, graded.verdict)


def _facts(reader: Strategy, count: Count) -> Facts:
    return (*((("Counted by", reader.system.title),) if reader.sides.second else ()), *count_facts(reader, count))


def count_facts(strategy: Strategy, count: Count) -> Facts:
    """What a question about a bet shows of the count."""
    reading = strategy.reading(count)
    if count.true_given and reading.true is not None:
        return (("True count", signed(reading.true)),)
    facts = [("Running count", signed(count.running))]
    if count.estimated:
        facts.append(("Decks in play", str(strategy.rules.decks)))
    elif reading.true is not None or count.aces_unseen is not None:
        facts.append(("Decks left", shown(reading.decks)))
    return tuple(facts)
