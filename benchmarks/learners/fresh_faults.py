"""Faults that were written without sight of the readiness score. Do not build against them: they test it."""

import math
from dataclasses import dataclass, replace
from random import Random

from learners.choices import Choice
from learners.faults import Fault, Kind, Moment, Rate, log_uniform
from trainer.counting.chart import Index, IndexKey
from trainer.counting.derived import HI_LO_SPREAD
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, Card
from trainer.game.hand import Action
from trainer.library.table import Table

CATALOGUE: list[Kind] = []
_THINNEST_STACK = 26  # cards
_USUAL_PACE = 0.5


def _kind(kind: Kind) -> Kind:
    CATALOGUE.append(kind)
    return kind


def _start(table: Table) -> float:
    return float(table.setup.system.initial_count(table.setup.rules.decks))


def _top_bet(table: Table) -> float:
    return max(float(table.placed.units(level)) for level in range(-10, 21))


def _streak(now: Moment, sign: int) -> int:
    """The latest rounds in a row that were won (1) or lost (−1). A push breaks nothing."""
    length = 0
    for result in reversed(now.results):
        if result * sign < 0:
            break
        length += result != 0
    return length


@dataclass
class _Spell(Fault):
    """Comes on between rounds, and lasts for some of them."""

    rate: Rate
    rounds: float  # on average
    on: bool = False

    def sat_down(self, now: Moment) -> None:
        self.on = False

    def settled(self, now: Moment) -> None:
        self.on = now.rng.random() > 1 / self.rounds if self.on else self.rate.hits(now)


# Counting


@dataclass
class FalseCancel(Fault):
    """Cancels cards in pairs, and lets a neutral card cancel the one after it."""

    rate: Rate
    sign: int  # of the tags that are lost so; 0 is either
    after_neutral: bool = False

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        cancels, self.after_neutral = self.after_neutral, not tag or 7 <= card.value <= 9
        return 0 if cancels and tag * self.sign >= 0 and self.rate.hits(now) else tag


@_kind
def _false_cancel(rng: Random, table: Table) -> Fault:
    return FalseCancel(Rate.drawn(rng, 0.004, 0.6), rng.choice((-1, 0, 1)))


@dataclass
class LooksAway(Fault):
    """Misses several cards in a row, for the waitress or the chips. A quick dealer makes it likelier."""

    rate: Rate
    cards: int  # at most
    left: int = 0

    def restarted(self, now: Moment) -> None:
        self.left = 0

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        hurry = min(_USUAL_PACE / max(now.pace, 0.1), 3)
        if not self.left and now.rng.random() < hurry * self.rate.at(now):
            self.left = now.rng.randint(2, self.cards)
        if not self.left:
            return tag
        self.left -= 1
        return 0


@_kind
def _looks_away(rng: Random, table: Table) -> Fault:
    return LooksAway(Rate.drawn(rng, 0.0008, 0.15), rng.randint(3, 10))


@dataclass
class CountsTwice(Fault):
    """Counts a card that catches the eye as it lands, and again when the hand is totalled."""

    rate: Rate
    ranks: str

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return 2 * tag if card.rank in self.ranks and self.rate.hits(now) else tag


@_kind
def _counts_twice(rng: Random, table: Table) -> Fault:
    return CountsTwice(Rate.drawn(rng, 0.003, 0.45), rng.choice(("JQK", "AJQK", "56", "2345")))


@dataclass
class OldSystem(Fault):
    """Falls back on the tags of a system that was learnt first."""

    rate: Rate
    tags: dict[int, float]  # by card value

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return self.tags[card.value] if card.value in self.tags and self.rate.hits(now) else tag


@_kind
def _old_system(rng: Random, table: Table) -> Fault:
    systems = (
        (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),  # Hi-Lo
        (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),  # KO
        (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),  # Hi-Opt I
    )
    own = [float(table.setup.system.tag(Card(rank, "s"))) for rank in "A23456789T"]
    changes = [{value: float(tag) for value, tag in enumerate(tags, 1) if tag != own[value - 1]} for tags in systems]
    return OldSystem(Rate.drawn(rng, 0.008, 1), rng.choice([change for change in changes if change]))


