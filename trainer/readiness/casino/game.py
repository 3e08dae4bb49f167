"""Deals the same shoes to any player, and credits each round with what it is worth on average."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.counting.betting import ACES_PER_DECK
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.plan import CoverRule, Presence
from trainer.game.cards import CARDS_A_HAND
from trainer.library.analyses import basics, cached_advantage
from trainer.library.charts import strategy_for
from trainer.library.table import Table
from trainer.pricing.hour import AverageRound, Hour, dealers_pace
from trainer.readiness.casino.hands import blends
from trainer.readiness.casino.player import DEPTHS, PICKS, Player
from trainer.readiness.casino.plays import ChartPlays
from trainer.readiness.casino.shoes import Shoes, read_levels, shuffled_shoes
from trainer.readiness.casino.sides import Counts, Side, SideBets

PERFECT = Player()
_ROUNDS, _SHUFFLED = 30_000, 600_000  # those that are dealt to each player, and those that they are picked from
_KNOWN_RICHNESS = np.arange(-8.0, 9, 2)  # the advantage goes on in a straight line beyond these
_CUT_CARD_EFFECT = 0.0012  # for one deck (Wizard of Odds)
_HANDS_IN_STEP = 0.37  # the covariance of two hands in one round, over a hand's variance (Wizard of Odds, appendix 4)
_A_HIGH_COUNT = 2  # in Hi-Lo
_WINS, _PUSHES = 0.43, 0.09
_PLAYS_A_HAND = 1.3


@dataclass(frozen=True)
class Takings:
    """In units, for an hour or, where the plan has no hourly figure, for a round."""

    win: float
    rounds: float
    squares: float  # in proportion to the variance
    stakes: Floats  # by the level at which the hands are played


class Casino:
    def __init__(self, table: Table) -> None:
        self.table, self.strategy = table, strategy_for(table.setup)
        rules, rng = table.setup.rules, np.random.default_rng(0)
        shoes = shuffled_shoes(self.strategy, _SHUFFLED, rng)
        met = read_levels(self.strategy, shoes.running, shoes.decks)[shoes.dealt]
        lowest, highest = np.quantile(met, (1e-4, 1 - 1e-4)).round().astype(int)
        self.levels = np.arange(lowest - 1, highest + 2)
        self._spread = float(shoes.richness[shoes.dealt].std())
        self._read_the_plan()
        self.chart = ChartPlays(self.strategy, self.levels)
        self._advantage = self._advantage_without_indices()
        self._advantage += self._exact_advantage() - self._edge(shoes)[shoes.dealt].mean()
        self._a_hand = dealers_pace(
            table, AverageRound(rules.hands_a_round, self._shuffles / shoes.dealt.sum(1).mean(), 0)
        )

        # Most shoes go nowhere, so the few that pay are picked more often and weigh less.
        worth = (self.units[self.places(met)] * self._edge(shoes)[shoes.dealt]).clip(0)
        self.sides = SideBets(table, self.strategy, shoes) if rules.side_offers or self.strategy.sides.second else None
        if self.sides:
            counts, one = self.sides.real_counts(shoes), np.ones(shoes.dealt.shape)
            worth += self.sides.takings(None, shoes, counts, one, one)[0][shoes.dealt].clip(0)
        worth = np.bincount(np.nonzero(shoes.dealt)[0], worth, len(shoes.dealt))
        order, count = np.argsort(worth), _ROUNDS // shoes.dealt.shape[1]
        odds = (worth + worth.mean() + 1e-9)[order]
        picked = np.searchsorted(odds.cumsum(), (np.arange(count) + 0.5) / count * odds.sum())
        self._shoes, self._weights = shoes.only(order[picked]), 1 / odds[picked]
        self._edges = self._edge(self._shoes)
        self._blends = blends(self._shoes.richness_at_play)
        self._depths = np.minimum(self._shoes.depth * DEPTHS, DEPTHS - 1).astype(np.intp)
        self._slipping = rng.random((2 * count, shoes.dealt.shape[1]))  # with rows to spare for `Player.turn`
        self._picks = rng.integers(PICKS, size=(4, *self._slipping.shape))

    @cached_property
    def perfect(self) -> Takings:
        return self.deal(PERFECT)

    @cached_property
    def richness(self) -> Floats:
        """The average at each level, as a hand is played."""
        shoes = self._shoes
        places = self.places(read_levels(self.strategy, shoes.running_at_play, shoes.decks_at_play)).ravel()
        weights = (shoes.dealt * self._weights[:, None]).ravel()
        met = np.flatnonzero(np.bincount(places, weights))
        means = np.bincount(places, weights * shoes.richness_at_play.ravel())[met] / np.bincount(places, weights)[met]
        return np.asarray(np.interp(np.arange(len(self.levels)), met, means))

    @cached_property
    def shares(self) -> Floats:
        """Of the rounds at each level, for someone who never leaves."""
        rounds = self._by_level(1.0)
        return np.asarray(rounds / rounds.sum())

    @cached_property
    def deep_shares(self) -> Floats:
        """Of each level's rounds, those in the second half of the cards that are dealt."""
        return self._by_level((self._shoes.depth > 0.5).astype(float)) / np.maximum(self._by_level(1.0), 1e-300)

    @cached_property
    def stride(self) -> float:
        """About as many of the system's counts as make one of Hi-Lo's."""
        mean = self.shares @ self.levels
        return max(1.0, float(np.sqrt(self.shares @ (self.levels - mean) ** 2) / max(self._spread, 1)))

    def stride_of(self, second: bool) -> float:
        if not (second and self.sides):
            return self.stride
        levels, dealt = self.sides.real_counts(self._shoes).second, self._shoes.dealt
        variance = np.cov(levels[dealt], aweights=(dealt * self._weights[:, None])[dealt])
        return max(1.0, float(np.sqrt(variance)) / max(self._spread, 1))

    def side_shares(self, side: Side) -> Floats:
        """Of the rounds at each of the side bets' levels, by the count that this one goes by."""
        assert self.sides
        places, weights = (
            self.sides.places(side.levels(self.sides.real_counts(self._shoes))),
            self._shoes.dealt * self._weights[:, None],
        )
        return np.asarray(np.bincount(places.ravel(), weights.ravel(), len(self.sides.levels)) / weights.sum())

    @cached_property
    def zones(self) -> Ints:
        return np.asarray(np.digitize(np.maximum.accumulate(self.richness), (0, _A_HIGH_COUNT)))

    def places(self, levels: Ints) -> Ints:
        return np.asarray(np.minimum(np.maximum(levels - self.levels[0], 0), len(self.levels) - 1))

    def deal(self, player: Player) -> Takings:
        rules, per_box = self.strategy.rules, self.strategy.rules.differences.hands_per_box
        at_bet, at_play, for_sides = self._believed(player)
        units = np.maximum(self.units + _or_zero(player.extra_units), 0)
        boxes = np.maximum(self.boxes + _or_zero(player.extra_hands), 1)[at_bet]
        present, moves = self._present(player, at_bet)
        playing = self._playing(player, at_bet) * (units > 0)[at_bet]
        bets = self._covered(units[at_bet], playing)
        # A column holds the cards of one usual round, so with more hands it is less than a round.
        hands = per_box * boxes
        others = 1 + per_box * (rules.players - 1)
        stretches = present * self._weights[:, None]
        played = stretches * playing * rules.hands_a_round / (others + hands)
        watched = stretches * (1 - playing) * rules.hands_a_round / max(others, 1 + per_box)
        stakes = played * hands * bets
        below, beyond = self._blends
        gain = self.chart.gain[at_play, below] * (1 - beyond) + self.chart.gain[at_play, below + 1] * beyond
        squares = bets**2 if player.scatter is None else bets**2 + player.scatter[at_bet]
        wins, squares = stakes * (self._edges + gain), played * hands * (1 + _HANDS_IN_STEP * (hands - 1)) * squares
        if self.sides and for_sides:
            side_wins, side_squares = self.sides.takings(
                player.extra_sides, self._shoes, for_sides, played * boxes, bets
            )
            wins, squares = wins + side_wins, squares + side_squares

        rounds, moved = float(played.sum() + watched.sum()), float(moves @ self._weights)
        each = AverageRound(
            rules.hands_a_round * stretches.sum() / rounds,
            self._shuffles * (self._weights.sum() - moved) / rounds,
            moved / rounds,
            (player.bet_delay * played.sum() + player.play_delay * _PLAYS_A_HAND * (played * hands).sum()) / rounds,
        )
        in_the_time = 1.0 if self.table.deals_to_nobody else Hour.of_rounds(self.table, each, self._a_hand).rounds
        scale, by_level = in_the_time / rounds, np.bincount(at_play.ravel(), stakes.ravel(), len(self.levels))
        lost = player.misswaps * by_level.sum() + np.sum(_or_zero(player.misplays) * (self.chart.frequency @ by_level))
        return Takings(
            float(scale * (wins.sum() - lost)),
            float(in_the_time),
            float(scale * squares.sum()),
            np.asarray(scale * by_level, float),
        )

    def _by_level(self, values: Floats | float) -> Floats:
        shoes = self._shoes
        places = self.places(read_levels(self.strategy, shoes.running, shoes.decks)).ravel()
        return np.asarray(
            np.bincount(places, (values * shoes.dealt * self._weights[:, None]).ravel(), len(self.levels)), float
        )

    def _read_the_plan(self) -> None:
        betting, rules, levels = self.table.betting, self.strategy.rules, self.levels.tolist()
        tactics = betting.tactics
        self.units = np.array([float(self.table.placed.units(level)) for level in levels])
        self.boxes = np.array([betting.hands(rules, level) for level in levels], float)
        self.leaves = np.array([tactics.leaves_at(level, 1) for level in levels])
        self.joins = np.array(  # by whether the user was playing
            [[tactics.plays_at(level, was) for level in levels] for was in (Presence.WATCHING, Presence.PLAYING)]
        )
        self.keeps_aces = betting.keeps_aces(self.strategy.system)
        self._opening_level = int(self.table.setup.opening_level)
        self._shuffles = 0 if rules.continuous else 1

    def _advantage_without_indices(self) -> Floats:
        """At each of `_KNOWN_RICHNESS`."""
        rules, system = self.strategy.rules, self.strategy.system
        counts = (_KNOWN_RICHNESS * system.spread / HI_LO_SPREAD).tolist()
        best = np.array([cached_advantage(rules, system, count) for count in counts]) / 100
        return np.asarray(best - self.chart.shortfall(_KNOWN_RICHNESS))

    def _exact_advantage(self) -> float:
        """What that has to come to over whole shoes."""
        rules = self.strategy.rules
        cut_card = 0 if rules.continuous else _CUT_CARD_EFFECT / rules.decks
        return -basics(rules).house_edge / 100 - float(self.chart.shortfall(np.zeros(1))[0]) - cut_card

    def _edge(self, shoes: Shoes) -> Floats:
        known, advantage = _KNOWN_RICHNESS, self._advantage
        slope = (advantage[-1] - advantage[0]) / (known[-1] - known[0])
        further = shoes.richness - np.clip(shoes.richness, known[0], known[-1])
        edge = np.interp(shoes.richness, known, advantage) + slope * further
        return np.asarray(edge + shoes.edge_of_aces if self.keeps_aces else edge)

    def _believed(self, player: Player) -> tuple[Ints, Ints, Counts | None]:
        """The places that the bets go by, those that the plays go by, and the counts for any side bets."""
        strategy, shoes = self.strategy, self._shoes
        rows = slice(player.turn % len(shoes.dealt), player.turn % len(shoes.dealt) + len(shoes.dealt))
        slip, tray, division, ace = self._picks[:, rows]
        drift = self._drift(player, self._slipping[rows], slip)

        decks, decks_at_play = shoes.decks, shoes.decks_at_play
        if player.extra_decks is not None:
            decks, decks_at_play = (
                np.clip(each + player.extra_decks[self._depths, tray], float(strategy.deck_step), strategy.rules.decks)
                for each in (decks, decks_at_play)
            )

        def read(running: Floats, decks: Floats, by_aces: bool = False) -> Ints:
            if by_aces:
                unseen = shoes.aces_unseen - (0 if player.extra_aces is None else player.extra_aces[self._depths, ace])
                running = running + float(strategy.system.ace_adjustment) * np.nan_to_num(
                    unseen - ACES_PER_DECK * decks
                )
            places = self._read(running + drift, decks)
            if player.misdivisions is None:
                return places
            return self.places(self.levels[places] + player.misdivisions[places, division].round().astype(np.intp))

        at_bet, at_play = read(shoes.running, decks, self.keeps_aces), read(shoes.running_at_play, decks_at_play)
        if not self.sides:
            return at_bet, at_play, None
        main = self.levels[read(shoes.running, decks) if self.keeps_aces else at_bet]
        # The luck is read backward, so that the two counts do not slip in the same rounds.
        off = self._second_drift(player, self._slipping[rows][::-1], slip[::-1])
        second = self._read_second(shoes.second + off, decks)
        return at_bet, at_play, Counts(main, second, self._read_second(shoes.second_at_play + off, decks_at_play))

    def _read_second(self, running: Floats, decks: Floats) -> Ints:
        strategy, lost = self.strategy, np.isnan(running)
        running, decks = np.where(lost, self._shoes.second[0, 0], running), np.where(lost, strategy.rules.decks, decks)
        return read_levels(strategy, running, decks, strategy.sides.second)

    def _second_drift(self, player: Player, luck: Floats, picks: Ints) -> Floats:
        drift = np.zeros(luck.shape)
        if player.second_slips is not None:
            expected = player.second_slip_rate * CARDS_A_HAND * self.strategy.rules.hands_a_round
            slips = np.where(luck < expected, player.second_slips[picks] * max(expected, 1), 0)
            drift[:, 1:] = slips[:, :-1].cumsum(axis=1)
        return drift

    def _read(self, running: Floats, decks: Floats) -> Ints:
        """Whoever has lost the count bets and plays as off the top, until the shuffle."""
        lost = np.isnan(running)
        levels = read_levels(self.strategy, np.where(lost, 0, running), decks)
        return self.places(np.where(lost, self._opening_level, levels))

    def _drift(self, player: Player, luck: Floats, picks: Ints) -> Floats:
        """How far off the running count is before each round. People slip otherwise below zero than at a high count."""
        drift, shoes = np.zeros(luck.shape), self._shoes
        if player.slips is None or player.slip_rates is None or not player.slip_rates.any():
            return drift
        expected = player.slip_rates * CARDS_A_HAND * self.strategy.rules.hands_a_round
        slips = player.slips * np.maximum(expected, 1)[:, None]
        for column in range(luck.shape[1] - 1):
            zones = self.zones[self._read(shoes.running[:, column] + drift[:, column], shoes.decks[:, column])]
            slip = np.where(luck[:, column] < expected[zones], slips[zones, picks[:, column]], 0)
            drift[:, column + 1] = drift[:, column] + slip
        return drift

    def _present(self, player: Player, places: Ints) -> tuple[Floats, Floats]:
        """The chance of being at the table for each round, and of leaving each shoe."""
        dealt = self._shoes.dealt
        wrong = 0 if player.wrong_leaving is None else player.wrong_leaving[places, self._depths]
        leaves = np.abs(self.leaves[places].astype(float) - wrong) * dealt
        leaves[:, 0] = 0
        stays = np.cumprod(1 - leaves, axis=1)
        return stays * dealt, 1 - stays[:, -1]

    def _playing(self, player: Player, places: Ints) -> Floats:
        """The chance of being in the game."""
        allows_entry = self.strategy.rules.allows_entry
        if self.table.betting.tactics.enter_at is None and allows_entry:
            return np.ones(places.shape)
        joins, plays_on = np.abs(self.joins.astype(float) - _or_zero(player.wrong_joining))[:, places]
        if not allows_entry:
            plays_on[:, 0] = joins[:, 0]
            return np.asarray(np.cumprod(plays_on * (self.units > 0)[places], axis=1))
        playing = joins.copy()
        for column in range(1, playing.shape[1]):
            playing[:, column] += playing[:, column - 1] * (plays_on - joins)[:, column]
        return np.asarray(playing)

    def _covered(self, wanted: Floats, playing: Floats) -> Floats:
        """`Tactics.covered`, for all the shoes at once."""
        cover, bets = self.table.betting.tactics.cover, wanted.copy()
        for column in range(1, bets.shape[1] if cover else 0):
            bet, last, luck = wanted[:, column], bets[:, column - 1], self._shoes.luck[:, column]
            if CoverRule.NO_RAISE_AFTER_LOSS in cover:
                bet = np.where(luck >= _WINS + _PUSHES, np.minimum(bet, last), bet)
            if CoverRule.NO_CUT_AFTER_WIN in cover:
                bet = np.where(luck < _WINS, np.maximum(bet, last), bet)
            if CoverRule.SAME_AFTER_PUSH in cover:
                bet = np.where((luck >= _WINS) & (luck < _WINS + _PUSHES), last, bet)
            if CoverRule.AT_MOST_DOUBLE in cover:
                bet = np.minimum(bet, 2 * last)
            bets[:, column] = np.where(playing[:, column - 1] > 0.5, bet, wanted[:, column])
        return bets


def _or_zero(values: Floats | None) -> Floats | float:
    return 0.0 if values is None else values


_KNOWN: dict[str, Casino] = {}
_MOST_KNOWN = 6  # as many as a comparison needs


def casino_for(table: Table) -> Casino:
    """It takes a few seconds the first time, so call it on a worker."""
    casino = _KNOWN[table.id] = _KNOWN.get(table.id) or Casino(table)
    for oldest in list(_KNOWN)[:-_MOST_KNOWN]:
        _KNOWN.pop(oldest, None)
    return casino
