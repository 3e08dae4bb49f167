"""Stacks a short shoe whose count climbs the whole ramp, with a hand or two that an index decides.

Ten rounds are too few to leave that to chance, so each is rehearsed in a few orders, and the best one is dealt.
"""

import math
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from trainer.counting.betting import Betting
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.count import Count
from trainer.counting.plan import Bet, LastRound
from trainer.counting.strategy import Strategy
from trainer.drills.table import stacking
from trainer.drills.table.agenda import Agenda
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.length import cards_a_round
from trainer.drills.table.set_hands import SetHand
from trainer.drills.table.steering import running_for
from trainer.game.cards import ACE, TEN, Card
from trainer.game.events import card_seen
from trainer.game.hand import SWAP, Situation
from trainer.game.round import Round
from trainer.game.rules import Rules
from trainer.game.shoe import Shoe

_PLAYERS = {1: 1, 2: 2}  # by decks, where more would use up the cards in too few rounds
_USUAL_PLAYERS = 3
_CLIMB = 0.4  # what a card adds to the count on the way up, in standard deviations of a tag
_ROUNDS_UP = 4  # from the first raised bet to the top, at most
_ROUNDS_AFTER = 6  # that follow the climb
_DEEPEST = Fraction(3, 4)
_COMMONEST = 3  # indices, beside insurance
_INDICES = 2  # that should come up
_CHANCE_OF_A_PAUSE = 0.3
_REHEARSALS = 40
_PATIENCE = 0.04  # each rehearsal lowers the standard by so much


def short_shoe(strategy: Strategy, betting: Betting, rules: Rules) -> Rules:
    """These rules, with the cut card a few rounds behind the place where the count can reach the top bet."""
    system, per_box = strategy.system, rules.differences.hands_per_box
    players = math.ceil(_PLAYERS.get(rules.decks, _USUAL_PLAYERS) / per_box)
    start, top = float(system.initial_count(rules.decks)), math.ceil(betting.ramp.steps[-1][0])
    a_card = _CLIMB * system.spread + float(system.imbalance) / rules.deck.size
    reached = (
        seen for seen in range(rules.cards) if start + seen * a_card >= running_for(strategy, top, rules.cards - seen)
    )
    a_round = cards_a_round(players * per_box)
    climb = max(next(reached, rules.cards), _ROUNDS_UP * a_round)
    has_two_bets = len({units for _, units in betting.ramp.steps}) == 2  # then half of a flat bettor's are right
    cards = round(climb + (_ROUNDS_AFTER + 2 * has_two_bets) * a_round)
    return replace(rules, players=players, penetration=min(Fraction(cards, rules.cards), _DEEPEST))


class _Rung(NamedTuple):
    """The counts that call for one bet."""

    bet: Bet
    low: int
    high: int


@dataclass(frozen=True)
class _Rehearsal:
    order: list[Card]  # of the whole shoe
    count: Count  # after the round
    net: Fraction  # on a bet of 1
    plays: list[tuple[Situation, Count]]  # the user's
    is_last: bool


