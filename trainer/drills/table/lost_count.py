"""In a casino nobody tells a lost count. Until the shuffle, the minimum bet and basic strategy are then right."""

from dataclasses import replace
from fractions import Fraction

from trainer.base.numbers import plain
from trainer.counting.betting import Betting, bet_in_words
from trainer.counting.plan import Bet
from trainer.counting.side_verdict import NO_BET, the_bet, wager_on
from trainer.counting.sides import ALWAYS
from trainer.counting.strategy import Strategy, Verdict, judge_running_count
from trainer.drills.asking import graded_play
from trainer.drills.questions import BetQuestion, CardsQuestion, LoggedCount, PlayQuestion, SideBetQuestion
from trainer.drills.script import Graded, Play, Reply, Say, Script, Tell, Wait
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer

ADVICE = "Until the shuffle, bet the minimum and play basic strategy."


def lose_count(dealer: Dealer, reply: Reply) -> Script:
    """However it came out, it is one missed running count."""
    count = dealer.real_count()
    cards, start = dealer.since_confirmed(count)
    if not cards:  # it was right a moment ago, and readiness passes over a check of no cards
        cards = dealer.counter.seen_in_person
        start = count.running - dealer.strategy.system.count(cards)
    question = CardsQuestion(cards, plain(start), talks=dealer.talks)
    verdict = judge_running_count(count.running, None)
    yield Graded(Skill.RUNNING_COUNT, question, reply, verdict, tell=Tell.RIGHT_OR_WRONG)
    dealer.lose_count()
    yield Say(ADVICE)
    yield Wait(dealer.picture(), "✗ You lost count", about_verdict=True)
    yield Say()


def without_a_count(graded: Graded, strategy: Strategy, betting: Betting) -> Graded | None:
    """The same answer, graded and logged with no trace of the count. None where it then needs no verdict."""
    question = graded.question
    if isinstance(question, PlayQuestion) and graded.play:
        blind = graded_play(strategy.basic_only, Play.without_count(strategy, graded.play.situation), graded.reply)
        assert isinstance(blind.question, PlayQuestion)
        reason = f"Without a count, play basic strategy. {blind.verdict.reason}"
        if blind.skill is Skill.INSURANCE:
            reason = "Without a count, never take insurance."
        return replace(
            blind,
            question=replace(blind.question, doubled=question.doubled, count_lost=True),
            verdict=replace(blind.verdict, reason=reason),
        )
    if isinstance(question, BetQuestion):
        return _bet(graded.reply, question, strategy, betting)
    if isinstance(question, SideBetQuestion) and question.name and graded.reply.number:
        wager = wager_on(strategy, question.name)
        verdict = Verdict(False, NO_BET, f"Without a count, leave out {the_bet(wager.offer.bet)}.")
        question = replace(question, count=LoggedCount(), count_lost=True)
        return None if wager.trigger == ALWAYS else Graded(Skill.SIDE_BET, question, graded.reply, verdict)
    return None


def bet_without_a_count(strategy: Strategy, betting: Betting) -> Bet:
    """The plan's bet off the top, if it makes one."""
    rules = strategy.rules
    bet = betting.called_for(rules, strategy.reading(strategy.fresh_shoe).level)
    return bet if bet.amount and betting.tactics.enter_at is None else Bet(rules.boxes, rules.table_min)


def _bet(reply: Reply, question: BetQuestion, strategy: Strategy, betting: Betting) -> Graded:
    """Less will do, and so will sitting out."""
    rules, most = strategy.rules, bet_without_a_count(strategy, betting)
    given = reply.number or Fraction(0)
    is_right = given * (reply.hands or rules.boxes) <= most.total
    reason = f"Without a count, bet no more than {bet_in_words(most.amount, most.hands)}."
    question = BetQuestion(ramp=question.ramp, unit=question.unit, hands=question.hands, count_lost=True)
    return Graded(Skill.BET, question, reply, Verdict(is_right, given if is_right else most.amount, reason))
