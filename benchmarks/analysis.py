"""The analysis in yardsticks. Each run starts with nothing cached, not even the lists of hands."""

import resource
import statistics
from collections.abc import Callable
from functools import partial

from yardstick import cpu_seconds, yardstick

from trainer.analysis import dealer, hands
from trainer.analysis.basic import derive_basics
from trainer.analysis.indices import derive_crossings
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.game.cards import RANKS, Card
from trainer.game.hand import Situation
from trainer.game.rules import Rules
from trainer.library.catalog import systems


def cold(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        hands.hands.cache_clear()
        dealer._final_hands.cache_clear()
        times.append(cpu_seconds(work))
    return statistics.median(times)


def one_hand(rules: Rules, card: Card, up: Card) -> None:
    unseen = Unseen.full(rules).less(card.value, 2).less(up.value)
    play_values(rules, Situation.dealt(rules, (card, card), up), unseen)


def main() -> None:
    unit, rules, cards = yardstick(), Rules(), [Card(rank) for rank in RANKS[:10]]
    print(f"one yardstick is {unit:.2f} s")
    # Pairs take longest: a split needs every hand that holds one of the two cards.
    worst, card, up = max((cold(partial(one_hand, rules, card, up), 3), card, up) for card in cards for up in cards)
    print(f"worst hand ({card},{card} v {up}): {worst / unit:.3f} (target 0.05)")
    print(f"six-deck edge with resplits: {cold(lambda: derive_basics(rules), 3) / unit:.2f} (target 0.6)")
    print(f"full index set: {cold(lambda: derive_crossings(rules, systems()['hi-lo']), 1) / unit:.1f} (target 10)")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB (target 500)")


if __name__ == "__main__":
    main()