class RisingCount:
    def __init__(self, betting: Betting, dealer: Dealer) -> None:
        self._betting, self._dealer, self._rng = betting, dealer, dealer.rng
        self._strategy = strategy = dealer.strategy
        self._agenda = Agenda(strategy, betting, _commonest_indices(strategy), self._rng)
        for_an_ace = strategy.system.ace_adjustment if betting.keeps_aces(strategy.system) else 0
        cards = strategy.rules.deck.cards
        self._tags = {card: float(strategy.system.tag(card) - for_an_ace * (card.value == ACE)) for card in cards}
        self._rungs = self._list_the_rungs()
        self._visits: Counter[_Rung] = Counter()  # how often each bet would have been marked right
        self._rounds = self._pauses = 0
        self._has_topped = False
        self._came_up: set[Spot | None] = set()

    def before_round(self, seats: Sequence[int], user_plays: bool) -> None:
        count = self._dealer.real_count()
        here = self._rung_at(self._level(count))
        self._rounds += 1
        self._has_topped |= here == self._rungs[-1]
        self._visits.update(self._accepted(count))
        hands = self._dealer.rules.differences.hands_per_box * len(seats)
        unseen = max(round(count.unseen - cards_a_round(hands)), 1)
        aim, goal = self._aim(here)
        rise = self._rise_to(aim, count, unseen)
        wanted = self._hands_to_set(count) if user_plays else []
        best: tuple[float, list[Card]] = math.inf, []
        for tries in range(_REHEARSALS):
            is_set = wanted and tries % 4 < 3
            situation = self._rng.choice(self._rng.choice(wanted).situations) if is_set else None
            tried = self._rehearse(seats, count, rise, situation)
            flaws = self._flaws(tried, here, goal, aim, bool(wanted))
            if flaws < best[0]:
                best = flaws, tried.order
            if best[0] <= _PATIENCE * tries:
                break
        self._dealer.shoe.cards[:] = best[1]

    def before_play(self, situation: Situation) -> None:
        count = self._dealer.real_count()
        if self._needs_an_index(situation, count):
            self._came_up.add(self._strategy.advise(situation, count).spot)

    def after_round(self) -> None:
        """Every round is planned afresh from the real count."""

    def _level(self, count: Count) -> Fraction:
        return self._betting.reading(self._strategy, count).level

    def _rise_to(self, level: int, count: Count, unseen: int) -> float:
        return running_for(self._strategy, level, unseen) - float(self._betting.reading(self._strategy, count).running)

    def _bet_at(self, level: Fraction | int) -> Bet:
        bet = self._betting.called_for(self._strategy.rules, Fraction(level))
        line = self._betting.tactics.enter_at
        return bet if bet.amount and (line is None or level >= line) else Bet(0, Fraction(0))

    def _list_the_rungs(self) -> list[_Rung]:
        """From the count of a fresh shoe up. The top one is kept narrow, so that the way back down is short."""
        start, agenda = math.floor(self._level(self._dealer.real_count())), self._agenda
        levels = range(start, max(agenda.top, start) + agenda.stride + 1)
        spans = ((bet, list(span)) for bet, span in groupby(levels, self._bet_at))
        rungs = [_Rung(bet, span[0], span[-1]) for bet, span in spans]
        # With one bet for every count, the count still climbs.
        return rungs if len(rungs) > 1 else [_Rung(rungs[0].bet, levels[-1], levels[-1])]

    def _rung_at(self, level: Fraction) -> _Rung:
        return next((rung for rung in reversed(self._rungs) if level >= rung.low), self._rungs[0])

    def _accepted(self, count: Count) -> set[_Rung]:
        """More than one, where fair estimates of the tray disagree."""
        readings = (self._betting.reading(self._strategy, count, each) for each in self._strategy.fair_readings(count))
        return {self._rung_at(each.level) for each in readings}

    def _aim(self, here: _Rung) -> tuple[int, _Rung | None]:
        """The count for the next bet, and its rung unless the aim is an index."""
        if self._has_topped and not self._came_up and (levels := self._index_levels()):
            return min(levels, key=lambda level: abs(level - here.low)), None
        goal = self._next_rung(here)
        inward = min(self._rng.randint(0, 2), goal.high - goal.low)
        return goal.high - inward if goal.low < here.low else goal.low + inward, goal

    def _next_rung(self, here: _Rung) -> _Rung:
        """Up to the top, and then about the higher bets. It pauses now and then, so that no pattern can be learned."""
        rungs, visits, rng = self._rungs, self._visits, self._rng
        place, stride = rungs.index(here), math.ceil((len(rungs) - 1) / _ROUNDS_UP)
        # A bet that came up too often would let a flat bettor pass, above all where there are only two.
        is_rare = visits[here] + (len(rungs) == 2) <= max((visits[rung] for rung in rungs if rung != here), default=0)
        if is_rare and self._pauses < 1 + self._has_topped and rng.random() < _CHANCE_OF_A_PAUSE:
            self._pauses += 1
            return here
        if not self._has_topped:
            return rungs[min(place + stride, len(rungs) - 1)]
        lowest = max(place - 2 * stride, int(len(rungs) > 3))
        near = [rung for rung in rungs[lowest : place + 2 * stride + 1] if rung != here]
        return min(near, key=lambda rung: visits[rung] + rng.uniform(0, 2) - (rung.low > here.low), default=here)

    def _index_levels(self) -> list[int]:
        return [item.levels[0] for item in self._agenda.plays.values() if item.levels]

    def _hands_to_set(self, count: Count) -> list[SetHand]:
        """Those whose index this count has passed. The first rounds are left plain."""
        if len(self._came_up) >= _INDICES or self._rounds < 3:
            return []
        strategy = self._strategy
        hands = (hand for hand in self._agenda.hands.values() if hand.beyond)
        return [
            hand
            for hand in hands
            if (advice := strategy.advise(hand.situations[0], count)).spot not in self._came_up
            and advice.action is not strategy.basic_play(hand.situations[0])
        ]

    def _needs_an_index(self, situation: Situation, count: Count) -> bool:
        """Whether basic strategy would be marked wrong."""
        strategy, basic = self._strategy, self._strategy.basic_play(situation)
        departs = strategy.advise(situation, count).action is not basic
        return departs and not strategy.judge_play(situation, count, basic).correct

    def _rehearse(self, seats: Sequence[int], count: Count, rise: float, situation: Situation | None) -> _Rehearsal:
        """Plays a round perfectly from a copy of the shoe."""
        strategy, rules = self._strategy, self._dealer.rules
        shoe: Shoe = copy(self._dealer.shoe)
        shoe.cards, shoe.tray = list(shoe.cards), []
        per_box = rules.differences.hands_per_box
        hands, hits = per_box * len(seats), []
        stacking.lean(shoe, self._tags, rise, math.ceil(1.5 * cards_a_round(hands)), self._rng)
        if situation and len(shoe.cards) >= 2 * hands + 6:
            hits = stacking.deal_hand(shoe, situation, per_box * seats.index(rules.user_seats[0]), hands, self._rng)
        played, plays = Round(rules, shoe, dict.fromkeys(seats, Fraction(1))), []
        while decision := played.decision:
            if decision.seat not in rules.user_seats:
                played.act(strategy.basic_play(decision.situation))
                continue
            now = self._counted_on(count, played)
            if decision.situation.allowed != SWAP:
                plays.append((decision.situation, now))
            if hits and stacking.may_draw(decision.situation):
                stacking.deal_next(shoe, [(0, hits.pop(0))])
            played.act(strategy.advise(decision.situation, now).action)
        net = sum((played.nets.get(seat, Fraction(0)) for seat in rules.user_seats), Fraction(0))
        after = replace(self._counted_on(count, played), on_felt=0)
        return _Rehearsal(shoe.cards + played.cards[::-1], after, net, plays, shoe.shuffle_due)

    def _counted_on(self, count: Count, played: Round) -> Count:
        seen = [card for event in played.events if (card := card_seen(event))]
        return replace(
            count,
            running=count.running + self._strategy.system.count(seen),
            unseen=count.unseen - len(seen),
            on_felt=len(seen),
            aces_unseen=(count.aces_unseen or 0) - sum(card.value == ACE for card in seen),
        )

    def _flaws(self, tried: _Rehearsal, here: _Rung, goal: _Rung | None, aim: int, wants_index: bool) -> float:
        """0 for a round that does all that was hoped. Plays are kept few, so that they cannot outweigh the bets."""
        flaws = 0.6 * max(len(tried.plays) - 1, 0)
        if wants_index and not any(self._needs_an_index(*play) for play in tried.plays):
            flaws += 1.5 if self._came_up else 4
        if tried.is_last:
            return flaws
        count, level = tried.count, self._level(tried.count)
        there, spread = self._rung_at(level), self._strategy.system.spread
        if there != goal or not there.low <= level <= there.high:
            miss = self._rise_to(aim, count, count.unseen)
            flaws += 0.5 + 0.3 * abs(miss) / spread
        if there == here != goal:
            flaws += 2
        elif self._betting.tactics.rule_that_holds(there.bet.amount, LastRound(here.bet.amount, tried.net)):
            flaws += 1
        return flaws + 2.5 * (len(self._accepted(count)) > 1)


def _commonest_indices(strategy: Strategy) -> list[Spot]:
    """A course teaches these first, so they are known even where the user's list is longer than the course's."""
    spots = dict.fromkeys(spot for spot, _ in strategy.chart.indices())
    ranked = sorted(spots, key=lambda spot: (bool(spot.case), spot.kind != "hard", spot.up != TEN, -min(spot.row, 16)))
    return [INSURANCE_SPOT, *ranked[:_COMMONEST]]
