"""What the user's misplays would cost in a casino, which deals each hand as often as it comes."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.counting.chart import INSURANCE_SPOT
from trainer.counting.chart_data import spot_key
from trainer.drills.skills import Skill
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import Player
from trainer.readiness.casino.plays import ChartPlay, Family
from trainer.readiness.user.doubt import Guess, PartFinding, witnesses
from trainer.readiness.user.priced_plays import PricedPlays
from trainer.readiness.words import NOT_YET

_DOUBT = 0.3  # for all of basic strategy, and again for all the indices
_DOUBT_OF_A_MISS = 0.1  # someone who was seen to err has other errors too
_EASE = 20  # an easy hand is missed this many times less
_DRILL_WORTH_OF_FAMILY, _DRILL_WORTH_OF_PLAY = 6, 2
_FEWEST_OF_FAMILY, _FEWEST_OF_PLAY = 4, 2
_FEWEST_OF_KIND = 5  # different hands
_HABIT_MISSES, _HABIT_SHARE = 2, 0.3
_MOST_DRILLED = 6  # hands


class Misplays:
    """An index, or a play in which this game differs, has to be proven by itself. The rest go by their family.

    Plays of a kind that blackjack lacks, such as the rescues, are too many and too rare for that. Each kind is proven
    by several of its own hands.
    """

    skill = Skill.PLAY

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._chart, plays, priced = casino.chart, casino.chart.plays, PricedPlays(sample, casino)
        self._rules = casino.strategy.rules
        self._places, self._differs_at, self._tally = priced.places, priced.differs_at, priced.tally
        self._stakes, self._lacking = priced.stakes, priced.lacking
        self._asked, self._missed = priced.asked, priced.missed
        self._costs, self._at_stake = priced.costs, priced.at_stake
        self._everyone = witnesses(priced.occasions, self._missed)
        self._opening = int(casino.places(np.array(int(casino.table.setup.opening_level))))
        self._by_count = np.array([play.by_count for play in plays])
        self._has_index = np.array([self._chart.has_index(play) for play in plays])
        self._to_unlearn = np.array([play in priced.to_unlearn and not play.by_count for play in plays])
        differs = np.array([play in self._differs_at for play in plays])
        novelties = np.array([self._chart.novelty(play) or "" for play in plays])
        self._novel = {kind: members for kind in Family if (members := differs & (novelties == kind)).any()}
        self._differs = differs & (novelties == "")
        asked, missed = self._tally(), self._tally(self._missed)
        self._habits = (missed >= _HABIT_MISSES) & (missed >= _HABIT_SHARE * asked)
        self._alone = self._by_count | differs
        self._families = np.array([self._chart.family(play).value for play in plays])
        self.insurance = np.array([play.spot == INSURANCE_SPOT for play in plays])

    def draw(self, guess: Guess) -> dict[str, Floats]:
        """A hand that is missed again and again may be a gap of its own, or a sign of its family. The worse holds."""
        costs = np.zeros((guess.players, len(self._lacking)))
        self._draw_families(guess, ~self._alone, costs)
        for group in (self._by_count, self._differs):
            self._draw_alone(guess, group, costs)
        for members in self._novel.values():
            self._draw_alone(guess, members, costs, vouched_for=not self._gap_in(members))
        if (habits := self._habits & ~self._alone).any():
            apart = costs.copy()
            self._draw_families(guess, ~self._alone & ~habits, apart)
            self._draw_alone(guess, habits, apart)
            for members in (self._families == family for family in set(self._families[habits])):
                if (apart - costs)[:, members].mean(axis=0) @ self._stakes[members] > 0:
                    costs[:, members] = apart[:, members]
        return {"misplays": costs}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        plays = self._chart.plays
        for place in np.flatnonzero(self._by_count | self._differs):
            yield self._finding(_title(plays[place]), np.arange(len(plays)) == place, _FEWEST_OF_PLAY, seen)
        for kind, members in self._novel.items():
            yield self._finding_of_kind(kind, members, seen)
        for family in Family:
            if (members := (self._families == family) & ~self._alone).any():
                yield self._finding(family.value, members, _FEWEST_OF_FAMILY, seen)

    def carried_to(self, other: "Misplays", costs: Floats, share_missed: float) -> Floats:
        """The same misses at another table. An index that is new there is missed as the known ones are.

        In a game that is played otherwise, whatever is new is missed at least `share_missed` of the time.
        """
        least_missed = share_missed * (self._rules.differences is not other._rules.differences)
        lost = costs / np.maximum(self._lacking, 1e-4)
        if (stakes := self._stakes * self._lacking * self._by_count).any():
            share_missed = max(float(np.average(lost, weights=stakes)), least_missed)
        carried = other._lacking * share_missed
        for place, play in enumerate(other._chart.plays):
            if least_missed and (other._alone[place] or play not in self._places):
                continue
            if play in self._places:
                own = self._places[play]
                carried[place] = lost[own] * other._lacking[place] if play.by_count else costs[own]
            elif not play.by_count:
                alike = (self._families == other._families[place]) & ~self._alone
                carried[place] = np.average(costs[alike], weights=self._stakes[alike]) if alike.any() else 0
        return np.asarray(carried)

    def _finding_of_kind(self, kind: Family, members: Flags, seen: Player) -> PartFinding:
        """Its drill asks the hands that were missed, and then the dearest that have not come up."""
        missed, asked = self._tally(self._missed), self._tally()
        order = np.lexsort((-self._stakes * self._lacking, asked > 0, -missed, ~members))
        spots = (spot_key(self._chart.plays[place].spot) for place in order[: min(members.sum(), _MOST_DRILLED)])
        finding = self._finding(kind.value, members, _FEWEST_OF_FAMILY, seen)
        return finding._replace(spots=tuple(spots), drill="basic", gap=self._gap_in(members))

    def _gap_in(self, members: Flags) -> str:
        """One hand that is drilled again and again does not show the rest of its kind."""
        met = len(set(self._asked[members[self._asked]].tolist()))
        if met >= min(_FEWEST_OF_KIND, members.sum() / 2):
            return ""
        return f"Only {met} of its {members.sum()} hands {'has' if met == 1 else 'have'} come up." if met else NOT_YET

    def _finding(self, what: str, members: Flags, fewest: int, seen: Player) -> PartFinding:
        assert seen.misplays is not None
        chosen, plays = members[self._asked], self._chart.plays
        answers = self._everyone.only(chosen, 1)
        missed = Counter(self._asked[chosen][answers.missed & (answers.weights > 0)].tolist())
        worst = plays[missed.most_common(1)[0][0]].spot if missed and members.sum() > 1 else None
        dearest = np.argsort(-self._stakes * self._lacking * members)[: min(members.sum(), _MOST_DRILLED)].tolist()
        drilled = [place for place, _ in missed.most_common(_MOST_DRILLED)] or dearest
        return PartFinding(
            what,
            Skill.INSURANCE if self.insurance[members].all() else Skill.PLAY,
            answers.tries,
            fewest,
            Player(misplays=self._lacking * members),
            Player(misplays=seen.misplays * members),
            tuple(dict.fromkeys(spot_key(plays[place].spot) for place in drilled)),
            self._drill_for(plays[drilled[0]]),
            remark=f"The hand that you missed most was {worst}." if worst else "",
        )

    def _drill_for(self, play: ChartPlay) -> str:
        """Only the table asks about a hand without an index at a high count, where an old index has to be unlearned."""
        differs_at, has_index = self._differs_at.get(play), self._chart.has_index(play)
        if differs_at is not None and differs_at[self._opening]:
            return "basic"
        if play.spot == INSURANCE_SPOT or has_index:
            return "deviations"
        return "basic" if differs_at is None else "table"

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

    def _draw_alone(self, guess: Guess, group: Flags, costs: Floats, vouched_for: bool | None = None) -> None:
        """`vouched_for` says of a novel kind whether it has been tested as a whole."""
        in_group, at_table = group[self._asked], self._everyone.at_table
        if not group.any():
            return
        for place in np.flatnonzero(group):  # a habit that was given up says nothing of the others either
            chosen = self._asked == place
            in_group[chosen] = self._everyone.only(chosen, 1).weights > 0
        asked, missed = self._tally(), self._tally(self._missed * self._at_stake)
        alike = group if vouched_for is None else self._alone & ~self._by_count
        like_the_others = guess.lacking((missed / np.maximum(asked, 1))[alike & (asked > 0)])
        old_habit = guess.lacking(())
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
            weights = (
                np.where(at_table[chosen] & (weights > 0), np.maximum(weights, 0.5), weights) * self._at_stake[chosen]
            )
            wrong = weights @ misses + weights @ (~misses & ~at_table[chosen]) * under_pressure
            is_tested = vouched_for or chosen.sum() >= _FEWEST_OF_PLAY
            untested = old_habit if self._to_unlearn[place] else like_the_others
            rate = guess.rate(wrong, weights.sum(), np.minimum(usually, 1) if is_tested else untested)
            if guess.is_wary and not is_tested:
                rate = untested
            costs[:, place] = rate * (self._costs[chosen][misses].mean() if misses.any() else self._lacking[place])


def _title(play: ChartPlay) -> str:
    if play.spot == INSURANCE_SPOT:
        return "Taking insurance"
    return f"{play.right.capitalize()} with {play.spot}, {'by its index' if play.by_count else 'in this game'}"