@dataclass
class DropsTheMinus(Fault):
    """Carries a negative count across the payout as a bare number, and goes on from there."""

    rate: Rate
    largest: float  # a count further below zero is remembered as a bad one
    due: bool = False

    def restarted(self, now: Moment) -> None:
        self.due = False

    def settled(self, now: Moment) -> None:
        self.due = True

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        due, self.due = self.due, False
        return tag - 2 * now.running if due and -self.largest <= now.running < 0 and self.rate.hits(now) else tag


@_kind
def _drops_the_minus(rng: Random, table: Table) -> Fault:
    return DropsTheMinus(Rate.drawn(rng, 0.002, 0.4), rng.randint(3, 12))


@dataclass
class WrongWayBelowZero(Fault):
    """Adds to the size of a negative count, so that −4 and a low card make −5."""

    rate: Rate

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return -tag if now.running < 0 and self.rate.hits(now) else tag


@_kind
def _wrong_way_below_zero(rng: Random, table: Table) -> Fault:
    return WrongWayBelowZero(Rate.drawn(rng, 0.002, 0.25))


@dataclass
class StartsOver(Fault):
    """Loses the count, and either gives the shoe up or goes on from a guess."""

    rate: Rate
    start: float
    gives_up: float  # of the times
    recalled: float  # the share of the count that the guess keeps

    def running(self, now: Moment, running: float) -> float | None:
        if not self.rate.hits(now):
            return running
        if now.rng.random() < self.gives_up:
            return None
        neutral = self.start + (4 - self.start) * now.depth if self.start else 0
        return round(neutral + self.recalled * (running - neutral) + now.rng.gauss(0, 2))


@_kind
def _starts_over(rng: Random, table: Table) -> Fault:
    return StartsOver(Rate.drawn(rng, 0.0001, 0.025), _start(table), rng.random(), rng.uniform(0, 0.7))


@dataclass
class WishfulCount(Fault):
    """After a loss, feels that the cards are due and lets high ones go by uncounted."""

    rate: Rate

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        return 0 if tag < 0 and now.results and now.results[-1] < 0 and self.rate.hits(now) else tag


@_kind
def _wishful_count(rng: Random, table: Table) -> Fault:
    return WishfulCount(Rate.drawn(rng, 0.003, 0.45))


@dataclass
class OffDays(Fault):
    """Counts well in most sittings, and badly in those after a poor night or a drink."""

    rate: Rate
    share: float  # of the sittings
    off: bool = False

    def sat_down(self, now: Moment) -> None:
        self.off = now.rng.random() < self.share

    def card_seen(self, now: Moment, card: Card, tag: float) -> float:
        slips = now.rng.random() < self.rate.at(now) * (1 if self.off else 0.08)
        return tag + now.rng.choice((-1, 1)) if slips else tag


@_kind
def _off_days(rng: Random, table: Table) -> Fault:
    return OffDays(Rate.drawn(rng, 0.006, 0.7), rng.uniform(0.25, 0.65))


# The tray and the division


@dataclass
class MisjudgesTheStack(Fault):
    """Has the wrong height for a deck in mind, a little differently for each sitting's cards."""

    size: int
    bias: float  # as a logarithm
    spread: float
    today: float = 0.0

    def sat_down(self, now: Moment) -> None:
        self.today = now.rng.gauss(0, self.spread)

    def tray(self, now: Moment, unseen: float) -> float:
        stack = (self.size - unseen) * math.exp(self.bias + self.today + now.rng.gauss(0, self.spread))
        return max(self.size - stack, _THINNEST_STACK)


@_kind
def _misjudges_the_stack(rng: Random, table: Table) -> Fault:
    bias = rng.choice((-1, -1, 0.5)) * log_uniform(rng, 0.04, 1.2)
    return MisjudgesTheStack(table.setup.rules.cards, bias, log_uniform(rng, 0.03, 0.25))


@dataclass
class ReadsTheDiscards(Fault):
    """Takes the decks in the tray for the decks that are left."""

    rate: Rate
    size: int

    def tray(self, now: Moment, unseen: float) -> float:
        return max(self.size - unseen, _THINNEST_STACK) if self.rate.hits(now) else unseen


@_kind
def _reads_the_discards(rng: Random, table: Table) -> Fault | None:
    return (
        ReadsTheDiscards(Rate.drawn(rng, 0.006, 0.8), table.setup.rules.cards) if table.setup.system.divisor else None
    )


