"""Steers a shoe: before each round it leans the next cards toward a count, and now and then sets the user's hand."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.counting.betting import ACES_PER_DECK, Betting
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.count import Count
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.strategy import Strategy
from trainer.drills.script import Practice
from trainer.drills.table import stacking
from trainer.drills.table.agenda import FARTHEST, HIGHEST, LOWEST, Agenda, AgendaItem
from trainer.drills.table.course import Course
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.length import USUAL_ROUNDS, cards_a_round, rounds_a_shoe
from trainer.drills.table.set_hands import SetHand, listed_as, set_hand
from trainer.game.cards import ACE, Card
from trainer.game.hand import Situation

SET_SHARE = 0.38  # of the rounds get a set hand, and a few more while some are lacking
OTHER_SIDE = 0.25  # of the hands with an index come where basic strategy holds
MOST_SPOTS = 12  # from each list
_CLIMB = 0.45  # what a leaning card adds to the count, in standard deviations of a tag
_WEAK_FIRST = 10  # how much sooner a weak hand is set than another
_ACE_ODDS = 3.0  # how much more or less often aces come while they are steered


def running_for(strategy: Strategy, level: int, unseen: int, reach: tuple[int, int] = (LOWEST, HIGHEST)) -> float:
    """The middle of the running counts that read as this level, as far as a shoe gets at this depth."""
    system, running = strategy.system, float(level)
    if system.divisor is not None:
        width = float(strategy.decks_left(unseen) / system.divisor)
        side = {"floor": 1, "round": 0, "truncate": (level > 0) - (level < 0)}[strategy.convention.tc_rounding]
        running = level * width + side * max(width - float(system.step), 0) / 2
    neutral, scale = float(strategy.neutral_count(unseen)), system.spread / HI_LO_SPREAD * unseen / system.deck.size
    lowest, highest = reach
    return min(max(running, neutral + (lowest - 1) * scale), neutral + (highest + 1) * scale)


def lean_toward(dealer: Dealer, reader: Strategy, level: int, count: Count, cards: float) -> None:
    """For a round of so many cards, by a plain count."""
    running = running_for(reader, level, max(round(count.unseen - cards), 1), (-FARTHEST, FARTHEST))
    tags = {card: float(reader.system.tag(card)) for card in reader.rules.deck.cards}
    stacking.lean(dealer.shoe, tags, running - float(count.running), math.ceil(2 * cards), dealer.rng)


class Steering:
    def __init__(self, practice: Practice[Any], dealer: Dealer) -> None:
        self._practice, self._dealer, self._rng = practice, dealer, practice.rng
        self.plan: Callable[[], Betting] = lambda: practice.betting
        self.exam_rounds = 0  # an exam has one agenda, and asks everybody the same; practice starts new ones
        self._current: tuple[Agenda, Course] | None = None
        self._shuffles = self._left_in = 0
        self._ace_surplus = 0.0  # to aim for, in aces a deck
        self._rounds = self._set = self._with_index = self._on_the_other_side = 0
        self._is_raised = False
        self._weak: set[Spot] = set()
        self._hits: list[Card] = []  # that a set hand has yet to draw

    @property
    def is_done(self) -> bool:
        return self._current is not None and self._current[0].is_done

    def before_round(self, seats: Sequence[int], user_plays: bool) -> None:
        dealer = self._dealer
        agenda, course = self._agenda_and_course()
        if self._shuffles != dealer.shoe.shuffles:
            self._shuffles = dealer.shoe.shuffles
            self._ace_surplus = self._rng.choice((-1, 1)) * self._rng.uniform(0.7, 1.5)
            agenda.note_shuffle()
            course.open_shoe()
        count = dealer.real_count()
        agenda.note_bet(count)
        level = agenda.betting.reading(agenda.strategy, count).level
        self._is_raised = level >= agenda.raised_from or dealer.rules.continuous  # where no bet is higher
        self._hits = []
        hands = dealer.rules.differences.hands_per_box * len(seats)
        if not dealer.rules.continuous:  # there the count restarts before it gets anywhere
            self._lean(agenda, course, count, hands)
        self._rounds += 1
        if user_plays:
            self._set_a_hand(agenda, course, seats)

    def before_play(self, situation: Situation) -> None:
        if self._current:
            self._current[0].note_play(situation, self._dealer.real_count(), self._is_raised)
        if self._hits and stacking.may_draw(situation):
            stacking.deal_next(self._dealer.shoe, [(0, self._hits.pop(0))])

    def after_round(self) -> None:
        dealer = self._dealer
        if not self._current or dealer.shoe.shuffle_due or self._left_in == dealer.shoe.shuffles:
            return
        agenda, course = self._current
        if agenda.betting.tactics.leaves_at(agenda.betting.reading(agenda.strategy, dealer.real_count()).level, 1):
            self._left_in = dealer.shoe.shuffles
            agenda.leaving.seen += 1
            course.note_leaving()

    def _agenda_and_course(self) -> tuple[Agenda, Course]:
        betting, dealer, practice = self.plan(), self._dealer, self._practice
        if self._current and self._current[0].betting == betting:
            is_over = self._current[1].dealt >= USUAL_ROUNDS and self._shuffles != dealer.shoe.shuffles
            if self.exam_rounds or not is_over:
                return self._current
        weak = [] if self.exam_rounds else list(practice.weak())[:MOST_SPOTS]
        self._weak = {listed_as(dealer.rules, spot) for spot in weak}
        agenda = Agenda(practice.strategy, betting, [*weak, *self._worth_most()[:MOST_SPOTS]], self._rng)
        rounds = self.exam_rounds or USUAL_ROUNDS
        course = Course(agenda, self._rng, rounds, rounds_a_shoe(dealer.rules, betting), bool(self.exam_rounds))
        self._current, self._shuffles = (agenda, course), 0
        return self._current

    def _worth_most(self) -> list[Spot]:
        """Without a list, the indices that lie nearest to the first raised bets stand in for it."""
        if known := list(self._practice.worth_most()):
            return known
        strategy, steps = self._practice.strategy, self.plan().ramp.steps
        middle = steps[len(steps) // 2][0]
        indices = sorted(strategy.chart.indices(), key=lambda each: abs(each[1].value - middle))
        return list(dict.fromkeys([INSURANCE_SPOT, *(spot for spot, _ in indices)]))

    def _lean(self, agenda: Agenda, course: Course, count: Count, hands: int) -> None:
        dealer, system = self._dealer, agenda.strategy.system
        cards = cards_a_round(hands)
        unseen = max(round(count.unseen - cards), 1)
        decks = float(agenda.strategy.decks_left(unseen))
        for_an_ace = float(system.ace_adjustment) if dealer.keeps_aces() else 0
        surplus = (count.aces_unseen or 0) - ACES_PER_DECK * decks
        running = float(count.running) + for_an_ace * surplus

        def rise_to(level: int) -> float:
            return running_for(agenda.strategy, level, unseen) - running

        aim = course.next_aim(lambda level: abs(rise_to(level)) / (_CLIMB * system.spread * cards))
        if course.side_bet:
            self._lean_for_side_bet(agenda.strategy, course.side_bet, aim, count, cards)
            return
        tags = {card: float(system.tag(card)) - for_an_ace * (card.value == ACE) for card in system.deck.cards}
        too_many = (count.aces_unseen or 0) - (ACES_PER_DECK + self._ace_surplus) * count.unseen / system.deck.size
        aces = _ACE_ODDS ** min(max(too_many, -1), 1) if for_an_ace else 1
        stacking.lean(dealer.shoe, tags, rise_to(aim), math.ceil(2 * cards), self._rng, aces)

    def _lean_for_side_bet(self, reader: Strategy, item: AgendaItem, aim: int, count: Count, cards: float) -> None:
        """By the plain count that the bet goes by."""
        if item.second_levels:
            reader, count, aim = reader.by_second, count.by_second, self._rng.choice(item.second_levels)
        lean_toward(self._dealer, reader, aim, count, cards)

    def _set_a_hand(self, agenda: Agenda, course: Course, seats: Sequence[int]) -> None:
        dealer = self._dealer
        rules, spare = dealer.rules, SET_SHARE * self._rounds - self._set
        per_box = rules.differences.hands_per_box
        place, hands = per_box * seats.index(rules.user_seats[0]), per_box * len(seats)
        if self._rng.random() > (0.85 if course.is_late else 0.6) or len(dealer.shoe.cards) < 2 * hands + 6:
            return
        shown = [at for at in range(hands) if not rules.face_down or seats[at // per_box] in rules.user_seats]
        beside = [dealer.shoe.cards[-1 - at - row] for at in shown if at != place for row in (0, hands + 1)]
        situation = self._choose_a_hand(agenda, beside, spare + (8 if course.is_late else 3))
        if situation is None:
            return
        self._set += 1
        self._hits = stacking.deal_hand(dealer.shoe, situation, place, hands, self._rng)

    def _choose_a_hand(self, agenda: Agenda, beside: Sequence[Card], spare: float) -> Situation | None:
        """`spare` is how many more hands may be set by now. The last few are kept for what is lacking."""
        if spare < 1:
            return None
        rng, strategy = self._rng, agenda.strategy
        left = Counter(card.value for card in self._dealer.shoe.cards)
        owes_other_side = self._on_the_other_side < OTHER_SIDE * (self._with_index + rng.uniform(-3, 3))
        choices: list[tuple[Situation, bool | None]] = []
        weights = []
        for rank, hand in enumerate(agenda.hands.values()):
            situation = rng.choice(hand.situations)
            if Counter(card.value for card in (*situation.cards, situation.up)) - left:
                continue
            count = self._count_with(strategy, [*beside, *situation.cards, situation.up])
            departs = strategy.advise(situation, count).action is not strategy.basic_play(situation)
            side = departs if hand.beyond else None
            if weight := self._weight(agenda, hand, strategy.reading(count).level, side, owes_other_side, spare > 5):
                choices.append((situation, side))
                weights.append(weight / (1 + rank / MOST_SPOTS) ** 2)
        for kind, item in agenda.kinds.items() if self._is_raised else ():
            # A slip on one of these costs most, so they also get the hands that are to spare.
            weight = 0.15 * item.lacking or 0.2 * (spare > 5)
            if weight and (rare := set_hand(agenda.strategy, rng, rng.choice(agenda.spots_by_kind[kind]))):
                choices.append((rare.situations[0], None))
                weights.append(weight)
        if not choices:
            return None
        ((situation, side),) = rng.choices(choices, weights)
        self._with_index += side is not None
        self._on_the_other_side += side is False
        return situation

    def _weight(
        self, agenda: Agenda, hand: SetHand, level: Fraction, side: bool | None, owes_other_side: bool, is_free: bool
    ) -> float:
        """`side` says whether the chart departs here, and is None for a hand without an index."""
        item, at = agenda.plays[hand.spot], math.floor(level)
        if side is False:
            if hand.spot == INSURANCE_SPOT and agenda.declining.lacking and at in hand.short:
                return 2
            if hand.spot in self._weak and self._dealer.rules.continuous:  # where its other side never comes
                return 3
            return (3 if at in hand.short else 0.1) if owes_other_side else 0
        need = item.lacking * (_WEAK_FIRST if hand.spot in self._weak else 1) or 0.05 * is_free / (1 + item.seen)
        if side is None:
            return 2 * need if self._is_raised else 0
        return need * (4 if at in hand.beyond[1:] else 0.3)

    def _count_with(self, strategy: Strategy, cards: Sequence[Card]) -> Count:
        count = self._dealer.real_count()
        if strategy.sides.second and count.second is not None:
            count = replace(count, second=count.second + strategy.sides.second.count(cards))
        return replace(count, running=count.running + strategy.system.count(cards), unseen=count.unseen - len(cards))
