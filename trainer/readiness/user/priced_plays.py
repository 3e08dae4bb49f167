"""Sets the user's plays against today's chart, and charges each miss what it cost."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.counting.chart import Chart
from trainer.counting.chart_data import chart_from_data
from trainer.counting.count import Reading
from trainer.game.hand import SWAP, Action
from trainer.history.settings.reading import UNREADABLE
from trainer.readiness.answers.sample import Occasion, Played, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.plays import ChartPlay
from trainer.readiness.wanted import usual_chart

_LEAST_STAKE = 0.1


class _Answer(NamedTuple):
    play: int  # its place among the chart's plays
    missed: bool
    cost: float  # in bets
    occasion: Occasion
    level: int | None  # its place among the levels


class PricedPlays:
    """`stakes` and `lacking` go by the chart's plays: the money on each, and what a miss there costs for each bet.

    `asked`, `missed`, `costs` and `at_stake` go by the answers.
    """

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._casino, self._chart = casino, casino.chart
        plays, stakes = self._chart.plays, casino.perfect.stakes + 1e-12
        self.places = {play: place for place, play in enumerate(plays)}
        self._stakes_by_level = self._chart.frequency * stakes
        self.stakes = self._stakes_by_level.sum(axis=1)
        self._known_costs: dict[tuple[ChartPlay, Action | None], Floats] = {}
        self.lacking = np.array([max(self._cost(play, None), 0) for play in plays])
        self.differs_at: dict[ChartPlay, Flags] = {}
        self.to_unlearn: set[ChartPlay] = set()  # the user has practised another play there
        for chart in (usual := usual_chart(), *_earlier_charts(sample.charts, usual)):
            for play, made, levels in self._chart.unlike(chart):
                self._note_difference(play, made, levels)
                if chart is not usual:
                    self.to_unlearn.add(play)

        answers = [answer for played in sample.plays if (answer := self._priced(played))]
        self.asked = np.array([answer.play for answer in answers], np.intp)
        self.missed = np.array([answer.missed for answer in answers], bool)
        self.costs = np.array([answer.cost for answer in answers], float)
        self.at_stake = self._stakes_of(answers)
        self.occasions = [answer.occasion for answer in answers]

    def tally(self, values: Floats | Flags | None = None) -> Floats:
        """Of the answers, for each play."""
        return np.asarray(np.bincount(self.asked, values, len(self.lacking)), float)

    def _note_difference(self, play: ChartPlay, made: Action, levels: Flags) -> None:
        """Someone who lacks this play goes on with the one that they learned. Of several, the dearest is feared."""
        place, costs = self.places[play], self._chart.costs(play, made, self._casino.richness)
        cost = np.average(costs * levels, weights=self._stakes_by_level[place])
        if play.by_count:
            self.lacking[place] = max(self.lacking[place], cost)
        elif cost > (self.lacking[place] if play in self.differs_at else 0):
            self.lacking[place], self.differs_at[play] = cost, levels

    def _stakes_of(self, answers: Sequence[_Answer]) -> Floats:
        """An answer about an index speaks for the counts nearest to it. Right at the index, little is at stake."""
        stakes = np.ones(len(answers))
        for place in {answer.play for answer in answers if self._chart.plays[answer.play].by_count}:
            chosen = [at for at, answer in enumerate(answers) if answer.play == place and answer.level is not None]
            if not chosen:
                continue
            levels, which, times = np.unique([answers[at].level or 0 for at in chosen], False, True, True)
            costs = self._chart.costs(self._chart.plays[place], None, self._casino.richness)
            worth = self._stakes_by_level[place] * np.maximum(costs, 1e-4)
            nearest = np.abs(np.arange(len(worth))[:, None] - levels).argmin(axis=1)
            shares = np.bincount(nearest, worth, len(levels)) / worth.sum()
            stakes[chosen] = np.maximum(len(chosen) * (shares / times)[which], _LEAST_STAKE)
        return stakes

    def _cost(self, play: ChartPlay, made: Action | None, place: int | None = None) -> float:
        """Of one miss, at this place among the levels or else wherever the play is called for."""
        if (play, made) not in self._known_costs:
            self._known_costs[play, made] = self._chart.costs(play, made, self._casino.richness)
        costs = self._known_costs[play, made]
        return float(
            np.average(costs, weights=self._stakes_by_level[self.places[play]]) if place is None else costs[place]
        )

    def _priced(self, played: Played) -> _Answer | None:
        """None unless today's chart calls for what was called for then."""
        casino, situation = self._casino, played.situation
        if played.right in SWAP or (played.right is Action.PLAY_ON is played.made) or len(situation.allowed) < 2:
            return None
        anywhere = (Reading(Fraction(level), Fraction(1), level) for level in casino.levels.tolist())
        for reading in [played.reading] if played.reading else anywhere:
            play = self._chart.called_for(situation, reading)
            if play.right is played.right or (played.right is Action.PLAY_ON and play.right is not Action.SURRENDER):
                break
        else:
            return None
        if play not in self.places:
            return None
        if not played.of_this_deck and (play.by_count or play in self.differs_at):
            return None  # there it was another index's doing, or no index's
        place = int(casino.places(np.array(math.floor(reading.level)))) if played.reading else None
        if play in self.differs_at and place is not None and not self.differs_at[play][place]:
            return None  # both charts agree at this count
        if play in self.differs_at and played.made is not play.right:
            cost = self.lacking[self.places[play]]
        elif played.made is play.right:
            cost = max(self._chart.worth(play, 2), 0) * (1 - played.doubled) / 2
        else:
            cost = max(self._cost(play, played.made, None if play.by_count else place), 0)
        missed = played.made is not play.right or played.doubled < 1
        return _Answer(self.places[play], missed, cost, played.occasion, place)


def _earlier_charts(logged: Sequence[Mapping[str, Any]], usual: Chart) -> Iterator[Chart]:
    for data in logged:
        with suppress(*UNREADABLE):
            if (chart := chart_from_data(data)).cells.keys() >= usual.cells.keys():
                yield chart
