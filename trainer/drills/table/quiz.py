"""The dealer stops and asks."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from trainer.base.numbers import plain, shown, signed
from trainer.base.words import counted
from trainer.counting.count import Count
from trainer.counting.strategy import Mark, Strategy, Verdict, judge_running_count, judge_second_count
from trainer.drills.asking import dwell, graded_decks, logged_count
from trainer.drills.questions import CardsQuestion, TrayQuestion
from trainer.drills.running_count import recount
from trainer.drills.script import Ask, Graded, Reply, Say, Script
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer, discreetly
from trainer.drills.table.lost_count import lose_count

_MIX = {Skill.RUNNING_COUNT: 3, Skill.TRUE_COUNT: 2, Skill.TRAY: 1}


def reads_a_tray(strategy: Strategy) -> bool:
    """Without a divisor the tray does not matter, and a machine that reloads every round has none."""
    return bool(strategy.system.divisor) and strategy.rules.carries_a_count


def quiz(dealer: Dealer, kind: str, untaught: Collection[Skill] = (), side_counts: Collection[Skill] = ()) -> Script:
    strategy = dealer.strategy
    if kind == "mixed":
        has_tray = reads_a_tray(strategy)
        kinds = [each for each in _MIX if each not in untaught and (has_tray or each is Skill.RUNNING_COUNT)]
        if not kinds:
            return
        kind = dealer.rng.choices(kinds, [_MIX[each] for each in kinds])[0]
    if kind in untaught or dealer.count_is_lost:
        return
    yield Say()
    ask = Ask(dealer.picture(banner="Count check"), "", limit_ms=dealer.options.limit_ms, aid=dealer.aid())
    if Skill.ACES in side_counts and kind != "tray":
        yield from _aces(dealer, ask)
    if Skill.SECOND_COUNT in side_counts and kind != "tray":
        yield from _second_count(dealer, ask)
    if kind == "tray":
        yield from _decks_left(dealer, ask)
    elif kind == "true-count" and strategy.system.divisor:
        yield from _true_count(dealer, ask)
    else:
        yield from _running_count(dealer, ask)


def _aces(dealer: Dealer, ask: Ask) -> Script:
    reply: Reply = yield replace(ask, prompt="How many aces have you seen since the count started?", wants=Skill.ACES)
    aces = dealer.counter.aces_seen
    expected = Fraction(aces)
    reason = f"You have seen {counted(aces, 'ace')}."
    if dealer.ace_drift and reply.number == aces + dealer.ace_drift:
        expected += dealer.ace_drift
        reason += f" Counting on from the figure that you last gave makes it {shown(expected)}."
    verdict = Verdict(reply.number == expected, expected, reason)
    yield Graded(Skill.ACES, CardsQuestion(tuple(dealer.counter.seen)), reply, verdict)
    yield from dwell(ask.picture, verdict)


def _second_count(dealer: Dealer, ask: Ask) -> Script:
    second = dealer.second
    assert second
    system = second.system
    prompt = f"What is the count by {system.title}?"
    reply: Reply = yield replace(ask, prompt=prompt, grain=system.step, wants=Skill.SECOND_COUNT)
    real = second.running
    running = real if reply.number == real else real + second.drift
    verdict = judge_second_count(system, real, reply.number)
    if running != real:
        verdict = Verdict(reply.number == running, running, f"{verdict.reason} {_counting_on(running)}")
    question = second.question(running)
    yield second.answered(Graded(Skill.SECOND_COUNT, question, reply, verdict), dealer.is_silent)
    cards = () if verdict.correct else question.cards
    yield from dwell(recount(system, cards, running - system.count(cards)) if cards else ask.picture, verdict)


def _counting_on(running: Fraction) -> str:
    return f"Counting on from the figure that you last gave makes it {signed(running)}."


def _decks_left(dealer: Dealer, ask: Ask) -> Script:
    reply: Reply = yield replace(ask, prompt="How many decks are left?", wants=Skill.TRAY)
    graded = graded_decks(dealer.strategy, dealer.count(), reply)
    yield discreetly(graded)
    yield from dwell(ask.picture, replace(graded.verdict, mark=Mark.PLAIN))


def _true_count(dealer: Dealer, ask: Ask) -> Script:
    strategy = dealer.strategy
    reply: Reply = yield replace(ask, prompt="What is the true count?", wants=Skill.TRUE_COUNT)
    if reply.lost_count and dealer.withholds_count:
        yield from lose_count(dealer, reply)
        return

    def grade(count: Count) -> Graded:
        cards, start = dealer.since_confirmed(count)
        question = TrayQuestion(logged_count(strategy, count), cards, plain(start))
        return Graded(Skill.TRUE_COUNT, question, reply, strategy.judge_true_count(count, reply.number))

    graded = dealer.by_either_count(grade)
    yield discreetly(graded)
    if not graded.verdict.correct:
        dealer.confirm_count()
    yield from dwell(ask.picture, replace(graded.verdict, mark=Mark.PLAIN))


def _running_count(dealer: Dealer, ask: Ask) -> Script:
    reply: Reply = yield replace(ask, prompt="What is the running count?", wants=Skill.RUNNING_COUNT)
    if reply.lost_count and dealer.withholds_count:
        yield from lose_count(dealer, reply)
        return
    real = dealer.real_count()
    count = real if reply.number == real.running else dealer.count()
    cards, start = dealer.since_confirmed(count)
    verdict = judge_running_count(count.running, reply.number)
    if count.running != real.running:
        own = _counting_on(count.running)
        verdict = replace(verdict, reason=f"The running count is {signed(real.running)}. {own}")
    # A right count tells the user nothing that they did not know.
    question = CardsQuestion(cards, plain(start), talks=dealer.talks)
    yield Graded(Skill.RUNNING_COUNT, question, reply, verdict, tells_count=not verdict.correct)
    dealer.confirm_count()
    missed = not verdict.correct and cards
    yield from dwell(recount(dealer.strategy.system, cards, start) if missed else ask.picture, verdict)
