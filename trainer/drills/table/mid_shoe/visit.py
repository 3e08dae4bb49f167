"""A sitting at one shoe after another, each of which was begun out of sight."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.numbers import signed
from trainer.counting.betting import Betting
from trainer.counting.plan import Presence, Tactics
from trainer.counting.ramp import count_like_hi_lo
from trainer.counting.sides import Sides
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.drills.script import Practice, Script
from trainer.drills.skills import Skill
from trainer.drills.table.length import cards_a_round
from trainer.drills.table.quiz import quiz
from trainer.drills.table.sitting import Sitting
from trainer.drills.table.steering import lean_toward, running_for
from trainer.drills.table.watching import with_company, with_joining
from trainer.game.cards import Card
from trainer.game.hand import Situation
from trainer.game.shoe import cut_card_place


def typical_cards(system: System, shoe: Sequence[Card], number: int, total: float) -> list[Card]:
    """So many cards of the shoe, whose tags come nearest to `total`, spread as evenly over the ranks as that allows."""
    stock, deck = Counter(shoe), system.deck.cards
    in_turn = [card for copy in range(max(stock.values())) for card in deck if stock[card] > copy]
    taken, tags = Counter(in_turn[:number]), {card: float(system.tag(card)) for card in deck}
    short = total - sum(tags[card] for card in taken.elements())
    while True:
        of_rank = Counter(card.rank for card in taken.elements())
        scarce_first = sorted(deck, key=lambda card: of_rank[card.rank])
        to_return = {tags[card]: card for card in scarce_first if taken[card]}
        to_take = {tags[card]: card for card in reversed(scarce_first) if taken[card] < stock[card]}
        # What each exchange adds to the unevenness, for each point that it gains.
        prices = {
            (out, into): (1 + of_rank[into.rank] - of_rank[out.rank]) / gain
            for out in to_return.values()
            for into in to_take.values()
            if (gain := abs(short) - abs(short + tags[out] - tags[into])) > 1e-9
        }
        if not prices:
            return list(taken.elements())
        out, into = min(prices, key=prices.__getitem__)
        taken.update({out: -1, into: 1})
        short -= tags[into] - tags[out]


def _with_one_count(strategy: Strategy) -> Strategy:
    """Nobody passes on a second count, so the table does without the side bets that go by one."""
    sides = strategy.sides
    dropped = {wager.offer.name for wager in sides.wagers if wager.by_second}
    offers = tuple(offer for offer in strategy.rules.side_bets if offer.name not in dropped)
    wagers = tuple(wager for wager in sides.wagers if not wager.by_second)
    rules = replace(strategy.rules, side_bets=offers)
    return replace(strategy, rules=rules, sides=Sides(wagers, outlook=sides.outlook))


class Visit:
    """It also stacks the shoe, toward the count that `aim` names."""

    def __init__(self, practice: Practice[Any], players: int | None = None) -> None:
        own = with_joining(practice.betting, practice.strategy)
        lines = own.tactics.line_for(Presence.PLAYING), own.tactics.leave_below
        self.leave_below = max(line for line in lines if line is not None)
        self.join_from = max(line for line in (own.tactics.enter_at, *lines) if line is not None)
        tactics = Tactics(self.leave_below, own.tactics.cover, self.join_from)
        self.betting = Betting(own.ramp, replace(own.options, ace_side_count=False), tactics)
        strategy = _with_one_count(practice.strategy)
        rules = replace(with_company(strategy.rules), shuffler="cut-card")
        self.sitting = Sitting(
            replace(practice, strategy=strategy, betting=self.betting), replace(rules, players=players or rules.players)
        )
        self.sitting.stacker = self
        self.dealer, self.strategy, self.rng = self.sitting.dealer, self.sitting.strategy, practice.rng
        self.aim = 0
        borrows = practice.strategy.rules.continuous
        self.about_the_shoe = "Your own table has a continuous shuffler, so this drill borrows a shoe." * borrows

    def near(self, line: Fraction, counts: int) -> int:
        """The count that lies about so many of Hi-Lo's above a line."""
        low, high = (count_like_hi_lo(each, self.strategy.system, self.strategy.rules.decks) for each in (0, 4))
        return math.ceil(line) + counts * max(round((high - low) / 4), 1)

    def in_words(self, line: Fraction) -> str:
        return f"a {self.strategy.system.count_name} of {signed(line)}"

    @property
    def cards_a_round(self) -> float:
        return cards_a_round(self.strategy.rules.hands_a_round - 1)

    @property
    def is_over(self) -> bool:
        return self.dealer.shoe.shuffle_due or self.dealer.count_is_lost

    def walk_up(self, level: int, least_depth: float, rounds_to_come: int) -> None:
        """To a shoe that has about this count.

        The cards in its tray are the typical ones for the count. So what is left of the shoe, by which a mistake is
        priced, holds nothing that the count and the tray do not tell.
        """
        dealer, rules = self.dealer, self.strategy.rules
        dealer.shoe.shuffle_due = True
        for _unseen in dealer.prepare():
            pass
        dealt = max(cut_card_place(rules) - rules.burn_cards - 1, 0)
        fewest = round(least_depth * dealt)
        gone = self.rng.randint(fewest, max(fewest, round(dealt - rounds_to_come * self.cards_a_round)))
        total = running_for(self.strategy, level, rules.cards - gone) - float(dealer.counter.start)
        for event in dealer.shoe.discard(typical_cards(self.strategy.system, dealer.shoe.cards, gone, total)):
            dealer.felt.apply(event)
            dealer.counter.apply(event)
        dealer.counter.take_as_told()
        dealer.confirm_count()
        self.sitting.wagering.notice_a_shuffle()

    def check_the_count(self) -> Script:
        """Unless no card has come since it was last given."""
        cards, _ = self.dealer.since_confirmed(self.dealer.real_count())
        if cards:
            yield from quiz(self.dealer, Skill.RUNNING_COUNT)

    def before_round(self, seats: Sequence[int], user_plays: bool) -> None:
        cards = cards_a_round(self.strategy.rules.differences.hands_per_box * len(seats))
        lean_toward(self.dealer, self.strategy, self.aim, self.dealer.real_count(), cards)

    def before_play(self, situation: Situation) -> None:
        """No hand is set."""

    def after_round(self) -> None:
        """The drill itself moves the aim."""