@dataclass
class DodgesTheDivision(Fault):
    """Goes by the running count, by half of it, or by a division by the next whole deck up."""

    rate: Rate
    way: str

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        if not self.rate.hits(now):
            return true
        return running / {"bare": 1, "half": 2, "whole": math.floor(decks) + 1}[self.way]


@_kind
def _dodges_the_division(rng: Random, table: Table) -> Fault | None:
    way = rng.choice(("bare", "half", "whole"))
    return DodgesTheDivision(Rate.drawn(rng, 0.02, 1), way) if table.setup.system.divisor else None


@dataclass
class StaleTrueCount(_Spell):
    """At the table, stops dividing for some rounds and goes by the last figure."""

    held: float = 0.0

    def restarted(self, now: Moment) -> None:
        self.on = False

    def settled(self, now: Moment) -> None:
        super().settled(now)
        self.held = now.level

    def divide(self, now: Moment, running: float, decks: float, true: float) -> float:
        return self.held if self.on and now.at_table else true


@_kind
def _stale_true_count(rng: Random, table: Table) -> Fault | None:
    return StaleTrueCount(Rate.drawn(rng, 0.006, 0.8), log_uniform(rng, 4, 20)) if table.setup.system.divisor else None


# The side count


@dataclass
class LosesAces(Fault):
    """Misses aces, and now and then shifts a foot and finds the side count back at zero."""

    misses: Rate
    resets: Rate
    held: int = 0

    def restarted(self, now: Moment) -> None:
        self.held = 0

    def ace(self, now: Moment, card: Card, step: int) -> int:
        if card.value == ACE:
            step = -self.held if self.resets.hits(now) else 0 if self.misses.hits(now) else step
        self.held += step
        return step


@_kind
def _loses_aces(rng: Random, table: Table) -> Fault | None:
    if not table.betting.options.ace_side_count:
        return None
    return LosesAces(Rate.drawn(rng, 0.006, 0.7), Rate.drawn(rng, 0.0004, 0.1))


# Bets and hands


@dataclass
class ScaredMoney(Fault):
    """Will not go above a comfortable bet, and the ceiling falls as the sitting's losses grow."""

    ceiling: float
    pain: float  # the loss that halves it
    least: float

    def bet(self, now: Moment, units: float) -> float:
        return min(units, max(self.least, round(self.ceiling / (1 + max(-now.net, 0) / self.pain))))


@_kind
def _scared_money(rng: Random, table: Table) -> Fault:
    return ScaredMoney(_top_bet(table) * log_uniform(rng, 0.5, 2), log_uniform(rng, 15, 600), rng.choice((1, 2)))


@dataclass
class Steams(Fault):
    """Doubles up after losses in a row, whatever the count."""

    rate: Rate
    after: int
    most: float

    def bet(self, now: Moment, units: float) -> float:
        steams = _streak(now, -1) >= self.after and self.rate.hits(now)
        return max(units, min(2 * now.units, self.most)) if steams else units


@_kind
def _steams(rng: Random, table: Table) -> Fault:
    return Steams(Rate.drawn(rng, 0.02, 1), rng.choice((1, 1, 2, 3)), _top_bet(table) * rng.choice((1, 1.5, 2)))


@dataclass
class FeelsWatched(_Spell):
    """Sees the pit looking, and for a while bets the same whatever the count."""

    units: float = 1.0

    def bet(self, now: Moment, units: float) -> float:
        return self.units if self.on and now.at_table else units


@_kind
def _feels_watched(rng: Random, table: Table) -> Fault:
    return FeelsWatched(Rate.drawn(rng, 0.0006, 0.15), log_uniform(rng, 4, 25), units=rng.choice((1, 2, 2, 3)))


@dataclass
class RaisesOnlyOnWins(Fault):
    """Hides the spread in a parlay: raises only after a win, and by no more than double."""

    rate: Rate

    def bet(self, now: Moment, units: float) -> float:
        if not now.results or not 0 < now.units < units or not self.rate.hits(now):
            return units
        return min(units, now.units * (2 if now.results[-1] > 0 else 1))


@_kind
def _raises_only_on_wins(rng: Random, table: Table) -> Fault:
    return RaisesOnlyOnWins(Rate.drawn(rng, 0.04, 2))


