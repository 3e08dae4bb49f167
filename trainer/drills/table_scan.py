"""A whole table of hands, shown for a moment."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from random import Random

from trainer.base.options import Whole, option
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import shuffled
from trainer.drills.pacing import Paced, Staircase, pace
from trainer.drills.picture import Picture
from trainer.drills.running_count import (
    READY_MS,
    after_ready_signal,
    ask_running_count,
    count_question,
    review,
    start_notice,
)
from trainer.drills.script import Drill, Next, Practice, Script, Show
from trainer.drills.skills import Skill
from trainer.game.cards import Card
from trainer.game.hand import Action, Situation, dealer_draws, total
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene

SEATS = 7


@dataclass(frozen=True)
class Options(Paced):
    pace_ms: int = pace(600)
    hands: int = option(4, Whole(1, SEATS), "Players", "The more cards there are, the longer the table stays.")


def _hands(strategy: Strategy, rng: Random, players: int) -> list[list[Card]]:
    """Played out by hitting and standing. The dealer's comes last."""
    rules = strategy.rules
    shoe = shuffled(rng, rules.decks, rules.deck.size, rules.deck)
    *hands, dealer = ([shoe.pop(), shoe.pop()] for _ in range(players + 1))
    for hand in hands:
        while total(hand)[0] < 21:
            if strategy.basic_play(Situation(tuple(hand), dealer[0], (Action.HIT, Action.STAND))) is Action.STAND:
                break
            hand.append(shoe.pop())
    while dealer_draws(rules, (card.value for card in dealer)):
        dealer.append(shoe.pop())
    return [*hands, dealer]


def _scene(strategy: Strategy, rng: Random, hands: list[list[Card]], serials: Iterator[int]) -> Scene:
    *players, dealer = (FeltHand(tuple(FeltCard(next(serials), card) for card in hand)) for hand in hands)
    seats = sorted(rng.sample(range(1, SEATS + 1), len(players)))
    boxes = tuple(FeltBox(seat, False, (hand,)) for seat, hand in zip(seats, players, strict=True))
    return Scene(strategy.rules, boxes, dealer, strategy.rules.cards - sum(map(len, hands)))


def script(practice: Practice[Options]) -> Script:
    strategy, rng, start = practice.strategy, practice.rng, Fraction(0)
    staircase, serials = Staircase(practice, DRILL.name), count()
    while True:
        options, pace_ms = practice.options, staircase.pace_ms
        hands = _hands(strategy, rng, options.hands)
        cards = [card for hand in hands for card in hand]
        noted = staircase.noted(group=len(cards))
        table = Show(Picture(_scene(strategy, rng, hands, serials)), pace_ms * len(cards))
        yield from after_ready_signal(start_notice(start, pace_ms), READY_MS, [table])
        ask = count_question(options.limit_ms)
        verdict = yield from ask_running_count(strategy.system, cards, start, ask, noted)
        staircase.step(bool(verdict.correct))
        yield from review(strategy.system, cards, start, verdict)
        yield Next()


DRILL: Drill[Options] = Drill(
    "table-scan",
    "Table scan",
    "Count a whole table of hands, the dealer's too, at a glance.",
    Options(),
    script,
    spoken=False,
    skills=(Skill.RUNNING_COUNT,),
    uses_indices=False,
)
