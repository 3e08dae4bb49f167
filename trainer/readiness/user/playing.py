"""What the user's plays cost. Each miss is charged what it cost, as often as a casino deals such a hand."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.counting.chart import INSURANCE_SPOT, Chart
from trainer.counting.chart_data import chart_from_data, spot_key
from trainer.counting.count import Reading
from trainer.counting.swap import swap_values
from trainer.drills.skills import Skill
from trainer.game.hand import SWAP, Action
from trainer.history.settings.reading import UNREADABLE
from trainer.readiness.answers.sample import Occasion, Played, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.hands import swap_gain
from trainer.readiness.casino.player import Player
from trainer.readiness.casino.plays import ChartPlay, Family
from trainer.readiness.user.doubt import Finding, Guess, witnesses
from trainer.readiness.wanted import usual_chart

_DOUBT = 0.3  # for all of basic strategy, and again for all the indices
_DOUBT_OF_A_MISS = 0.1  # someone who was seen to err has other errors too
_EASE = 20  # an easy hand is missed this many times less
_DRILL_WORTH_OF_FAMILY, _DRILL_WORTH_OF_PLAY = 6, 2
_FEWEST_OF_FAMILY, _FEWEST_OF_PLAY, _FEWEST_SWAPS = 4, 2, 20
_HABIT_MISSES, _HABIT_SHARE = 2, 0.3
_LEAST_STAKE = 0.1
_MOST_DRILLED = 6  # hands


class _Answer(NamedTuple):
    play: int  # its place among the chart's plays
    missed: bool
    cost: float  # in bets
    occasion: Occasion
    level: int | None  # its place among the levels


class Plays:
    """An index, or a play in which this game differs, has to be proven by itself. The rest go by their family."""

    skill = Skill.PLAY

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._casino, self._chart = casino, casino.chart
        plays, stakes = self._chart.plays, casino.perfect.stakes + 1e-12
        self._places = {play: place for place, play in enumerate(plays)}
        self._stakes_by_level = self._chart.frequency * stakes
        self._stakes = self._stakes_by_level.sum(axis=1)
        self._known_costs: dict[tuple[ChartPlay, Action | None], Floats] = {}
        self._lacking = np.array([max(self._cost(play, None), 0) for play in plays])
        self._differs_at: dict[ChartPlay, Flags] = {}
        for chart in _earlier_charts(sample.charts):
            for play, made, levels in self._chart.unlike(chart):
                self._note_difference(play, made, levels)

        answers = [answer for played in sample.plays if (answer := self._priced(played))]
        self._asked = np.array([answer.play for answer in answers], np.intp)
        self._missed = np.array([answer.missed for answer in answers], bool)
        self._costs = np.array([answer.cost for answer in answers], float)
        self._at_stake = self._stakes_of(answers)
        self._everyone = witnesses([answer.occasion for answer in answers], self._missed)
        self._by_count = np.array([play.by_count for play in plays])
        self._has_index = np.array([self._chart.has_index(play) for play in plays])
        self._differs = np.array([play in self._differs_at for play in plays])
        asked, missed = self._tally(), self._tally(self._missed)
        self._habits = (missed >= _HABIT_MISSES) & (missed >= _HABIT_SHARE * asked)
        self._alone = self._by_count | self._differs
        self._families = np.array([self._chart.family(play).value for play in plays])
        self.insurance = np.array([play.spot == INSURANCE_SPOT for play in plays])

    def draw(self, guess: Guess) -> dict[str, Floats]:
        """A hand that is missed again and again may be a gap of its own, or a sign of its family. The worse holds."""
        costs = np.zeros((guess.players, len(self._lacking)))
        self._draw_families(guess, ~self._alone, costs)
        for group in (self._by_count, self._differs):
            self._draw_alone(guess, group, costs)
        if (habits := self._habits & ~self._alone).any():
            apart = costs.copy()
            self._draw_families(guess, ~self._alone & ~habits, apart)
            self._draw_alone(guess, habits, apart)
            for members in (self._families == family for family in set(self._families[habits])):
                if (apart - costs)[:, members].mean(axis=0) @ self._stakes[members] > 0:
                    costs[:, members] = apart[:, members]
        return {"misplays": costs}

    def findings(self, seen: Player) -> Iterator[Finding]:
        plays = self._chart.plays
        for place in np.flatnonzero(self._alone):
            yield self._finding(_title(plays[place]), np.arange(len(plays)) == place, _FEWEST_OF_PLAY, seen)
        for family in Family:
            if (members := (self._families == family) & ~self._alone).any():
                yield self._finding(family.value, members, _FEWEST_OF_FAMILY, seen)

    def carried_to(self, other: "Plays", costs: Floats, share_missed: float) -> Floats:
        """The same misses at another table. An index that is new there is missed as the known ones are."""
        lost = costs / np.maximum(self._lacking, 1e-4)
        if (stakes := self._stakes * self._lacking * self._by_count).any():
            share_missed = float(np.average(lost, weights=stakes))
        carried = other._lacking * share_missed
        for place, play in enumerate(other._chart.plays):
            if play in self._places:
                own = self._places[play]
                carried[place] = lost[own] * other._lacking[place] if play.by_count else costs[own]
            elif not play.by_count:
                alike = (self._families == other._families[place]) & ~self._alone
                carried[place] = np.average(costs[alike], weights=self._stakes[alike]) if alike.any() else 0
        return np.asarray(carried)

    def _note_difference(self, play: ChartPlay, made: Action, levels: Flags) -> None:
        """Someone who lacks this play goes on with the one that they learned. Of several, the dearest is feared."""
        place, costs = self._places[play], self._chart.costs(play, made, self._casino.richness)
        cost = np.average(costs * levels, weights=self._stakes_by_level[place])
        if play.by_count:
            self._lacking[place] = max(self._lacking[place], cost)
        elif cost > (self._lacking[place] if play in self._differs_at else 0):
            self._lacking[place], self._differs_at[play] = cost, levels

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

    def _tally(self, values: Floats | Flags | None = None) -> Floats:
        """Of the answers, for each play."""
        return np.asarray(np.bincount(self._asked, values, len(self._lacking)), float)

    def _finding(self, what: str, members: Flags, fewest: int, seen: Player) -> Finding:
        assert seen.misplays is not None
        chosen, plays = members[self._asked], self._chart.plays
        missed = Counter(self._asked[chosen & self._missed].tolist())
        dearest = np.argsort(-self._stakes * self._lacking * members)[: min(members.sum(), _MOST_DRILLED)].tolist()
        drilled = [place for place, _ in missed.most_common(_MOST_DRILLED)] or dearest
        return Finding(
            what,
            Skill.INSURANCE if self.insurance[members].all() else Skill.PLAY,
            int(chosen.sum()),
            missed.total(),
            fewest,
            Player(misplays=self._lacking * members),
            Player(misplays=seen.misplays * members),
            tuple(dict.fromkeys(spot_key(plays[place].spot) for place in drilled)),
            self._drill_for(plays[drilled[0]]),
        )

    def _drill_for(self, play: ChartPlay) -> str:
        """Only the table asks about a hand without an index at a high count, where an old index has to be unlearned."""
        if play.spot == INSURANCE_SPOT or play.by_count:
            return "deviations"
        if play in self._differs_at and not self._differs_at[play].all():
            return "table"
        return "deviations" if self._chart.has_index(play) else "basic"

    def _draw_families(self, guess: Guess, pooled: Flags, costs: Floats) -> None:
        families = [members for family in Family if (members := pooled & (self._families == family)).any()]
        hardness = self._stakes * pooled / np.where(self._families == Family.PLAIN, _EASE, 1)
        slips = self._missed & pooled[self._asked] & ~self._has_index[self._asked]  # which could fall on any hand
        doubt = _DOUBT + _DOUBT_OF_A_MISS * np.sqrt(slips.sum())
        tested = [self._missed[each[self._asked]].mean() for each in families if each[self._asked].any()]
        untested = guess.lacking(tested)
        for members in families:
            chosen = members[self._asked]
            answers = self._everyone.only(chosen, _DRILL_WORTH_OF_FAMILY)
            lacks = untested
            if chosen.sum() >= _FEWEST_OF_FAMILY:
                lacks = guess.doubt(doubt * hardness[members].sum() / hardness.sum(), answers)
            seen_costs = self._costs[chosen]
            if guess.is_wary:  # it may be luck that the slips fell on cheap hands
                usual = np.average(self._lacking[members], weights=self._stakes[members])
                seen_costs = np.maximum(seen_costs, (seen_costs + usual * slips[chosen]) / 2)
            seen = guess.mean(seen_costs, answers.weights * self._as_dealt(members, chosen))
            costs[:, members] = seen[:, None] + lacks[:, None] * np.maximum(self._lacking[members] - seen[:, None], 0)

    def _as_dealt(self, members: Flags, chosen: Flags) -> Floats:
        """Drills and stacked shoes repeat some hands, which must not outweigh the rest of their family."""
        asked, at_table = self._asked[chosen], self._everyone.at_table[chosen]
        usual = self._stakes[asked] / self._stakes[members].sum()
        weights = np.ones(len(asked))
        for where, slack in ((at_table, 1.0), (~at_table, 0.1)):
            repeats = np.bincount(asked[where], minlength=len(members))[asked[where]]
            weights[where] = np.minimum(1, (1.5 * usual[where] * where.sum() + slack) / repeats)
        return weights

    def _draw_alone(self, guess: Guess, group: Flags, costs: Floats) -> None:
        in_group, at_table = group[self._asked], self._everyone.at_table
        if not group.any():
            return
        asked, missed = self._tally(), self._tally(self._missed * self._at_stake)
        untested = guess.lacking((missed / np.maximum(asked, 1))[group & (asked > 0)])
        everyone = self._everyone.only(in_group, _DRILL_WORTH_OF_FAMILY)
        usually = guess.mean(1.0 * self._missed[in_group], everyone.weights * self._at_stake[in_group])
        usually += guess.doubt(_DOUBT, everyone)
        # What was known in a drill is missed at the table as often as other things that were known there.
        drilled, missed_there = self._tally(~at_table), self._tally(~at_table & self._missed)
        on_trial = in_group & at_table & (missed_there < 0.2 * drilled)[self._asked]
        under_pressure = guess.mean(1.0 * self._missed[on_trial], (self._everyone.weights * self._at_stake)[on_trial])
        for place in np.flatnonzero(group):
            chosen = self._asked == place
            weights, misses = self._everyone.only(chosen, _DRILL_WORTH_OF_PLAY).weights, self._missed[chosen]
            weights = np.where(at_table[chosen], np.maximum(weights, 0.5), weights) * self._at_stake[chosen]
            wrong = weights @ misses + weights @ (~misses & ~at_table[chosen]) * under_pressure
            is_tested = chosen.sum() >= _FEWEST_OF_PLAY
            rate = guess.rate(wrong, weights.sum(), np.minimum(usually, 1) if is_tested else untested)
            if guess.is_wary and not is_tested:
                rate = untested
            costs[:, place] = rate * (self._costs[chosen][misses].mean() if misses.any() else self._lacking[place])

    def _cost(self, play: ChartPlay, made: Action | None, place: int | None = None) -> float:
        """Of one miss, at this place among the levels or else wherever the play is called for."""
        if (play, made) not in self._known_costs:
            self._known_costs[play, made] = self._chart.costs(play, made, self._casino.richness)
        costs = self._known_costs[play, made]
        return float(
            np.average(costs, weights=self._stakes_by_level[self._places[play]]) if place is None else costs[place]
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
        if play not in self._places:
            return None
        place = int(casino.places(np.array(math.floor(reading.level)))) if played.reading else None
        if play in self._differs_at and place is not None and not self._differs_at[play][place]:
            return None  # both charts agree at this count
        if play in self._differs_at and played.made is not play.right:
            cost = self._lacking[self._places[play]]
        elif played.made is play.right:
            cost = max(self._chart.worth(play, 2), 0) * (1 - played.doubled) / 2
        else:
            cost = max(self._cost(play, played.made, None if play.by_count else place), 0)
        missed = played.made is not play.right or played.doubled < 1
        return _Answer(self._places[play], missed, cost, played.occasion, place)


class Swaps:
    skill = Skill.SWITCH

    def __init__(self, sample: Sample, casino: Casino) -> None:
        values, swaps = casino.strategy.chart.hand_values, [each for each in sample.plays if each.right in SWAP]
        worths = [swap_values(values, each.situation) for each in swaps]
        kept = [
            (each, worth) for each, worth in zip(swaps, worths, strict=True) if worth[each.right] == max(worth.values())
        ]
        self._missed = np.array([each.made is not each.right for each, _ in kept], bool)
        self._costs = self._missed * np.array([np.ptp(list(worth.values())) / 2 for _, worth in kept], float)
        everyone = witnesses([each.occasion for each, _ in kept], self._missed)
        self._answers, self._lacking = everyone.only(np.ones(len(kept), bool), _FEWEST_SWAPS), swap_gain(values) / 2

    def draw(self, guess: Guess) -> dict[str, Floats]:
        lacks = guess.doubt(_DOUBT, self._answers) if len(self._costs) >= _FEWEST_SWAPS else guess.lacking(())
        return {"misswaps": guess.mean(self._costs, self._answers.weights) + lacks * self._lacking}

    def findings(self, seen: Player) -> Iterator[Finding]:
        never, misses = Player(misswaps=self._lacking), int(self._missed.sum())
        yield Finding("The swap", self.skill, len(self._costs), misses, _FEWEST_SWAPS, never, seen)


def _earlier_charts(logged: Sequence[Mapping[str, Any]]) -> Iterator[Chart]:
    """The usual game's, and those that the user has practised with."""
    yield (usual := usual_chart())
    for data in logged:
        with suppress(*UNREADABLE):
            if (chart := chart_from_data(data)).cells.keys() >= usual.cells.keys():
                yield chart


def _title(play: ChartPlay) -> str:
    if play.spot == INSURANCE_SPOT:
        return "Taking insurance"
    return f"{play.right.capitalize()} with {play.spot}, {'by its index' if play.by_count else 'in this game'}"
