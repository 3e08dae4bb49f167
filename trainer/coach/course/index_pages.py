"""An index as a lesson puts it."""

from collections.abc import Mapping

from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.coach.course.figures import Threshold
from trainer.counting.chart import Chart, Index, IndexKey, Spot
from trainer.counting.index_groups import hands_in
from trainer.counting.outline import beside_index
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import hand_of
from trainer.drills.lessons.points.indices import sides
from trainer.game.cards import ACE, Card, Deck
from trainer.game.hand import Action

_WHY = {
    Action.INSURE: "Insurance wins when the dealer's other card is a ten. "
    "With enough tens left, it becomes a good bet, whatever you hold.",
    Action.STAND: "The more tens are left, the more often another card busts you, and the dealer too.",
    Action.DOUBLE: "The more high cards are left, the more often your one card is a good one, or the dealer busts.",
    Action.SPLIT: "This pair is a close call, and the cards that are left decide whether two hands beat one.",
    Action.SURRENDER: "This hand is a close call, and the cards that are left decide whether it is worth playing.",
    Action.RESCUE: "This doubled hand is a close call, and the cards that are left decide whether it is worth keeping.",
}
_GIVING_UP = (Action.SURRENDER, Action.RESCUE)


def count_name(strategy: Strategy, index: Index) -> str:
    return "running count" if index.running else strategy.system.count_name


def threshold(strategy: Strategy, group: Mapping[IndexKey, Index]) -> Threshold:
    key, index = next(iter(group.items()))
    last_below, first_above = sides(strategy, index)
    if key.spot is None:
        heading, taken, otherwise = "Insurance", "Insure", "No insurance"
    else:
        hand = _hand_name(strategy.chart, [each.spot for each in group if each.spot])
        heading = capitalised(f"{hand} against {_upcard_name(key.spot.up)}")
        taken = index.action.capitalize()
        otherwise = beside_index(strategy.chart, strategy.rules, key.spot, index).capitalize()
    if index.running and strategy.system.divisor is not None:
        heading = f"{heading}, by the running count"
    below, above = (otherwise, taken) if index.upward else (taken, otherwise)
    return Threshold(
        heading,
        _cards(key.spot, strategy.rules.deck),
        (f"{signed(last_below)} or lower", below),
        (f"{signed(first_above)} or higher", above),
    )


def index_text(strategy: Strategy, group: Mapping[IndexKey, Index]) -> str:
    key, index = next(iter(group.items()))
    line, name = threshold(strategy, group), count_name(strategy, index)
    above, below = (play.lower().replace("no insurance", "take no insurance") for _, play in (line.above, line.below))
    rule = f"When the {name} is {line.above[0]}, {above}. When it is {line.below[0]}, {below}."
    surrenders = any(strategy.chart.cells[each.spot].surrender for each in group if each.spot)
    if surrenders and strategy.rules.surrender != "none" and key.action not in _GIVING_UP:
        rule = f"{rule} This is for hands that you do not surrender."
    return f"{rule}\n\n{_WHY.get(key.action, _WHY[Action.STAND])}"


def _hand_name(chart: Chart, spots: list[Spot]) -> str:
    spot = spots[0]
    if len(spots) == 1 and (spot.two_cards or spot.doubled):
        return spot.holding
    if spot.kind == "pair":
        name = "a pair of aces" if spot.row == ACE else f"a pair of {spot.row}s"
    else:
        name = f"{spot.kind} {spot.row}"
    case = hands_in(chart, spots)
    return f"{name} ({case})" if case else name


def _upcard_name(value: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def _cards(spot: Spot | None, deck: Deck) -> tuple[Card, ...]:
    if spot is None:
        return (Card("A", "s"),)
    dealt = hand_of(spot, deck)
    return (*dealt[0], dealt[1]) if dealt else ()
