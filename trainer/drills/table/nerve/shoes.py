"""Shuffles many shoes fairly, plays the promising ones by the user's plan, and picks one whose big bets lose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import NamedTuple

from trainer.counting.betting import Betting
from trainer.counting.counter import Counter
from trainer.counting.plan import LastRound, Presence
from trainer.counting.strategy import Strategy
from trainer.drills.script import Part, Show
from trainer.drills.table.company import bets_beside
from trainer.drills.table.nerve.trial import Stakes
from trainer.drills.table.sitting import Sitting
from trainer.game.cards import Card
from trainer.game.hand import Action
from trainer.game.round import Round
from trainer.game.rules import Rules
from trainer.game.shoe import Shoe, cut_card_place

_SHUFFLES = 3  # in a batch, of which only the richest is played
_BATCHES, _A_BATCH_MS = 40, 20
_ENOUGH_TOP_BETS, _ENOUGH_DOUBLES, _ENOUGH_LOSS = 6, 3, 6  # the loss is in top bets
_MOST_BIG = 0.5  # of the rounds, or the top bet could be made without counting


class _Outcome(NamedTuple):
    called_for: Fraction  # on all the hands together
    net: Fraction
    doubles: int  # and splits


def losing_shoe(sitting: Sitting, stakes: Stakes) -> Part[Shoe]:
    """It yields after each batch, so that the window can be drawn in between."""
    rules, strategy, betting, rng = sitting.rules, sitting.wagering.strategy, sitting.practice.betting, sitting.rng
    best, tags = (-1.0, 0), {card: float(strategy.system.tag(card)) for card in rules.deck.cards}
    for _ in range(_BATCHES):
        seeds = [rng.getrandbits(64) for _ in range(_SHUFFLES)]
        seed = max(seeds, key=lambda each: _richness(_shoe_from(rules, each), tags))
        best = max(best, (_pressure(list(_played(strategy, betting, _shoe_from(rules, seed))), stakes), seed))
        yield Show(sitting.dealer.picture(banner="Shuffling"), _A_BATCH_MS)
    return _shoe_from(rules, best[1])


def _shoe_from(rules: Rules, seed: int) -> Shoe:
    """It is shuffled as any other shoe is."""
    return Shoe(rules, Random(seed))


def _richness(shoe: Shoe, tags: Mapping[Card, float]) -> float:
    """How high the count runs, and for how long."""
    shoe.prepare()
    rules, mean = shoe.rules, fmean(tags.values())
    counts = accumulate(tags[card] - mean for card in shoe.cards[: -cut_card_place(rules) - 1 : -1])
    return sum(max(count, 0) / (rules.cards - seen) for seen, count in enumerate(counts))


def _played(strategy: Strategy, betting: Betting, shoe: Shoe) -> Iterator[_Outcome]:
    """As the table deals it to someone who keeps to the plan and the chart."""
    counter = Counter(shoe.rules, strategy.system, strategy.sides.second)
    shoe.prepare()
    presence, last, rounds = Presence.WATCHING, None, 0
    while not shoe.shuffle_due:
        level = betting.reading(strategy, counter.count()).level
        if betting.tactics.leaves_at(level, rounds):
            return
        hands, amount = betting.called_for(strategy.rules, level, last)
        amount *= betting.tactics.plays_at(level, presence)
        rules = replace(shoe.rules, boxes=hands)
        played, applied, doubles = Round(rules, shoe, bets_beside(rules, amount)), 0, 0
        while True:
            for event in played.events[applied:]:
                counter.apply(event)
            applied = len(played.events)
            if (decision := played.decision) is None:
                break
            is_own = decision.seat in rules.user_seats
            situation = decision.situation
            action = strategy.advise(situation, counter.count()).action if is_own else strategy.basic_play(situation)
            doubles += is_own and action in (Action.DOUBLE, Action.SPLIT)
            played.act(action)
        for event in shoe.collect(played.cards):
            counter.apply(event)
        net = sum((played.nets[seat] for seat in rules.user_seats), Fraction(0)) if amount else Fraction(0)
        yield _Outcome(hands * amount, net, doubles)
        last, rounds = LastRound(amount, net) if amount else None, rounds + 1
        presence = betting.presence_after(rules, presence, level, amount)


def _pressure(rounds: Sequence[_Outcome], stakes: Stakes) -> float:
    """The big bets must lose. Beyond that, it is the more for each top bet, double and split that follows a loss."""
    net, top_bets, doubles = Fraction(0), 0, 0
    big = [each for each in rounds if stakes.is_big(each.called_for)]
    for each in big:
        if net < 0:
            top_bets, doubles = top_bets + stakes.is_top(each.called_for), doubles + each.doubles
        net += each.net
    if net >= 0:
        return 0
    shares = (float(-net / stakes.top) / _ENOUGH_LOSS, top_bets / _ENOUGH_TOP_BETS, doubles / _ENOUGH_DOUBLES)
    return sum(min(share, 1) for share in shares) * min(_MOST_BIG * len(rounds) / len(big), 1)
