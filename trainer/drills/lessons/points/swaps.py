"""The swap in Blackjack Switch, asked only where the worth of the hands on the lesson's page settles it."""

from collections.abc import Sequence
from functools import partial
from random import Random

from trainer.base.words import listed
from trainer.counting.strategy import Strategy
from trainer.counting.swap import pairings, swap_values
from trainer.drills import switch
from trainer.drills.asking import ask_play
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.helping import hinted
from trainer.drills.script import Play, Script
from trainer.game.cards import ACE, UPCARDS, VALUES, Card
from trainer.game.hand import Action, Situation, is_natural, total_of

SWAPS = "swaps"
_CLEAR = 0.25  # of one bet
_DEALS = 2000
_KINDS = {21: "21", 20: "20", 19: "19", 18: "18", 11: "11", 10: "10", 9: "9"}


def kind_of(values: Sequence[int]) -> str:
    """Of a hand of two cards."""
    points, soft = total_of(values)
    if list(values) == [ACE, ACE]:
        return "Two aces"
    return _KINDS.get(points, "Hard 12 to 17" if points >= 12 and not soft else "Any other hand")


def worth_of_hands(strategy: Strategy) -> dict[str, float]:
    """What each kind wins on a bet of 1, over all upcards. The best comes first."""
    share, values = strategy.rules.deck.share, strategy.chart.hand_values
    kinds: dict[str, list[tuple[float, float]]] = {}
    for hand in ((min(one, other), max(one, other)) for one in VALUES for other in VALUES):
        worth = sum(share(up) * values[up][hand] for up in UPCARDS)
        kinds.setdefault(kind_of(hand), []).append((share(hand[0]) * share(hand[1]), worth))
    means = {kind: sum(a * b for a, b in hands) / sum(a for a, _ in hands) for kind, hands in kinds.items()}
    return dict(sorted(means.items(), key=lambda each: -each[1]))


def points(strategy: Strategy) -> list[TaughtPoint]:
    ask = partial(_ask, strategy, worth_of_hands(strategy))
    return [TaughtPoint(0, partial(ask, action)) for action in (Action.SWITCH, Action.KEEP) * 3]


def _ask(strategy: Strategy, worth: dict[str, float], wanted: Action, rng: Random, is_helped: bool) -> Script:
    def lead(values: dict[Action, float]) -> float:
        return 2 * values[wanted] - sum(values.values())

    for _ in range(_DEALS):
        situation = switch.question(strategy, rng, close=False)
        hands = pairings(situation)
        as_taught = {action: sum(worth[kind_of(_values(cards))] for cards in both) for action, both in hands.items()}
        exact = swap_values(strategy.chart.hand_values, situation)
        if min(lead(as_taught), lead(exact)) >= _CLEAR and not any(map(is_natural, hands[Action.KEEP])):
            break
    return hinted(
        ask_play(strategy, Play(situation, strategy.fresh_shoe), (), 0), _hint(situation) if is_helped else ""
    )


def _values(cards: Sequence[Card]) -> list[int]:
    return [card.value for card in cards]


def _hint(situation: Situation) -> str:
    def name(cards: Sequence[Card]) -> str:
        points, soft = total_of(_values(cards))
        return "two aces" if soft and points == 12 else f"soft {points}" if soft and points < 21 else str(points)

    kept, switched = (listed([name(cards) for cards in both]) for both in pairings(situation).values())
    return f"You have {kept}. Switched, you would have {switched}."
