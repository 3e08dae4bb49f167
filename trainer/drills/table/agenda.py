"""What a steered shoe has to bring up, and a tally of what really came up."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from statistics import correlation

from trainer.counting.betting import Betting
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.count import Count
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.plan import Presence
from trainer.counting.ramp import count_like_hi_lo
from trainer.counting.side_verdict import is_near_trigger, judge_side_bet, reader_for
from trainer.counting.sides import SideWager
from trainer.counting.strategy import Strategy
from trainer.drills.table.set_hands import SetHand, kinds_of, listed_as, set_hand, spots_by_kind
from trainer.game.hand import INSURANCE, Situation
from trainer.game.shoe import cut_card_place

BETS, DEPARTURES, INSURANCES, OF_A_KIND = 4, 2, 3, 9  # how often each has to come up
HIGHEST, LOWEST = 11, -8  # as Hi-Lo true counts; a shoe that went further would not look like a shoe
FARTHEST = 13  # either way, for a side bet, since some pay only out there


@dataclass(eq=False)
class AgendaItem:
    times: int
    levels: Sequence[int] = ()  # the counts to steer to for it; empty where any will do
    seen: int = 0
    tries: int = 0  # how often the count was steered to it in vain
    second_levels: Sequence[int] = ()  # where the second count is steered; `levels` then only go along with them

    @property
    def lacking(self) -> int:
        return max(self.times - self.seen, 0)


def _reach(strategy: Strategy, like_hi_lo: float) -> int:
    """The user's own count for a shoe this rich, half way to the cut card."""
    per_deck, rules = like_hi_lo * strategy.system.spread / HI_LO_SPREAD, strategy.rules
    return round(strategy.level_at(per_deck, rules.cards - cut_card_place(rules) // 2))


class Agenda:
    """It goes by what the plan calls for, so the user's mistakes change nothing in it."""

    def __init__(self, strategy: Strategy, betting: Betting, spots: Iterable[Spot], rng: Random) -> None:
        self.strategy, self.betting = strategy, betting
        self.stride = strategy.stride
        self.presence = Presence.WATCHING
        self._hands_before: int | None = None
        self._survey_the_counts()
        self._list_the_bets()
        self._list_the_tactics()
        self._list_the_side_bets()
        self._list_the_hands(spots, rng)

    @property
    def items(self) -> list[AgendaItem]:
        single = self.above_the_top, self.leaving, self.staying, self.joining, self.dropping_out, self.aces
        groups = self.steps, self.changes_of_hands, self.side_bets, self.plays, self.kinds
        return [*single, *(item for group in groups for item in group.values()), self.declining]

    @property
    def is_done(self) -> bool:
        """A machine's count cannot be steered, so nothing is worth waiting for there."""
        return self.strategy.rules.continuous or not any(item.lacking for item in self.items)

    def note_shuffle(self) -> None:
        self.presence = Presence.WATCHING

    def note_bet(self, count: Count) -> None:
        betting, rules = self.betting, self.strategy.rules
        level, before = betting.reading(self.strategy, count).level, self.presence
        is_in = betting.tactics.plays_at(level, before)
        self.presence = Presence.PLAYING if is_in else Presence.WATCHING
        self.joining.seen += is_in and before is Presence.WATCHING
        self.dropping_out.seen += not is_in and before is Presence.PLAYING
        self.staying.seen += count.unseen < rules.cards and math.floor(level) in self.staying.levels
        if not is_in:
            return
        step = sum(start <= level for start, _ in betting.ramp.steps[1:])
        if step in self.steps:
            self.steps[step].seen += 1
        self.above_the_top.seen += level >= self.top + 2
        self.aces.seen += betting.ramp.units(level) != betting.ramp.units(self.strategy.reading(count).level)
        hands = betting.hands(rules, level)
        if self._hands_before and (pair := frozenset((hands, self._hands_before))) in self.changes_of_hands:
            self.changes_of_hands[pair].seen += 1
        self._hands_before = hands
        for (wager, placed), item in self.side_bets.items() if betting.ramp.units(level) else ():
            # Only a round in which the other choice would be a mistake shows that the user knows the trigger.
            if item.lacking and (placed or is_near_trigger(self.strategy, wager, count)):
                item.seen += not judge_side_bet(self.strategy, wager.offer.name, count, not placed).correct

    def note_play(self, situation: Situation, count: Count, is_raised: bool) -> None:
        advice = self.strategy.advise(situation, count)
        departs = advice.action is not self.strategy.basic_play(situation)
        if situation.allowed == INSURANCE:
            spot: Spot | None = INSURANCE_SPOT
            self.declining.seen += not departs
        else:
            spot = advice.spot and listed_as(self.strategy.rules, advice.spot)
        if spot in self.plays and (departs if self.hands[spot].beyond else is_raised):
            self.plays[spot].seen += 1
        for kind in kinds_of(situation, advice) if is_raised else ():
            if kind in self.kinds:
                self.kinds[kind].seen += 1

    def _survey_the_counts(self) -> None:
        strategy, ramp, tactics = self.strategy, self.betting.ramp, self.betting.tactics
        system, rules = strategy.system, strategy.rules
        self.lowest, self.highest = _reach(strategy, LOWEST), _reach(strategy, HIGHEST)
        usual = count_like_hi_lo(2, system, rules.decks)
        stakes = {start: units * self.betting.hands(rules, start) for start, units in ramp.steps}
        least = min(filter(None, stakes.values()))
        raised = [start for start, stake in stakes.items() if stake > least and start <= self.highest]
        joins = [] if tactics.enter_at is None or tactics.enter_at > self.highest else [tactics.enter_at]
        self.raised_from = math.ceil(max([*raised[:1], *joins], default=usual))
        self.top = math.ceil(max([*raised, *joins], default=usual))
        lines = tactics.leave_below, tactics.line_for(Presence.PLAYING)
        self._lines = [math.ceil(line) for line in lines if line is not None]
        self._lowest_played = max([self.lowest, *self._lines])

    def _item(self, times: int, levels: Iterable[int], lowest: int | None = None) -> AgendaItem:
        """It asks for nothing where no shoe gets to these counts, or the plan would be out of the game."""
        least = self._lowest_played if lowest is None else lowest
        reached = [level for level in levels if least <= level <= self.highest]
        return AgendaItem(times if reached else 0, reached)

    def _list_the_bets(self) -> None:
        betting, rules = self.betting, self.strategy.rules
        starts = [math.ceil(start) for start, _ in betting.ramp.steps]
        ends = [*starts[1:], starts[-1] + 2]
        starts[0] = ends[0] - 2  # the first step holds below its count too
        self.steps = {step: self._item(BETS, range(*span)) for step, span in enumerate(zip(starts, ends, strict=True))}
        self.above_the_top = self._item(BETS, range(self.top + 2, self.top + 5))
        self.changes_of_hands: dict[frozenset[int], AgendaItem] = {}
        for start in starts[1:]:
            pair = frozenset(betting.hands(rules, level) for level in (start - 1, start))
            if len(pair) == 2 and self._lowest_played < start <= self.highest and betting.ramp.units(start - 1):
                self.changes_of_hands[pair] = self._item(BETS, (start - 1, start))
        keeps_aces = betting.keeps_aces(self.strategy.system)
        has_steps = len({units for _, units in betting.ramp.steps}) > 1
        self.aces = self._item(3 * BETS if keeps_aces and has_steps else 0, range(self.raised_from, self.top + 1))

    def _list_the_tactics(self) -> None:
        tactics, stride = self.betting.tactics, self.stride
        self.leaving, self.staying, self.joining, self.dropping_out = (AgendaItem(0) for _ in range(4))
        stays_from = self.lowest
        if tactics.leave_below is not None:
            stays_from = max(math.ceil(tactics.leave_below), self.lowest)
            self.leaving = self._item(BETS, [math.ceil(tactics.leave_below) - 1], self.lowest)
            self.staying = self._item(self.leaving.times, range(stays_from, stays_from + 2 * stride), self.lowest)
        line = tactics.line_for(Presence.PLAYING)
        if tactics.enter_at is not None and line is not None and self.strategy.rules.allows_entry:
            self.joining = self._item(BETS, [math.ceil(tactics.enter_at) + stride])
            below = range(math.ceil(line) - stride, math.ceil(line))
            self.dropping_out = self._item(self.joining.times, below, stays_from)

    def _list_the_side_bets(self) -> None:
        """For each, the counts at which it is due, and those just short of them."""
        self.side_bets: dict[tuple[SideWager, bool], AgendaItem] = {}
        for wager in self.strategy.sides.wagers:
            stride = reader_for(self.strategy, wager).stride
            for placed, steps in ((True, range(stride, 2 * stride + 1)), (False, range(-2 * stride, 1 - stride))):
                levels = [end + way * step for end, way in wager.trigger.ends for step in steps]
                self.side_bets[wager, placed] = self._side_item(wager, levels)

    def _side_item(self, wager: SideWager, levels: Sequence[int]) -> AgendaItem:
        reader = reader_for(self.strategy, wager)
        reach = range(_reach(reader, -FARTHEST), _reach(reader, FARTHEST) + 1)
        main = {level: self._along_with(level) if wager.by_second else level for level in levels if level in reach}
        played = {
            level: along
            for level, along in main.items()
            if all(along >= line for line in self._lines) and self.betting.ramp.units(Fraction(along))
        }
        second_levels = list(played) if wager.by_second else []
        return AgendaItem(BETS if played else 0, list(played.values()), second_levels=second_levels)

    def _along_with(self, second_level: int) -> int:
        """The main count that goes with this second count on average."""
        main, second = self.strategy, self.strategy.by_second
        neutral, rich = _reach(second, 0), _reach(second, HIGHEST)
        tags = ([float(each.system.tag(card)) for card in main.rules.deck.cards] for each in (main, second))
        return _reach(main, correlation(*tags) * HIGHEST * (second_level - neutral) / max(rich - neutral, 1))

    def _list_the_hands(self, spots: Iterable[Spot], rng: Random) -> None:
        self.hands: dict[Spot, SetHand] = {}
        self.plays: dict[Spot, AgendaItem] = {}
        for spot in (*spots, INSURANCE_SPOT):
            if listed_as(self.strategy.rules, spot) not in self.hands and (hand := set_hand(self.strategy, rng, spot)):
                times = INSURANCES if spot == INSURANCE_SPOT else DEPARTURES
                played = [level for level in hand.beyond if self.betting.ramp.units(Fraction(level))]
                item = self._item(times, played[1:]) if hand.beyond else AgendaItem(times)
                self.hands[hand.spot] = hand
                self.plays[hand.spot] = item if item.times else self._item(times, played)
        short = self.hands[INSURANCE_SPOT].short
        self.declining = self._item(INSURANCES, short) if short else AgendaItem(INSURANCES)
        self.spots_by_kind = spots_by_kind(self.strategy)
        self.kinds = {kind: AgendaItem(OF_A_KIND) for kind in self.spots_by_kind}
