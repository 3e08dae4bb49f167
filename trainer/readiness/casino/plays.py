"""The plays that a chart calls for in a game: how often each comes, and what another play would cost there."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats, Ints
from trainer.counting.advice import Advice, advise
from trainer.counting.chart import INSURANCE_SPOT, Chart, Spot, cases
from trainer.counting.count import Reading
from trainer.counting.strategy import Strategy
from trainer.game.hand import INSURANCE, Action, Situation, total
from trainer.library.table import content_of
from trainer.readiness.casino.hands import RICHNESS, ValuedHand, at_richness, valued_hands

_ANY_COUNT = Reading(Fraction(0), Fraction(1), 0)


class Family(StrEnum):
    """A kind of hand in basic strategy, by its title."""

    PLAIN = "Easy hands"  # such as hitting 8 or standing on 19
    STIFF = "Hard 12 to 16"
    SOFT = "Soft hands"
    DOUBLE = "Doubling hard hands"
    SPLIT = "Splitting"
    SURRENDER = "Surrender"
    DECLINE = "Turning down insurance"
    DOUBLED = "Standing after a double"
    # Plain blackjack has none of these.
    LONG = "Playing by the number of cards"
    BONUS = "Drawing to 6-7-8 and 7-7-7"
    LATE_DOUBLE = "Doubling on three or more cards"
    REDOUBLE = "Doubling again"
    RESCUE = "Rescuing a double"


class ChartPlay(NamedTuple):
    """One answer of the chart for one hand."""

    spot: Spot  # it has a case only where that makes it another thing to know
    right: Action
    by_count: bool  # an index calls for it


class _Line(NamedTuple):
    hand: ValuedHand
    levels: Flags  # at which this is the play
    basic: Action


class ChartPlays:
    """Values are in first bets, for each hand that is dealt."""

    def __init__(self, strategy: Strategy, levels: Ints) -> None:
        self._strategy, self._bare = strategy, strategy.chart.with_only({})
        self._rows = replace(
            strategy.chart, cells={at: cell for at, cell in strategy.chart.cells.items() if not at.case}
        )
        self._bare_rows = self._rows.with_only({})
        # A true count of 0 is most often a running count just above it.
        above = Fraction(1, 2) if strategy.system.divisor else Fraction(0)
        self._readings = [Reading(level + above, Fraction(1), level) for level in levels.tolist()]
        self._lines: dict[ChartPlay, list[_Line]] = {}
        self._differences: dict[str, list[tuple[ChartPlay, Action, Flags]]] = {}
        self.gain = np.zeros((len(levels), len(RICHNESS)))  # of the indices, by the level believed and the richness
        self._hands = valued_hands(strategy.rules, strategy.system)
        for hand in self._hands:
            if strategy.sides.insurance and hand.situation.allowed == INSURANCE:
                continue  # it goes by the second count, as a side bet does
            advices = self._by_level(strategy.chart, hand.situation)
            known = {(each.action, each.spot): each for each in advices}
            called = {key: self._play(hand.situation, advice) for key, advice in known.items()}
            plays = [called[advice.action, advice.spot] for advice in advices]
            basic = self._basic(hand.situation)
            for play in dict.fromkeys(plays):
                line = _Line(hand, np.array([each == play for each in plays]), basic)
                self._lines.setdefault(play, []).append(line)
                self.gain[line.levels] += hand.frequency * (hand.values[play.right] - hand.values[basic])
        self.plays = list(self._lines)
        self.frequency = np.array(  # by play and level
            [sum(line.hand.frequency * line.levels for line in lines) for lines in self._lines.values()]
        )

    def called_for(self, situation: Situation, reading: Reading) -> ChartPlay:
        return self._play(situation, self._advise(self._strategy.chart, situation, reading))

    def has_index(self, play: ChartPlay) -> bool:
        """Whether the same hand is played otherwise at some count."""
        return not all(line.levels.all() for line in self._lines[play])

    def family(self, play: ChartPlay) -> Family:
        situation = self._lines[play][0].hand.situation
        points, soft = total(situation.cards)
        if play.spot == INSURANCE_SPOT:
            return Family.DECLINE
        if play.spot.doubled:
            return Family.DOUBLED
        if play.right is Action.SURRENDER:
            return Family.SURRENDER
        if play.right is Action.SPLIT:
            return Family.SPLIT
        if soft and points < 20:
            return Family.SOFT
        if play.right is Action.DOUBLE:
            return Family.DOUBLE
        return Family.STIFF if 12 <= points <= 16 else Family.PLAIN

    def novelty(self, play: ChartPlay) -> Family | None:
        """Its kind, if plain blackjack has no such play."""
        situation = self._lines[play][0].hand.situation
        if situation.doubled:
            return {Action.RESCUE: Family.RESCUE, Action.DOUBLE: Family.REDOUBLE}.get(play.right)
        if not play.spot.case or situation.hands > 1:
            return None
        if len(situation.cards) == 2:
            return Family.BONUS
        return Family.LATE_DOUBLE if play.right is Action.DOUBLE else Family.LONG

    def unlike(self, other: Chart) -> list[tuple[ChartPlay, Action, Flags]]:
        """The plays that another chart makes differently, with what it does and at which levels."""
        if (content := content_of(other)) not in self._differences:
            self._differences[content] = list(self._compared_with(other))
        return self._differences[content]

    def _compared_with(self, other: Chart) -> Iterator[tuple[ChartPlay, Action, Flags]]:
        doubles_late = any(spot.doubled for spot in other.cells)
        for play, lines in self._lines.items():
            line = max(lines, key=lambda each: each.hand.frequency)
            hand = line.hand.situation
            if len(hand.cards) > 2 and not doubles_late:
                hand = replace(hand, allowed=tuple(each for each in hand.allowed if each is not Action.DOUBLE))
            theirs = [advice.action for advice in self._by_level(other, hand)]
            levels = line.levels & np.array([action is not play.right for action in theirs])
            if levels.any():
                yield play, theirs[levels.argmax()], levels

    def costs(self, play: ChartPlay, made: Action | None, richness: Floats) -> Floats:
        """Of one miss at each level, given its richness. None is basic strategy for an index, or the next best play."""
        lines = self._lines[play]
        lines = [line for line in lines if made in line.hand.values] or lines
        costs = []
        for line in lines:
            values = line.hand.values
            others = [action for action in values if action is not play.right]
            usual = line.basic if play.by_count else max(others, key=lambda each: values[each][len(RICHNESS) // 2])
            costs.append(at_richness(values[play.right] - values[made if made in others else usual], richness))
        return np.asarray(np.average(costs, axis=0, weights=[line.hand.frequency for line in lines]))

    def worth(self, play: ChartPlay, richness: float) -> float:
        """Of the play itself."""
        return float(at_richness(self._lines[play][0].hand.values[play.right], np.array([richness]))[0])

    def shortfall(self, richness: Floats) -> Floats:
        """Of the chart without its indices, against the best plays."""
        shortfall = np.zeros(len(richness))
        for hand in self._hands:
            gaps = at_richness(
                np.array(list(hand.values.values())) - hand.values[self._basic(hand.situation)], richness
            )
            shortfall += hand.frequency * gaps.max(axis=0)
        return shortfall

    def _basic(self, situation: Situation) -> Action:
        return self._advise(self._bare, situation, _ANY_COUNT).action

    def _play(self, situation: Situation, advice: Advice) -> ChartPlay:
        by_count = bool(advice.indices) and advice.action is not self._basic(situation)
        # Knowing 16 v T is not knowing when 8,8 is played as one.
        spot = self._bare.spots(situation)[0] if Action.SPLIT in situation.allowed else advice.spot
        if spot is None:
            return ChartPlay(INSURANCE_SPOT, advice.action, by_count)
        if advice.action is Action.DOUBLE and len(situation.cards) > 2 and not spot.case:
            spot = spot._replace(case=cases(situation)[-2])
        elif spot.case and not self._is_an_exception(situation, advice):
            spot = spot._replace(case="")
        return ChartPlay(spot, advice.action, by_count)

    def _is_an_exception(self, situation: Situation, advice: Advice) -> bool:
        """To its row of the chart. An index is one thing to learn, though its value moves a little with the cards."""
        if situation.doubled or (advice.action is Action.DOUBLE and len(situation.cards) > 2):
            return True
        basic, (_, row) = self._basic(situation), self._rows.spots(situation)
        if self._advise(self._bare_rows, situation, _ANY_COUNT).action is not basic:
            return True
        if len(situation.cards) > 2 and self._rows.cells[row].surrender:
            return True  # two cards never get so far
        return advice.action is not basic and not self._advise(self._rows, situation, _ANY_COUNT).indices

    def _advise(self, chart: Chart, situation: Situation, reading: Reading) -> Advice:
        """Whoever knows no chart for doubled hands stands on them."""
        if situation.doubled and Spot("hard", 16, situation.up.value, cases(situation)[0]) not in chart.cells:
            return Advice(Action.STAND, "")
        return advise(chart, self._strategy.rules, situation, reading)

    def _by_level(self, chart: Chart, situation: Situation) -> list[Advice]:
        if not (advice := self._advise(chart, situation, _ANY_COUNT)).indices:
            return [advice] * len(self._readings)
        return [self._advise(chart, situation, reading) for reading in self._readings]