@dataclass
class BoredBets(_Spell):
    """Tires of the least bet in a poor shoe, and puts out more, or a second hand to change the flow."""

    units: float = 2.0
    spreads: bool = False

    def bet(self, now: Moment, units: float) -> float:
        return max(units, self.units) if self.on and now.at_table and now.count < 1 else units

    def hands(self, now: Moment, hands: int) -> int:
        return max(hands, 2) if self.spreads and self.on and now.at_table and now.count < 1 else hands


@_kind
def _bored_bets(rng: Random, table: Table) -> Fault:
    return BoredBets(
        Rate.drawn(rng, 0.001, 0.25), log_uniform(rng, 2, 10), units=rng.randint(2, 5), spreads=rng.random() < 0.5
    )


# Plays, indices and insurance


@dataclass
class Flinches(Fault):
    """Will not put more money out against a strong card, or risk a bust with a stiff hand."""

    rate: Rate
    from_units: float
    stiff: int  # the lowest total that it dreads to hit

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if choice.is_insurance or (now.at_table and now.units < self.from_units):
            return action
        if action in (Action.DOUBLE, Action.SPLIT) and (choice.soft or not 4 <= choice.up <= 6):
            safe = Action.HIT if choice.total <= (17 if choice.soft else 11) else Action.STAND
        elif action is Action.HIT and not choice.soft and choice.total >= self.stiff:
            safe = Action.STAND
        else:
            return action
        return safe if self.rate.hits(now) else action


@_kind
def _flinches(rng: Random, table: Table) -> Fault:
    return Flinches(Rate.drawn(rng, 0.004, 0.8), rng.choice((0, 2, 4)), rng.randint(13, 16))


@dataclass
class Folklore(Fault):
    """Learnt some hands from other players, and has them wrong."""

    rate: Rate
    beliefs: tuple[str, ...]

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        total, soft, up = choice.total, choice.soft, choice.up
        strong = up == ACE or up >= 9
        if choice.is_insurance:
            return action
        if action is Action.SPLIT:
            belief = "pairs" if not soft and (strong or total < 16) else ""
            other = Action.STAND if total >= 17 else Action.HIT
        elif soft:
            belief, other = "soft", Action.STAND if total >= 17 else Action.HIT
        elif total in (12, 13) and 2 <= up <= 6:
            belief, other = "twelves", Action.HIT
        elif total in (15, 16) and up in (7, 8, 9):
            belief, other = "stiffs", Action.STAND
        elif action is Action.DOUBLE:
            belief, other = "doubles" if strong or total == 9 else "", Action.HIT
        else:
            return action
        return other if belief in self.beliefs and self.rate.hits(now) else action


@_kind
def _folklore(rng: Random, table: Table) -> Fault:
    beliefs = rng.sample(("pairs", "soft", "twelves", "stiffs", "doubles"), rng.randint(2, 5))
    return Folklore(Rate.drawn(rng, 0.01, 1), tuple(beliefs))


@dataclass
class MisreadsTheHand(Fault):
    """With the count to keep as well, adds up a long hand wrongly and hits for a stand, or the reverse."""

    rate: Rate

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if len(choice.situation.cards) < 3 or not 12 <= choice.total <= 18 or not self.rate.hits(now):
            return action
        return Action.HIT if action is Action.STAND else Action.STAND


@_kind
def _misreads_the_hand(rng: Random, table: Table) -> Fault:
    return MisreadsTheHand(Rate.drawn(rng, 0.0008, 0.2))


@dataclass
class HalfLearntIndices(Fault):
    """Has some indices wrong, always in the same way: unknown, off by a few, or the wrong way round."""

    seed: int
    share: float
    step: int

    def __post_init__(self) -> None:
        self._memory: dict[tuple[IndexKey, Index], Index | None] = {}

    def index(self, now: Moment, key: IndexKey, index: Index) -> Index | None:
        if (key, index) not in self._memory:
            self._memory[key, index] = self._learnt(Random(f"{self.seed} {key.spot} {key.action}"), index)
        return self._memory[key, index]

    def _learnt(self, rng: Random, index: Index) -> Index | None:
        if rng.random() >= self.share:
            return index
        shifted = replace(index, value=index.value + self.step * rng.choice((-4, -3, -2, 2, 3, 4)))
        backwards = replace(index, when="<" if index.upward else ">=")
        return rng.choices((None, shifted, backwards), (4, 4, 2))[0]


