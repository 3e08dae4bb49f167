"""The few indices that are worth most.

Where a hand has several cells, by its size or its suits, those with the same index are one thing to learn. An index
also brings along those of the hand's other cells that leave basic strategy sooner. Otherwise a chart might stand on
four cards at a count where it still hits two.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from trainer.counting.chart import Index
from trainer.counting.derived import Basics, Crossing, leaves_basic_below
from trainer.counting.index_groups import hand_to_learn


def best_few(crossings: Sequence[Crossing], indices: Sequence[Index], basics: Basics, most: int) -> list[int]:
    """The places of the crossings that make up the best `most` things to learn, in their order."""
    by_hand: dict[Hashable, dict[float, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, (crossing, index) in enumerate(zip(crossings, indices, strict=True)):
        below = leaves_basic_below(crossing, basics)
        distance = float(-index.value if below else index.value)
        by_hand[hand_to_learn(crossing.spot), crossing.action, crossing.upward, below][distance].append(place)
    # Each queue holds one hand's things to learn, the nearest to basic strategy first.
    queues = [[steps[distance] for distance in sorted(steps)] for steps in by_hand.values()]

    def mean_worth(steps: list[list[int]]) -> float:
        return sum(crossings[place].worth for step in steps for place in step) / len(steps)

    chosen: list[int] = []
    while most and any(queues):
        offers = ((queue, taken) for queue in queues for taken in range(1, min(len(queue), most) + 1))
        queue, taken = max(offers, key=lambda offer: mean_worth(offer[0][: offer[1]]))
        chosen += [place for step in queue[:taken] for place in step]
        del queue[:taken]
        most -= taken
    return sorted(chosen)
