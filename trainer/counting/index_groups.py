"""Where a hand has several cells, by its size or its suits, those that share an index count as one index."""

from collections.abc import Hashable, Mapping, Sequence

from trainer.base.words import listed
from trainer.counting.chart import Chart, Index, IndexKey, Spot, size_span, sizes_of
from trainer.game.bonuses import Suiting
from trainer.game.cards import value_name


def hand_to_learn(spot: Spot | None) -> Hashable:
    """Equal for the cells of one hand. A doubled hand, or one that holds only a token, is another hand altogether."""
    return spot and (spot._replace(case=""), spot.doubled, spot.layer == "token")


def index_groups(indices: Mapping[IndexKey, Index]) -> list[dict[IndexKey, Index]]:
    """In the order of each group's first."""
    groups: dict[Hashable, dict[IndexKey, Index]] = {}
    for key, index in indices.items():
        groups.setdefault((hand_to_learn(key.spot), index), {})[key] = index
    return list(groups.values())


def hands_in(chart: Chart, spots: Sequence[Spot]) -> str:
    """Which hands of their square one group's cells hold, such as `2–3 cards`. Empty for the square as a whole."""
    sizes = sorted(spot.size or 2 for spot in spots if not spot.layer and (spot.size or chart.is_for_two_cards(spot)))
    if len(sizes) == len(sizes_of(spots[0])) or any(not spot.case and not sizes for spot in spots):
        return ""
    names = []
    if sizes and sizes[-1] - sizes[0] == len(sizes) - 1:
        names.append(f"{size_span(sizes[0], sizes[-1])} cards")
    elif sizes:
        names.append(f"{listed([size_span(size, size) for size in sizes], 'or')} cards")
    for spot in spots:
        if spot.two_cards:
            in_all_suits = sum(each.two_cards == spot.two_cards for each in spots) == len(Suiting)
            names.append((spot._replace(case=spot.two_cards) if in_all_suits else spot).holding)
        elif spot.layer or spot.doubled:
            names.append(spot.case)
    return listed(list(dict.fromkeys(names)), "or")


def group_name(chart: Chart, keys: Sequence[IndexKey]) -> str:
    """Such as `14 (2–3 cards) v 3`."""
    spots = [key.spot for key in keys if key.spot]
    if len(spots) < 2:
        return chart.name_of(spots[0]) if spots else "insurance"
    square, which = spots[0]._replace(case=""), hands_in(chart, spots)
    return f"{square.holding} ({which}) v {value_name(square.up)}" if which else str(square)