@_kind
def _half_learnt_indices(rng: Random, table: Table) -> Fault:
    system = table.setup.system
    step = round(system.spread / HI_LO_SPREAD) if system.divisor else 2
    return HalfLearntIndices(rng.getrandbits(32), log_uniform(rng, 0.15, 1), step)


@dataclass
class InsuresTheHand(Fault):
    """Insures a good hand and never a bad one, whatever the count."""

    rate: Rate
    good: int

    def play(self, now: Moment, choice: Choice, action: Action) -> Action:
        if not choice.is_insurance or not self.rate.hits(now):
            return action
        return Action.INSURE if choice.total >= self.good or choice.total in (10, 11) else Action.DECLINE


@_kind
def _insures_the_hand(rng: Random, table: Table) -> Fault:
    return InsuresTheHand(Rate.drawn(rng, 0.04, 2), rng.randint(17, 20))


# Leaving and sitting out


@dataclass
class StaysOn(Fault):
    """Keeps the seat through a bad shoe, and the more so when behind."""

    rate: Rate
    stays: bool = False

    def restarted(self, now: Moment) -> None:
        self.stays = now.rng.random() < self.rate.at(now) * (1.5 if now.net < 0 else 1)

    def leaves(self, now: Moment, leaves: bool) -> bool:
        return leaves and not self.stays


@_kind
def _stays_on(rng: Random, table: Table) -> Fault | None:
    return None if table.betting.tactics.leave_below is None else StaysOn(Rate.drawn(rng, 0.02, 1))


@dataclass
class WalksAway(Fault):
    """Leaves a cold dealer, or locks up a win, however good the shoe is."""

    rate: Rate
    sign: int
    units: float  # won or lost in the last three rounds

    def leaves(self, now: Moment, leaves: bool) -> bool:
        return leaves or (self.sign * sum(list(now.results)[-3:]) >= self.units and self.rate.hits(now))


@_kind
def _walks_away(rng: Random, table: Table) -> Fault:
    return WalksAway(Rate.drawn(rng, 0.01, 1), rng.choice((-1, -1, 1)), log_uniform(rng, 3, 12))


@dataclass
class CoolsOff(Fault):
    """Sits a few rounds out after a big bet is lost."""

    rate: Rate
    rounds: int
    left: int = 0

    def restarted(self, now: Moment) -> None:
        self.left = 0

    def settled(self, now: Moment) -> None:
        if self.left:
            self.left -= 1
        elif now.results and now.results[-1] <= -4 and self.rate.hits(now):
            self.left = self.rounds

    def joins(self, now: Moment, joins: bool) -> bool:
        return joins and not self.left


@_kind
def _cools_off(rng: Random, table: Table) -> Fault:
    return CoolsOff(Rate.drawn(rng, 0.008, 1), rng.randint(2, 6))


# Freezing and slowness


@dataclass
class GoesBlank(Fault):
    """Goes blank when the count has a say: at a bet in a good shoe, or at a hand with an index."""

    rate: Rate

    def freezes(self, now: Moment, skill: Skill, choice: Choice | None) -> bool:
        matters = bool(choice.steps) if choice else skill in (Skill.TRUE_COUNT, Skill.INDEX)
        return (matters or (skill is Skill.BET and now.count >= 1)) and self.rate.hits(now)


@_kind
def _goes_blank(rng: Random, table: Table) -> Fault:
    return GoesBlank(Rate.drawn(rng, 0.004, 0.6))


@dataclass
class WorksItOut(Fault):
    """Is right but slow: goes through the sum, or recites the chart's row, before acting."""

    rate: Rate
    extra: float  # seconds

    def seconds(self, now: Moment, skill: Skill, choice: Choice | None, seconds: float) -> float:
        sums = skill in (Skill.BET, Skill.TRUE_COUNT, Skill.TRAY, Skill.INDEX)
        hard = bool(choice.steps or choice.soft or choice.spot.kind == "pair") if choice else sums
        return seconds + self.extra * now.rng.lognormvariate(0, 0.5) if hard and self.rate.hits(now) else seconds


@_kind
def _works_it_out(rng: Random, table: Table) -> Fault:
    return WorksItOut(Rate.drawn(rng, 0.03, 1), log_uniform(rng, 2, 12))
